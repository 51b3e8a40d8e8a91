"""An encounter as TOML, CSV or stat blocks."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

import tomli_w

from souboj.abilities.either import AnyFight
from souboj.abilities.lore import AnyEncounter
from souboj.abilities.record import Ability, Condition
from souboj.formats.encounter import to_data
from souboj.formats.notebook import Setting
from souboj.language.speaker import Speaker
from souboj.language.values import key_word
from souboj.messages import Message, msg


class Format(StrEnum):
    """An export format. Its value is the file suffix."""

    TOML = "toml"
    CSV = "csv"
    TXT = "txt"


@dataclass(frozen=True)
class Export:
    format: Format
    text: str
    warnings: tuple[Message, ...] = ()
    """What the format could not hold."""

    @property
    def content(self) -> bytes:
        """The bytes to save. Excel takes CSV for UTF-8 only after a byte order mark."""
        return self.text.encode("utf-8-sig" if self.format is Format.CSV else "utf-8")


def export(encounter: AnyEncounter, to: Format, lang: str | None = None) -> Export:
    """Write the encounter. `lang` is for CSV; stat blocks are Czech, and TOML has English keys."""
    # The writers read their work back, and the table starts sooner without the readers.
    from souboj.formats.spreadsheets.writer import csv_table  # noqa: PLC0415
    from souboj.formats.statblocks.writer import stat_blocks  # noqa: PLC0415

    if to is Format.TOML:
        return Export(to, as_toml(to_data(encounter), "fighters"))
    setting, warnings = Setting(encounter.edition, encounter.world), list(_losses(encounter))
    sheets = tuple(replace(profile, now=None) for profile in encounter.profiles)
    if to is Format.CSV:
        text, inexact = csv_table(sheets, setting, Speaker(lang))
    else:
        text, inexact = stat_blocks(sheets, setting)
    if inexact:
        warnings.append(msg("These fighters do not read back exactly: {names}.", names=inexact))
    return Export(to, text, tuple(warnings))


def _losses(encounter: AnyEncounter) -> Iterator[Message]:
    """Warnings of what CSV and stat blocks cannot hold. Fighters do keep their abilities."""
    from souboj.formats.notation.records import records_of  # noqa: PLC0415

    world, written = encounter.world, ("edition", "name", "fighters", "abilities", "conditions")
    if lost := tuple(key_word(key) for key in to_data(encounter) if key not in written):
        yield msg("Only the fighters are written, without this: {keys}.", keys=lost)
    if changed := tuple(profile.name for profile in encounter.profiles if profile.now):
        yield msg("Only TOML holds the present state of these: {names}.", names=changed)
    abilities = (vars(profile)["abilities"] for profile in encounter.profiles)
    held = {record for own in abilities for record in records_of(own, world)}
    records: list[Ability | Condition] = [*world.abilities, *world.conditions]
    if others := tuple(r.name for r in records if r not in held):
        yield msg("No fighter has these, so only TOML holds them: {names}.", names=others)


def as_toml(data: Mapping[str, Any], *lists: str) -> str:
    """TOML in which each item of `lists` has a `[[heading]]`, so that more can be typed in."""
    rest = {key: value for key, value in data.items() if key not in lists}
    tables = (
        tomli_w.dumps({key: item}).replace(f"[{key}]", f"[[{key}]]", 1)
        for key in lists
        for item in data[key]
    )
    return "\n".join((tomli_w.dumps(rest), *tables))


def as_it_stands(fight: AnyFight) -> AnyEncounter:
    """The encounter that begins on the fight's map, with all who are left where they are now."""
    profiles = tuple(
        replace(f.profile, name=f.name, count=1, at=f.pose.at, facing=f.pose.facing)
        for f in sorted(fight.fighters.values(), key=lambda f: f.side != fight.party)
        if f.pose and f.present
    )
    return replace(fight.encounter, profiles=profiles, warnings=())
