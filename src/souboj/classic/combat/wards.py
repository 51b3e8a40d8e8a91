"""Conditions that stop a missile before any die is cast."""

from dataclasses import replace

from souboj.classic.events import Deed
from souboj.classic.fighter import Draft
from souboj.classic.harm import conditions
from souboj.classic.magic.records import Condition, Missile
from souboj.classic.sheet.gear import Weapon, WeaponKind, WeightClass
from souboj.core.effects import State
from souboj.core.events import Did, EffectsAged
from souboj.core.ground import gap


def missile_of(weapon: Weapon) -> Missile | None:
    """The kind of missile, for wards. None for a thrown weapon that is heavy or magic."""
    if weapon.kind is WeaponKind.LAUNCHER:
        return Missile.ARROWS if weapon.missile == "arrow" else Missile.SLING_STONES
    is_small = weapon.weight_class is WeightClass.LIGHT and not weapon.plus
    return Missile.THROWN if is_small else None


def stop(draft: Draft, shooter: str, target: str, weapon: Weapon) -> bool:
    """Whether a ward stops the missile.

    A ward with a radius stops all that crosses its edge. Any other is used up, missile by missile.
    """
    for who, bearer in draft.fight.fighters.items():
        for effect in (e for e in bearer.effects if State.WARDED in e.states):
            ward = draft.fight.world.condition(effect.name)
            assert isinstance(ward, Condition)
            if missile_of(weapon) not in ward.stops:
                continue
            if ward.radius:
                inside = [gap(bearer, draft[name]) <= ward.radius for name in (shooter, target)]
                if inside[0] != inside[1]:
                    draft.emit(Did(shooter, Deed.STOPPED, target))
                    return True
            elif who == target:
                draft.emit(Did(shooter, Deed.STOPPED, target))
                if effect.memo > 1:
                    less = replace(effect, memo=effect.memo - 1)
                    left = tuple(less if each is effect else each for each in bearer.effects)
                    draft.emit(EffectsAged(who, left))
                else:
                    conditions.end(draft, who, effect)
                return True
    return False
