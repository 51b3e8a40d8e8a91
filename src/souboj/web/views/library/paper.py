"""The rows in which a character is copied from a paper sheet."""

import re
from collections.abc import Mapping
from dataclasses import replace

from souboj.abilities.carrying import potions_in
from souboj.core.present import Supply
from souboj.core.schema import Count
from souboj.errors import AmbiguousError, located
from souboj.formats.notation.people import read_epithet
from souboj.language.labels import LABELS, label
from souboj.language.speaker import Speaker
from souboj.language.values import key_word, read_value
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
    potions = [Field("potions", potion.name, "number") for potion in _potion_of(library)]
    return [*made, *potions, Field("experience", key_word("experience"), "number")]


def _potion_of(library: Library) -> list[Supply]:
    """Where a sheet has no key for potions, the row counts the library's first one, if any."""
    has_key = "potions" in LAYOUTS[library.edition].paper_more.split()
    return [] if has_key else potions_in(library.world())[:1]


def _fields(library: Library, speaker: Speaker, keys: str) -> list[Field]:
    maker = FieldMaker(LAYOUTS[library.edition].catalogs(library.world()), speaker)
    made = map(_on_one_line, maker.of(library.sheets.profile, {}, keys.split()))
    return [replace(f, caption=label(f.name)) if f.name in LABELS else f for f in made]


def _on_one_line(field: Field) -> Field:
    if field.widget != "list":
        return field
    return replace(field.parts[0], name=field.name, placeholder=msg("with commas between"))


def character_from_paper(library: Library, form: Mapping[str, str]) -> dict[str, object]:
    further = {key: form.get(key, "") for key in LAYOUTS[library.edition].paper_more.split()}
    said = read_epithet(library.edition, further["profession"])  # as in “elfka hraničářka”
    if "profession" in said:
        further = said | {k: v for k, v in further.items() if v.strip() and k != "profession"}
    now = _present_state(library, form)
    return {**from_paper(library.edition, form), **further, **({"now": now} if now else {})}


def _present_state(library: Library, form: Mapping[str, str]) -> dict[str, object]:
    """Experience belongs here, since the sheet's own is what a creature is worth to its victor."""
    now: dict[str, object] = {}
    if experience := form.get("experience", "").strip():
        now["experience"] = experience
    if typed := form.get("potions", "").strip():
        for potion in _potion_of(library):
            with located(key_word("potions")):
                now["left"] = [f"{potion.id} {read_value(typed, Count)}"]
    return now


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
