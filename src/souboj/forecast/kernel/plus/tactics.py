"""`plus.tactics.on_line`: what a fighter declares, and does with the turn."""

from souboj.core.effects import State
from souboj.core.tactics import TARGETS_TRIED, is_time, target_rank
from souboj.forecast.kernel.effects import has
from souboj.forecast.kernel.field import (
    gap,
    has_fighting_enemy,
    is_enemy,
    is_fighting,
    move,
    nearest_enemy,
    set_fled,
)
from souboj.forecast.kernel.inlining import merged, not_inlined
from souboj.forecast.kernel.line import FIRST_KEY, LAST_KEY, index_in, key_of, weakest_foe
from souboj.forecast.kernel.on_battle import program_of
from souboj.forecast.kernel.plus import actions, afflictions, casting, finty
from souboj.forecast.kernel.plus.attacks import shot_meters, strike
from souboj.forecast.kernel.plus.bound import ABILITIES
from souboj.forecast.kernel.plus.primitives import advantage
from souboj.forecast.kernel.plus.state import Battle, Fighter, Strike, art_of, model_of, stance_of
from souboj.forecast.kernel.plus.wounds import to_fall, treat, untreated_wound
from souboj.forecast.kernel.state import NONE, Status, at
from souboj.plus.harm.afflictions import ANTIDOTE_RANK
from souboj.plus.tactics.on_line import is_worth_running, needs_first_aid


def declaration(battle: Battle, fighter: Fighter) -> int:
    """The action that the fighter's first wish needs declared, if any."""
    if has(fighter, State.DOWNED):
        return actions.GETTING_UP
    enemy = nearest_enemy(battle, fighter, False, 1)
    if enemy != NONE and _is_afraid(fighter):
        return actions.RUN
    if enemy == NONE or patient_of(battle, fighter) != NONE:
        return 0
    slot = _first_wish(battle, fighter, False) if _has_arts(battle, fighter) else NONE
    if slot != NONE:
        return art_of(battle, program_of(battle, fighter.index, slot)).action
    nearest = gap(fighter, battle.fighters[at(enemy)])
    if _wants_swap(battle, fighter, nearest):
        return actions.SWAP_WEAPONS
    is_far = is_worth_running(nearest, model_of(battle, fighter).meters_moving)
    return actions.RUN if is_far and _next_target(battle, fighter, FIRST_KEY) == LAST_KEY else 0


@merged
def take_turn(battle: Battle, fighter: Fighter) -> None:
    """Carry out one command. All but a move or a free ability end the turn."""
    fighter.done = True
    enemy = nearest_enemy(battle, fighter, not has_fighting_enemy(battle, fighter), 1)
    runs = fighter.declared & actions.RUN != 0
    if runs and enemy != NONE and _is_afraid(fighter):
        set_fled(battle, fighter)
        return
    if has(fighter, State.FLEEING):
        return
    patient = patient_of(battle, fighter)
    if patient != NONE:
        treat(battle, fighter, battle.fighters[patient], untreated_wound(battle.fighters[patient]))
        if model_of(battle, fighter).first_aid >= ANTIDOTE_RANK:
            afflictions.draw_poisons(battle, battle.fighters[patient])
        return
    if enemy == NONE or (_has_arts(battle, fighter) and _uses_art(battle, fighter)):
        return
    if not _swaps(battle, fighter, gap(fighter, battle.fighters[at(enemy)])):
        key = _next_target(battle, fighter, FIRST_KEY)
        if key != LAST_KEY:
            _attack(battle, fighter, key)
        elif runs:
            fighter.ran_in = battle.round
            move(battle, fighter, model_of(battle, fighter).meters_running, False)
        else:
            _step(battle, fighter)


def _has_arts(battle: Battle, fighter: Fighter) -> bool:
    own = battle.lore.repertoires[at(fighter.model)]
    return own.first_art < own.past_last_art


def _first_wish(battle: Battle, fighter: Fighter, acting: bool) -> int:
    """The slot of the first ability worth using, or NONE. When `acting`, it must be legal."""
    own, who = battle.lore.repertoires[at(fighter.model)], fighter.index
    is_free = not acting or actions.may_attack(battle, fighter)
    for place in range(own.first_art, own.past_last_art):
        slot = battle.lore.wishes[at(place)]
        program = program_of(battle, who, slot)
        art = art_of(battle, program)
        is_declared = not acting or art.action & fighter.declared == art.action
        is_allowed = (is_free and is_declared) or art.is_potion or program.time == 0
        if is_allowed and ABILITIES.wishes(battle, who, slot):
            return slot
    return NONE


def _uses_art(battle: Battle, fighter: Fighter) -> bool:
    slot = _first_wish(battle, fighter, True)
    if slot != NONE:
        casting.use(battle, fighter, slot)
    return slot != NONE


def patient_of(battle: Battle, healer: Fighter) -> int:
    best = LAST_KEY
    for index in range(battle.size if healer.gives_first_aid and is_fighting(healer) else 0):
        ally = battle.fighters[at(index)]
        if (
            ally.side == healer.side
            and (is_fighting(ally) or ally.status == Status.OUT)
            and untreated_wound(ally) != NONE
            and needs_first_aid(
                healer.healing, to_fall(ally), ally.falls_at, battle.sides_standing < 2
            )
        ):
            best = min(best, key_of(to_fall(ally), ally))
    return NONE if best == LAST_KEY else index_in(best)


def _is_afraid(fighter: Fighter) -> bool:
    is_hurt = is_time(fighter.fleeing, to_fall(fighter), fighter.falls_at)
    return is_hurt | has(fighter, State.FLEEING)


def _shoots(battle: Battle, fighter: Fighter) -> bool:
    return stance_of(battle, fighter).ranged and fighter.shots != 0


def _wants_swap(battle: Battle, fighter: Fighter, nearest: int) -> bool:
    stance = stance_of(battle, fighter)
    is_spent = stance.ranged and fighter.shots == 0
    return is_spent or (stance.has_sidearm and (stance.empty or (stance.ranged and nearest <= 1)))


def _swaps(battle: Battle, fighter: Fighter, nearest: int) -> bool:
    after = stance_of(battle, fighter).after_swap
    if (
        fighter.declared & actions.SWAP_WEAPONS
        and after != NONE
        and _wants_swap(battle, fighter, nearest)
    ):
        fighter.stance = after
        return True
    return False


def _next_target(battle: Battle, fighter: Fighter, after: int) -> int:
    stance, shoots = stance_of(battle, fighter), _shoots(battle, fighter)
    if fighter.picks_from_line & (not shoots) & has_fighting_enemy(battle, fighter):
        return weakest_foe(battle, fighter, stance.reach, after)
    return _best_of_all(battle, fighter, after)


@not_inlined
def _best_of_all(battle: Battle, fighter: Fighter, after: int) -> int:
    stance, shoots = stance_of(battle, fighter), _shoots(battle, fighter)
    among_fallen, best = not has_fighting_enemy(battle, fighter), LAST_KEY
    reach = stance.maximal_range if shoots else stance.reach
    for index in range(fighter.first_enemy, fighter.past_last_enemy):
        enemy = battle.fighters[at(index)]
        meters = shot_meters(battle, fighter, enemy) if shoots else gap(fighter, enemy)
        key = key_of(target_rank(fighter.targeting, to_fall(enemy), enemy.attackers), enemy)
        is_open = is_enemy(fighter, enemy, among_fallen) & (meters <= reach) & (key > after)
        best = min(best, key if is_open else LAST_KEY)
    return best


@merged
def _attack(battle: Battle, fighter: Fighter, key: int) -> None:
    stance, shoots = stance_of(battle, fighter), _shoots(battle, fighter)
    if shoots and fighter.ready_round > battle.round:
        return
    for index in range(stance.strike_count):
        weapon = stance.strikes[index]
        if weapon.ranged == shoots and not weapon.grip & fighter.forfeited:
            if battle.lore.has_stances or battle.fighters[at(index_in(key))].status == Status.FLED:
                key = _open_target(battle, fighter, weapon, key)
            if key != LAST_KEY and not weapon.forbidden_by & fighter.declared:
                strike(battle, fighter, battle.fighters[at(index_in(key))], weapon)
            return


@not_inlined
def _open_target(battle: Battle, fighter: Fighter, weapon: Strike, key: int) -> int:
    """The first target from `key` on who has not fled in this clash, and whom a finta allows."""
    least = finty.least_advantage(battle, fighter.index, weapon)
    for _ in range(TARGETS_TRIED):
        if key == LAST_KEY:
            break
        target = battle.fighters[at(index_in(key))]
        if target.status != Status.FLED and advantage(battle, fighter.index, target.index) >= least:
            return key
        key = _next_target(battle, fighter, key)
    return LAST_KEY


def _step(battle: Battle, fighter: Fighter) -> None:
    is_hindered = actions.actions_of(fighter) & actions.NOT_WITH_MOVE != 0
    if not fighter.moved and (fighter.declared & actions.MOVE or not is_hindered):
        fighter.declared |= actions.MOVE
        fighter.moved, fighter.done = True, False
        away = fighter.declared & actions.RETREAT != 0
        move(battle, fighter, model_of(battle, fighter).meters_moving, away)
