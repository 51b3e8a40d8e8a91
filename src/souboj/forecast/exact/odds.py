"""The exact odds of one attack or shot, found by running the rules with loaded dice."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import count
from typing import NamedTuple, TypeGuard

from souboj.abilities.either import AnyDraft, AnyFight
from souboj.abilities.events import Postponed
from souboj.classic import commands as classic
from souboj.classic import events as classic_events
from souboj.classic.combat.contest import hits
from souboj.classic.fighter import is_classic
from souboj.core.commands import Command, Defense
from souboj.core.draft import Draft
from souboj.core.events import EffectBegan, Event
from souboj.core.fight import FALLEN, Status
from souboj.core.foresight import responses
from souboj.dice.exact import Distribution, difference, distribution
from souboj.dice.expression import Dice
from souboj.dice.generator import stream_key
from souboj.editions.registry import EDITIONS
from souboj.forecast.exact.loaded_dice import Attacked, Fork, InexactError, Load, LoadedDraft
from souboj.forecast.exact.loaded_dice import Blow as Blow  # noqa: PLC0414 - for those who ask for odds
from souboj.limits import EXACT_WOUNDS, SIMULATED_BLOWS
from souboj.messages import Message, Name, msg
from souboj.plus import commands as plus
from souboj.plus import events as plus_events
from souboj.plus.combat.hits import LEAST_EXPOSURE

_BELOW_FLOAT_PRECISION = 2.0**-64
_MOST_RARE_OUTCOMES = 1_000
"""How far to follow margins that are too rare for a float, in search of one that kills."""
_OVERWHELMING = 2**62


@dataclass(frozen=True, kw_only=True)
class Odds:
    hit: Fraction
    damage: Mapping[int, Fraction]
    """The chance of each amount, a miss as 0. They sum to 1, so the last may stand for more."""
    out: Fraction
    """The target is down afterwards: out, dying or dead."""
    dying: Fraction
    dead: Fraction
    later: tuple[Name, ...] = ()
    """What the blow may begin that acts only afterwards, and so is not counted."""
    why_simulated: Message | None = None
    """If it is set, only the chance to hit is exact."""

    @property
    def notes(self) -> list[Message]:
        simulated = msg(
            "{reason} So only the chance to hit is exact; the rest is from {n} simulated attacks.",
            reason=self.why_simulated,
            n=SIMULATED_BLOWS,
        )
        later = msg("What acts only later is not counted: {names}.", names=self.later)
        return ([simulated] if self.why_simulated else []) + ([later] if self.later else [])

    @property
    def mean_damage(self) -> float:
        return float(sum(amount * chance for amount, chance in self.damage.items()))


def is_blow(command: Command) -> TypeGuard[Blow]:
    """Whether this is a command that has odds."""
    return isinstance(command, Blow)


def is_shot(command: Command) -> bool:
    return isinstance(command, classic.Shoot | plus.Shoot)


def hit_chance(fight: AnyFight, blow: Blow) -> Fraction:
    """The chance to hit, ignoring typed rolls. Raises if the rules do not allow the blow now."""
    return _contest(fight, blow).hit


def hit_chance_if(fight: AnyFight, blow: Blow, answer: Defense) -> Fraction:
    """The chance to hit a target who is asked how to defend, and gives this answer."""
    return _contest(fight, blow, answer).hit


def defenses(fight: AnyFight, blow: Blow) -> dict[Defense, Fraction]:
    """The chance to hit against each defense that the rules allow, one name for each.

    Classic DrD has `none` and `parry`; a DrD+ fighter who can defend at all can `dodge`.
    """
    in_classic = isinstance(blow, classic.Strike)
    of_plus = (Defense.DODGE, Defense.PARRY, Defense.BLOCK, Defense.NONE)
    names = (Defense.NONE, Defense.PARRY) if in_classic else of_plus
    allowed = responses(EDITIONS[fight.encounter.edition].rules, fight, blow, names)
    return {name: _contest(fight, replace(blow, defense=name)).hit for name in allowed}


def blow_odds(fight: AnyFight, blow: Blow) -> Odds:
    """All that the blow may do. This takes a hundred times as long as `hit_chance`.

    If a roll that can change the wound cannot be gone through, the blow is simulated instead.
    """
    contest = _contest(fight, blow)
    try:
        return _summed(contest.hit, list(_outcomes(fight, blow, contest)))
    except InexactError as error:
        outcomes = [_thrown(fight, blow, number) for number in range(SIMULATED_BLOWS)]
        return replace(_summed(contest.hit, outcomes), why_simulated=error.cause)


class _Contest(NamedTuple):
    luck: Distribution
    """The distribution of the attacker's dice less the defender's."""
    barely: Load
    """The least luck that hits."""

    @property
    def hit(self) -> Fraction:
        return self.luck.at_least(self.barely.luck)


class _Outcome(NamedTuple):
    chance: Fraction
    damage: int
    status: Status
    later: tuple[Name, ...]


def _thrown(fight: AnyFight, blow: Blow, number: int) -> _Outcome:
    seeded = replace(fight, dice_key=stream_key(0, number), dice_drawn=0)
    draft: AnyDraft = Draft(seeded, Command(ruling=blow.ruling), None)
    EDITIONS[fight.encounter.edition].rules.handlers[type(blow)](draft, blow)
    return _outcome_of(draft, blow.target)._replace(chance=Fraction(1, SIMULATED_BLOWS))


def _summed(hit: Fraction, outcomes: list[_Outcome]) -> Odds:
    damage, fates = defaultdict[int, Fraction](Fraction), defaultdict[Status, Fraction](Fraction)
    for outcome in outcomes:
        if outcome.chance:
            damage[outcome.damage] += outcome.chance
            fates[outcome.status] += outcome.chance
    return Odds(
        hit=hit,
        damage=dict(sorted(damage.items())),
        out=sum((fates[status] for status in FALLEN), Fraction(0)),
        dying=fates[Status.DYING],
        dead=fates[Status.DEAD],
        later=tuple(dict.fromkeys(name for outcome in outcomes for name in outcome.later)),
    )


def _contest(fight: AnyFight, blow: Blow, answer: Defense | None = None) -> _Contest:
    try:
        return _contest_with(fight, blow, Load(0, True, answer))
    except InexactError:  # a helpless target may roll nothing
        return _contest_with(fight, blow, Load(0, False, answer))


def _contest_with(fight: AnyFight, blow: Blow, load: Load) -> _Contest:
    # A miss and a hit, since a rule may look at a die in only one of them.
    drafts = [LoadedDraft(fight, blow, load._replace(luck=n * _OVERWHELMING)) for n in (-1, 1)]
    for draft in drafts:
        draft.settle_hit()
    miss, hit = drafts
    luck = distribution(difference(*(miss.opposed.get(of, Dice()) for of in ("attack", "defense"))))
    if not miss.opposed:  # a swarm never misses
        return _Contest(luck, load)
    if not miss.attacked or _is_hit(miss.attacked) or (hit.attacked and not _is_hit(hit.attacked)):
        raise InexactError
    lead = miss.attacked.attack.value - miss.attacked.defense.value + _OVERWHELMING
    tie_hits = is_classic(fight) and hits(0, 0, fight.world.rules.tie_hits)
    return _Contest(luck, load._replace(luck=int(not tie_hits) - lead))


def _is_hit(event: Attacked) -> bool:
    return event.hit if isinstance(event, plus_events.Attacked) else event.damage is not None


def _outcomes(fight: AnyFight, blow: Blow, contest: _Contest) -> Iterator[_Outcome]:
    """The outcomes by margin, until a wider one changes nothing. The last stands for the rest."""
    left, barely = contest.hit, contest.barely
    if left < 1:
        near, wide = (
            list(_wounds(fight, blow, barely._replace(luck=luck), is_hit=False))
            for luck in (barely.luck - 1, -_OVERWHELMING)
        )
        if near != wide:
            raise InexactError
        yield from _weighted(near, 1 - left)
    widest = list(_wounds(fight, blow, barely._replace(luck=_OVERWHELMING), is_hit=True))
    for width, luck in enumerate(count(barely.luck), 1):
        beyond = contest.luck.at_least(luck + 1)
        outcomes = list(_wounds(fight, blow, barely._replace(luck=luck), is_hit=True))
        is_last = beyond < _BELOW_FLOAT_PRECISION
        if isinstance(blow, plus.Strike):
            is_last |= width >= max(LEAST_EXPOSURE.values()) and outcomes == widest
        else:  # the wound grows with the margin, and so must in the end kill
            is_final = all(o.status is Status.DEAD or not o.damage for o in outcomes)
            is_last &= is_final or width * len(outcomes) >= _MOST_RARE_OUTCOMES
        yield from _weighted(outcomes, left if is_last else left - beyond)
        if is_last:
            return
        left = beyond


def _weighted(outcomes: Iterable[_Outcome], weight: Fraction) -> Iterator[_Outcome]:
    return (outcome._replace(chance=outcome.chance * weight) for outcome in outcomes)


def _wounds(
    fight: AnyFight, blow: Blow, load: Load, *, is_hit: bool, ways: int = 1
) -> Iterator[_Outcome]:
    """An outcome for each way in which the rolls that `load` leaves open may fall."""
    try:
        outcome, has_aftermath = _wound(fight, blow, load, is_hit)
    except Fork as fork:
        chances = fork.ways()
        if (ways := ways * len(chances)) > EXACT_WOUNDS:
            raise InexactError(msg("The dice can fall in too many ways.")) from None
        for total, chance in chances.items():
            chosen = load._replace(totals=(*load.totals, total))
            outcomes = _wounds(fight, blow, chosen, is_hit=is_hit, ways=ways)
            yield from _weighted(outcomes, chance)
        return
    if has_aftermath and not _is_same_at_best(fight, blow, load, is_hit, outcome):
        raise InexactError
    yield outcome


def _is_same_at_best(
    fight: AnyFight, blow: Blow, load: Load, is_hit: bool, outcome: _Outcome
) -> bool:
    with suppress(Fork):
        return _wound(fight, blow, load._replace(ends_high=True), is_hit)[0] == outcome
    return False


def _wound(fight: AnyFight, blow: Blow, load: Load, is_hit: bool) -> tuple[_Outcome, bool]:
    draft = LoadedDraft(fight, blow, load)
    draft.carry_out()
    if draft.attacked and _is_hit(draft.attacked) != is_hit:
        raise InexactError
    return _outcome_of(draft, blow.target), draft.has_aftermath


def _outcome_of(draft: AnyDraft, target: str) -> _Outcome:
    damage = sum(_damage(event, target) for event in draft.events)
    return _Outcome(Fraction(1), damage, draft[target].status, tuple(_later(draft, target)))


def _later(draft: AnyDraft, target: str) -> Iterator[Name]:
    for event in draft.events:
        if isinstance(event, Postponed) and event.who == target:
            yield event.ability
        elif isinstance(event, plus_events.Afflicted) and event.who == target:
            yield event.affliction
        elif isinstance(event, EffectBegan) and event.who == target:
            ongoing = draft.fight.world.ongoing
            yield from (p.name for p in ongoing if p.split and p.mark == event.effect.name)


def _damage(event: Event, target: str) -> int:
    match event:
        case classic_events.Wounded() if event.who == target:
            return event.damage.value
        case classic_events.Subdued() if event.who == target:
            return event.amount
        case plus_events.Wounded() if event.who == target:
            return event.points.value
    return 0
