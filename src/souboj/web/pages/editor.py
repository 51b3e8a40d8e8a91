"""The editor of a fighter, a piece of own gear or an ability, which follows each keystroke."""

from dataclasses import replace
from typing import Any

from fastapi import APIRouter
from starlette.responses import Response

from souboj.errors import SoubojError
from souboj.store.entries import Entry
from souboj.table.camp.members import save_sheet
from souboj.table.library import FIGHTERS, PLANS, Library
from souboj.table.patterns import patterns
from souboj.web.captions import KINDS
from souboj.web.pages.library import opened
from souboj.web.refusals import Refusal, RefusedError
from souboj.web.views.card import card_at_rest
from souboj.web.views.library.editing import require_as_opened, stamp, with_edits
from souboj.web.views.library.editors import editor_of, typed_into, with_spells_apart
from souboj.web.views.library.summaries import summary_of
from souboj.web.visit import GameMaster, Visit

router = APIRouter(prefix="/entries/{entry_id}")

_PATTERNS = {
    "abilities": ("abilities", "professions"),
    "character": ("professions", "abilities"),
    "spells": ("spells",),
    "conditions": (),
}


@router.get("")
async def page(entry_id: str, visit: GameMaster, kind: str = "", rule: bool = False) -> Response:
    """An entry's editor. With `rule`, it edits a house rule, for the page of rules."""
    library, entry = _opened(visit, entry_id, kind)
    return _show(visit, library, entry, entry.data, entry.data, is_rule=rule)


@router.post("/preview")
async def preview(entry_id: str, visit: GameMaster, kind: str = "", rule: bool = False) -> Response:
    form = await visit.form()
    library, entry = _opened(visit, entry_id, kind)
    typed = typed_into(library, entry, form, visit.viewer.lang)
    return _show(visit, library, entry, typed, _edited(visit, library, entry, typed), is_rule=rule)


@router.post("")
async def save(entry_id: str, visit: GameMaster, kind: str = "", rule: bool = False) -> Response:
    form = await visit.form()
    library, entry = _opened(visit, entry_id, kind)
    require_as_opened(entry, form)
    data = _edited(visit, library, entry, typed_into(library, entry, form, visit.viewer.lang))
    with library.database.transaction():
        if data != entry.data or not data:
            saved = save_sheet(library, replace(entry, data=data))
            if rule and not entry.data:
                library.add_house_rule(saved.name)
    return visit.go_to("/rules" if rule else "/library")


def _edited(visit: Visit, library: Library, entry: Entry, typed: dict[str, Any]) -> dict[str, Any]:
    shown = editor_of(library, entry, entry.data, visit.speaker)
    return with_edits(entry.data, shown.fields, with_spells_apart(library, typed))


def _opened(visit: Visit, entry_id: str, kind: str) -> tuple[Library, Entry]:
    library, entry = opened(visit, entry_id, kind)
    if entry.kind in PLANS:
        raise RefusedError(Refusal.NOT_FOUND)
    return library, entry


def _show(
    visit: Visit,
    library: Library,
    entry: Entry,
    typed: dict[str, Any],
    data: dict[str, Any],
    *,
    is_rule: bool,
) -> Response:
    """Render the editor, with `typed` in the fields and a preview of `data` beside them."""
    named, world = {**data, "name": data.get("name") or "?"}, library.world()
    card = about = problem = None
    try:
        if entry.kind in FIGHTERS:
            profile = library.compute(named, world)[0]
            card = card_at_rest(library.edition, profile, world, visit.speaker)
        else:
            library.check_gear(replace(entry, data=named))
            about = summary_of(library, replace(entry, data=named), world, visit.speaker)
    except SoubojError as error:
        problem = error
    kinds = ("house_rules",) if is_rule else _PATTERNS.get(entry.kind, ("abilities",))
    offered = [patterns(library.edition, kind, visit.viewer.lang) for kind in kinds]
    return visit.page(
        "library/editor.html",
        entry=entry,
        title=entry.name or KINDS[entry.kind][1],
        address=f"/entries/{entry.id if entry.data else 'new'}",
        query=f"?kind={entry.kind}{'&rule=true' if is_rule else ''}",
        is_rule=is_rule,
        stamp=stamp(entry),
        editor=editor_of(library, entry, typed, visit.speaker),
        patterns={name: pattern for own in offered for name, pattern in own.items()},
        card=card,
        about=about,
        problem=problem,
    )
