"""Attack against defense, in bare numbers."""

from souboj.dice.expression import Style, simple

OPEN_D6 = simple(1, 6, style=Style.EXPLODING)


def hits(attack: int, defense: int, tie_hits: bool) -> bool:
    return attack + int(tie_hits) > defense


def blow_damage(margin: int, damage_bonus: int) -> int:
    return max(1, margin + damage_bonus)
