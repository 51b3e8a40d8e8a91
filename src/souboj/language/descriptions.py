"""An ability, a spell or a condition in plain sentences."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import fields, is_dataclass, replace
from typing import Any

from souboj.abilities.lore import Lore
from souboj.abilities.program import Op, Power, Pricing, Program, Scaling
from souboj.abilities.record import Condition, Trigger, Whom
from souboj.abilities.saves import with_outcomes_of_save
from souboj.abilities.using import is_hostile
from souboj.classic.magic.records import Figure
from souboj.language import clauses
from souboj.language.clauses import Clause, Sentence
from souboj.language.speaker import Speaker, number
from souboj.language.values import is_written_as_text
from souboj.messages import msg
from souboj.plus.harm.wound_grid import Mending
from souboj.plus.magic.records import Period
from souboj.plus.sheet.scales import rounds_of
from souboj.text import fold

_PHRASES: dict[type, dict[Any, object]] = {
    Trigger: {
        Trigger.USED: msg("when used"),
        Trigger.HITS: msg("when it hits"),
        Trigger.MISSES: msg("when it misses"),
        Trigger.WOUNDED: msg("when it is wounded"),
        Trigger.FALLS: msg("when it goes down"),
        Trigger.ROUND_START: msg("at the start of a round"),
        Trigger.ROUND_END: msg("at the end of a round"),
        Trigger.DECLARED: msg("in a round for which it is declared"),
        Trigger.ALWAYS: msg("at all times"),
    },
    Whom: {
        Whom.SELF: msg("the bearer"),
        Whom.OTHER: msg("the target"),
        Whom.ENEMIES: msg("each enemy"),
        Whom.ALLIES: msg("each ally"),
        Whom.EVERYONE: msg("everyone"),
    },
    Scaling: {
        Scaling.NONE: msg("the same for each"),
        Scaling.HEXES: msg("for each hex that it covers"),
        Scaling.SIZE: msg("by its size"),
        Scaling.SHARED: msg("shared among the targets"),
    },
    Pricing: {
        Pricing.USE: msg("for the casting"),
        Pricing.TARGET: msg("for each target"),
        Pricing.LEVEL: msg("for each level of the targets and once more"),
        Pricing.ALL: msg("takes all mana that is left"),
    },
    Power: {
        Power.STRENGTH: msg("as much again"),
        Power.DURATION: msg("as long again"),
        Power.VOLLEY: msg("one more volley"),
        Power.OTHER: msg("what the game master says"),
    },
    Figure: {Figure.MANA: msg("its mana"), Figure.CHANCE: msg("its chance")},
    Mending: {
        Mending.ALL: msg("serious wounds too"),
        Mending.PHYSICAL: msg("of serious wounds, only cuts, stabs and crushes"),
        Mending.ORDINARY: msg("no serious wounds"),
    },
    Period: {
        Period.ROUND: msg("each round"),
        Period.MINUTE: msg("each minute"),
        Period.HOUR: msg("each hour"),
        Period.DAY: msg("each day"),
    },
}
"""How these values read in a sentence."""
_AT_ZERO = {"range": msg("within touch"), "time": msg("takes no action")}
_NOT_FOR_PLAY = ("name_en", "name_cs", *clauses.TACTICS, *clauses.LEARNING, *clauses.REMINDERS)
_SIGNED = (*clauses.MODIFIERS, "casting_time", "healing_power")
_SHARES = {2: "½", 3: "⅓", 4: "¼"}
_CERTAIN = 100
_CONDITION_KEYS = ("condition", "ends", "under", "unless_under")


def phrase(value: Any, when: object = None) -> object:
    if type(value) is tuple:
        return tuple(map(phrase, value))
    if value is Whom.OTHER and when == Trigger.WOUNDED:
        return msg("the attacker")
    phrases = _PHRASES.get(type(value))
    return phrases[value] if phrases else value


def describe(program: Program, world: Lore, speaker: Speaker) -> str:
    """What an ability does, in words.

    The conditions that it begins are explained too, unless their name says it all.
    """
    values = _worth_saying(program, world)
    main, *rest = clauses.ability_outline(values, Trigger(program.when)) or [[]]
    text = _said(filter(None, [main, _on_success(program), *rest]), values, world, speaker)
    begun = {step.what.name for step in program.steps if step.op is Op.BEGIN and step.what.known}
    rows = (row for row in world.condition_catalog.rows.values() if row.id in begun)
    explained = (
        speaker.say(msg("{name}: {text}", name=_capital(speaker.say(row.name)), text=about))
        for row in rows
        if row.record in world.conditions or _given(row.record).keys() - {"name", "state"}
        if (about := describe_condition(row.record, world, speaker))
    )
    reminder = speaker.say(getattr(program.record, "told", None) or "")
    return " ".join(filter(None, (text, *explained, reminder)))


def _on_success(program: Program) -> Sentence:
    if program.rebounds:
        return [msg("one who saves turns it on the bearer")]
    if program.saved_divisor <= 1:
        return [msg("one who saves takes it all the same")] if program.saved_divisor else []
    share = _SHARES.get(program.saved_divisor, f"1/{program.saved_divisor}")
    return [msg("one who saves takes {share} of it", share=share)]


def _worth_saying(program: Program, world: Lore) -> dict[str, object]:
    """The ability's values to describe, by path. A save's outcomes count as ordinary effects."""
    record = program.record
    if record.save and not program.is_spell:
        record = with_outcomes_of_save(record, world.condition)
    values = {**_given(record), "when": Trigger(program.when), "target": Whom(program.whom)}
    if save := record.save:
        is_said = program.saved_divisor or program.rebounds or not save.on_success.strip("0")
        if not program.is_spell or (is_said and not save.on_failure):
            save = replace(save, on_success="", on_failure="")
        values["save"] = str(save).replace(" ", "\N{NO-BREAK SPACE}")
    is_tested = not values.keys().isdisjoint(clauses.TESTS)
    is_plain = program.when == Trigger.USED or (program.when == Trigger.ALWAYS and is_tested)
    evident = {
        **dict.fromkeys(_NOT_FOR_PLAY, True),
        "when": is_plain and "with" not in values,
        "most": (record.most == 1 and program.whom == Whom.OTHER) or program.has_levels,
        "type": not is_hostile(program),
        "hit_percent": program.hit_percent == _CERTAIN,
        "uses": program.is_consumed,  # how many are left is told beside it
        "consumed": True,
        "power_adds": program.power_adds == Power.OTHER,  # its reminder says what
    }
    return {path: value for path, value in values.items() if not evident.get(path)}


def describe_condition(condition: Condition, world: Lore, speaker: Speaker) -> str:
    values = _given(condition)
    if affliction := getattr(condition, "affliction", None):
        values["affliction.period"] = affliction.period
    return _said(clauses.condition_outline(values), values, world, speaker)


def _given(record: Any, prefix: str = "") -> dict[str, object]:
    """The record's values that differ from their defaults, by path."""
    found: dict[str, object] = {}
    for field in fields(record):
        value, path = getattr(record, field.name), prefix + field.name.removesuffix("_")
        if field.name == "tiers":
            for index, tier in enumerate(value):
                found |= _given(tier, f"{path}.{index}.")
        elif is_dataclass(value) and not is_written_as_text(field.type):
            found |= _given(value, f"{path}.")
        elif value != field.default:
            found[path] = value
    return found


def _said(
    outline: Iterable[Sentence], values: dict[str, object], world: Lore, speaker: Speaker
) -> str:
    def shown(key: str, value: object) -> object:
        if key in _SIGNED and isinstance(value, int):
            return number(value, signed=True)
        if key in ("against", "unless_hurt_by") and isinstance(value, tuple):
            return "/".join(map(speaker.say, value))
        if key in (*_CONDITION_KEYS, "with"):
            catalog = getattr(world, "weapon_catalog" if key == "with" else "condition_catalog")
            row = catalog.by_spelling.get(fold(str(value)))
            return row.name if row else value
        return phrase(value, values.get("when"))

    def words(clause: Clause) -> object:
        value = values[clause.path]
        if value == 0 and clause.path in _AT_ZERO:
            return _AT_ZERO[clause.path]
        if clause.key == "duration" and isinstance(value, int):
            clause, value = clause._replace(words=clauses.EFFECTS["rounds"]), rounds_of(value)
        return clause.saying(shown(clause.key, value), value)

    return " ".join(_capital("".join(_spaced(s, words, speaker)).strip()) + "." for s in outline)


def _spaced(
    sentence: Sentence, words: Callable[[Clause], object], speaker: Speaker
) -> Iterator[str]:
    for piece in sentence:
        if isinstance(piece, str):
            yield piece
        else:
            yield " " + speaker.say(words(piece) if isinstance(piece, Clause) else piece)


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
