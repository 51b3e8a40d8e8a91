"""A DrD+ fight from where it stands to its end."""

from souboj.core.effects import State
from souboj.forecast.kernel import effects
from souboj.forecast.kernel.field import (
    count_fighter,
    is_able,
    is_fighting,
    open_round,
    put_in_order,
)
from souboj.forecast.kernel.inlining import merged, not_inlined
from souboj.forecast.kernel.line import key_of
from souboj.forecast.kernel.plus import afflictions, casting, tactics, wounds
from souboj.forecast.kernel.plus.actions import (
    CIRCUMSTANCES,
    GETTING_UP,
    SPELLS,
    is_pending,
    terms_of,
)
from souboj.forecast.kernel.plus.bound import ABILITIES
from souboj.forecast.kernel.plus.state import Battle, Fighter, model_of, stance_of
from souboj.forecast.kernel.state import NONE, Scope, Status, at
from souboj.limits import AUTOMATIC_ROUNDS
from souboj.plus.harm.wound_grid import ROWS

_SWARMS_FIRST = 1 << 40


def rank(is_swarm: bool, initiative: int) -> int:
    return initiative + _SWARMS_FIRST * is_swarm


def roll_lives(_battle: Battle) -> None:
    """Nothing to do, since DrD+ rolls no life."""


@merged
def play(battle: Battle) -> None:
    while battle.round_open or not _is_over(battle):
        if not battle.round_open:
            if not (battle.lore.has_stances and ABILITIES.take_stance(battle)):
                _start_round(battle)
        elif battle.turn == NONE or (battle.sides_standing < 2 and _is_all_done(battle)):
            _end_round(battle)
        else:
            tactics.take_turn(battle, battle.fighters[at(battle.turn)])
        if battle.lore.has_falls:
            ABILITIES.settle_falls(battle)
        if battle.round_open:
            _settle(battle)
    for index in range(battle.size):
        fighter = battle.fighters[at(index)]
        boxes = ROWS * fighter.limit
        left = 0 if fighter.status == Status.DEAD else boxes - fighter.wounds
        count_fighter(battle, fighter, left, boxes)


def _is_over(battle: Battle) -> bool:
    if battle.round >= AUTOMATIC_ROUNDS:
        return True
    is_open = battle.sides_standing > 1
    for index in range(0 if is_open else battle.size):
        fighter = battle.fighters[at(index)]
        is_open |= fighter.status == Status.OUT and wounds.loss_of_blood(fighter) > 0
    is_open = is_open or afflictions.is_unsettled(battle)
    return not (is_open or (battle.lore.acts_by_itself and ABILITIES.is_unsettled(battle)))


def _is_all_done(battle: Battle) -> bool:
    if battle.fighters[at(battle.turn)].in_clash:
        return False
    for index in range(battle.size):
        fighter = battle.fighters[at(index)]
        if tactics.patient_of(battle, fighter) != NONE and is_pending(battle, fighter):
            return False
    return True


@merged
def _start_round(battle: Battle) -> None:
    for index in range(battle.size):
        fighter = battle.fighters[at(index)]
        if is_able(fighter) and not fighter.declared:
            fighter.declared = tactics.declaration(battle, fighter)
        if fighter.will_be_surprised:
            fighter.declared &= CIRCUMSTANCES
    open_round(battle)
    if battle.lore.acts_by_itself:
        ABILITIES.start_round(battle)
    size = 0
    for index in range(battle.size):
        fighter = battle.fighters[at(index)]
        if is_able(fighter):
            _roll_fight(battle, fighter)
            battle.keys[size] = key_of(-fighter.rank, fighter)
            size += 1
    put_in_order(battle, size)


def _roll_fight(battle: Battle, fighter: Fighter) -> None:
    if not fighter.has_kept_roll:
        fighter.kept_roll = wounds.open_2d6(battle)
        fighter.has_kept_roll = battle.rules.roll_fight_once
    of_actions, _, _, _ = terms_of(battle, fighter)
    stance = stance_of(battle, fighter)
    number = stance.with_spell if fighter.declared & SPELLS else stance.fight_number
    number += of_actions + wounds.hindrance(fighter)
    number += effects.modifiers(battle, fighter, Scope.INITIATIVE)
    if fighter.has_traits:
        number += ABILITIES.standing(battle, fighter.index, NONE, Scope.INITIATIVE, stance.at_hand)
    fighter.initiative = fighter.kept_roll + number
    fighter.rank = rank(model_of(battle, fighter).swarm, fighter.initiative)
    fighter.surprised = fighter.done = fighter.will_be_surprised
    fighter.has_initiative, fighter.will_be_surprised = True, False


def _settle(battle: Battle) -> None:
    if battle.turn != NONE and is_pending(battle, battle.fighters[at(battle.turn)]):
        return
    for place in range(battle.acting_count):
        battle.turn = battle.acting[place]
        if is_pending(battle, battle.fighters[at(battle.turn)]):
            return
    for place in range(battle.acting_count):
        fighter = battle.fighters[at(battle.acting[place])]
        fighter.up, fighter.done, fighter.in_clash = False, True, False
    is_clash = _call_next_rank(battle)
    for place in range(battle.acting_count):
        fighter = battle.fighters[at(battle.acting[place])]
        fighter.up, fighter.in_clash, fighter.clash_pain = True, is_clash, fighter.pain
    battle.turn = battle.acting[0] if battle.acting_count else NONE


def _call_next_rank(battle: Battle) -> bool:
    """Call up the next rank of fighters. Returns whether they are of different sides."""
    size, top, side, is_clash = 0, 0, NONE, False
    while battle.cursor < battle.order_size:
        fighter = battle.fighters[at(battle.order[battle.cursor])]
        if size and fighter.rank != top:
            break
        battle.cursor += 1
        if is_pending(battle, fighter):
            is_clash |= size > 0 and fighter.side != side
            battle.acting[size], top, side = fighter.index, fighter.rank, fighter.side
            size += 1
    battle.acting_count = size
    return is_clash


def _end_round(battle: Battle) -> None:
    battle.round_open, battle.turn, battle.acting_count = False, NONE, 0
    is_eventful = battle.lore.acts_by_itself
    for index in range(battle.size):
        fighter = battle.fighters[at(index)]
        gets_up = fighter.declared & GETTING_UP and is_fighting(fighter) and not fighter.surprised
        fighter.has_initiative = fighter.surprised = fighter.moved = False
        fighter.up = fighter.done = fighter.in_clash = False
        fighter.declared = fighter.blocks = fighter.attackers = 0
        fighter.struck_with = fighter.parried_with = fighter.forfeited = 0
        if gets_up:
            wounds.end_effects(battle, fighter, effects.causing(battle, fighter, State.DOWNED))
        if battle.tables.has_long_work:
            casting.end_round(battle, fighter)
        is_eventful |= (fighter.serious_count * battle.rules.bleeding) | fighter.families != 0
    if is_eventful:
        _let_time_pass(battle)


@not_inlined
def pass_round(battle: Battle) -> None:
    """A round in camp, in which nobody acts."""
    battle.round += 1
    if battle.lore.acts_by_itself:
        ABILITIES.start_round(battle)
    _let_time_pass(battle)
    if battle.lore.has_falls:
        ABILITIES.settle_falls(battle)


@not_inlined
def _let_time_pass(battle: Battle) -> None:
    if battle.lore.acts_by_itself:
        ABILITIES.end_round(battle)
    for index in range(battle.size):
        fighter = battle.fighters[at(index)]
        wounds.bleed(battle, fighter)
        if fighter.families:
            afflictions.end_round(battle, fighter)
            wounds.end_effects(battle, fighter, effects.age(battle, fighter))
    if battle.lore.acts_by_itself:
        ABILITIES.take_hold(battle)
