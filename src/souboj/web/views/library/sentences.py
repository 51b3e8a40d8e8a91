"""An ability, a spell or a condition as sentences with a field in the place of each value."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from souboj.abilities.compiling import usual_whom
from souboj.abilities.record import Condition, Trigger
from souboj.classic.magic.records import Spell
from souboj.errors import InputError
from souboj.language import clauses
from souboj.language.clauses import Clause, Piece, paths_in
from souboj.language.descriptions import phrase
from souboj.language.values import key_word, read_member
from souboj.messages import Message, msg
from souboj.web.views.fields import Field, FieldMaker, Option, keys_of

_GAP = "\ue000"
"""Stands for the field. It is of private use, and so in none of the words."""
_NOT_OF_A_SPELL = ("when", "roll_at_least", "roll_at_most", "wound_at_least", "extra", "multiply")
_MENU = (
    (msg("Effect"), clauses.EFFECTS),
    (msg("Resisted by"), clauses.RESISTANCE),
    (msg("On a success"), {"on_success": None}),
    (msg("Only if"), {**clauses.OCCASIONS, **clauses.TESTS}),
    (msg("On whom"), clauses.REACH),
    (msg("Cost"), clauses.COSTS),
    (msg("On the blow itself"), clauses.ON_THE_BLOW),
    (msg("After the attack"), {"afterwards": None}),
    (msg("With a better roll"), {"tiers": None}),
    (msg("Tactics"), clauses.TACTICS),
)
_CONDITION_MENU = (
    (msg("While it lasts"), clauses.LASTING),
    (msg("In each round"), {"each_round": None}),
    (msg("As an affliction"), {"affliction": None}),
)


class Slot(NamedTuple):
    before: str
    field: Field | None = None
    after: str = ""


@dataclass(frozen=True)
class Sentences:
    prefix: str
    """The prefix of its fields' names."""
    name: Field
    lines: list[list[Slot]]
    unsaid: list[Field]
    """What the sentences have no place for as they stand. It is kept all the same."""
    menu: list[tuple[Message, list[Option]]]
    """The clauses that can be added."""

    @property
    def fields(self) -> tuple[Field, ...]:
        said = (slot.field for line in self.lines for slot in line if slot.field)
        return (self.name, *said, *self.unsaid)


def sentences(
    maker: FieldMaker, kind: type, data: Mapping[str, Any], prefix: str = ""
) -> Sentences:
    """A record as sentences with fields: a clause for each key of `data`, even a blank one."""
    always = () if issubclass(kind, Condition) else ("when", "target")
    values = {**dict.fromkeys(always), **paths_in(data)}
    every = keys_of(kind, rows=len(clauses.tiers_in(values)) + 1).items()
    keys = {path: own for path, own in every if kind is not Spell or path not in _NOT_OF_A_SPELL}
    values = {path: value for path, value in values.items() if path in keys}
    when = _trigger(values.get("when"))

    def field(path: str) -> Field:
        key = path.rpartition(".")[2]
        made = maker.one(prefix + path, key, keys[path].type, values.get(path), keys[path].default)
        options = tuple(o._replace(caption=phrase(o.caption, when)) for o in made.options)
        if path == "target":  # the blank stands for the usual one
            has_area = bool(values.get("radius") or values.get("cone"))
            usual = phrase(usual_whom(when, has_area=has_area), when)
            others = (o for o in options[1:] if o.caption != usual or o.value == made.value)
            options = (Option("", usual), *others)
        return replace(made, options=options)

    def slot(piece: Piece) -> Slot:
        if not isinstance(piece, Clause):
            return Slot(maker.speaker.say(piece))
        words = maker.speaker.say(piece.saying(_GAP, values[piece.path]))
        before, has_gap, after = words.partition(_GAP)
        return (
            Slot(before, field(piece.path), after)
            if has_gap
            else Slot("", field(piece.path), words)
        )

    lines = [_begun(list(map(slot, line))) for line in _outline(kind, values, when)]
    said = {slot.field.name.removeprefix(prefix) for line in lines for slot in line if slot.field}
    said.add("name")
    menu = _menu(maker, kind, [path for path in keys if _can_follow(path, values, when)], prefix)
    return Sentences(
        prefix, field("name"), lines, [field(p) for p in values if p not in said], menu
    )


def _begun(line: list[Slot]) -> list[Slot]:
    first = line[0].before
    return [line[0]._replace(before=first[:1].upper() + first[1:]), *line[1:]]


def _can_follow(path: str, values: Mapping[str, object], when: Trigger) -> bool:
    """A tier begins with its difficulty, and only the last one is added to."""
    if path in values or path == "name":
        return False
    if path.startswith("tiers."):
        is_last = any(path.startswith(prefix) for prefix in clauses.tiers_in(values)[-1:])
        return "difficulty" in values and (is_last or path.endswith(".difficulty"))
    return when == Trigger.DECLARED or not path.startswith("afterwards.")


def _trigger(typed: object) -> Trigger:
    with suppress(InputError):
        return read_member(str(typed), Trigger)
    return Trigger.USED


def _outline(kind: type, paths: Mapping[str, object], when: Trigger) -> list[clauses.Sentence]:
    is_condition = issubclass(kind, Condition)
    return (
        clauses.condition_outline(paths) if is_condition else clauses.ability_outline(paths, when)
    )


def _menu(
    maker: FieldMaker, kind: type, paths: list[str], prefix: str
) -> list[tuple[Message, list[Option]]]:
    outline = _outline(kind, dict.fromkeys(paths), Trigger.USED)
    offered = [piece for line in outline for piece in line if isinstance(piece, Clause)]

    def options(keys: Mapping[str, object] | None) -> Iterator[Option]:
        for clause in [c for c in offered if keys is None or c.path.partition(".")[0] in keys]:
            offered.remove(clause)
            words = maker.speaker.say(clause.saying("…", None))
            has_words = any(map(str.isalpha, words))
            yield Option(prefix + clause.path, words if has_words else key_word(clause.key))

    groups = _CONDITION_MENU if issubclass(kind, Condition) else _MENU
    menu = [(heading, list(options(keys))) for heading, keys in (*groups, (msg("Others"), None))]
    return [(heading, own) for heading, own in menu if own]
