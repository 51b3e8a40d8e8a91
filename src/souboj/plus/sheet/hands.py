"""What is held and how: grips, the off hand, two weapons, and the strength left for each."""

from dataclasses import dataclass, replace

from souboj.errors import InputError
from souboj.messages import msg
from souboj.plus.sheet.gear import Category, Grip, Weapon
from souboj.plus.sheet.missing_strength import MOST_MISSING, missing

_OFF_HAND = -2
_TWO_HANDS = 2


@dataclass(frozen=True, slots=True)
class Held:
    weapon: Weapon
    grip: Grip
    paired: bool = False
    """There is a weapon in the other hand too."""

    @property
    def is_doubled(self) -> bool:
        """Whether two hands hold a weapon that one could hold."""
        return self.grip is Grip.TWO_HANDS and len(self.weapon.grips) > 1

    def strength(self, own: int) -> int:
        return own + (_OFF_HAND if self.grip is Grip.OFFHAND else 0)

    def lack(self, own: int) -> int:
        return missing(
            self.weapon.required_strength,
            self.strength(own) + (_TWO_HANDS if self.is_doubled else 0),
        )

    def wounding_strength(self, own: int) -> int:
        """A bow takes only so much, and a crossbow has a strength of its own."""
        weapon = self.weapon
        if weapon.category is Category.CROSSBOWS and weapon.required_strength is not None:
            return weapon.required_strength
        limit = weapon.maximal_strength
        return self.strength(own) if limit is None else min(self.strength(own), limit)


@dataclass(frozen=True, slots=True)
class Hands:
    main: Held
    second: Held | None = None
    shield: Held | None = None

    @property
    def everything(self) -> tuple[Weapon, ...]:
        return tuple(held.weapon for held in (self.main, self.second, self.shield) if held)

    @property
    def weapons(self) -> tuple[Held, ...]:
        return (self.main, self.second) if self.second else (self.main,)

    @property
    def blocker(self) -> Held | None:
        """The shield, even if it is held as the weapon."""
        return self.shield or next((held for held in self.weapons if held.weapon.is_shield), None)


def usual_grip(weapon: Weapon) -> Grip:
    return weapon.grips[0]


def hold(weapon: Weapon, grip: Grip | None, second: Weapon | None, shield: Weapon | None) -> Hands:
    """A second weapon or a shield goes in whichever hand is free."""
    main = Held(weapon, grip or usual_grip(weapon))
    other = second or shield
    free = Grip.MAIN_HAND if main.grip is Grip.OFFHAND else Grip.OFFHAND
    _check_grip(main)
    if other and (main.grip is Grip.TWO_HANDS or (second and shield)):
        raise InputError(msg("No hand is free for this: {gear}.", gear=(shield or other).name))
    if second:
        _check_grip(Held(second, free))
        return Hands(replace(main, paired=True), Held(second, free, paired=True))
    return Hands(main, shield=Held(shield, free) if shield else None)


def _check_grip(held: Held) -> None:
    if held.grip not in held.weapon.grips:
        cause = msg(
            "This grip ({grip}) is not possible: {weapon}.", grip=held.grip, weapon=held.weapon.name
        )
        raise InputError(cause, choices=held.weapon.grips)


def check_weight(name: object, lack: int) -> None:
    if lack > MOST_MISSING:
        raise InputError(
            msg(
                "Too heavy to use: {gear} needs {n} more strength, and at most {most} may be "
                "missing.",
                gear=name,
                n=lack,
                most=MOST_MISSING,
            )
        )


def can_hold(hands: Hands, strength: int) -> bool:
    return all(h.lack(strength) <= MOST_MISSING for h in (hands.shield, *hands.weapons) if h)


def check_strength(hands: Hands, strength: int) -> None:
    for held in filter(None, (hands.shield, *hands.weapons)):
        check_weight(held.weapon.name, held.lack(strength))


def reach(length: int) -> int:
    """In whole meters: half of the weapon's length, and at least one."""
    return max(1, (length + 1) // 2)
