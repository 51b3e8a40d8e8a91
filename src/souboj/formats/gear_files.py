"""An encounter file with no fighters, which hands abilities or gear to another group."""

from collections.abc import Mapping
from typing import Any

from souboj.errors import SoubojError
from souboj.formats.encoding import decode
from souboj.formats.encounter import has_fighters, parse, read_frame
from souboj.formats.export import Export, Format, as_toml
from souboj.formats.notation.labels import other_edition
from souboj.language.writing import write_table

Gear = dict[str, list[Any]]
"""Lists of gear, by their keys in the file."""


def export_gear(edition: str, gear: Mapping[str, list[Any]]) -> Export:
    return Export(Format.TOML, as_toml({"edition": edition, **gear}, *gear))


def find_gear(source: bytes | str, edition: str) -> Gear:
    """The gear in a file that has no fighters. Empty for any other file, or an invalid one."""
    try:
        raw = parse(decode(source) if isinstance(source, bytes) else source.lstrip("\ufeff"))
        frame = read_frame(raw)
    except SoubojError:
        return {}
    gear = {} if has_fighters(raw) else write_table(frame.world)
    gear.pop("rules", None)
    if gear and frame.edition != edition:
        raise other_edition(frame.edition, edition)
    return gear
