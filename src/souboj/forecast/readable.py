"""Simulated fights in the readable engine: any fight at all, slowly. The kernel must match it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import compress

from souboj.abilities.either import AnyFight
from souboj.abilities.lore import AnyEncounter
from souboj.core.decide import begin
from souboj.core.encounter import Encounter
from souboj.core.fight import FALLEN, AnyFighter, Status
from souboj.core.hexmap.tools import off_map
from souboj.core.history import History
from souboj.dice.generator import stream_key
from souboj.editions.automatic import is_over, play_one
from souboj.editions.registry import EDITIONS
from souboj.forecast.results import Tally
from souboj.forecast.unused import times_used
from souboj.limits import AUTOMATIC_ROUNDS

Start = AnyEncounter | AnyFight
"""A fight from its beginning, where life is rolled anew each time, or from its middle."""


def without_map(start: Start) -> Start:
    """A forecast keeps nothing of a map but the distance between the sides."""
    return line_of(start) if isinstance(start, Encounter) else off_map(start)


def line_of(encounter: AnyEncounter) -> AnyEncounter:
    """The encounter without its map, at the distance between the first of each group."""
    if encounter.board is None:
        return encounter
    leaders = tuple(replace(p, count=min(p.count, 1)) for p in encounter.profiles)
    fight = begin(EDITIONS[encounter.edition].rules, replace(encounter, profiles=leaders), 0)
    return replace(off_map(fight).encounter, profiles=encounter.profiles)


def opening(start: Start, seed: int, number: int) -> AnyFight:
    """Simulated fight `number`, counted from 0. A command that waits for an answer is dropped."""
    key, start = stream_key(seed, number), without_map(start)
    if isinstance(start, Encounter):
        return begin(EDITIONS[start.edition].rules, start, key)
    return replace(start, dice_key=key, dice_drawn=0, waiting=None)


def no_fights(fight: AnyFight) -> Tally:
    each = (0,) * len(fight.fighters)
    rounds, wins = (0,) * (AUTOMATIC_ROUNDS + 1), (0,) * len(fight.sides)
    used = tuple(times_used(fight, fight))
    return Tally(rounds, wins, each, each, each, each, each, used, party_deaths=0, dice=0)


def at_stake(start: Start, fight: AnyFight) -> list[bool]:
    """For each fighter, whether their death would count as a new death in the party."""
    return [
        f.side == fight.party and not (f.profile.companion or is_dead_before(start, f))
        for f in fight.fighters.values()
    ]


def is_dead_before(start: Start, fighter: AnyFighter) -> bool:
    """Whether the fighter starts dead. A sheet alone never does, as its life may be rolled anew."""
    return fighter.dead and (not isinstance(start, Encounter) or fighter.profile.now is not None)


@dataclass(frozen=True)
class ReadableEngine:
    start: Start
    stop: Callable[[], bool] = bool
    """Asked before every command, since one large fight can take minutes."""

    def play(self, seed: int, numbers: range) -> Tally:
        tally = no_fights(opening(self.start, seed, 0))
        for number in numbers:
            played = play_to_end(self.start, opening(self.start, seed, number), self.stop)
            if played is None:
                break
            tally = tally.plus(played[0])
        return tally


def play_to_end(
    start: Start, first: AnyFight, stop: Callable[[], bool]
) -> tuple[Tally, AnyFight] | None:
    """The tally of one fight that opens as `first`, and its last state. None if it is stopped."""
    history, last_contested = History(first), first.round
    edition = EDITIONS[first.encounter.edition].rules
    while not is_over(fight := history.fight):
        if stop():
            return None
        if not fight.round_open and len(fight.standing_sides) > 1:
            last_contested = fight.round + 1
        play_one(edition, history)
    fighters, last = fight.fighters.values(), min(last_contested, AUTOMATIC_ROUNDS)
    dead = tuple(int(fighter.status is Status.DEAD) for fighter in fighters)
    life_left, full_life = zip(*(fighter.vitality for fighter in fighters), strict=True)
    tally = Tally(
        rounds=tuple(int(number == last) for number in range(AUTOMATIC_ROUNDS + 1)),
        wins=tuple(int(side == fight.winner) for side in fight.sides),
        out=tuple(int(fighter.status in FALLEN) for fighter in fighters),
        dead=dead,
        fled=tuple(int(fighter.status is Status.FLED) for fighter in fighters),
        life_left=life_left,
        full_life=full_life,
        used=tuple(int(times > 0) for times in times_used(first, fight)),
        party_deaths=int(any(compress(dead, at_stake(start, first)))),
        dice=fight.dice_drawn,
    )
    return tally, fight
