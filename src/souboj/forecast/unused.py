"""What fighters have that played no part in a forecast."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from souboj.abilities.bearer import AnyBearer
from souboj.abilities.program import Program
from souboj.core.fight import AnyFight
from souboj.messages import Message, Name, Word, msg


class Part(NamedTuple):
    who: object
    """A fighter, or the name that copies share; for a house rule, the word for those."""
    what: Name


Parts = Mapping[Part, bool]
"""Whether each played any."""


def abilities_of(fight: AnyFight, fighter: AnyBearer) -> dict[str, Program]:
    """By counter, in the order in which a tally counts them."""
    return {program.counter: program for program in fight.world.repertoire(fighter)}


def times_used(start: AnyFight, end: AnyFight) -> Iterator[int]:
    for name, fighter in start.fighters.items():
        before, after = ({k: u.times for k, u in f.usage} for f in (fighter, end.fighters[name]))
        yield from (after.get(k, 0) - before.get(k, 0) for k in abilities_of(start, fighter))


def parts_played(fight: AnyFight, used: Iterable[int]) -> Parts:
    """`used` is a tally's. Copies count as one, and a save with no effect is only told."""
    counts, found = iter(used), []
    for fighter in fight.fighters.values():
        who, own = fighter.profile.name, []
        for program in abilities_of(fight, fighter).values():
            has_effect = bool(program.size or program.amends or any(program.standing))
            is_played = (next(counts) > 0 and has_effect) or program.is_item
            is_rule = any(program is rule for rule in fight.world.house_rules)
            own.append((Part(Word("house_rules") if is_rule else who, program.name), is_played))
        own += ((Part(who, name), False) for name in fighter.idle_items)
        found += [(part, is_played) for part, is_played in own if is_played or fighter.present]
    return _merged(found)


def unused_in(runs: Iterable[Parts]) -> list[Part]:
    """Those that played none in any of the runs."""
    merged = _merged(pair for parts in runs for pair in parts.items())
    return [part for part, is_played in merged.items() if not is_played]


def unused_note(runs: Iterable[Parts]) -> Message | None:
    by_owner: dict[object, list[Name]] = {}
    for who, what in unused_in(runs):
        by_owner.setdefault(who, []).append(what)
    parts = [msg("{who} ({what})", who=who, what=names) for who, names in by_owner.items()]
    return msg("Not counted, since it played no part: {parts}.", parts=parts) if parts else None


def _merged(pairs: Iterable[tuple[Part, bool]]) -> Parts:
    merged: dict[Part, bool] = {}
    for part, is_played in pairs:
        merged[part] = merged.get(part, False) or is_played
    return merged
