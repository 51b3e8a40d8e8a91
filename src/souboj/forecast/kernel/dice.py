"""The rolls of `dice.expression`."""

from souboj.dice.generator import face, splitmix
from souboj.forecast.kernel.inlining import not_inlined
from souboj.forecast.kernel.lore import Dice, Pool
from souboj.forecast.kernel.state import Battle


def seed_dice(battle: Battle, seed: int, number: int) -> None:
    battle.key = splitmix(seed, number)


def die(battle: Battle, sides: int) -> int:
    battle.drawn += 1
    return face(battle.key, battle.drawn - 1, sides)


def exploding(battle: Battle, sides: int) -> int:
    total = shown = die(battle, sides)
    while shown == sides:
        shown = die(battle, sides)
        total += shown
    return total


def two_way(battle: Battle, total: int, count: int, sides: int) -> int:
    """Go on rolling an open DrD+ roll whose plain dice showed `total`."""
    if total == count * sides:
        while die(battle, sides) > sides // 2:
            total += 1
    elif total == count:
        while die(battle, sides) <= sides // 2:
            total -= 1
    return total


@not_inlined
def roll(battle: Battle, dice: Dice, times: int) -> int:
    total = dice.constant * times
    for index in range(dice.size):
        total += _pool(battle, dice.pools[index], times)
    return total


def _pool(battle: Battle, pool: Pool, times: int) -> int:
    total = 0
    for _ in range(pool.count * times):
        shown = exploding(battle, pool.sides) if pool.explodes else die(battle, pool.sides)
        total += (shown + 1) // 2 if pool.halved else shown
    if pool.two_way:
        total = two_way(battle, total, pool.count * times, pool.sides)
    return total * pool.factor
