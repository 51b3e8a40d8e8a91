"""A classic fight from where it stands to its end."""

from souboj.forecast.kernel import effects
from souboj.forecast.kernel.classic import basic_system, conditions, extended_system, wounds
from souboj.forecast.kernel.classic.acting import has_action, spend
from souboj.forecast.kernel.classic.blows import after_clash
from souboj.forecast.kernel.classic.bound import ABILITIES
from souboj.forecast.kernel.classic.commands import Plan, carry_out, carry_out_attack, declared_for
from souboj.forecast.kernel.classic.state import (
    CROWD_WORDS,
    Activity,
    Battle,
    Fighter,
    arm_of,
    model_of,
)
from souboj.forecast.kernel.classic.tactics import choose
from souboj.forecast.kernel.field import (
    count_fighter,
    is_able,
    is_fighting,
    open_round,
    set_fled,
)
from souboj.forecast.kernel.inlining import merged, not_inlined
from souboj.forecast.kernel.state import NONE, Status, at
from souboj.limits import AUTOMATIC_ROUNDS

_MOVING = 1 << Activity.MOVE | 1 << Activity.RUN | 1 << Activity.FLEE


def roll_lives(battle: Battle) -> None:
    for index in range(battle.size):
        if model_of(battle, battle.fighters[at(index)]).rolls_life:
            wounds.roll_life(battle, battle.fighters[at(index)])


@merged
def play(battle: Battle) -> None:
    while battle.round_open or not _is_over(battle):
        if not battle.round_open:
            if not (battle.lore.has_stances and ABILITIES.take_stance(battle)):
                _start_round(battle)
        elif battle.turn == NONE or (battle.sides_standing < 2 and _is_all_done(battle)):
            _end_round(battle)
        else:
            _act(battle, battle.fighters[at(battle.turn)])
        if battle.lore.has_falls:
            ABILITIES.settle_falls(battle)
        if not battle.round_open:
            continue
        if battle.rules.basic:
            basic_system.settle(battle)
        else:
            extended_system.settle(battle)
    for index in range(battle.size):
        fighter = battle.fighters[at(index)]
        count_fighter(battle, fighter, max(0, fighter.life), fighter.max_life)


def _is_over(battle: Battle) -> bool:
    if battle.round >= AUTOMATIC_ROUNDS:
        return True
    is_open = battle.sides_standing > 1
    for index in range(0 if is_open else battle.size):
        is_open |= battle.fighters[at(index)].status == Status.DYING
    return not (is_open or (battle.lore.acts_by_itself and ABILITIES.is_unsettled(battle)))


@not_inlined
def _is_all_done(battle: Battle) -> bool:
    for index in range(battle.size):
        fighter = battle.fighters[at(index)]
        if has_action(battle, fighter) and choose(battle, fighter, False) != Plan.NOTHING:
            return False
    return True


@merged
def _act(battle: Battle, fighter: Fighter) -> None:
    plan = choose(battle, fighter, True)
    if plan == Plan.ATTACK:
        carry_out_attack(battle, fighter, battle.fighters[at(battle.choice.target)])
    elif plan != Plan.NOTHING:
        carry_out(battle, fighter, plan)
    else:
        has_acted = fighter.begun if battle.rules.basic else fighter.turn_actions > 0
        if not has_acted:
            spend(battle, fighter, False)
        fighter.done, battle.turn = battle.rules.basic, NONE


@merged
def _start_round(battle: Battle) -> None:
    for index in range(battle.size):
        fighter = battle.fighters[at(index)]
        if (fighter.activity == Activity.UNDECLARED) & is_able(fighter):
            fighter.activity = declared_for(choose(battle, fighter, False))
    open_round(battle)
    for index in range(battle.size):
        fighter = battle.fighters[at(index)]
        if not fighter.has_met and is_able(fighter):
            fighter.has_met = True
            if not wounds.keeps_nerve(battle, fighter):
                set_fled(battle, fighter)
        if fighter.activity == Activity.UNDECLARED:
            fighter.activity = _usual_activity(battle, fighter)
        fighter.moved_rounds *= (_MOVING >> fighter.activity) & 1
        fighter.surprised, fighter.will_be_surprised = fighter.will_be_surprised, False
        battle.rolls[index] = NONE
    if battle.lore.acts_by_itself:
        ABILITIES.start_round(battle)
    if battle.rules.basic:
        basic_system.roll_initiative(battle)
    else:
        extended_system.roll_initiative(battle)


def _usual_activity(battle: Battle, fighter: Fighter) -> int:
    if fighter.task.work:
        return fighter.task.activity
    if fighter.gone_after != NONE:
        return Activity.FLEE.value
    return Activity.SHOOT.value if arm_of(battle, fighter).ranged else Activity.MELEE.value


def _end_round(battle: Battle) -> None:
    battle.round_open, battle.turn, battle.order_size, battle.cursor = False, NONE, 0, 0
    is_eventful = battle.lore.acts_by_itself
    for index in range(battle.size):
        fighter = battle.fighters[at(index)]
        fighter.aimed *= fighter.begun & is_fighting(fighter)
        fighter.moved_rounds += (_MOVING >> fighter.activity) & 1
        after_clash(battle, fighter)
        _reset_tempo(fighter)
        if fighter.gone_after != NONE and fighter.gone_after <= battle.round:
            fighter.gone_after = NONE
            if is_fighting(fighter):
                set_fled(battle, fighter)
        if fighter.task.work | fighter.families | fighter.subdual:
            wounds.refresh_seldom(battle, fighter)  # one who fell in a clash drops a task now
        is_eventful |= (fighter.status == Status.DYING) | (fighter.families != 0)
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
        if fighter.status == Status.DYING:
            wounds.bleed(battle, fighter)
        if fighter.families:
            conditions.end(battle, fighter, effects.age(battle, fighter))
    if battle.lore.acts_by_itself:
        ABILITIES.take_hold(battle)


def _reset_tempo(fighter: Fighter) -> None:
    fighter.activity = Activity.UNDECLARED
    fighter.has_initiative = fighter.begun = fighter.done = fighter.in_clash = False
    fighter.carried = fighter.hastened = fighter.disturbed = False
    fighter.initiative = fighter.attacks = fighter.attackers = fighter.parries = 0
    fighter.activity_bonus = fighter.allotment = fighter.actions = fighter.spent = 0
    fighter.turn_actions = fighter.strayed = 0
    for word in range(CROWD_WORDS):
        fighter.crowd[word] = 0
