"""The simulator's peer: four against six by the bare classic attack rule, in tight plain Python.

It has no initiative, parries, wound penalties, healing or tactics but to strike the weakest, so it
does far less for each fight than the simulator.
"""

from random import random

# Life, attack number, damage bonus and defense number. The first four are the party.
LIFE, ATTACK, BONUS, DEFENSE = zip(
    *[(35, 7, 1, 6), (30, 6, 0, 5), (28, 6, 1, 5), (24, 5, 0, 4)],
    *[(24, 6, 0, 5), (20, 5, 1, 4), (18, 5, 0, 4), (18, 5, 0, 4), (16, 5, 0, 4), (16, 5, 0, 3)],
    strict=True,
)
OUT_AT = [life // 8 for life in LIFE]


def open_die():
    total = face = int(6 * random()) + 1
    while face == 6:
        face = int(6 * random()) + 1
        total += face
    return total


def party_wins():
    life, party, enemies = list(LIFE), [0, 1, 2, 3], [4, 5, 6, 7, 8, 9]
    life_of = life.__getitem__
    while True:
        acting, waiting = (party, enemies) if random() < 0.5 else (enemies, party)
        for _ in range(2):
            for who in acting:
                target = min(waiting, key=life_of)
                lead = ATTACK[who] + open_die() - DEFENSE[target] - open_die()
                if lead > 0:
                    life[target] -= max(1, lead + BONUS[who])
                    if life[target] <= OUT_AT[target]:
                        waiting.remove(target)
                        if not waiting:
                            return acting is party
            acting, waiting = waiting, acting
