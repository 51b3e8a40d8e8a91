"""A duel in the classic basic system, computed instead of played.

Each fighter's state is a life, and a turn of blows is a matrix that takes the target from state to
state. The chances of all pairs of states are carried forward round by round, until the draw.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import permutations, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from souboj.abilities.either import AnyFight
from souboj.abilities.record import Trigger
from souboj.classic.combat.contest import OPEN_D6, blow_damage, hits
from souboj.classic.combat.defense import fixed_response, wants_to_parry
from souboj.classic.fighter import Fight, Fighter, is_classic
from souboj.classic.harm.knockout import is_badly_wounded
from souboj.classic.harm.morale import may_lose_heart
from souboj.classic.harm.wounds import penalty_of, status_of
from souboj.classic.roster import life_dice
from souboj.classic.round import basic_system
from souboj.classic.sheet.attack_rate import attack_rate, attacks_in_round
from souboj.classic.sheet.gear import UNARMED, Trait
from souboj.classic.sheet.profile import FirstStrike
from souboj.classic.sheet.vulnerability import scaled
from souboj.classic.tactics import on_line
from souboj.core.fight import Status
from souboj.core.ground import gap
from souboj.core.tactics import When
from souboj.dice.exact import difference, distribution
from souboj.dice.expression import Style
from souboj.forecast.known.roles import Role
from souboj.forecast.known.search import unknown_in
from souboj.forecast.matchups import at_rest, given_life, matchup
from souboj.limits import AUTOMATIC_ROUNDS, EXACT_DUEL_BLOWS, EXACT_DUEL_STATES
from souboj.messages import Message, msg

Chances = NDArray[np.float64]
_LUCK = difference(OPEN_D6, OPEN_D6)
_LOST_IN_ROUNDING = 2.0**-64
_LUCK_A_FLOAT_HOLDS = 2_600
_FRAGILE = {Trait.BRITTLE, Trait.CUTTABLE}


class Ending(NamedTuple):
    wins: tuple[float, float]
    draw: float
    rounds: dict[int, float]


def obstacle(fight: AnyFight) -> Message | None:
    """Why a duel that has not begun cannot be computed exactly, or None if it can."""
    if not is_classic(fight) or not fight.world.rules.basic:
        return msg("Only a duel in the basic system of classic DrD is computed exactly.")
    fighters = list(fight.fighters.values())
    if gap(*fighters) > 1:
        return msg("A duel that opens at a distance is not computed exactly.")
    pairs = permutations(fighters)
    named = ((what, one.name) for one, other in pairs for what in _complications(fight, one, other))
    if found := next(named, None) or unknown_in(fight, Role.SOLVED):
        what, who = found
        return msg("A duel with this is not computed exactly: {what} ({who}).", what=what, who=who)
    return None


def _complications(fight: Fight, fighter: Fighter, enemy: Fighter) -> Iterator[object]:
    rules, weapon, habits = fight.world.rules, fighter.weapon, fighter.profile.tactics
    is_fragile = rules.weapon_breaking and weapon.traits & _FRAGILE
    if weapon.ranged or Trait.BURNING in weapon.traits or is_fragile:
        yield weapon.name
    if weapon.id == UNARMED.id and (sidearm := on_line.best_sidearm(fighter)):
        yield sidearm.name
    if fighter.stock.get("potions") and habits.drinking is not When.NEVER:
        yield msg("potions")
    wished = (*on_line.cures_of(fight.world, fighter), *on_line.arts_of(fight.world, fighter))
    for slot, program in enumerate(fight.world.repertoire(fighter)):
        if program.when != Trigger.USED or slot in wished:
            yield program.name
    if may_lose_heart(rules, fighter) or habits.fleeing is not When.NEVER:
        yield msg("flight")
    # Each of the enemy's attacks takes matrices of its own.
    most = min(EXACT_DUEL_STATES, EXACT_DUEL_BLOWS // _rotation(enemy))
    if not _has_few_states(fight, fighter, most):
        yield msg("so many possible values of life")


def _rotation(fighter: Fighter) -> int:
    return len(fighter.natural) if fighter.fights_naturally else 1


def _has_few_states(fight: Fight, fighter: Fighter, most: int) -> bool:
    if fighter.build.life:
        return fighter.life <= most
    pools = (dice := life_dice(fighter.build, fight.world.rules)).pools
    faces = sum(pool.count * pool.sides * abs(pool.factor) for pool in pools)
    if any(pool.style in (Style.EXPLODING, Style.TWO_WAY) for pool in pools):
        return False
    return faces + abs(dice.constant) <= most and sum(_full_lives(fight, fighter)) <= most


def _full_lives(fight: Fight, fighter: Fighter) -> dict[int, float]:
    if fighter.build.life:
        return {fighter.max_life: 1.0}
    rolled = distribution(life_dice(fighter.build, fight.world.rules))
    lives: dict[int, float] = {}
    for total in rolled.likely():
        lives[max(1, total)] = lives.get(max(1, total), 0) + float(rolled.exactly(total))
    return lives


class _Duelist:
    """The states in which a fighter stands, and after them one for being down."""

    def __init__(self, fight: Fight, fighter: Fighter) -> None:
        rules, first_life = fight.world.rules, given_life(fighter.profile)
        standing: list[Fighter] = []
        start: list[float] = []
        for full, chance in _full_lives(fight, fighter).items():
            life = full if first_life is None else min(first_life, full)
            states = (replace(fighter, max_life=full, life=left) for left in range(life, 0, -1))
            for state in states:
                if status_of(state, rules) is Status.FIGHTING:
                    standing.append(state)
                    start.append(chance if state.life == life else 0.0)
        self.fighter = fighter
        self.rate = attack_rate(fighter.build, fighter.wielded)
        self.start = np.array([*start, max(0.0, 1 - sum(start))])
        self.full = np.array([state.max_life for state in standing], int)
        self.life = np.array([state.life for state in standing], int)
        penalties = [penalty_of(state, rules) for state in standing]
        self.by_penalty = [(p, np.append(np.equal(penalties, p), False)) for p in set(penalties)]
        """Each wound penalty, and which states have it."""
        policy, may_choose = fighter.profile.tactics.parrying, not fixed_response(rules, fighter)
        self.parries = np.array(
            [
                may_choose and wants_to_parry(policy, False, is_badly_wounded(s.life, s.max_life))
                for s in standing
            ],
            bool,
        )


class _Turn(NamedTuple):
    """What a round's blows of one fighter depend on, beside the wounds."""

    blows: tuple[int, ...]
    """For each blow, the index of the natural attack that strikes it."""
    parries: int


@dataclass
class _Assault:
    """One fighter's blows at the other."""

    fight: Fight
    attacker: _Duelist
    target: _Duelist

    def __post_init__(self) -> None:
        self.in_order = cache(self._in_order)
        self.in_clash = cache(self._in_clash)
        self._blow = cache(self._one_blow)

    def turns(self) -> Iterator[_Turn]:
        rotation, struck = _rotation(self.attacker.fighter), 0
        for number in range(1, AUTOMATIC_ROUNDS + 1):
            count = attacks_in_round(self.attacker.rate, False, False, number)
            parries = basic_system.parries_allowed(self.target.rate, False, False, False, number)
            yield _Turn(tuple(n % rotation for n in range(struck, struck + count)), parries)
            struck += count

    def _in_order(self, turn: _Turn, penalty: int) -> Chances:
        """The transition matrix of a turn in which each wound's penalty applies at once."""
        return self._volley(turn, penalty, None)

    def _in_clash(self, turn: _Turn, penalty: int) -> Chances:
        """The matrix of a turn in a clash, where the target keeps the penalty it began with."""
        size = len(self.target.start)
        result = np.eye(size)
        for kept, states in self.target.by_penalty:
            result[states] = self._volley(turn, penalty, kept)[states]
        return result

    def _volley(self, turn: _Turn, penalty: int, kept: int | None) -> Chances:
        size, wants = len(self.target.start), np.append(self.target.parries, False)
        by_parries_left = [np.zeros((size, size))] * turn.parries + [np.eye(size)]
        for weapon in turn.blows:
            blows = [self._blow(weapon, penalty, kept, can) for can in (False, True)]
            after = [by_parries_left[0] @ blows[0]]
            for before in by_parries_left[1:]:
                after[-1] += (before * wants) @ blows[1]
                after.append((before * ~wants) @ blows[0])
            by_parries_left = after
        result: Chances = np.sum(by_parries_left, axis=0)
        return result

    def _one_blow(self, weapon: int, penalty: int, kept: int | None, parried: bool) -> Chances:
        target = self.target
        attacker = replace(at_rest(self.attacker.fighter), blows=weapon)
        numbers = matchup(self.fight, attacker, at_rest(target.fighter))
        lead = numbers.attack + penalty - (numbers.defense_parrying if parried else numbers.defense)
        most = int(target.life.max(initial=0))
        lost = target.life[:, None] - target.life
        can_follow = (target.full[:, None] == target.full) & (lost >= 0)
        result = np.eye(len(target.start))
        for own, states in target.by_penalty:
            margin = lead - (own if kept is None else kept)
            damage = self._damage(margin, numbers.damage_bonus, numbers.times, numbers.per, most)
            result[states, :-1] = (damage[lost * can_follow] * can_follow)[states[:-1]]
        result[:-1, -1] = np.maximum(0, 1 - result[:-1, :-1].sum(axis=1))
        return result

    def _damage(self, lead: int, bonus: int, times: int, per: int, most: int) -> Chances:
        """The chance of each amount below `most`. All the rest, however rare, fells the target."""
        chances = np.zeros(max(1, most))
        margin = 0 if hits(0, 0, self.fight.world.rules.tie_hits) else 1
        chances[0] = 1 - _at_least(margin - lead) if times else 1
        # Margins that the least wound makes alike are taken at once.
        beyond = max(margin + 1, 2 - bonus)
        while times and (amount := scaled(blow_damage(margin, bonus), times, per)) < most:
            chances[amount] += _at_least(margin - lead) - _at_least(beyond - lead)
            margin, beyond = beyond, beyond + 1
        return chances


@cache
def _at_least(luck: int) -> float:
    if abs(luck) > _LUCK_A_FLOAT_HOLDS:
        return float(luck < 0)
    return float(distribution(_LUCK).at_least(luck))


def _orders(one: Fighter, other: Fighter) -> tuple[float, float, float]:
    """The chances that the one is first, that the other is, and that they clash."""
    strikes = [basic_system.first_strike_in_melee(fighter) for fighter in (one, other)]
    leads = Counter[int]()
    for rolls in product(range(1, 7), repeat=2):
        held_back = any(
            basic_system.holds_back_the_slow(roll, min(rolls), rolls.count(min(rolls)))
            for roll, strike in zip(rolls, strikes, strict=True)
            if strike is FirstStrike.NEVER
        )
        own, theirs = map(basic_system.rank, rolls, strikes, (held_back, held_back))
        leads[(own > theirs) - (own < theirs)] += 1
    return leads[1] / 36, leads[-1] / 36, leads[0] / 36


def _strike(chances: Chances, assault: _Assault, turn: _Turn) -> Chances:
    """The chances after one fighter's turn, with that fighter's states as the rows."""
    result = chances.copy()
    for penalty, states in assault.attacker.by_penalty:
        result[states] = chances[states] @ assault.in_order(turn, penalty)
    return result


def _clash(
    chances: Chances, there: _Assault, back: _Assault, turns: tuple[_Turn, _Turn]
) -> Chances:
    result = np.zeros_like(chances)
    for (own, rows), (theirs, columns) in product(
        there.attacker.by_penalty, back.attacker.by_penalty
    ):
        taken, dealt = back.in_clash(turns[1], theirs), there.in_clash(turns[0], own)
        result += taken[rows].T @ chances[rows][:, columns] @ dealt[columns]
    return result


def solve(fight: Fight) -> Ending:
    """The exact outcome of a duel, which must have no `obstacle`."""
    one, other = (_Duelist(fight, fighter) for fighter in fight.fighters.values())
    there, back = _Assault(fight, one, other), _Assault(fight, other, one)
    first, second, at_once = _orders(one.fighter, other.fighter)
    chances = np.outer(one.start, other.start)
    endings = [_take_ended(chances)]
    for turns in zip(there.turns(), back.turns(), strict=True):
        if chances.sum() < _LOST_IN_ROUNDING:
            break
        chances = (
            first * _strike(_strike(chances, there, turns[0]).T, back, turns[1]).T
            + second * _strike(_strike(chances.T, back, turns[1]).T, there, turns[0])
            + at_once * _clash(chances, there, back, turns)
        )
        endings.append(_take_ended(chances))
    endings[-1][2] += chances.sum()
    won, lost, drawn = np.sum(endings, axis=0).tolist()
    rounds = {number: float(ended.sum()) for number, ended in enumerate(endings) if ended.any()}
    return Ending((won, lost), drawn, rounds)


def _take_ended(chances: Chances) -> Chances:
    """Remove and return the chances that the second is down, that the first is, and both."""
    ended = np.array([chances[:-1, -1].sum(), chances[-1, :-1].sum(), chances[-1, -1]])
    chances[-1] = chances[:, -1] = 0
    return ended
