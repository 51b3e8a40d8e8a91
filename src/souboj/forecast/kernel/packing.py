"""From a fight to the fields that both editions' records have."""

from collections.abc import Iterable
from itertools import accumulate
from typing import Any

from souboj.core import effects as readable
from souboj.core.effects import Effect, modifiers
from souboj.core.fight import AnyFight, Encounter, Fighter
from souboj.core.tactics import Targeting
from souboj.dice import expression
from souboj.dice.expression import Style
from souboj.editions.registry import EDITIONS
from souboj.forecast.kernel.field import is_fighting
from souboj.forecast.kernel.line import FIRST_KEY, key_of
from souboj.forecast.kernel.records import UnsupportedError
from souboj.forecast.kernel.state import NONE, Dice, Mark, Modifier, Pool, Scope, Status
from souboj.forecast.known.roles import Role
from souboj.forecast.known.search import unknown_in
from souboj.forecast.readable import Start, at_stake
from souboj.messages import Word, msg


def lacks(who: object, what: object) -> UnsupportedError:
    return UnsupportedError(
        msg("The compiled simulator does not know this: {what} ({who}).", what=what, who=who)
    )


def or_none(value: int | None) -> int:
    return NONE if value is None else value


def pack_dice(dice: expression.Dice | None) -> Dice:
    pools = [
        Pool(
            count=pool.count,
            sides=pool.sides,
            factor=pool.factor,
            explodes=pool.style is Style.EXPLODING,
            two_way=pool.style is Style.TWO_WAY,
            halved=pool.style is Style.HALVED,
        )
        for pool in (dice.pools if dice else ())
    ]
    return Dice(size=len(pools), pools=pools, constant=dice.constant if dice else 0)


class Roster:
    """The numbers that the kernel knows a fight's fighters and sides by."""

    def __init__(self, start: Start, fight: AnyFight) -> None:
        if unknown := unknown_in(fight, Role.PLAYED):
            raise lacks(unknown.who, unknown.what)
        self.fight = fight
        self.is_new = isinstance(start, Encounter)
        self._at_stake = at_stake(start, fight)
        self._indexes = {name: index for index, name in enumerate(fight.fighters)}
        self._sides = {side: index for index, side in enumerate(fight.sides)}
        sides = [fighter.side for fighter in fight.fighters.values()]
        self._side_of = [self._sides[side] for side in sides]
        self._enemies = {
            own: [index for index, side in enumerate(sides) if side != own] for own in self._sides
        }

    def index(self, name: str | None) -> int:
        """NONE also for one who has been removed."""
        return self._indexes.get(name or "", NONE)

    def fighter_fields(self, fighter: Any) -> dict[str, Any]:
        index, tactics, tempo = self.index(fighter.name), fighter.profile.tactics, fighter.tempo
        enemies = self._enemies[fighter.side]
        return {
            "index": index,
            "side": self._sides[fighter.side],
            "status": Status[fighter.status.name],
            "is_free": fighter.fighting and not fighter.has(Mark.BOUND.name.lower()),
            "place": fighter.place,
            "marks": self._marks(fighter),
            "has_effects": bool(fighter.effects),
            "will_be_surprised": fighter.surprised,
            "at_stake": self._at_stake[index],
            "first_enemy": enemies[0],
            "past_last_enemy": enemies[-1] + 1,
            "foes": self._side_of[enemies[0]],
            "picks_from_line": len(self._sides) == 2 and tactics.target is Targeting.WEAKEST,
            "near_enemy": enemies[0],
            "targeting": tactics.target,
            "fleeing": tactics.fleeing,
            "healing": tactics.healing,
            "has_initiative": tempo.initiative is not None,
            "initiative": tempo.initiative or 0,
            "surprised": tempo.surprised,
            "up": tempo.up,
            "done": tempo.done,
            "in_clash": fighter.in_clash,
        }

    def battle_fields(
        self, order: Iterable[str], lives: Iterable[tuple[Any, int]]
    ) -> dict[str, Any]:
        """`lives` has each packed fighter, and what tactics rank it by as a target."""
        fight, indexes = self.fight, list(map(self.index, order))
        lines: list[list[int]] = [[] for _ in self._sides]
        for fighter, life in lives:
            lines[fighter.side].append(key_of(life, fighter) if is_fighting(fighter) else FIRST_KEY)
        standing = [len(keys) - keys.count(FIRST_KEY) for keys in lines]
        effects = [
            _modifier(index, effect)
            for index, fighter in enumerate(fight.fighters.values())
            for effect in fighter.effects
            if effect.modifiers or not effect.known
        ]
        return {
            "size": len(fight.fighters),
            "round": fight.round,
            "last_contested": fight.round,
            "round_open": fight.round_open,
            "turn": self.index(fight.turn),
            "standing": standing,
            "line": [key for keys in lines for key in sorted(keys, reverse=True)],
            "line_starts": list(accumulate(map(len, lines[:-1]), initial=0)),
            "sides_standing": len(fight.standing_sides),
            "all_standing": sum(standing),
            "modifiers": effects,
            "modifier_count": len(effects),
            "order": indexes,
            "order_size": len(indexes),
        }

    def _marks(self, fighter: Fighter[Any]) -> list[int]:
        marks = [0] * len(Mark)
        for effect in fighter.effects:
            if fighter.has(effect.name) and self._is_condition(effect.name):
                if effect.name.upper() not in Mark.__members__:
                    raise lacks(fighter.name, Word(effect.name))
                marks[Mark[effect.name.upper()]] = effect.rounds or NONE
        return marks

    def _is_condition(self, name: str) -> bool:
        return name in EDITIONS[self.fight.encounter.edition].rules.conditions


def _modifier(who: int, effect: Effect) -> Modifier:
    values = [modifiers([effect], readable.Scope[scope.name]).value for scope in Scope]
    return Modifier(who=who, rounds=effect.rounds or NONE, values=values, once=effect.once)
