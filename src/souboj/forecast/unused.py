"""What fighters have that played no part in a forecast."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from souboj.abilities.bearer import AnyBearer
from souboj.abilities.either import AnyFight
from souboj.abilities.program import Program
from souboj.messages import Message, Name, Word, msg
from souboj.text import excerpt


class Part(NamedTuple):
    who: object
    """A fighter's name, or the one that copies share. For a house rule, the word “house rules”."""
    what: Name
    is_unsettled: bool = False
    """No rule plays it, so `what` is only the words that tell of it."""


Parts = Mapping[Part, bool]
"""Whether each part was played in any fight."""


def abilities_of(fight: AnyFight, fighter: AnyBearer) -> dict[str, Program]:
    """The fighter's abilities by their counters, in the order in which a tally counts them."""
    return {program.counter: program for program in fight.world.repertoire(fighter)}


def times_used(start: AnyFight, end: AnyFight) -> Iterator[int]:
    for name, fighter in start.fighters.items():
        before, after = ({k: u.times for k, u in f.usage} for f in (fighter, end.fighters[name]))
        yield from (after.get(k, 0) - before.get(k, 0) for k in abilities_of(start, fighter))


def parts_played(fight: AnyFight, used: Iterable[int]) -> Parts:
    """Which parts were played, from a tally's `used`.

    Copies count as one fighter. An ability with no effect is only told, so it is never played.
    """
    counts, found = iter(used), []
    for fighter in fight.fighters.values():
        who, own = fighter.profile.name, []
        for program in abilities_of(fight, fighter).values():
            has_effect = bool(program.size or program.amends or any(program.standing))
            is_played = (next(counts) > 0 and has_effect) or program.is_item
            is_rule = any(program is rule for rule in fight.world.house_rules)
            own.append((Part(Word("house_rules") if is_rule else who, program.name), is_played))
        own += ((Part(who, name), False) for name in fighter.idle_items)
        if fighter.profile.unsettled:
            words = excerpt(fighter.profile.unsettled)
            own.append((Part(who, Name(words, words), is_unsettled=True), False))
        found += [(part, is_played) for part, is_played in own if is_played or fighter.present]
    return merged(found)


def unused_in(runs: Iterable[Parts]) -> list[Part]:
    """The parts that were played in none of the runs."""
    all_parts = merged(pair for parts in runs for pair in parts.items())
    return [part for part, is_played in all_parts.items() if not is_played]


def unused_note(runs: Iterable[Parts]) -> Message | None:
    unused = unused_in(runs)
    idle = _by_owner(part for part in unused if not part.is_unsettled)
    unsettled = _by_owner(part for part in unused if part.is_unsettled)
    first = msg("Not counted, since it played no part: {parts}.", parts=idle)
    second = msg("Not counted until you settle it: {parts}.", parts=unsettled)
    if idle and unsettled:
        return msg("{first} {second}", first=first, second=second)
    return first if idle else second if unsettled else None


def _by_owner(parts: Iterable[Part]) -> list[Message]:
    owned: dict[object, list[Name]] = {}
    for part in parts:
        owned.setdefault(part.who, []).append(part.what)
    return [msg("{who} ({what})", who=who, what=names) for who, names in owned.items()]


def merged(pairs: Iterable[tuple[Part, bool]]) -> Parts:
    parts: dict[Part, bool] = {}
    for part, is_played in pairs:
        parts[part] = parts.get(part, False) or is_played
    return parts
