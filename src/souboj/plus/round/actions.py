"""Combat actions: what each adds for the round, and which go together."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from itertools import combinations

from souboj.core.catalog import read_rows
from souboj.core.explained import NOTHING, Explained
from souboj.messages import Message, msg


class Action(StrEnum):
    ATTACK = "attack"
    MOVE = "move"
    RUN = "run"
    SWAP_WEAPONS = "swap_weapons"
    CONCENTRATION_ON_DEFENSE = "concentration_on_defense"
    PUT_OUT_EASILY_ACCESSIBLE_ITEM = "put_out_easily_accessible_item"
    PUT_OUT_HARDLY_ACCESSIBLE_ITEM = "put_out_hardly_accessible_item"
    LAYING = "laying"
    SITTING_OR_ON_KNEELS = "sitting_or_on_kneels"
    GETTING_UP = "getting_up"
    PUTTING_ON_ARMOR = "putting_on_armor"
    PUTTING_ON_ARMOR_WITH_HELP = "putting_on_armor_with_help"
    HELPING_TO_PUT_ON_ARMOR = "helping_to_put_on_armor"
    ATTACKED_FROM_BEHIND = "attacked_from_behind"
    BLINDFOLD_FIGHT = "blindfold_fight"
    FIGHT_IN_REDUCED_VISIBILITY = "fight_in_reduced_visibility"
    ATTACK_ON_DISABLED_OPPONENT = "attack_on_disabled_opponent"
    HEADLESS_ATTACK = "headless_attack"
    COVER_OF_ALLY = "cover_of_ally"
    FLAT_ATTACK = "flat_attack"
    PRESSURE = "pressure"
    RETREAT = "retreat"
    HANDOVER_ITEM = "handover_item"
    AIMED_SHOT = "aimed_shot"
    DIVE = "dive"
    KNOCK_DOWN = "knock_down"
    QUICK_SPELL = "quick_spell"
    SLOW_SPELL = "slow_spell"
    PREPARATION = "preparation"
    DIVIDED_CONCENTRATION = "divided_concentration"


_ROWS = {Action(row["id"]): row for row in read_rows("plus", "actions")}
CIRCUMSTANCES = (
    Action.LAYING,
    Action.SITTING_OR_ON_KNEELS,
    Action.ATTACKED_FROM_BEHIND,
    Action.BLINDFOLD_FIGHT,
    Action.FIGHT_IN_REDUCED_VISIBILITY,
)
"""These are listed with the actions, but a surprised fighter does not lose them."""
SPELLS = (Action.QUICK_SPELL, Action.SLOW_SPELL)
"""Casting stands in for the attack, and has a fight number of its own."""
EXPOSING = (Action.RUN, Action.PUT_OUT_HARDLY_ACCESSIBLE_ITEM)
"""Against someone faster, these must be abandoned or defended badly."""


def action_terms(actions: Iterable[Action], number: str) -> Explained:
    terms = NOTHING
    for action in actions:
        terms = terms.plus("action", int(_ROWS[action][number]), action.value)
    return terms


def conflict(actions: Sequence[Action]) -> Message | None:
    for one, other in combinations(actions, 2):
        if other in _ROWS[one]["excludes"].split() or one in _ROWS[other]["excludes"].split():
            return msg("These actions do not go together: {one}, {other}.", one=one, other=other)
    return None


def forbidding(actions: Iterable[Action], attack_kind: str) -> Message | None:
    """Why these actions leave no room for an attack of this kind."""
    for action in actions:
        if attack_kind not in _ROWS[action]["attacks"].split():
            return msg("With this action there is no such attack: {action}.", action=action)
    return None
