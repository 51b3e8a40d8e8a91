"""From a fight to the fields that both editions' records have."""

from collections.abc import Iterable
from functools import reduce
from itertools import accumulate, product
from operator import or_
from typing import Any

from souboj.abilities import bearer
from souboj.abilities.bearer import AnyBearer
from souboj.abilities.either import AnyFight
from souboj.core.encounter import Encounter
from souboj.core.tactics import Targeting
from souboj.forecast.kernel.field import is_fighting
from souboj.forecast.kernel.line import FIRST_KEY, key_of
from souboj.forecast.kernel.lore_packing import LoreMaker, Receive, bits, is_trait
from souboj.forecast.kernel.records import lacks
from souboj.forecast.kernel.state import NONE, Delayed, Fighter, Lasting, Scope, Status, Usage
from souboj.forecast.known.roles import Role
from souboj.forecast.known.search import unknown_in
from souboj.forecast.readable import Start, at_stake
from souboj.forecast.unused import abilities_of
from souboj.limits import DELAYED_EFFECTS


def or_none(value: int | None) -> int:
    return NONE if value is None else value


class Roster:
    """The numbers that the kernel knows a fight's fighters and sides by."""

    def __init__(self, start: Start, fight: AnyFight, lore: LoreMaker) -> None:
        if unknown := unknown_in(fight, Role.PLAYED):
            raise lacks(unknown.who, unknown.what)
        self.fight, self.lore = fight, lore
        self._lastings: dict[tuple[int, int], Lasting] = {}
        self._delayed: dict[int, Delayed] = {}
        self._usages: list[Usage] = []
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
        """The fighter's index, or NONE for no name and for one who has been removed."""
        return self._indexes.get(name or "", NONE)

    def fighter_fields(self, fighter: Any) -> dict[str, Any]:
        index, tactics, tempo = self.index(fighter.name), fighter.profile.tactics, fighter.tempo
        enemies = self._enemies[fighter.side] or [index]  # in camp there are none
        return self._bearer_fields(index, fighter) | {
            "index": index,
            "side": self._sides[fighter.side],
            "status": Status[fighter.status.name],
            "place": fighter.place,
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
        self, order: Iterable[str], lives: list[tuple[Any, int]], receive: Receive
    ) -> dict[str, Any]:
        """`lives` has each packed fighter, and what tactics rank it by as a target."""
        fight, indexes = self.fight, list(map(self.index, order))
        lines: list[list[int]] = [[] for _ in self._sides]
        for fighter, life in lives:
            lines[fighter.side].append(key_of(life, fighter) if is_fighting(fighter) else FIRST_KEY)
        standing = [len(keys) - keys.count(FIRST_KEY) for keys in lines]
        return self._lore_fields([fighter for fighter, _ in lives], receive) | {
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
            "order": indexes,
            "order_size": len(indexes),
        }

    def _bearer_fields(self, index: int, fighter: AnyBearer) -> dict[str, Any]:
        lore, fight, rows = self.lore, self.fight, []
        for place, effect in enumerate(fighter.effects):
            pile = sum(
                other.once and other.name == effect.name for other in fighter.effects[:place]
            )
            rows.append(lore.rows[number := lore.row(effect, fighter.name, pile)])
            lasting = Lasting(number, effect.rounds or NONE, self.index(effect.source))
            self._lastings[rows[-1].family, index] = lasting
        for place, each in enumerate(fighter.delayed):
            self._delayed[index * DELAYED_EFFECTS + place] = Delayed(
                program=lore.add_pending(fight.world.program(each.ability), fighter),
                rounds=each.rounds,
                source=self.index(each.source),
                divisor=each.divisor,
                power=each.power,
                is_saved=each.is_saved,
            )
        first_usage, kept = len(self._usages), dict(fighter.usage)
        for name in abilities_of(fight, fighter):
            usage = kept.get(name, bearer.Usage())
            self._usages.append(Usage(**vars(usage), times_before=usage.times))
        states = reduce(or_, (row.states for row in rows), 0)
        return {
            "families": bits(row.family for row in rows),
            "states": states,
            "modifiers": [sum(row.values[scope] for row in rows) for scope in Scope],
            "one_off_scopes": reduce(or_, (row.scopes for row in rows if row.once), 0),
            "is_held": bool(states & lore.holding),
            "is_free": fighter.fighting and not states & lore.holding,
            "has_traits": any(map(is_trait, fight.world.repertoire(fighter))),
            "first_usage": first_usage,
            "delayed_count": len(fighter.delayed),
            "hurt_by": bits(map(lore.harm, fighter.hurt_by)),
            "ran_in": fighter.ran_in,
            "has_fallen": fighter.has_fallen,
        }

    def _lore_fields(self, fighters: list[Fighter], receive: Receive) -> dict[str, Any]:
        lore, everyone = self.lore.lore(receive), range(len(fighters))
        for fighter in fighters:
            fighter.has_traits |= bool(lore.ended_by_attack)
        places = product(range(lore.family_count), everyone)
        room = len(fighters) * DELAYED_EFFECTS * self.lore.has_delays
        return {
            "lore": lore,
            "lastings": [self._lastings.get(place) or Lasting() for place in places],
            "usage_count": len(self._usages),
            "usages": self._usages,
            "delayed": [self._delayed.get(place) or Delayed() for place in range(room)],
        }
