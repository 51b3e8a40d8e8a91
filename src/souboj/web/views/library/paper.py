"""The one row in which a character is copied from a paper sheet."""

import re
from collections.abc import Mapping
from dataclasses import replace

from souboj.errors import AmbiguousError, located
from souboj.language.labels import LABELS, label
from souboj.language.speaker import Speaker
from souboj.language.values import key_word
from souboj.messages import msg
from souboj.table.library import Library
from souboj.text import plain, whole_number
from souboj.web.editions import LAYOUTS
from souboj.web.views.fields import Field, FieldMaker

_WITH_DAMAGE_BONUS = re.compile(r"([+-]?[0-9]+) ?[/(] ?([+-]? ?[0-9]+)\)?")


def paper_fields(library: Library, speaker: Speaker) -> list[Field]:
    layout = LAYOUTS[library.edition]
    maker = FieldMaker(layout.catalogs(library.world()), speaker)
    made = maker.of(library.sheets.profile, {}, layout.paper.split())
    return [replace(f, caption=label(f.name)) if f.name in LABELS else f for f in made]


def from_paper(edition: str, form: Mapping[str, str]) -> dict[str, str]:
    """The keys of a paper row. A classic sheet has attack number and damage in one box: `7/+1`."""
    data = {key: form.get(key, "") for key in LAYOUTS[edition].paper.split()}
    pair = _WITH_DAMAGE_BONUS.fullmatch(plain(data["attack_number"]))
    if not (pair and "damage_bonus" in data):
        return data
    with located(key_word("damage_bonus")):
        if data["damage_bonus"].strip() and whole_number(data["damage_bonus"]) != whole_number(
            pair[2]
        ):
            cause = msg(
                "The attack number “{text}” gives another one. Keep one of the two.", text=pair[0]
            )
            raise AmbiguousError(cause)
    return {**data, "attack_number": pair[1], "damage_bonus": pair[2]}
