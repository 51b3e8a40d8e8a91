"""Attribute scores and their bonuses."""


def bonus(score: int) -> int:
    """Zero covers three scores, 10 to 12; every other bonus covers two."""
    return (score - 10) // 2 if score <= 11 else (score - 11) // 2


def doubled_bonus(value: int) -> int:
    """The bonus doubled, or a penalty halved: for a berserk, or an alchemist against poison."""
    return max(value + 1, 2 * value if value > 0 else -(-value // 2))


def divide_up(dividend: int, divisor: int) -> int:
    return -(-dividend // divisor)
