"""Longer times than a round: minutes on the way, and a day that ends in sleep."""

from souboj.abilities.carrying import renew_uses, require_nothing_pending, run_down, running
from souboj.abilities.events import Regained
from souboj.abilities.record import Ending
from souboj.core.events import Did
from souboj.core.explained import Explained
from souboj.core.rules import require_on_feet
from souboj.messages import Word, msg
from souboj.plus.commands import Night, Pace, Rest, Spend
from souboj.plus.events import Deed, Spent
from souboj.plus.fighter import Draft, Fight, Fighter
from souboj.plus.harm import afflictions, conditions, fatigue
from souboj.plus.harm.healing import mend, require_alive
from souboj.plus.harm.wound_grid import Wounds
from souboj.plus.harm.wounds import OPEN_2D6, look_up, refresh
from souboj.plus.magic.records import Period
from souboj.plus.sheet.build import Build
from souboj.plus.sheet.scales import half

# What each adds to half of the speed, and the rounds in which it costs a point of fatigue.
_PACES = {Pace.WALK: (23, 360), Pace.RUSH: (26, 180), Pace.RUN: (32, 30), Pace.SPRINT: (36, 2)}
_REGENERATION = 4
USUAL_ROLL = 7


def spend(draft: Draft, command: Spend) -> None:
    who, rounds = command.who, command.minutes * Period.MINUTE
    _require_leisure(draft, who)
    fighter = draft[who]
    is_urgent = fighter.wounds.bleeding or fighter.delayed or running(draft.fight, fighter)
    draft.require(
        not is_urgent,
        msg("For {who}, every round still counts. Use “{verb}”.", who=who, verb=Word("end")),
    )
    if command.pace is None:
        draft.emit(Spent(who, command.minutes))
    else:
        require_on_feet(draft, who)
        bonus, rounds_per_point = _PACES[command.pace]
        draft.emit(Spent(who, command.minutes, command.pace, half(draft[who].build.speed) + bonus))
        fatigue.add(draft, who, Explained.of("given", rounds // rounds_per_point))
    elapse(draft, who, rounds)


def elapse(draft: Draft, who: str, rounds: int) -> None:
    afflictions.elapse(draft, who, rounds)
    run_down(draft, who, rounds, conditions.end_effect)


def is_hurting(fight: Fight, fighter: Fighter) -> bool:
    """Bleeding, or an affliction that wounds within a minute."""
    wounding = (c for c in fighter.afflictions if fight.world.afflictions[c.name].power is not None)
    return bool(fighter.wounds.bleeding) or any(c.due <= Period.MINUTE for c in wounding)


def rest(draft: Draft, command: Rest) -> None:
    _require_leisure(draft, command.who)
    require_nothing_pending(draft, command.who)
    for day in range(command.days):
        if not (day and draft[command.who].dead):
            _rest_a_day(draft, command)


def _rest_a_day(draft: Draft, command: Rest) -> None:
    """A day of afflictions, sleep and natural healing. Only a whole night gives mana and uses."""
    who = command.who
    draft.emit(Did(who, Deed.RESTED))
    conditions.end_on(draft, who, Ending.REST)
    elapse(draft, who, Period.DAY)
    if draft[who].dead:
        return
    if command.night is Night.WHOLE:
        _renew(draft, who)
    if draft[who].wounds.total:
        _heal_naturally(draft, command)
    if draft[who].fatigue:
        power = _luck(draft, who, "fatigue") + refreshing_power(draft[who].build, command)
        fatigue.remove(draft, who, look_up(draft, who, power))


def refreshing_power(build: Build, command: Rest) -> int:
    return build.endurance + command.night + command.conditions


def healing_power(build: Build, command: Rest) -> int:
    regeneration = _REGENERATION * build.race.regeneration if build.race else 0
    return build.toughness + regeneration + command.exertion + command.conditions


def _renew(draft: Draft, who: str) -> None:
    renew_uses(draft, who)
    fighter = draft[who]
    draft.note(who, mana_spent=0)
    if fighter.mana_spent and (full := fighter.profile.mana) is not None:
        draft.emit(Regained(who, Word(fighter.supply), full))


def recover(draft: Draft, who: str) -> None:
    """Heal fully between adventures. Only a permanent affliction stays."""
    for effect in afflictions.effects_of(draft[who]):
        if not draft.fight.world.afflictions[effect.name].permanent:
            conditions.end_effect(draft, who, effect)
    draft.note(who, wounds=Wounds(), fatigue=0, fatigue_penalty=0)
    _renew(draft, who)
    refresh(draft, who)


def _heal_naturally(draft: Draft, command: Rest) -> None:
    """A day's natural healing, after which no wound is fresh or bleeds."""
    who, build, wounds = command.who, draft[command.who].build, draft[command.who].wounds
    power = _luck(draft, who, "healing") + healing_power(build, command)
    power -= sum(wound.cracked for wound in wounds.serious)
    points = look_up(draft, who, power)
    left = wounds.minus(points.value)
    serious = tuple(wound._replace(fresh=False, bleeding=None) for wound in left.serious)
    mend(draft, who, points, Wounds(0, left.fresh + left.old, serious))


def _luck(draft: Draft, who: str, purpose: str) -> int:
    return draft.roll(purpose, who, OPEN_2D6).value - USUAL_ROLL


def _require_leisure(draft: Draft, who: str) -> None:
    draft.require(
        not draft.fight.round_open, msg("Nobody rests in the middle of a round; end it first.")
    )
    require_alive(draft, who)
