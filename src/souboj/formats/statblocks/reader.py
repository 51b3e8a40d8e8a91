"""Stat blocks in a text as fighters."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from souboj.errors import InputError, SoubojError, located
from souboj.formats.encounter import check_count
from souboj.formats.lore.recruits import with_lore
from souboj.formats.notation.editions import NOTATIONS
from souboj.formats.notation.labels import Rank, edition_of
from souboj.formats.notation.remarks import REMARKS, read_remarks, with_conditions, write_notes
from souboj.formats.notation.typed import is_gap, shadow, tidy
from souboj.formats.notation.values import Value, is_person
from souboj.formats.notebook import Notebook, Setting, quoted
from souboj.formats.reading import Reading, Recruit
from souboj.formats.statblocks.blocks import Block, read_blocks
from souboj.formats.statblocks.castes import in_castes
from souboj.formats.statblocks.columns import in_columns
from souboj.formats.statblocks.descriptions import description_of
from souboj.formats.statblocks.epithets import read_title
from souboj.formats.statblocks.fields import Field
from souboj.formats.statblocks.verbatim import restored, set_aside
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
    text, verbatim = set_aside(text)
    found = (
        _restored(column, verbatim) if verbatim else column
        for block in read_blocks(tidy(text))
        for caste in in_castes(block)
        for column in in_columns(caste)
    )
    blocks = list(islice(found, FIGHTERS_IN_FILE + 1))
    check_count(len(blocks))
    return blocks


def _restored(block: Block, verbatim: list[str]) -> Block:
    fields = (
        replace(f, lead=restored(f.lead, verbatim), value=restored(f.value, verbatim))
        for f in block.fields
    )
    return replace(block, fields=tuple(fields), tail=restored(block.tail, verbatim))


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
    listed = (f.value for block in real for f in block.fields if f.label.means("abilities"))
    setting, shared, clashes = with_conditions(setting, listed)
    fighters, rejected = [], list[SoubojError]()
    for position, block in enumerate(real, 1):
        try:
            with located(msg("block {name}", name=quoted(block.name) or position)):
                fighters.append(_recruit(block, setting))
        except InputError as error:
            rejected.append(error)
    reading = Reading(
        edition=setting.edition,
        world=setting.world,
        shared=shared,
        fighters=tuple(fighters),
        warnings=(*warnings, *clashes),
        rejected=tuple(rejected),
    )
    return with_lore(reading)


def _telling(block: Block) -> list[Field]:
    return [f for f in block.fields if f.value and (f.firm or f.label.rank > Rank.KEY)]


def _edition(blocks: list[Block]) -> tuple[str, Message | None]:
    """The edition of the first block that shows one; or else a guess, with its warning."""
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
    if block.caste:
        name = f"{notes.keys['name']} ({block.caste})" if notes.has("name") else block.caste
        notes.take("name", name, name)
    description, ignored = description_of(block, is_named=is_named)
    notes.ignore(ignored)
    values = dict(_values(notes, block))
    notation.read_values(notes, read_remarks(notes, values))
    write_notes(notes, values, description)
    notation.note_gaps(notes, values)
    if is_person(notes):
        _release_derived(notes)
    return notes.recruit()


def _values(notes: Notebook, block: Block) -> Iterator[tuple[str, Value]]:
    """The block's values by key. Of two the later wins, since a description corrects a header."""
    earlier: dict[str, Value] = {}
    hollow = _is_hollow(block)
    for field in block.fields:
        key, value = field.label.key(notes.setting.edition), Value(field.written, field.value)
        is_empty = is_gap(value.text) or (hollow and value.text == "0")
        if key in REMARKS:
            is_empty = not value.text.strip("-–")
        if not key or is_empty or (key in earlier and not field.firm):
            if is_empty:
                notes.ignore(quoted(value.words) if value.text else "")
            else:
                notes.keep(value.words)
            continue
        if key in earlier and key in REMARKS:
            value = replace(value, text=f"{earlier[key].text}\n{value.text}")
        elif key in earlier and earlier[key].text != value.text:
            notes.keep(earlier[key].words)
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
    """Drop each stated number that the gear explains, so that it follows a change of gear."""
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
