"""Keys that cannot go together. A record that would silently ignore one is refused."""

from collections.abc import Iterable, Mapping
from dataclasses import fields
from typing import Any

from souboj.abilities.record import BLOWS, Ability, Condition, Outcome, Trigger, Whom
from souboj.errors import InputError, located
from souboj.messages import Word, msg

_ON_A_HIT = (Trigger.HITS, Trigger.DECLARED, Trigger.ALWAYS)
_HAS_OTHER = (Trigger.USED, Trigger.DECLARED, *BLOWS)
_ACTIVE = tuple(trigger for trigger in Trigger if trigger is not Trigger.ALWAYS)
_TRIGGERS = {
    **dict.fromkeys(("roll_at_least", "roll_at_most"), (*BLOWS, Trigger.DECLARED)),
    "wound_at_least": (Trigger.HITS, Trigger.WOUNDED, Trigger.DECLARED),
    **dict.fromkeys(("extra", "multiply"), _ON_A_HIT),
    **dict.fromkeys(("time", "prefers"), (Trigger.USED,)),
    "worth": (Trigger.USED, Trigger.DECLARED),
    "unless_hurt_by": tuple(trigger for trigger in Trigger if trigger is not Trigger.ROUND_START),
}
"""The keys that only some triggers can have."""
_STANDING = {
    *("name", "name_en", "name_cs", "when", "target", "with_", "against", "under", "unless_under"),
    *("charging", "advantage", "attack", "defense", "initiative", "protection"),
    "base_of_wounds",
}
"""The keys that an ability with the trigger `always` can have too."""
_CLASHES = (("radius", "cone"), ("rounds", "shifts"), ("range", "cone"))
_NEEDS = {"on_success": ("save",), "subdual": ("damage",)}
_OF_THE_OTHER = ("against", "under", "unless_under", "advantage")
_DURATIONS = ("rounds", "shifts")
_OF_THE_HIT = ("roll_at_least", "roll_at_most", "wound_at_least", "chance")


def key(name: str) -> Word:
    return Word(name, "key")


def given(record: Outcome) -> list[str]:
    return [field.name for field in fields(record) if getattr(record, field.name) != field.default]


def does_something(outcome: Outcome, *, standing: bool = False) -> bool:
    """With `standing`, the modifiers are the bearer's own, and do not count."""
    keys = {"damage", "power", "healing", "drain", "condition", "ends", "lower", *_DURATIONS}
    keys |= {"kills", "margin", "breath"}
    return not keys.isdisjoint(given(outcome)) or (bool(outcome.modifiers) and not standing)


def check_ability(ability: Ability) -> None:
    keys, when = given(ability), ability.when
    for name in keys:
        _require_trigger(name, when, _TRIGGERS.get(name, Trigger if name in _STANDING else _ACTIVE))
    if ability.target is Whom.OTHER:
        _require_trigger("target", when, _HAS_OTHER)
    elif ability.target not in (None, Whom.SELF):
        _require_trigger("target", when, _ACTIVE)
    if ability.target in (Whom.SELF, Whom.OTHER) and (ability.radius or ability.cone):
        cause = msg("An area cannot have a single target.")
        with located(key("target")):
            raise InputError(cause, choices=(Whom.ENEMIES, Whom.ALLIES, Whom.EVERYONE))
    if when in (Trigger.DECLARED, Trigger.ALWAYS):
        _check_standing(ability)
    is_resisted = does_something(ability, standing=when is Trigger.DECLARED) or ability.on_success
    if (ability.extra or ability.multiply != 1) and not is_resisted:
        # What is added to a blow is of the blow's type, and is dealt with it.
        for name in ("save", "attack_number", "hit_percent", "type", "delay"):
            _require(name not in keys, name, "damage")
    least, most = ability.roll_at_least, ability.roll_at_most
    if least is not None and most is not None and least > most:
        raise _clash("roll_at_least", "roll_at_most")
    _check_outcome(ability, has_blow=when in BLOWS or when is Trigger.DECLARED)
    if ability.on_success:
        with located(key("on_success")):
            _check_outcome(ability.on_success, has_blow=when in BLOWS)


def check_spell(spell: Ability) -> None:
    if spell.when is not Trigger.USED:
        with located(key("when")):
            raise InputError(msg("A spell is cast. What acts by itself is an ability."))
    keys = given(spell)
    has_open_end = (spell.condition or spell.modifiers) and set(keys).isdisjoint(_DURATIONS)
    has_use = spell.damage or has_open_end or "levels" in keys or "power_adds" in keys
    if "mana_further" in keys and not has_use:
        with located(key("mana_further")):
            raise InputError(msg("Power adds only to damage, or to an effect of no set duration."))
    check_ability(spell)


def check_keys(
    record: Any,
    clashes: Iterable[tuple[str, str]],
    needs: Mapping[str, tuple[str, ...]],
    triggers: Mapping[str, Iterable[Trigger]] | None = None,
) -> None:
    """Refuse keys that clash, lack a key they need, or do not suit the record's trigger."""
    keys = given(record)
    for one, other in clashes:
        if one in keys and other in keys:
            raise _clash(one, other)
    for name, needed in needs.items():
        _require(name not in keys or not set(keys).isdisjoint(needed), name, needed[0])
    for name, allowed in (triggers or {}).items():
        if name in keys:
            _require_trigger(name, record.when, allowed)


def check_condition(condition: Condition) -> None:
    if condition.shake_off and condition.shake_off.needs_level:
        with located(key("shake_off")):
            raise InputError(msg("A condition has no level, so its save cannot add Roz."))
    if condition.shake_off and (condition.shake_off.on_success or condition.shake_off.on_failure):
        with located(key("shake_off")):
            raise InputError(msg("This save only ends the condition. Leave its outcomes out."))
    if condition.each_round:
        with located(key("each_round")):
            _check_outcome(condition.each_round, has_blow=False)
            if condition.each_round.delay:
                raise _clash("delay", "each_round")


def _check_standing(ability: Ability) -> None:
    """Check a `declared` or `always` ability, whose modifiers go to its bearer while it holds."""
    keys = given(ability)
    for name in _DURATIONS:
        _require(name not in keys or "condition" in keys, name, "condition")
    for name in _OF_THE_OTHER:
        if name in keys and ability.initiative:  # initiative is rolled against nobody
            raise _clash("initiative", name)
    if not (ability.extra or ability.multiply != 1):
        for name in _OF_THE_HIT if ability.target in (None, Whom.SELF) else ():
            _require(name not in keys, name, "extra")


def _check_outcome(outcome: Outcome, *, has_blow: bool) -> None:
    keys = given(outcome)
    check_keys(outcome, _CLASHES, _NEEDS)
    if outcome.drain and not (has_blow and not outcome.delay):
        _require("damage" in keys or "power" in keys, "drain", "damage")
    for name in _DURATIONS:
        if outcome.lower and name in keys and not (outcome.condition or outcome.modifiers):
            raise _clash("lower", name)


def _require_trigger(name: str, when: Trigger, allowed: Iterable[Trigger]) -> None:
    if when not in allowed:
        cause = msg("This does not go with {key} = {value}.", key=key("when"), value=when)
        with located(key(name)):
            raise InputError(cause, choices=allowed)


def _require(is_met: bool, name: str, needed: str) -> None:
    if not is_met:
        with located(key(name)):
            raise InputError(msg("This needs {key} beside it.", key=key(needed)))


def _clash(one: str, other: str) -> InputError:
    return InputError(msg("{one} and {other} do not go together.", one=key(one), other=key(other)))
