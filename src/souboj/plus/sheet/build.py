"""A profile with its names looked up: the body, and Boj, Útok, Obrana and Střelba."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TypeVar

from souboj.abilities.record import Borne
from souboj.core.catalog import NATURAL_WEAPON, SOME_WEAPON, Catalog, Named
from souboj.core.explained import Explained
from souboj.errors import located
from souboj.messages import Name, Word
from souboj.plus.options import HeavyArmor, Options
from souboj.plus.sheet import missing_strength
from souboj.plus.sheet.gear import (
    HAND,
    NO_ARMOR,
    NO_HELMET,
    NO_SHIELD,
    SOME_SHIELD,
    Armor,
    Category,
    Projectile,
    Weapon,
)
from souboj.plus.sheet.hands import Hands, check_strength, check_weight, hold
from souboj.plus.sheet.people import PROFESSIONS, RACES, Profession, Race
from souboj.plus.sheet.profile import NaturalAttack, Profile
from souboj.plus.sheet.scales import half, wounds_of
from souboj.plus.world import World

T = TypeVar("T", bound=Named)

WEAPON_NUMBERS = (
    "fight_number",
    "attack_number",
    "base_of_wounds",
    "defense_number_with_weapon",
    "encounter_range",
    "maximal_range",
    "loading_rounds",
)
_HUMAN_HEIGHT = 180


def height_correction(centimeters: int) -> int:
    return int(centimeters > 210) - int(centimeters < 150)


def wound_limit(toughness: int) -> int:
    return max(1, wounds_of(toughness + 10, 1))


def _unless_given(given: int | None, derived: int) -> int:
    return derived if given is None else given


@dataclass(frozen=True, kw_only=True, slots=True)
class Build:
    profile: Profile
    rules: Options
    race: Race | None
    profession: Profession | None
    armor: Armor
    helmet: Armor
    projectile: Projectile | None

    @property
    def size(self) -> int:
        race = self.race
        usual = 0 if race is None else race.size + (race.female_size if self.profile.female else 0)
        return _unless_given(self.profile.size, usual)

    @property
    def toughness(self) -> int:
        return _unless_given(
            self.profile.toughness,
            self.profile.strength + (self.race.toughness if self.race else 0),
        )

    @property
    def endurance(self) -> int:
        return _unless_given(
            self.profile.endurance, half(self.profile.strength + self.profile.will)
        )

    @property
    def senses(self) -> int:
        return _unless_given(
            self.profile.senses, self.profile.knack + (self.race.senses if self.race else 0)
        )

    @property
    def wound_limit(self) -> int:
        return _unless_given(self.profile.wound_limit, wound_limit(self.toughness))

    @property
    def fatigue_limit(self) -> int:
        return wound_limit(self.endurance)

    @property
    def falls_at(self) -> int:
        """The wounds that end the fight. The undead hold together while any box is empty."""
        return (3 if self.profile.undead else 2) * self.wound_limit

    def protection(self, *, on_head: bool = False) -> int:
        """The helmet or the armor, never both; and whatever nature gave."""
        return (self.helmet if on_head else self.armor).protection + self.profile.protection

    @property
    def height_correction(self) -> int:
        height = self.profile.height or (self.race.height if self.race else _HUMAN_HEIGHT)
        return _unless_given(self.profile.height_correction, height_correction(height))

    def armor_lack(self, piece: Armor) -> int:
        """The strength missing for that armor. By the book, a larger body needs more."""
        by_book = self.rules.heavy_armor is HeavyArmor.AGILITY
        return missing_strength.missing(
            piece.required_strength, self.profile.strength - (self.size if by_book else 0)
        )

    @property
    def armor_agility_penalty(self) -> int:
        by_book = self.rules.heavy_armor is HeavyArmor.AGILITY
        lost = sum(
            missing_strength.on_agility(self.armor_lack(piece))
            for piece in (self.armor, self.helmet)
        )
        return _unless_given(self.profile.armor_agility_penalty, lost if by_book else 0)

    def score(self, name: str) -> int:
        own: int = getattr(self.profile, name)
        return own + self.armor_agility_penalty if name == "agility" else own

    @property
    def speed(self) -> int:
        derived = half(self.profile.strength + self.score("agility")) + self.height_correction
        return _unless_given(self.profile.speed, derived)

    @property
    def fight(self) -> Explained:
        if self.profile.fight is not None:
            return Explained.of("given", self.profile.fight)
        other = self.profession.fight_with if self.profession else ""
        base = half(self.score("agility") + self.score(other)) if other else 0
        return Explained.of("profession", base).plus("height", self.height_correction)

    @property
    def attack(self) -> int:
        return _unless_given(self.profile.attack, self.score("agility") // 2)

    @property
    def defense(self) -> int:
        return _unless_given(self.profile.defense, half(self.score("agility")))

    @property
    def shooting(self) -> int:
        return _unless_given(self.profile.shooting, self.score(self.rules.shooting_from) // 2)

    def borne_with(self, weapons: Iterable[Weapon]) -> tuple[Borne, ...]:
        # the same order whichever is in hand
        carried = sorted(weapons, key=lambda weapon: weapon.id)
        armed = ((weapon.id, entry) for weapon in carried for entry in weapon.abilities)
        own = (*self.profile.abilities, *self.armor.abilities, *self.helmet.abilities)
        return (*armed, *(("", entry) for entry in own))

    def loaded(self, weapon: Weapon) -> Weapon:
        return self.projectile.load_into(weapon) if self.projectile else weapon


@dataclass(frozen=True, slots=True)
class Kit:
    """The weapons that a fighter starts with."""

    hands: Hands
    spare: tuple[Weapon, ...]
    natural: tuple[Weapon, ...]


def _find(profile: Profile, key: str, catalog: Catalog[T]) -> T | None:
    name = getattr(profile, key)
    with located(Word(key)):
        return catalog.find(name) if name else None


def build(profile: Profile, world: World) -> Build:
    own = Build(
        profile=profile,
        rules=world.rules,
        race=_find(profile, "race", RACES),
        profession=_find(profile, "profession", PROFESSIONS),
        armor=_find(profile, "armor", world.armor_catalog) or NO_ARMOR,
        helmet=_find(profile, "helmet", world.helmet_catalog) or NO_HELMET,
        projectile=_find(profile, "projectile", world.projectile_catalog),
    )
    for piece in (own.armor, own.helmet):
        check_weight(piece.name, own.armor_lack(piece))
    return own


def kit(profile: Profile, world: World) -> Kit:
    attacks = profile.attacks or ((NaturalAttack(),) if profile.swarm else ())
    natural = tuple(map(_natural_weapon, attacks))
    weapon = _find(profile, "weapon", world.weapon_catalog)
    own_numbers = {
        key: getattr(profile, key) for key in WEAPON_NUMBERS if getattr(profile, key) is not None
    }
    if weapon is None and natural:
        natural = tuple(with_numbers(attack, own_numbers) for attack in natural)
    elif weapon is None and profile.attack_number is not None:  # copied from paper
        weapon = replace(HAND, name=SOME_WEAPON)
    main = natural[0] if weapon is None and natural else with_numbers(weapon or HAND, own_numbers)
    shield = _find(profile, "shield", world.shield_catalog)
    if shield is None and profile.defense_number_with_shield is not None:
        shield = SOME_SHIELD
    second = _find(profile, "second_weapon", world.weapon_catalog)
    hands = hold(main, profile.grip, second, None if shield == NO_SHIELD else shield)
    check_strength(hands, profile.strength)
    with located(Word("spare_weapons")):
        return Kit(hands, tuple(map(world.weapon_catalog.find, profile.spare_weapons)), natural)


def with_numbers(weapon: Weapon, numbers: dict[str, int]) -> Weapon:
    return replace(weapon, own_numbers=tuple((dict(weapon.own_numbers) | numbers).items()))


def _natural_weapon(attack: NaturalAttack) -> Weapon:
    given = {"attack_number": attack.attack_number, "base_of_wounds": attack.base_of_wounds}
    return Weapon(
        id=attack.name or "natural",
        name=Name(attack.name, attack.name) if attack.name else NATURAL_WEAPON,
        category=Category.UNARMED,
        wounds=attack.wounds,
        wound_type=attack.wound_type,
        natural=True,
        own_numbers=tuple((key, value) for key, value in given.items() if value is not None),
    )
