"""Zbíral's mortal wounds: life goes on below zero, and runs out ever faster."""

from souboj.classic.options import Options
from souboj.classic.sheet.build import Build
from souboj.classic.sheet.kinds import Kind
from souboj.core.commands import Remedy


def can_linger(build: Build, rules: Options) -> bool:
    return rules.mortal_wounds and build.kind not in (Kind.UNDEAD, Kind.BODILESS)


def death_limit(max_life: int, lingers: bool) -> int:
    """At this life or below, a creature is dead."""
    return -max_life if lingers else 0


def bleeding(rounds_bled: int) -> int:
    """What the dying lose at the end of this round."""
    return 10 * (rounds_bled + 1)


def rounds_to_live(life: int, limit: int, rounds_bled: int) -> int:
    """How many ends of a round it takes to die, the fatal one included."""
    rounds = 0
    while life > limit:
        life -= bleeding(rounds_bled + rounds)
        rounds += 1
    return rounds


def potion_for_dying(amount: int, divisor: int) -> int:
    return amount // divisor


def healing_for_dying(amount: int, remedy: Remedy | None, divisor: int) -> int:
    if remedy is Remedy.BANDAGE:
        return 0
    return potion_for_dying(amount, divisor) if remedy is Remedy.POTION else amount
