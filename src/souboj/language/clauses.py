"""The words for each key of an ability or a condition, and the order in which they make sentences.

One outline serves the reader and the editor: `{n}` is the key's value, or else its field.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from souboj.abilities.record import BLOWS, Trigger
from souboj.language.values import key_word
from souboj.messages import Message, msg, msg_n

_MANY = 5
"""The count that picks the plural form for a value that is no number, such as dice."""

OCCASIONS = {
    "when": msg("{n}"),
    "with": msg("with {n}"),
}
TESTS = {
    "against": msg("if the other is of the kind {n}"),
    "charging": msg("after a run"),
    "roll_at_least": msg("if the dice show at least {n}"),
    "roll_at_most": msg("if the dice show at most {n}"),
    "wound_at_least": msg("if the wound is at least {n}"),
    "advantage": msg("with an advantage of at least {n}"),
    "armor_at_most": msg("if the other's armor protects by {n} at most"),
    "under": msg("if the other is under {n}"),
    "unless_under": msg("unless the other is under {n}"),
    "unless_hurt_by": msg("unless hurt in this round by {n}"),
    "when_down": msg("even when down"),
    "chance": msg("with a chance of {n} %"),
}
ON_THE_BLOW = {
    "extra": msg("the wound grows by {n}"),
    "multiply": msg("the wound is multiplied by {n}"),
}
REACH = {
    "target": msg("{n}"),
    "radius": msg("in a radius of {n} m"),
    "cone": msg("in a cone of {n} m"),
    "range": msg("within {n} m"),
    "most": msg("({n} at most)"),
    "levels": msg("(up to {n} levels in all, from the weakest)"),
    "hit_percent": msg("(hit with a chance of {n} %)"),
}
RESISTANCE = {
    "attack_number": msg("evades an attack number of {n}"),
    "breath": msg("evades a breath as strong as the bearer's present life"),
    "save": msg("saves on {n}"),
}
MODIFIERS = {
    "attack": msg("has {n} to attack"),
    "defense": msg("has {n} to defense"),
    "initiative": msg("has {n} to initiative"),
    "protection": msg("has {n} to protection"),
    "base_of_wounds": msg("has {n} to the base of wounds"),
}
EFFECTS = {
    "delay": msg_n("after {n} round", "after {n} rounds", _MANY),
    "kills": msg("dies outright"),
    "margin": msg("takes the margin of the hit"),
    "damage": msg("takes {n} damage"),
    "power": msg("takes a wound of power {n} + 1k6"),
    "falloff": msg("(less {n}× the bonus of its distance)"),
    "scaling": msg("{n}"),
    "subdual": msg("(subdual)"),
    "drain": msg("gives {n} % of the wound to whoever dealt it"),
    "healing": msg("is healed by {n}"),
    "healing_power": msg("is healed with a power of {n}"),
    "heals": msg("({n})"),
    "lower": msg("loses {n} ({what})"),
    "ends": msg("is rid of the condition {n}"),
    "condition": msg("gets the condition {n}"),
    **MODIFIERS,
    "rounds": msg_n("for {n} round", "for {n} rounds", _MANY),
    "shifts": msg_n("for {n} shift", "for {n} shifts", _MANY),
    "duration": msg("for a time of {n}"),
    "lasts_per_level": msg("for each of the user's levels"),
    "type": msg("({n})"),
}
COSTS = {
    "uses": msg_n("{n} use until a rest", "{n} uses until a rest", _MANY),
    "consumed": msg("is used up for good"),
    "every": msg_n("once in {n} round", "once in {n} rounds", _MANY),
    "time": msg_n("takes {n} round", "takes {n} rounds", _MANY),
    "casting_time": msg("casting time {n}"),
    "difficulty": msg("difficulty {n}"),
    "mana": msg("mana {n}"),
    "mana_per": msg("{n}"),
    "mana_per_level": msg("{n} more for each level of the targets"),
    "mana_further": msg("{n} more for each further point of power"),
    "power_adds": msg("which adds {n}"),
    "most_power": msg("up to a power of {n}"),
    "asks": msg("the game master gives {n}"),
    "concentration": msg("needs concentration"),
}
LEARNING = {
    "advanced": msg("from level 6"),
    "direct": msg("a mage needs no helper"),
}
REMINDERS = {
    "reminder": msg("the log reminds: {n}"),
    "reminder_cs": msg("in Czech: {n}"),
}
TACTICS = {
    "worth": msg("tactics use it: {n}"),
    "prefers": msg("tactics choose: {n}"),
}
LASTING = {
    "state": msg("{n}"),
    **MODIFIERS,
    "stops": msg("stops {n}"),
    "radius": msg("in a radius of {n} m"),
    "shake_off": msg("ends by a save on {n} at a round's end"),
    "ends_on": msg("ends by {n}"),
}
_AFFLICTION = {
    "size": msg("of size {n}"),
    "by_exposure": msg("as great as the hit's exposure"),
    "permanent": msg("permanent"),
    "poison": msg("a poison"),
    "onset": msg_n("begins after {n} round", "begins after {n} rounds", _MANY),
    "period": msg("acts {n}"),
}
_AFFLICTION_SAVE = {
    "save": msg("saves on {n}"),
    "harder_with_size": msg("+ size"),
    "despite_success": msg("and even on a success"),
}
_AFFLICTING = {
    "power": msg("takes a wound of power {n} + size"),
    "fatigue": msg("tires with a power of {n} + size"),
    "pain": msg("is in pain"),
    "lower": EFFECTS["lower"],
    "per": msg("for each {n} of size"),
    "type": msg("({n})"),
}
_QUALIFIERS = {
    *("falloff", "scaling", "subdual", "heals", "type", "per"),
    *("rounds", "shifts", "duration", "lasts_per_level"),
}
"""Keys whose words join the effect before them with no comma."""
_WITH_NO_VERB = (Trigger.USED, Trigger.ROUND_START, Trigger.ROUND_END, Trigger.ALWAYS)
"""No comma parts these from the rest."""


class Clause(NamedTuple):
    path: str
    """A key, such as `damage` or `on_success.lower.level`."""
    words: Message

    @property
    def key(self) -> str:
        return self.path.rpartition(".")[2]

    def saying(self, value: object, count: object) -> Message:
        """The words with `value` filled in, in the plural form that `count` calls for."""
        is_number = str(count).isdecimal() and len(str(count)) < 9
        params = {**self.words.params, "n": value}
        return replace(self.words, params=params, count=int(str(count)) if is_number else _MANY)


Piece = Clause | Message | str
"""A clause, the words between two, or a comma."""
Sentence = list[Piece]


def ability_outline(paths: Collection[str], when: Trigger) -> list[Sentence]:
    """The sentences for an ability with these keys. A target with no effect on it is left out."""
    is_standing = when in (Trigger.DECLARED, Trigger.ALWAYS)
    own = _listed(_clauses(MODIFIERS, paths)) if is_standing else []
    fate = _fate([path for path in paths if not (is_standing and path in MODIFIERS)])
    whom = _reach(paths, when)
    on_a_hit: Sentence = [msg("and on a hit")] if when == Trigger.DECLARED and fate else []
    parts = [
        _listed(_clauses(TESTS, paths)),
        _led_by(msg("the bearer"), own),
        _listed(_clauses(ON_THE_BLOW, paths)),
        on_a_hit + whom + fate if fate or len(whom) > 1 else [],
    ]
    pause = () if when in _WITH_NO_VERB and not parts[0] else (",",)
    sentences = [
        _joined([_clauses(OCCASIONS, paths), _joined(parts, ",")], *pause),
        _led_by(msg("one who saves"), _effects(paths, "on_success.")),
        _led_by(msg("after the attack the bearer"), _fate(paths, "afterwards.")),
        _listed(_clauses(COSTS, paths)),
        *(_tier(paths, prefix) for prefix in tiers_in(paths)),
        *(_listed(_clauses(table, paths)) for table in (LEARNING, REMINDERS, TACTICS)),
    ]
    return _with_the_rest(sentences, paths)


def condition_outline(paths: Collection[str]) -> list[Sentence]:
    saving = _clauses(_AFFLICTION_SAVE, paths, "affliction.")
    effects = _effects(paths, "affliction.", _AFFLICTING)
    otherwise = () if "affliction.despite_success" in paths else (",", msg("or else"))
    sentences = [
        _listed(_clauses(LASTING, paths)),
        _led_by(msg("in each round the bearer"), _effects(paths, "each_round.")),
        _led_by(msg("an affliction"), _listed(_clauses(_AFFLICTION, paths, "affliction."))),
        _led_by(msg("each time the bearer"), _joined([saving, effects], *otherwise)),
    ]
    return _with_the_rest(sentences, paths)


def paths_in(data: Mapping[str, object], prefix: str = "") -> dict[str, object]:
    """The values of a record's plain data, by their paths."""
    found: dict[str, object] = {}
    for key, value in data.items():
        path = prefix + key
        inner = value
        if key == "tiers" and isinstance(value, list):
            inner = {str(index): tier for index, tier in enumerate(value)}
        found |= paths_in(inner, f"{path}.") if isinstance(inner, Mapping) else {path: value}
    return found


def tiers_in(paths: Iterable[str]) -> list[str]:
    """The prefix of each, such as `tiers.0.`."""
    steps = (path.split(".") for path in paths if path.startswith("tiers."))
    return [f"tiers.{n}." for n in sorted({int(own[1]) for own in steps})]


def _tier(paths: Collection[str], prefix: str) -> Sentence:
    least = _clauses({"difficulty": msg("from a roll of {n}:")}, paths, prefix)
    return least + _effects(paths, prefix)


def _reach(paths: Collection[str], when: Trigger) -> Sentence:
    """A circle lies about its bearer, unless it has a range or follows a blow."""
    table = dict(REACH)
    if "radius" in paths and when in BLOWS:
        table["radius"] = msg("within {n} m of the other")
        table["range"] = msg("(who is {n} m away at most)")
    elif "radius" in paths:
        table["range"] = msg("about a place within {n} m")
    return _clauses(table, paths)


def _fate(paths: Collection[str], prefix: str = "") -> Sentence:
    resisting = _joined(([clause] for clause in _clauses(RESISTANCE, paths, prefix)), msg("or"))
    effects = _effects(paths, prefix)
    if all(isinstance(piece, Clause) and piece.key in _QUALIFIERS for piece in effects):
        return resisting + effects
    return _joined([resisting, effects], ",", msg("or else"))


def _clauses(table: Mapping[str, Message], paths: Collection[str], prefix: str = "") -> Sentence:
    return [
        Clause(path, replace(words, params={"what": key_word(path.rpartition(".")[2])}))
        for key, words in table.items()
        for path in paths
        if f"{path}.".startswith(f"{prefix}{key}.")
    ]


def _effects(
    paths: Collection[str], prefix: str = "", table: Mapping[str, Message] = EFFECTS
) -> Sentence:
    effects: list[Sentence] = []
    is_begun = False
    for clause in _clauses(table, paths, prefix):
        assert isinstance(clause, Clause)
        if effects and (is_begun or clause.key in _QUALIFIERS):
            effects[-1].append(clause)
        else:
            effects.append([clause])
        is_begun = clause.key == "delay"
    return _joined([_joined(effects[:-1], ","), *effects[-1:]], msg("and"))


def _with_the_rest(sentences: list[Sentence], paths: Collection[str]) -> list[Sentence]:
    """Add a sentence that lists by name the keys with no words, so that none goes unsaid."""
    said = {piece.path for piece in chain(*sentences) if isinstance(piece, Clause)}
    rest = (path for path in paths if path not in (*said, "target", "name"))
    plain = [Clause(p, msg("{what}: {n}", what=tuple(map(key_word, p.split("."))))) for p in rest]
    return [sentence for sentence in (*sentences, _listed(plain)) if sentence]


def _led_by(words: Message, rest: Sentence) -> Sentence:
    return [words, *rest] if rest else []


def _listed(pieces: Iterable[Piece]) -> Sentence:
    return _joined(([piece] for piece in pieces), ",")


def _joined(parts: Iterable[Sentence], *glue: Piece) -> Sentence:
    def pieces() -> Iterator[Piece]:
        for position, part in enumerate(filter(None, parts)):
            yield from glue if position else ()
            yield from part

    return list(pieces())
