"""Sharing out the experience for defeated creatures."""

from collections import Counter
from collections.abc import Mapping

from souboj.classic.fighter import Fight
from souboj.classic.options import ExperienceSplit


def split(total: int, weights: Mapping[str, int]) -> dict[str, int]:
    """Whole shares that add up to `total`; the largest remainders get the odd points."""
    whole = sum(weights.values())
    shares = {name: total * weight // whole for name, weight in weights.items()}
    by_remainder = sorted(weights, key=lambda name: -(total * weights[name] % whole))
    for name in by_remainder[: total - sum(shares.values())]:
        shares[name] += 1
    return shares


def awards(fight: Fight, dealt: Mapping[str, Mapping[str, int]]) -> Counter[str]:
    """`dealt` is the life that each fighter took from each other one."""
    earned: Counter[str] = Counter()
    by_damage = fight.world.rules.experience_split is ExperienceSplit.DAMAGE
    for beaten in fight.fighters.values():
        if beaten.fighting or not beaten.profile.experience:
            continue
        rivals = [f.name for f in fight.fighters.values() if f.side != beaten.side]
        weights = {name: dealt.get(name, {}).get(beaten.name, 0) for name in rivals}
        if not (by_damage and any(weights.values())):
            weights = dict.fromkeys(rivals, 1)
        if weights:
            earned.update(split(beaten.profile.experience, weights))
    return earned
