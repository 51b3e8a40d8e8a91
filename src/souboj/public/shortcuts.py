"""What needs no running fight: a roll, the sheets, the wording of an error."""

from typing import Any

from souboj.abilities.lore import AnyEncounter
from souboj.dice import expression
from souboj.dice.generator import Generator, seed_or_fresh, stream_key
from souboj.dice.notation import parse_dice
from souboj.editions.registry import DEFAULT_EDITION, EDITIONS
from souboj.errors import SoubojError
from souboj.formats.encounter import read_edition
from souboj.language.data import sheets_data
from souboj.language.speaker import Speaker


def roll(dice: str, *, edition: str = DEFAULT_EDITION, seed: int | None = None) -> dict[str, Any]:
    """Roll an expression such as `2k6+`; the result has its `total` and its `dice`."""
    generator = Generator(stream_key(seed_or_fresh(seed)))
    result = expression.roll(parse_dice(dice, EDITIONS[read_edition(edition)].open_pair), generator)
    return {"total": result.total, "dice": list(result.faces)}


def sheets(encounter: AnyEncounter, *, lang: str | None = None) -> list[dict[str, Any]]:
    """Each fighter's numbers, their terms and the warnings, as `souboj sheet --json` has them."""
    compute, speaker = EDITIONS[encounter.edition].sheets.sheet, Speaker(lang)
    computed = ((profile, compute(profile, encounter.world)) for profile in encounter.profiles)
    return [data for profile, sheet in computed for data in sheets_data(profile, sheet, speaker)]


def explain(error: SoubojError, lang: str | None = None) -> str:
    """The error in Czech or English, with its place and the nearest valid choice."""
    return Speaker(lang).say(error)
