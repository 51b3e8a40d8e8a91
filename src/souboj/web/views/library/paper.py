"""The rows in which a character is copied from a paper sheet."""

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
    return _fields(library, speaker, LAYOUTS[library.edition].paper)


def further_fields(library: Library, speaker: Speaker) -> list[Field]:
    made = _fields(library, speaker, LAYOUTS[library.edition].paper_more)
    return [*made, Field("experience", key_word("experience"), "number")]


def _fields(library: Library, speaker: Speaker, keys: str) -> list[Field]:
    maker = FieldMaker(LAYOUTS[library.edition].catalogs(library.world()), speaker)
    made = map(_on_one_line, maker.of(library.sheets.profile, {}, keys.split()))
    return [replace(f, caption=label(f.name)) if f.name in LABELS else f for f in made]


def _on_one_line(field: Field) -> Field:
    if field.widget != "list":
        return field
    return replace(field.parts[0], name=field.name, placeholder=msg("with commas between"))


def character_from_paper(edition: str, form: Mapping[str, str]) -> dict[str, object]:
    """Experience is a part of the present state. The sheet's own is what a creature is worth."""
    further = {key: form.get(key, "") for key in LAYOUTS[edition].paper_more.split()}
    experience = form.get("experience", "").strip()
    now = {"now": {"experience": experience}} if experience else {}
    return {**from_paper(edition, form), **further, **now}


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
