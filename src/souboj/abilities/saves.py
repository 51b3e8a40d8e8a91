"""The third field of a save, as stat blocks write it: `1k6/3k6`, `1/2`, `nic/ochromení`."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from souboj.abilities.checks import key
from souboj.abilities.record import Ability, Condition, Outcome
from souboj.dice.expression import Dice
from souboj.dice.notation import parse_dice
from souboj.errors import InputError, located
from souboj.messages import msg
from souboj.text import excerpt, plain

REBOUNDS = "!"
_NOTHING = ("", "0", "-", "nic", "nothing", "none")
_DIVISORS = {
    **dict.fromkeys(("½", "half", "polovina", "polovicni"), 2),
    **dict.fromkeys(("⅓", "third", "tretina", "tretinove"), 3),
    **dict.fromkeys(("¼", "quarter", "ctvrtina", "ctvrtinove"), 4),
}
_WHOLE = ("full", "plne", "cele")
_OF_DAMAGE = (" damage", " zraneni")


def dice_in(outcome: str) -> Dice | None:
    """An outcome of a save that is written as dice or as a number is damage."""
    with suppress(InputError):
        dice = parse_dice(outcome)
        return dice if dice != Dice() else None
    return None


def divisor_in(outcome: str) -> int:
    """The divisor in an outcome such as `1/2`, or 0 if the outcome is not a fraction."""
    return _DIVISORS.get(_word(outcome), 0)


def with_outcomes_of_save(ability: Ability, find: Callable[[str], Condition]) -> Ability:
    """Turn the outcomes written in the save into the ability's keys. Refuse unplayable ones."""
    if (save := ability.save) is None:
        return ability
    with located(key("save")):
        lucky, unlucky = dice_in(save.on_success), _failure(save.on_failure, find)
        is_told = lucky or divisor_in(save.on_success) or save.on_success == REBOUNDS
        if not is_told and _word(save.on_success) not in _NOTHING:
            cause = msg(
                "A success brings 0, 1/2, 1/4 or dice. Say “{text}” with {key}.",
                text=excerpt(save.on_success),
                key=key("on_success"),
            )
            raise InputError(cause)
        damage, condition = ability.damage or unlucky.damage, ability.condition or unlucky.condition
        is_other = unlucky.condition and unlucky.condition != find(condition or "").name
        if (is_told and ability.on_success) or unlucky.damage not in (None, damage) or is_other:
            raise InputError(msg("The outcome is given twice: in the save, and beside it."))
    success = Outcome(damage=lucky) if lucky else ability.on_success
    return replace(ability, damage=damage, condition=condition, on_success=success)


def _word(outcome: str) -> str:
    word = plain(outcome)
    return next((word.removesuffix(end) for end in _OF_DAMAGE if word.endswith(end)), word)


def _failure(text: str, find: Callable[[str], Condition]) -> Outcome:
    if (dice := dice_in(text)) or _word(text) in (*_NOTHING, *_WHOLE):
        return Outcome(damage=dice)
    return Outcome(condition=find(text).name)
