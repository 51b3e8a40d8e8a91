"""`classic.tactics.on_line`: the plans in their order of preference, up to the first that will do.

When `acting`, a plan will do if the rules allow it; otherwise the first wish is the answer.
"""

from souboj.classic.combat.melee import MOST_ATTACKERS
from souboj.classic.combat.missiles import LEAST_RANGE
from souboj.classic.tactics.on_line import has_attacked_enough, meters_to_run
from souboj.core.effects import State
from souboj.core.tactics import TARGETS_TRIED, When, is_time, target_rank
from souboj.forecast.kernel.classic.blows import is_crowded
from souboj.forecast.kernel.classic.bound import ABILITIES
from souboj.forecast.kernel.classic.commands import Plan, is_legal, may_attack, running_distance
from souboj.forecast.kernel.classic.state import (
    Battle,
    Fighter,
    arm_of,
    matchup_of,
    model_of,
)
from souboj.forecast.kernel.effects import has, is_under
from souboj.forecast.kernel.field import (
    gap,
    has_fighting_enemy,
    is_fighting,
    is_near,
    is_present,
    nearest_enemy,
)
from souboj.forecast.kernel.inlining import merged, not_inlined
from souboj.forecast.kernel.line import FIRST_KEY, LAST_KEY, index_in, key_of, weakest_foe
from souboj.forecast.kernel.on_battle import program_of
from souboj.forecast.kernel.state import NONE, at

_AFRAID = 1 << State.ROUTED | 1 << State.FLEEING


def choose(battle: Battle, fighter: Fighter, acting: bool) -> Plan:
    if fighter.task.work:
        return Plan.CONTINUE
    among_fallen = (not is_fighting(fighter)) & (not has_fighting_enemy(battle, fighter))
    # Any enemy within a meter leads to the same plans as the nearest.
    enemy = nearest_enemy(battle, fighter, among_fallen, min(1, arm_of(battle, fighter).reach))
    if fighter.has_means | (fighter.states & _AFRAID != 0) | (fighter.fleeing != When.NEVER):
        plan = _before_weapons(battle, fighter, enemy != NONE, acting)
        if plan != Plan.NOTHING or has(fighter, State.FLEEING):
            return plan
    if enemy == NONE:
        return Plan.NOTHING
    return _weapons(battle, fighter, gap(fighter, battle.fighters[at(enemy)]), among_fallen, acting)


@not_inlined
def _before_weapons(battle: Battle, fighter: Fighter, has_enemy: bool, acting: bool) -> Plan:
    own, plan = battle.lore.repertoires[at(fighter.model)], Plan.NOTHING
    is_hurt = is_time(fighter.fleeing, fighter.life, fighter.max_life)
    if has_enemy and (is_hurt or fighter.states & _AFRAID):
        plan = _flight(battle, fighter, acting)
    if plan != Plan.NOTHING or has(fighter, State.FLEEING):
        return plan
    if fighter.potions > 0 and _pours(battle, fighter, acting):
        return Plan.DRINK
    plan = _wishes(battle, fighter, own.first_cure, own.first_art, acting)
    if plan == Plan.NOTHING and fighter.potions > 0 and _drinks(battle, fighter, acting):
        return Plan.DRINK
    if plan == Plan.NOTHING and has_enemy and not _holds_back(battle, fighter):
        plan = _wishes(battle, fighter, own.first_art, own.past_last_art, acting)
    return plan


def _holds_back(battle: Battle, fighter: Fighter) -> bool:
    is_free = arm_of(battle, fighter).holds_back & battle.round_open
    return is_free and has_attacked_enough(fighter.attacks, fighter.allotment)


def _will_do(battle: Battle, fighter: Fighter, plan: Plan, acting: bool) -> bool:
    return not acting or is_legal(battle, fighter, plan)


@merged
def _flight(battle: Battle, fighter: Fighter, acting: bool) -> Plan:
    battle.choice.meters = 0
    for plan in (Plan.FLEE, Plan.RUN_AWAY, Plan.BACK_OFF):
        if _will_do(battle, fighter, plan, acting):
            return plan
    return Plan.NOTHING


@merged
def _pours(battle: Battle, fighter: Fighter, acting: bool) -> bool:
    key = FIRST_KEY
    for _ in range(TARGETS_TRIED):
        key = _next_patient(battle, fighter, key)
        if key == LAST_KEY:
            break
        patient = battle.fighters[at(index_in(key))]
        if not is_fighting(patient) and not is_under(patient, battle.tables.potion_bar):
            battle.choice.target = patient.index
            return _will_do(battle, fighter, Plan.DRINK, acting)
    return False


@merged
def _drinks(battle: Battle, fighter: Fighter, acting: bool) -> bool:
    battle.choice.target = fighter.index
    return (
        is_time(model_of(battle, fighter).drinking, fighter.life, fighter.max_life)
        and not is_under(fighter, battle.tables.potion_bar)
        and _will_do(battle, fighter, Plan.DRINK, acting)
    )


def _wishes(battle: Battle, fighter: Fighter, first: int, past_last: int, acting: bool) -> Plan:
    for place in range(first, past_last):
        slot = battle.choice.slot = battle.lore.wishes[at(place)]
        if ABILITIES.wishes(battle, fighter.index, slot):
            plan = Plan.CAST if program_of(battle, fighter.index, slot).is_spell else Plan.USE
            if _will_do(battle, fighter, plan, acting):
                return plan
    return Plan.NOTHING


def _next_patient(battle: Battle, healer: Fighter, after: int) -> int:
    best = LAST_KEY
    for index in range(battle.size):
        ally = battle.fighters[at(index)]
        if ally.side == healer.side and is_time(healer.healing, ally.life, ally.max_life):
            key = key_of(ally.life, ally)
            if key > after and is_present(ally):
                best = min(best, key)
    return best


def _target_key(fighter: Fighter, enemy: Fighter) -> int:
    return key_of(target_rank(fighter.targeting, enemy.life, enemy.attackers), enemy)


@merged
def _weapons(
    battle: Battle, fighter: Fighter, nearest: int, among_fallen: bool, acting: bool
) -> Plan:
    arm = arm_of(battle, fighter)
    can_shoot = arm.ranged and fighter.shots != 0
    is_spent = arm.ranged and not can_shoot
    needs_sidearm = arm.empty or (arm.ranged and nearest < LEAST_RANGE)
    wants_change = is_spent or (needs_sidearm and fighter.sidearm != NONE)
    if wants_change and _will_do(battle, fighter, Plan.EQUIP, acting):
        return Plan.EQUIP

    reach = arm.reach if can_shoot else arm.reach + battle.rules.step_length
    if nearest > reach:
        return _advance(battle, fighter, meters_to_run(nearest, reach), acting)
    if not battle.round_open:
        return Plan.NOTHING  # striking needs no declaration, so the target can wait
    if can_shoot:
        best = _next_target(battle, fighter, reach, among_fallen, FIRST_KEY)
        battle.choice.target = index_in(best)
        return _shots(battle, fighter, acting)
    if _holds_back(battle, fighter):
        return Plan.NOTHING
    key = FIRST_KEY
    for _ in range(TARGETS_TRIED):
        key = _next_with_room(battle, fighter, reach, among_fallen, key)
        if key == LAST_KEY:
            break
        battle.choice.target = index_in(key)
        if not acting or may_attack(battle, fighter, battle.fighters[at(index_in(key))]):
            return Plan.ATTACK
    return Plan.NOTHING


def _next_with_room(
    battle: Battle, fighter: Fighter, reach: int, among_fallen: bool, after: int
) -> int:
    while True:
        after = _next_target(battle, fighter, reach, among_fallen, after)
        if after == LAST_KEY:
            return after
        enemy = battle.fighters[at(index_in(after))]
        if enemy.attackers < MOST_ATTACKERS or not is_crowded(battle, fighter, enemy):
            return after


def _next_target(
    battle: Battle, fighter: Fighter, reach: int, among_fallen: bool, after: int
) -> int:
    """The key of the next target in reach. Those whom the weapon cannot hurt are a last resort."""
    if fighter.picks_from_line & battle.tables.all_hurt & (not among_fallen):
        return weakest_foe(battle, fighter, reach, after)
    return _best_of_all(battle, fighter, reach, among_fallen, after)


@not_inlined
def _best_of_all(
    battle: Battle, fighter: Fighter, reach: int, among_fallen: bool, after: int
) -> int:
    is_choosy = not battle.tables.all_hurt and _can_hurt_any(battle, fighter, reach, among_fallen)
    best = LAST_KEY
    for index in range(fighter.first_enemy, fighter.past_last_enemy):
        enemy = battle.fighters[at(index)]
        if not is_choosy or matchup_of(battle, fighter, enemy).times > 0:
            key = _target_key(fighter, enemy)
            is_open = is_near(fighter, enemy, reach, among_fallen) & (key > after)
            best = min(best, key if is_open else LAST_KEY)
    return best


def _can_hurt_any(battle: Battle, fighter: Fighter, reach: int, among_fallen: bool) -> bool:
    hurts = False
    for index in range(fighter.first_enemy, fighter.past_last_enemy):
        enemy = battle.fighters[at(index)]
        if is_near(fighter, enemy, reach, among_fallen):
            hurts |= matchup_of(battle, fighter, enemy).times > 0
    return hurts


@not_inlined
def _advance(battle: Battle, fighter: Fighter, meters: int, acting: bool) -> Plan:
    if meters and model_of(battle, fighter).meters_per_round != NONE:
        is_far = meters >= running_distance(battle, fighter, fighter.allotment)
        battle.choice.meters = 0 if is_far else meters
        if _will_do(battle, fighter, Plan.RUN, acting):
            return Plan.RUN
    for plan in (Plan.DOUBLE_STEP, Plan.STEP):
        if _will_do(battle, fighter, plan, acting):
            return plan
    return Plan.NOTHING


@not_inlined
def _shots(battle: Battle, fighter: Fighter, acting: bool) -> Plan:
    aims_first = not battle.rules.basic and not battle.rules.reloading and not fighter.aimed
    for plan in (Plan.AIM, Plan.SHOOT, Plan.RELOAD):
        if (aims_first or plan != Plan.AIM) and _will_do(battle, fighter, plan, acting):
            return plan
    return Plan.NOTHING
