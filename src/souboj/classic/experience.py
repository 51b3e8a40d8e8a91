"""Sharing out the experience for defeated creatures, and what each level takes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from souboj.classic.events import Wounded
from souboj.classic.fighter import Fight, Fighter
from souboj.classic.options import ExperienceSplit
from souboj.core.catalog import read_rows
from souboj.core.events import Event

_TOTALS = {
    row["profession"]: dict(enumerate(map(int, row["total_by_level"].split()), 1))
    for row in read_rows("classic", "experience")
}


def total_for(fighter: Fighter, levels_above: int) -> int | None:
    """The total experience for that many levels more. The tables end at 15, and have no cleric."""
    own = fighter.build
    totals = _TOTALS.get(own.profession.base, {}) if own.profession else {}
    return totals.get(own.level + levels_above)


def split(total: int, weights: Mapping[str, int]) -> dict[str, int]:
    """Whole shares that add up to `total`; the largest remainders get the odd points."""
    whole = sum(weights.values())
    shares = {name: total * weight // whole for name, weight in weights.items()}
    by_remainder = sorted(weights, key=lambda name: -(total * weights[name] % whole))
    for name in by_remainder[: total - sum(shares.values())]:
        shares[name] += 1
    return shares


def dealt_in(events: Iterable[Event]) -> dict[str, Counter[str]]:
    """The life that each fighter took from each other one."""
    dealt: dict[str, Counter[str]] = defaultdict(Counter)
    for event in events:
        if isinstance(event, Wounded) and event.by:
            # What goes below zero earns nothing.
            dealt[event.by][event.who] += max(0, event.damage.value + min(0, event.life))
    return dealt


def awards(fight: Fight, events: Iterable[Event]) -> Counter[str]:
    """The experience that each fighter earned. One who was dead before the fight has no share."""
    dealt = dealt_in(events)
    sharing = [f for f in fight.fighters.values() if not (f.profile.now and f.profile.now.dead)]
    earned: Counter[str] = Counter()
    by_damage = fight.world.rules.experience_split is ExperienceSplit.DAMAGE
    for beaten in fight.fighters.values():
        if beaten.fighting or not beaten.profile.experience:
            continue
        rivals = [f.name for f in sharing if f.side != beaten.side]
        weights = {name: dealt[name][beaten.name] for name in rivals}
        if not (by_damage and any(weights.values())):
            weights = dict.fromkeys(rivals, 1)
        if weights:
            earned.update(split(beaten.profile.experience, weights))
    return earned
