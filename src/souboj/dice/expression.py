"""What a dice expression is, and how it turns faces into a total."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

Draw = Callable[[int], int]
"""Gives the face of the next die, which has that many sides."""


class Style(Enum):
    PLAIN = auto()
    EXPLODING = auto()
    """Classic `1k6+`: each die that shows its top face is rolled again and added."""
    TWO_WAY = auto()
    """DrD+ `2k6+`: the highest sum may creep up by ones, and the lowest down."""
    HALVED = auto()
    """Each die halved upward, which makes 1-3 of a k6."""


@dataclass(frozen=True, slots=True)
class Pool:
    """Like dice thrown together; `factor` carries both a sign and a multiplier."""

    count: int
    sides: int
    style: Style = Style.PLAIN
    factor: int = 1

    def roll(self, draw: Draw) -> int:
        total = sum(self._one_die(draw) for _ in range(self.count))
        if self.style is Style.TWO_WAY and total == self.count * self.sides:
            while draw(self.sides) > self.sides // 2:
                total += 1
        elif self.style is Style.TWO_WAY and total == self.count:
            while draw(self.sides) <= self.sides // 2:
                total -= 1
        return total * self.factor

    def _one_die(self, draw: Draw) -> int:
        total = face = draw(self.sides)
        while self.style is Style.EXPLODING and face == self.sides:
            face = draw(self.sides)
            total += face
        return (total + 1) // 2 if self.style is Style.HALVED else total

    def __str__(self) -> str:
        mark = {Style.EXPLODING: "+", Style.TWO_WAY: "±", Style.HALVED: "/2"}.get(self.style, "")
        dice = "k%" if (self.count, self.sides) == (1, 100) else f"{self.count}k{self.sides}"
        return dice + mark + (f" × {abs(self.factor)}" if abs(self.factor) != 1 else "")


@dataclass(frozen=True, slots=True)
class Dice:
    """A sum of pools and a constant."""

    pools: tuple[Pool, ...] = ()
    constant: int = 0

    def __str__(self) -> str:
        parts = [f"{'-' if pool.factor < 0 else '+'} {pool}" for pool in self.pools]
        if self.constant or not parts:
            parts.append(f"{'-' if self.constant < 0 else '+'} {abs(self.constant)}")
        return " ".join(parts).removeprefix("+ ")

    def times(self, n: int) -> "Dice":
        """This expression rolled `n` times over, as for several bolts."""
        pools = (Pool(p.count * n, p.sides, p.style, p.factor) for p in self.pools)
        return Dice(tuple(pools), self.constant * n)


@dataclass(frozen=True, slots=True)
class Roll:
    """What the dice of an expression showed; `faces` is empty if only a sum was called out."""

    dice: Dice
    shown: int
    faces: tuple[int, ...] = ()

    @property
    def total(self) -> int:
        return self.shown + self.dice.constant


def roll(dice: Dice, draw: Draw) -> Roll:
    faces: list[int] = []

    def keep(sides: int) -> int:
        faces.append(draw(sides))
        return faces[-1]

    shown = sum(pool.roll(keep) for pool in dice.pools)
    return Roll(dice, shown, tuple(faces))


def mean_of(dice: Dice) -> float:
    """The approximate mean, for tactics. `exact.distribution` has the true one."""
    total = float(dice.constant)
    for pool in dice.pools:
        face = (pool.sides + 1) / 2
        if pool.style is Style.EXPLODING:
            face *= pool.sides / (pool.sides - 1)
        elif pool.style is Style.HALVED:
            face = face / 2 + 0.25
        total += face * pool.count * pool.factor
    return total


def simple(count: int, sides: int, constant: int = 0, style: Style = Style.PLAIN) -> Dice:
    return Dice((Pool(count, sides, style),), constant)


D6 = simple(1, 6)
D10 = simple(1, 10)
PERCENT = simple(1, 100)
