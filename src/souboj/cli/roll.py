"""`souboj roll`"""

from argparse import Namespace
from collections.abc import Iterator

from souboj.cli.output import Output
from souboj.dice.expression import D10, Roll, Style, roll
from souboj.dice.generator import Generator, seed_or_fresh, stream_key
from souboj.dice.notation import Reading, read_dice
from souboj.dice.traps import find_trap
from souboj.editions.registry import DEFAULT_EDITION, EDITIONS
from souboj.formats.encounter import read_edition
from souboj.messages import Message, msg


def run(options: Namespace, output: Output) -> int:
    text = " ".join(options.dice)
    open_pair = EDITIONS[read_edition(options.edition or DEFAULT_EDITION)].open_pair
    generator = Generator(stream_key(seed_or_fresh(options.seed)))
    trap = find_trap(text)
    readings = (Reading(D10),) if trap else read_dice(text, open_pair)
    rolls = [roll(reading.dice, generator) for reading in readings]
    notes = [
        note
        for reading, result in zip(readings, rolls, strict=True)
        for note in _notes(reading, result, open_pair)
    ]
    if trap:
        needed = msg(
            "The saving throw {trap} succeeds with a bonus of {n} or more.",
            trap=trap,
            n=trap.danger - rolls[0].total,
        )
        notes.append(needed)
    if len(rolls) > 1:
        notes.append(msg("The text offers several rolls, so each was made."))

    if output.json:
        first, *others = (
            {"total": r.total, "dice": r.faces, "reading": str(r.dice)} for r in rolls
        )
        output.data(
            {**first, "alternatives": others, "notes": [output.speaker.say(note) for note in notes]}
        )
        return 0
    for result in rolls:
        output.line(
            msg(
                "{dice}: {total} (dice: {faces})",
                dice=result.dice,
                total=result.total,
                faces=result.faces or None,
            )
        )
    for note in notes:
        output.line(note)
    return 0


def _notes(reading: Reading, result: Roll, open_pair: Style) -> Iterator[Message]:
    for pool in reading.dice.pools:
        if pool.style is Style.TWO_WAY:
            yield msg(
                "Read as in DrD+: the highest sum may climb and the lowest may sink, by ones."
            )
        elif pool.style is Style.EXPLODING and pool.count > 1:
            yield msg(
                "Read as in classic DrD: each 6 is rolled again and added. For DrD+ add --edition "
                "plus."
            )
        elif (
            (pool.count, pool.sides) == (2, 6)
            and reading.dice.constant > 0
            and open_pair is Style.TWO_WAY
        ):
            yield msg(
                "This is a plain 2k6. For the open roll with a bonus, write 2k6+ +{n}.",
                n=reading.dice.constant,
            )
    if reading.attributes:
        yield msg("Still to be added: {attributes}.", attributes=reading.attributes)
    if reading.ignored:
        yield msg("Ignored: “{text}”.", text=reading.ignored)
    if reading.band:
        low, high = reading.band
        inside = msg("That is within {low}–{high}.", low=low, high=high)
        yield (
            inside
            if low <= result.total <= high
            else msg("That is outside {low}–{high}.", low=low, high=high)
        )
