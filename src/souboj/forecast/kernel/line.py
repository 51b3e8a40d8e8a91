"""Each side's standing fighters, kept in order from the hardiest to the weakest.

Most blows go to the weakest enemy, who is then found without a look at the others. The line holds
keys, and the sides have their stretches of it one after another.
"""

from souboj.forecast.kernel.state import Battle, Fighter, at
from souboj.limits import FIGHTERS_IN_FIGHT

INDEX_BITS = FIGHTERS_IN_FIGHT.bit_length()
FIRST_KEY, LAST_KEY = -(2**62), 2**62
_INDEX_MASK = (1 << INDEX_BITS) - 1


def key_of(rank: int, fighter: Fighter) -> int:
    """One number that sorts by rank and then by the order of the file."""
    return (rank << INDEX_BITS) | fighter.index


def index_in(key: int) -> int:
    return key & _INDEX_MASK


def leave(battle: Battle, fighter: Fighter) -> None:
    battle.standing[at(fighter.side)] -= 1
    place = battle.line_starts[at(fighter.side)] + battle.standing[at(fighter.side)]
    moved = battle.line[at(place)]
    while index_in(moved) != fighter.index:
        place -= 1
        moved, battle.line[at(place)] = battle.line[at(place)], moved


def join(battle: Battle, fighter: Fighter, life: int) -> None:
    first, key = battle.line_starts[at(fighter.side)], key_of(life, fighter)
    place = first + battle.standing[at(fighter.side)]
    battle.standing[at(fighter.side)] += 1
    while place > first and battle.line[at(place - 1)] < key:
        battle.line[at(place)] = battle.line[at(place - 1)]
        place -= 1
    battle.line[at(place)] = key


def hardiest_foe(battle: Battle, fighter: Fighter) -> int:
    """The index of the standing foe with the most life. If none stands, it may be anyone's."""
    return index_in(battle.line[at(battle.line_starts[at(fighter.foes)])])


def weakest_foe(battle: Battle, fighter: Fighter, reach: int, after: int) -> int:
    """The least key above `after` among the foes in reach, or LAST_KEY."""
    first = battle.line_starts[at(fighter.foes)]
    place = first + battle.standing[at(fighter.foes)]
    while place > first:
        place -= 1
        key = battle.line[at(place)]
        if key > after and abs(battle.fighters[at(index_in(key))].place - fighter.place) <= reach:
            return key
    return LAST_KEY
