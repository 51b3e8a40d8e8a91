"""Who stands, where, and in what order; and counting how a fight has ended."""

from souboj.core.effects import State
from souboj.core.ground import approach, retreat
from souboj.forecast.kernel import line
from souboj.forecast.kernel.effects import has
from souboj.forecast.kernel.inlining import not_inlined
from souboj.forecast.kernel.line import LAST_KEY, index_in
from souboj.forecast.kernel.state import NONE, Battle, Fighter, Status, at
from souboj.limits import AUTOMATIC_ROUNDS


def is_fighting(fighter: Fighter) -> bool:
    return fighter.status == Status.FIGHTING


def is_able(fighter: Fighter) -> bool:
    return fighter.in_clash | fighter.is_free


def is_felled(fighter: Fighter) -> bool:
    """Whether the fighter is down from wounds, as opposed to asleep."""
    if fighter.status == Status.OUT:
        return not has(fighter, State.HELPLESS)
    return not is_fighting(fighter) and fighter.status != Status.FLED


def is_dead(fighter: Fighter) -> bool:
    return fighter.status == Status.DEAD and not fighter.in_clash


def is_present(fighter: Fighter) -> bool:
    return not is_dead(fighter) and fighter.status != Status.FLED


def set_status(battle: Battle, fighter: Fighter, status: int, life: int) -> None:
    """Call after any change of life or of conditions. `life` is what tactics rank targets by."""
    was_fighting = is_fighting(fighter)
    if was_fighting:
        line.leave(battle, fighter)
    fighter.status = status
    fighter.is_free = is_fighting(fighter) & (not fighter.is_held)
    if is_fighting(fighter):
        line.join(battle, fighter, life)
    change, now = int(is_fighting(fighter)) - int(was_fighting), battle.standing[at(fighter.side)]
    battle.all_standing += change
    battle.sides_standing += int(now > 0) - int(now > change)


@not_inlined
def set_fled(battle: Battle, fighter: Fighter) -> None:
    set_status(battle, fighter, Status.FLED, 0)


def has_fighting_enemy(battle: Battle, fighter: Fighter) -> bool:
    return battle.all_standing > battle.standing[at(fighter.side)]


def is_enemy(fighter: Fighter, other: Fighter, among_fallen: bool) -> bool:
    """With `among_fallen`, the enemies are those who fell in a clash that is not over yet."""
    return (other.side != fighter.side) & (other.in_clash if among_fallen else is_fighting(other))


def gap(one: Fighter, other: Fighter) -> int:
    return abs(one.place - other.place)


def is_near(fighter: Fighter, enemy: Fighter, reach: int, among_fallen: bool) -> bool:
    return is_enemy(fighter, enemy, among_fallen) & (gap(fighter, enemy) <= reach)


def nearest_enemy(battle: Battle, fighter: Fighter, among_fallen: bool, near_enough: int) -> int:
    """The index of the nearest enemy, or of any who is `near_enough`; NONE if there is none."""
    if is_near(fighter, battle.fighters[at(fighter.near_enemy)], near_enough, among_fallen):
        return fighter.near_enemy
    return _find_nearest(battle, fighter, among_fallen, near_enough)


@not_inlined
def _find_nearest(battle: Battle, fighter: Fighter, among_fallen: bool, near_enough: int) -> int:
    # the hardiest will stay a good answer the longest
    fighter.near_enemy = line.hardiest_foe(battle, fighter)
    if is_near(fighter, battle.fighters[at(fighter.near_enemy)], near_enough, among_fallen):
        return fighter.near_enemy
    nearest, least = NONE, LAST_KEY
    for index in range(fighter.first_enemy, fighter.past_last_enemy):
        other = battle.fighters[at(index)]
        if is_enemy(fighter, other, among_fallen) and gap(fighter, other) < least:
            nearest, least, fighter.near_enemy = index, gap(fighter, other), index
    return nearest


def move(battle: Battle, mover: Fighter, meters: int, away: bool) -> None:
    enemy = nearest_enemy(battle, mover, False, 0)
    if enemy != NONE:
        mark = battle.fighters[enemy].place
        if away:
            mover.place = retreat(mover.place, mark, meters, mover.side == 0)
        else:
            mover.place = approach(mover.place, mark, meters, 1)


def close_in(mover: Fighter, other: Fighter, reach: int) -> None:
    if gap(mover, other) > reach:
        mover.place = approach(mover.place, other.place, gap(mover, other), reach)


def open_round(battle: Battle) -> None:
    note_contest(battle)
    battle.round += 1
    battle.round_open = True


def note_contest(battle: Battle) -> None:
    """Between rounds, note that the next one counts toward the fight's length if enemies stand."""
    if battle.sides_standing > 1:
        battle.last_contested = battle.round + 1


def put_in_order(battle: Battle, size: int) -> None:
    """Sort the first keys into the order of turns. Counting has no branch to mispredict."""
    for one in range(size):
        key, before = battle.keys[at(one)], 0
        for other in range(size):
            before += battle.keys[at(other)] < key
        battle.order[at(before)] = index_in(key)
    battle.order_size, battle.cursor = size, 0


def count_fighter(battle: Battle, fighter: Fighter, life_left: int, full_life: int) -> None:
    counts, index = battle.counts, fighter.index
    counts.out[index] += not is_fighting(fighter) and fighter.status != Status.FLED
    counts.dead[index] += fighter.status == Status.DEAD
    counts.fled[index] += fighter.status == Status.FLED
    counts.life_left[index] += life_left
    counts.full_life[index] += full_life


def count_fight(battle: Battle) -> None:
    counts, winner, is_mourned = battle.counts, NONE, False
    for index in range(battle.size):
        fighter = battle.fighters[index]
        is_mourned |= fighter.at_stake & (fighter.status == Status.DEAD)
        if is_fighting(fighter):
            winner = fighter.side
    if battle.sides_standing == 1:
        counts.wins[winner] += 1
    counts.rounds[min(battle.last_contested, AUTOMATIC_ROUNDS)] += 1
    for index in range(battle.usage_count):
        counts.used[index] += battle.usages[index].times > battle.usages[index].times_before
    counts.party_deaths += is_mourned
    counts.dice += battle.drawn
