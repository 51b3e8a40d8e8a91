"""What a spell is, the listed ones, and what they cost."""

from collections.abc import Sequence
from dataclasses import dataclass

from souboj.classic.sheet.vulnerability import Harm
from souboj.core.catalog import Row, name_of, read_rows
from souboj.core.effects import Effect
from souboj.dice.expression import Dice
from souboj.dice.notation import parse_dice
from souboj.dice.traps import Trap, parse_trap
from souboj.messages import Name

# The least intelligence of each band, and a wizard's chance in percent.
_SUCCESS = ((21, 99), (19, 95), (17, 85), (15, 74), (13, 61), (10, 47), (0, 32))


@dataclass(frozen=True, kw_only=True, slots=True)
class Spell:
    """A spell's power is its number of bolts or, for an effect of no set duration, its rounds."""

    id: str
    name: Name
    mana: int = 0
    mana_further: int = 0
    """For each point of power after the first; 0 if the spell has just one strength."""
    casting_rounds: int = 1
    range: int | None = None
    """In meters; 0 is touch."""
    targets: int | None = None
    damage: Dice | None = None
    healing: Dice | None = None
    hit_percent: int | None = None
    effect: Effect | None = None
    duration: Dice | None = None
    save: Trap | None = None
    harm: Harm | None = None
    concentration: bool = False


def _spell(row: Row) -> Spell:
    return Spell(
        id=row["id"],
        name=name_of(row),
        mana=int(row["mana"]),
        mana_further=int(row["mana_further"]),
        casting_rounds=int(row["casting_rounds"]),
        range=int(row["range"]),
        targets=int(row["targets"]),
        damage=parse_dice(row["damage"]) if row["damage"] else None,
        healing=parse_dice(row["healing"]) if row["healing"] else None,
        hit_percent=int(row["hit_percent"]) if row["hit_percent"] else None,
        effect=Effect(row["condition"], known=True) if row["condition"] else None,
        duration=parse_dice(row["duration"]) if row["duration"] else None,
        save=parse_trap(row["save"]) if row["save"] else None,
        harm=Harm(row["type"]) if row["type"] else None,
    )


SPELLS = {row["id"]: _spell(row) for row in read_rows("classic", "spells")}


def mana_cost(spell: Spell, power: int, target_levels: Sequence[int]) -> int:
    if spell.id in ("protoplasm", "forced_dance"):
        return (sum(target_levels) + 1) * power
    priced_apart = len(target_levels) if spell.id == "red_bolts" else 1
    return cost_of_power(power, spell.mana, spell.mana_further) * priced_apart


def cost_of_power(power: int, first: int, further: int) -> int:
    return first + further * (power - 1)


def affordable_power(mana: int, first: int, further: int) -> int:
    if mana < first:
        return 0
    return 1 + (mana - first) // further if further else 1


def success_percent(intelligence: int, omissions: int) -> int:
    """A wizard's chance; words and gestures that he leaves out cost a tenth each."""
    for least, percent in _SUCCESS:
        if intelligence >= least:
            return percent - 10 * omissions
    return 0


def bolt_percent(percent: int, targets: int, shielded: bool) -> int:
    chance = percent - (targets - 1)
    return chance // 2 if shielded else chance


def is_fatal_failure(roll: int, chance: int) -> bool:
    return roll % 10 == 0 and roll > chance


def is_total_success(roll: int, chance: int, level: int) -> bool:
    return roll % 10 == 0 and roll < chance and level >= 6
