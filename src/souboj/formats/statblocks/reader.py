"""Stat blocks in a text as fighters."""

import re
from collections.abc import Iterator
from itertools import islice

from souboj.errors import InputError, SoubojError, located
from souboj.formats.encounter import check_count
from souboj.formats.notation.editions import NOTATIONS
from souboj.formats.notation.labels import Rank, edition_of
from souboj.formats.notation.remarks import read_remarks
from souboj.formats.notation.typed import is_gap, shadow, tidy
from souboj.formats.notation.values import Value, is_person
from souboj.formats.notebook import Notebook, Setting, quoted
from souboj.formats.reading import Reading, Recruit
from souboj.formats.statblocks.blocks import Block, read_blocks
from souboj.formats.statblocks.columns import in_columns
from souboj.formats.statblocks.epithets import read_title
from souboj.formats.statblocks.fields import Field
from souboj.limits import FIGHTERS_IN_FILE
from souboj.messages import Message, msg

DERIVED = (
    "fight",
    "attack",
    "defense",
    "wound_limit",
    "fight_number",
    "attack_number",
    "damage_bonus",
    "base_of_wounds",
    "defense_number",
)
"""The numbers that a person's block prints although they follow from the rest."""

_OTHER_GAMES = {
    "Dungeons & Dragons": re.compile(
        r"armou?r class|hit (?:points|dice)|trida zbroje|zachranne hody|pasivni vnimani|body vydrze"
        r"|zivoty:?\s[0-9]{1,4}\s?\([0-9]{1,3}[kd][0-9]|nebezpecnost:?\s[0-9/]{1,4}\s?\("
    ),
    "Dračí doupě II": re.compile(r"\bsudba:?\s[0-9]|\bduse:?\s[0-9]{1,2}[,;]?\svliv:?\s[0-9]"),
}


def find_blocks(text: str) -> list[Block]:
    found = (
        column
        for block in read_blocks(tidy(text))
        if block.is_stat_block
        for column in in_columns(block)
    )
    blocks = list(islice(found, FIGHTERS_IN_FILE + 1))
    check_count(len(blocks))
    return blocks


def read_stat_blocks(text: str, setting: Setting | None) -> Reading:
    blocks = find_blocks(text)
    if not blocks:
        _refuse_other_games(text)
        raise InputError(
            msg(
                "No stat block or table is here. A block has labels such as Životaschopnost, ÚČ "
                "or BČ, and a table has headers such as jméno and síla."
            )
        )
    real = [block for block in blocks if not _is_hollow(block)] or blocks
    warnings: list[Message] = []
    if len(real) < len(blocks):
        names = tuple(block.name or "?" for block in blocks if _is_hollow(block))
        warnings.append(
            msg("These blocks give no numbers, and are left out: {names}.", names=names)
        )
    if setting is None:
        edition, doubt = _edition(real)
        setting = Setting.usual(edition)
        warnings += filter(None, [doubt])
    fighters, rejected = [], list[SoubojError]()
    for position, block in enumerate(real, 1):
        try:
            with located(msg("block {name}", name=quoted(block.name) or position)):
                fighters.append(_recruit(block, setting))
        except InputError as error:
            rejected.append(error)
    return Reading(
        edition=setting.edition,
        world=setting.world,
        shared={},
        fighters=tuple(fighters),
        warnings=tuple(warnings),
        rejected=tuple(rejected),
    )


def _telling(block: Block) -> list[Field]:
    return [f for f in block.fields if f.value and (f.firm or f.label.rank > Rank.KEY)]


def _edition(blocks: list[Block]) -> tuple[str, Message | None]:
    """That of the first block that shows it."""
    guesses = [edition_of((f.label for f in _telling(block)), None) for block in blocks]
    return next((guess for guess in guesses if guess[1] is None), guesses[0])


def _is_hollow(block: Block) -> bool:
    """A web form's header, filled with “viz níže” and zeros."""
    core = [field for field in block.fields if field.label.rank >= Rank.CORE]
    return len(core) > 1 and all(is_gap(field.value) for field in core)


def _refuse_other_games(text: str) -> None:
    plain = shadow(text)
    for game, signs in _OTHER_GAMES.items():
        if signs.search(plain):
            raise InputError(
                msg(
                    "This looks like a block of {game}. Only classic DrD and DrD+ can be read.",
                    game=game,
                )
            )


def _recruit(block: Block, setting: Setting) -> Recruit:
    if not any(
        f.label.rank is Rank.ANCHOR or f.label.plus == "attack_number" for f in _telling(block)
    ):
        _refuse_other_games(block.text)
    edition_of((field.label for field in _telling(block)), setting.edition)
    notes, notation = Notebook(setting, strict=False), NOTATIONS[setting.edition]
    for warning in block.warnings:
        notes.warn(warning)
    is_named = any(field.label.means("name") for field in block.fields)
    if block.name and not is_named:
        read_title(notes, block.name, block.heading)
    lines = block.heading.split("\n")
    notes.ignore(
        "\n".join(line for line in lines if is_named or line.strip(" \t(:-–—") != block.name)
    )
    values = dict(_values(notes, block))
    notes.ignore(block.tail)
    notation.read_values(notes, read_remarks(notes, values))
    notation.note_gaps(notes, values)
    if is_person(notes):
        _release_derived(notes)
    return notes.recruit()


def _values(notes: Notebook, block: Block) -> Iterator[tuple[str, Value]]:
    """Of two values the later wins, since authors correct a header in the description."""
    earlier: dict[str, Value] = {}
    hollow = _is_hollow(block)
    for field in block.fields:
        notes.ignore(field.lead)
        key, value = field.label.key(notes.setting.edition), Value(field.written, field.value)
        is_empty = is_gap(value.text) or (hollow and value.text == "0")
        if not key or is_empty or (key in earlier and not field.firm):
            notes.ignore(quoted(value.words) if value.text else "")
            continue
        if key in earlier and earlier[key].text != value.text:
            notes.warn(
                msg(
                    "“{later}” replaces “{earlier}”.",
                    later=quoted(value.words),
                    earlier=quoted(earlier[key].words),
                )
            )
        earlier[key] = value
        yield key, value


def _release_derived(notes: Notebook) -> None:
    """A number that the gear explains is not fixed, so that it follows a change of gear."""
    for key in DERIVED:
        others = {other: value for other, value in notes.keys.items() if other != key}
        try:
            if (
                key in notes.keys
                and notes.setting.sheet(others).numbers.get(key) == notes.keys[key]
            ):
                notes.drop(key, msg("as the rules derive it"))
        except InputError:
            return  # the notebook reports it
