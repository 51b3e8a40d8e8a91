"""What any edition's fighter takes from one fight to the next: conditions, uses and supplies."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, Generic, TypeVar

from souboj.abilities.at_table import uses_left
from souboj.abilities.bearer import AnyBearer, Delayed, Usage
from souboj.abilities.checks import key
from souboj.abilities.either import AnyDraft, AnyFight, B, L, OnEffect
from souboj.abilities.lore import Lore
from souboj.abilities.program import Program
from souboj.abilities.record import Ability, Entry
from souboj.core.catalog import Catalog, Named
from souboj.core.draft import Draft
from souboj.core.effects import Effect, Scope, State
from souboj.core.fight import Fight
from souboj.core.frozen import changed
from souboj.core.present import Lasting, Now, Pending, Supply, name_and_count
from souboj.core.rules import require_able
from souboj.errors import InputError, LimitError, located
from souboj.limits import DELAYED_EFFECTS, LARGEST_NUMBER
from souboj.messages import Word, msg
from souboj.text import fold

Kept = TypeVar("Kept", bound=Lasting)
D = TypeVar("D", bound=Pending)
N = TypeVar("N", bound=Named)
T = TypeVar("T")


# From a fighter to the present state


def differing(value: T, fresh: T) -> T | None:
    return None if value == fresh else value


def capped(number: int) -> int:
    """Blows and durations can add up to more than a state may say, and it must stay readable."""
    return max(-LARGEST_NUMBER, min(number, LARGEST_NUMBER))


def lasting_of(lore: Lore, effect: Effect, kind: type[Kept]) -> Kept:
    row = lore.condition_catalog.rows.get(effect.name) if effect.known else None
    usual, own = dict(row.record.modifiers if row else ()), dict(effect.modifiers)
    modifiers: dict[str, Any] = {s.value: differing(own.get(s, 0), usual.get(s, 0)) for s in Scope}
    return kind(
        name=effect.name,
        rounds=effect.rounds and capped(effect.rounds),
        custom=row is None,
        secret=effect.secret,
        power=effect.memo,
        **modifiers,
    )


def pending_of(delayed: Delayed, ability: Entry, kind: type[D]) -> D:
    return kind(
        ability=ability,
        rounds=delayed.rounds,
        saved=delayed.is_saved,
        divisor=delayed.divisor,
        power=delayed.power,
    )


def uses_of(fight: AnyFight, fighter: AnyBearer) -> Iterator[Supply]:
    return (Supply(program.id, program.name, left) for program, left in uses_left(fight, fighter))


def left_of(own: Iterable[Supply], fresh: Iterable[Supply]) -> tuple[str, ...]:
    """The supplies whose count differs from the sheet's. One not on the sheet counts as 0 there."""
    full = {supply.id: supply.left for supply in fresh}
    return tuple(f"{s.id} {s.left}" for s in own if s.left not in (None, full.get(s.id, 0)))


def missing(own: Iterable[Named], fresh: Sequence[N]) -> list[N]:
    """The weapons of the fresh fighter that this one no longer carries."""
    by_id = {weapon.id: weapon for weapon in fresh}
    gone = Counter(weapon.id for weapon in fresh) - Counter(weapon.id for weapon in own)
    return [by_id[key] for key in gone.elements()]


def losses_of(kind: type[T], loss: Callable[[str], int]) -> T | None:
    """What the fighter has lost, or None. Gains are for the game master to write on the sheet."""
    losses = {field.name: min(99, max(0, loss(field.name))) for field in fields(kind)}  # type: ignore[arg-type]
    return kind(**losses) if any(losses.values()) else None


# From the present state to a fighter


def lastings_in(now: Now, kind: type[Kept]) -> list[Kept]:
    return [kind(name=each) if isinstance(each, str) else each for each in now.conditions]


def without_lost(
    fighter: B, now: Now, weapons: Callable[[B], Iterable[N]], lose: Callable[[B, N], B]
) -> B:
    with located(key("lost")):
        for name in now.lost:
            if not (own := list(weapons(fighter))):
                raise InputError(
                    msg(
                        "{who} does not carry this weapon: {weapon}.", who=fighter.name, weapon=name
                    )
                )
            fighter = lose(fighter, Catalog(msg("weapon"), own).find(name))
    return fighter


def effect_of(lore: Lore, lasting: Lasting) -> Effect:
    with located(key("conditions")):
        usual = Effect(lasting.name) if lasting.custom else lore.condition(lasting.name).effect
    given = {scope: n for scope in Scope if (n := getattr(lasting, scope.value)) is not None}
    return replace(
        usual,
        rounds=lasting.rounds,
        modifiers=tuple(pair for pair in (dict(usual.modifiers) | given).items() if pair[1]),
        memo=lasting.power,
        secret=lasting.secret,
    )


def effects_in(lore: Lore, now: Now) -> tuple[Effect, ...]:
    """The state's conditions as effects. Of two with one name the later holds, as in a fight."""
    effects = (effect_of(lore, lasting) for lasting in lastings_in(now, Lasting))
    return tuple({effect.name: effect for effect in effects}.values())


def delayed_in(lore: Lore, now: Now, find: Callable[[str], Ability]) -> tuple[Delayed, ...]:
    def delayed(each: Pending) -> Delayed:
        ability = find(each.ability) if isinstance(each.ability, str) else each.ability
        _check_pending(lore.program(ability), each.power)
        return Delayed(
            ability=ability,
            rounds=each.rounds,
            source="",
            is_saved=each.saved,
            divisor=each.divisor,
            power=each.power,
        )

    with located(key("pending")):
        if len(now.pending) > DELAYED_EFFECTS:
            raise LimitError(msg("A list may have at most {n} items.", n=DELAYED_EFFECTS))
        return tuple(map(delayed, now.pending))


def _check_pending(program: Program, power: int) -> None:
    """Now, and not when it is due. Only a record with a delay has been checked for acting late."""
    dice = sum(pool.count for step in program.steps if step.dice for pool in step.dice.pools)
    most = LARGEST_NUMBER // max(1, dice)
    with located(program.name):
        if not (program.delay or program.saved_delay):
            raise InputError(msg("This needs {key} beside it.", key=key("delay")))
        if power > most:
            raise LimitError(msg("The most power this can have is {n}.", n=most))


@dataclass(frozen=True)
class Supplies(Generic[B, L]):
    """An edition's ammunition, items and uses, by the names that people give them."""

    of: Callable[[Fight[B, L], B], Iterable[Supply]]
    acquire: Callable[[Fight[B, L], B, str], tuple[B, str]]
    """Gives the fighter a thing of that name. Returns the new fighter and the thing's id."""
    count: Callable[[B, str, int], B]
    """Sets how much is left of a supply other than an ability's uses."""

    def as_left(self, fight: Fight[B, L], fighter: B, now: Now) -> B:
        for name, left in map(name_and_count, now.left):
            with located(key("left")):
                fighter, found = self._having(fight, fighter, name)
            uses = {program.id: program.uses for program, _ in uses_left(fight, fighter)}
            if found in uses:  # `times` is negative if more is left than the sheet gives
                usage = dict(fighter.usage) | {found: Usage(times=uses[found] - left)}
                fighter = changed(fighter, usage=tuple(usage.items()))
            else:
                fighter = self.count(fighter, found, left)
        return fighter

    def called(self, fight: Fight[B, L], fighter: B, name: str) -> Supply:
        """The supply of that name, with how much of it the fighter has left."""
        owner, found = self._having(fight, fighter, name)
        supply = next(each for each in self.of(fight, owner) if each.id == found)
        return supply if owner is fighter else supply._replace(left=0)

    def _having(self, fight: Fight[B, L], fighter: B, name: str) -> tuple[B, str]:
        own = Catalog(msg("supply"), self.of(fight, fighter))
        if supply := own.by_spelling.get(fold(name)):
            return fighter, supply.id
        try:
            return self.acquire(fight, fighter, name)
        except InputError as unknown:
            if not unknown.choices:
                raise
            choices = (*(supply.name for supply in own.rows.values()), *unknown.choices)
            raise InputError(unknown.cause, got=name, choices=choices) from None


def potions_in(lore: Lore) -> list[Supply]:
    """The group's own abilities that are used up, which anyone may come by."""
    programs = lore.ability_catalog.rows.values()
    return [Supply(p.id, p.name, p.uses) for p in programs if p.is_consumed]


# Time and rest


def run_down(
    draft: Draft[B, L],
    who: str,
    rounds: int,
    end: OnEffect[B, L],
    kept: Iterable[Effect] = (),
) -> None:
    """Age the timed effects by that many rounds, except the `kept` ones, and end those over."""
    timed = {e: e.rounds for e in draft[who].effects if e.rounds is not None}
    for effect in kept:
        timed.pop(effect, None)
    for effect, left in timed.items():
        if left <= rounds:
            end(draft, who, effect)
    later = (replace(e, rounds=timed[e] - rounds) if e in timed else e for e in draft[who].effects)
    draft.note(who, effects=tuple(later))


def require_nothing_pending(draft: AnyDraft, who: str) -> None:
    cause = msg("For {who}, every round still counts. Use “{verb}”.", who=who, verb=Word("end"))
    draft.require(not draft[who].delayed, cause)


def can_help(fighter: AnyBearer) -> bool:
    return fighter.able and not fighter.has(State.FLEEING)


def require_someone_able(draft: AnyDraft, owner: str) -> None:
    """In camp, whoever can act may take a potion from the owner's pack."""
    if not any(fighter.able for fighter in draft.fight.fighters.values()):
        require_able(draft, owner)


def renew_uses(draft: AnyDraft, who: str) -> None:
    """Give back the uses of all abilities, except of potions and other consumables."""
    gone = {p.counter for p in draft.fight.world.repertoire(draft[who]) if p.is_consumed}
    kept = ((counter, Usage(times=u.times)) for counter, u in draft[who].usage if counter in gone)
    draft.note(who, usage=tuple(kept))


def running(fight: AnyFight, fighter: AnyBearer) -> list[Effect]:
    """The effects whose rounds must be played one by one until they are over."""
    marked = ((program, fighter.effect(program.mark)) for program in fight.world.ongoing)
    return [e for p, e in marked if e and (e.rounds or p.is_rider or p.has_save)]
