"""The group's rule options, which every new fight takes."""

from fastapi import APIRouter
from starlette.responses import Response

from souboj.messages import msg
from souboj.table.patterns import patterns
from souboj.web.editions import LAYOUTS
from souboj.web.views.library.rules import (
    differences,
    house_rule_boxes,
    house_rules,
    rules_from,
    sifted,
    switches,
)
from souboj.web.visit import GameMaster

router = APIRouter(prefix="/rules")


@router.get("")
async def page(visit: GameMaster) -> Response:
    library = visit.library()
    return visit.page(
        "rules.html",
        layouts=LAYOUTS,
        edition=library.edition,
        sections=list(switches(library.edition, library.rules or {}, visit.speaker)),
        house_rules=house_rules(library, visit.speaker),
        patterns=patterns(library.edition, "house_rules", visit.viewer.lang),
        encounters=library.of("encounter"),
        book={difference.key: difference.book for difference in differences(library.edition)},
    )


@router.post("")
async def save(visit: GameMaster) -> Response:
    """Save every valid choice, then report the first bad one."""
    form, library = await visit.form(), visit.library()
    sent = rules_from(form.multi_items(), house_rule_boxes(library))
    rules, problems = sifted(library.edition, library.rules or {}, sent)
    library.set_rules(rules)
    for problem in problems:
        problem.cause = msg(
            "{cause} This is not saved; all valid choices are.", cause=problem.cause
        )
        raise problem
    return visit.page("saved.html")
