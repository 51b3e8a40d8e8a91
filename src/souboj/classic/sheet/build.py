"""A profile with its names looked up and its defaults filled in: all that no blow changes."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from operator import attrgetter
from typing import Any, cast

from souboj.abilities.record import Borne
from souboj.classic.magic.carried import Carried, carried
from souboj.classic.magic.listed import ITEMS
from souboj.classic.magic.records import Spell
from souboj.classic.magic.spells import Helper, helped_mana
from souboj.classic.options import MageHelpers, Options
from souboj.classic.sheet import load
from souboj.classic.sheet.attributes import bonus, divide_up
from souboj.classic.sheet.features import LEVELS, Feature
from souboj.classic.sheet.gear import (
    ARROW_WEIGHT,
    NO_ARMOR,
    SHIELD_WEIGHTS,
    UNARMED,
    Armor,
    Trait,
    Weapon,
    WeaponKind,
)
from souboj.classic.sheet.kinds import Kind
from souboj.classic.sheet.load import Encumbrance
from souboj.classic.sheet.professions import (
    CASTERS,
    PROFESSIONS,
    Profession,
    table_mana,
)
from souboj.classic.sheet.profile import NaturalAttack, Profile
from souboj.classic.sheet.races import RACES, Race
from souboj.classic.sheet.size import USUAL_HEXES, Size, table_column
from souboj.classic.sheet.vulnerability import Harm, Vulnerability, open_to_all_but
from souboj.classic.world import World
from souboj.core.catalog import NATURAL_WEAPON, SOME_WEAPON
from souboj.core.frozen import changed
from souboj.errors import InputError, located
from souboj.messages import Name, Word, msg
from souboj.text import fold

_EDGED_PARTS = ("drap", "parat", "spar", "klepet", "claw", "talon", "pincer")
_KIND_OF_PRESET = {
    "animal": Kind.ANIMAL,
    "humanoid": Kind.HUMANOID,
    "undead": Kind.UNDEAD,
    "unseen": Kind.BODILESS,
}
_WITHOUT_CONSTITUTION = (Kind.MAGICAL, Kind.UNDEAD, Kind.BODILESS)
_AVERAGE_SCORE = 11
_MAGICAL_CONSTITUTION = 21


@dataclass(frozen=True, kw_only=True)
class Build:
    profile: Profile
    race: Race | None
    profession: Profession | None
    level: int
    kind: Kind
    size: Size
    constitution: int | None
    """None for those who cannot be knocked out, poisoned or tired."""
    armor: Armor
    weapon: Weapon
    spare: tuple[Weapon, ...]
    natural: tuple[Weapon, ...]
    spells: tuple[Spell, ...]
    vulnerability: Vulnerability
    spends_mana: bool = False
    """Whether one of the fighter's own abilities costs mana."""
    items: tuple[Carried, ...] = ()

    def is_a(self, *professions: str) -> bool:
        own = self.profession
        return own is not None and (own.id in professions or own.base in professions)

    def rank(self, feature: Feature) -> int:
        """How far the feature has grown by this level, or 0 for one who lacks it."""
        own, table = self.profession, LEVELS[feature]
        return bisect_right(table.get(own.id) or table.get(own.base, ()), self.level) if own else 0

    def has(self, feature: Feature) -> bool:
        return self.rank(feature) > 0

    def borne_with(self, weapons: Iterable[Weapon]) -> tuple[Borne, ...]:
        armed: list[Borne] = []
        special = [w for w in weapons if w.abilities or Trait.BURNING in w.traits]
        # the same order whichever is in hand
        for weapon in sorted(special, key=attrgetter("id")):
            flames = (*ITEMS["torch"], *ITEMS["flame"]) if Trait.BURNING in weapon.traits else ()
            armed += ((weapon.id, entry) for entry in (*flames, *weapon.abilities))
        return (*armed, *self._borne_unarmed)

    @cached_property
    def _borne_unarmed(self) -> tuple[Borne, ...]:
        things = (item.ability for item in self.items if item.ability and item.count)
        return tuple(("", e) for e in (*self.profile.abilities, *self.armor.abilities, *things))

    @property
    def is_creature(self) -> bool:
        return self.profile.viability is not None or bool(self.natural)

    @property
    def stature(self) -> Size:
        """The size that counts in melee: a rider's is one class larger, up to D."""
        return Size(self.size + (self.profile.mounted and self.size < Size.D))

    @property
    def hexes(self) -> int:
        return self.profile.hexes or USUAL_HEXES[self.size]

    @property
    def constitution_bonus(self) -> int:
        return bonus(self.constitution or _MAGICAL_CONSTITUTION)

    @property
    def fatigue(self) -> int:
        return 0 if self.constitution is None else self.profile.fatigue

    @cached_property
    def armor_quality(self) -> int:
        """The armor's quality, or a given defense number less the dexterity bonus."""
        profile = self.profile
        if profile.armor_quality is not None:
            return profile.armor_quality
        if profile.armor is None and profile.defense_number is not None:
            return max(0, profile.defense_number - bonus(profile.dexterity))
        return self.armor.quality

    @property
    def load(self) -> int:
        """The weight carried, in coins. Unless the profile gives it, it is that of the gear."""
        profile = self.profile
        if profile.load is not None or self.is_creature:
            return profile.load or 0
        column, weapons = table_column(self.size), (self.weapon, *self.spare)
        arrows = (profile.ammunition or 0) if any(w.missile == "arrow" for w in weapons) else 0
        worn = self.armor.weights[column] + (SHIELD_WEIGHTS[column] if profile.shield else 0)
        return worn + sum(weapon.weight for weapon in weapons) + arrows * ARROW_WEIGHT

    @cached_property
    def encumbrance(self) -> Encumbrance:
        if self.profile.encumbrance is not None:
            return self.profile.encumbrance
        return load.encumbrance(self.load, bonus(self.profile.strength))

    @property
    def mobility(self) -> int:
        profile = self.profile
        if profile.mobility is not None:
            return profile.mobility and load.mobility(
                profile.mobility, -self.fatigue, -self.fatigue, 0
            )
        return load.mobility(
            self.race.mobility if self.race else load.HUMAN_MOBILITY,
            bonus(profile.strength) - self.fatigue,
            bonus(profile.dexterity) - self.fatigue,
            self.encumbrance,
        )

    @cached_property
    def mana(self) -> int | None:
        """The full mana. None for a caster whose mana is not known, and so is not limited."""
        if self.profile.mana is not None:
            return self.profile.mana
        if self.profession and self.is_a(*CASTERS):
            return table_mana(self.profession, self.level, self.profile.intelligence)
        return None if self.spells or self.spends_mana else 0

    @property
    def life(self) -> int | None:
        """The full life, or None if it is rolled. With neither life nor viability, an average."""
        if self.profile.life is not None or self.profile.viability:
            return self.profile.life
        if self.profession and self.profession.first_life:
            return self.profession.average_life(
                self.level, bonus(self.constitution or _AVERAGE_SCORE)
            )
        return (9 * self.level + 1) // 2


def build(profile: Profile, world: World) -> Build:
    with located(Word("race")):
        race = RACES.find(profile.race) if profile.race else None
    with located(Word("profession")):
        profession = PROFESSIONS.find(profile.profession) if profile.profession else None
    with located(Word("armor")):
        armor = world.armor_catalog.find(profile.armor) if profile.armor else NO_ARMOR
    with located(Word("weapon")):
        weapon = world.weapon_catalog.find(profile.weapon) if profile.weapon else UNARMED
    with located(Word("spare_weapons")):
        spare = tuple(map(world.weapon_catalog.find, profile.spare_weapons))
    with located(Word("spells")):
        spells = tuple(
            cast(Spell, world.spell_catalog.find(name).record) for name in profile.spells
        )
    with located(Word("items")):
        items = carried(profile.items, world)

    natural = _natural_weapons(profile, armed=weapon != UNARMED)
    kind = _kind(profile, has_claws=bool(natural) and weapon == UNARMED)
    usual_constitution = None if kind in _WITHOUT_CONSTITUTION else _AVERAGE_SCORE
    usual_size = race.size if race else Size.B
    spared = (Harm.WOLFSBANE,) if kind is Kind.UNDEAD else (Harm.WOLFSBANE, Harm.HOLY_WATER)
    result = Build(
        profile=profile,
        race=race,
        profession=profession,
        level=profile.level or (profile.viability.level if profile.viability else 1),
        kind=kind,
        size=usual_size if profile.size is None else profile.size,
        constitution=profile.constitution or usual_constitution,
        armor=armor,
        weapon=_with_own_numbers(_named_if_copied(weapon, profile, natural), profile),
        spare=spare,
        natural=natural,
        spells=spells,
        items=items,
        vulnerability=profile.vulnerability or open_to_all_but(*spared),
        spends_mana=any(program.mana for program in world.programs_of(profile.abilities)),
    )
    if result.life is not None and (profile.current_life or 0) > result.life:
        with located(Word("current_life")):
            raise InputError(msg("That is more than the full life of {n}.", n=result.life))
    return replace(result, spells=tuple(as_known_by(result, s, world.rules) for s in spells))


def as_known_by(caster: Build, spell: Spell, rules: Options) -> Spell:
    """The spell with this caster's time and price, for tactics, which use the safest helper."""
    helper = Helper.GATE if needs_helper(caster, spell, rules) else Helper.NONE
    prices = ("mana", "mana_further", "mana_per_level")
    mana: dict[str, Any] = {key: helped_mana(getattr(spell, key), helper) for key in prices}
    return changed(spell, time=casting_time(caster, spell.time, helper), **mana)


def needs_helper(caster: Build, spell: Spell, rules: Options) -> bool:
    is_due = rules.mage_helpers is MageHelpers.ALL or (
        rules.mage_helpers is MageHelpers.ADVANCED and spell.advanced
    )
    return is_due and not spell.direct and caster.has(Feature.MIND_MAGIC)


def casting_time(caster: Build, rounds: int, helper: Helper) -> int:
    """The rounds of casting: a third fewer for a master, and one more with a helper."""
    is_master = caster.has(Feature.QUICK_CASTING)
    return (divide_up(2 * rounds, 3) if is_master else rounds) + (helper is not Helper.NONE)


def _kind(profile: Profile, *, has_claws: bool) -> Kind:
    preset = profile.vulnerability.preset if profile.vulnerability else ""
    usual = Kind.MONSTER if has_claws else Kind.HUMANOID
    return profile.kind or _KIND_OF_PRESET.get(preset, usual)


def _natural_weapons(profile: Profile, *, armed: bool) -> tuple[Weapon, ...]:
    attacks = profile.attacks
    if not attacks and not armed and profile.viability and profile.attack_number is not None:
        attacks = (NaturalAttack(attack_number=profile.attack_number),)
    weapons = map(_natural_weapon, attacks)
    return tuple(weapon if armed else _with_own_numbers(weapon, profile) for weapon in weapons)


def _natural_weapon(attack: NaturalAttack) -> Weapon:
    name = Name(attack.name, attack.name) if attack.name else NATURAL_WEAPON
    edged = (
        any(part in fold(name.en) for part in _EDGED_PARTS)
        if attack.edged is None
        else attack.edged
    )
    return Weapon(
        id=attack.name or "natural",
        name=name,
        kind=WeaponKind.NATURAL,
        attack_number=attack.attack_number,
        damage_bonus=attack.damage_bonus,
        reach=(1, attack.reach),
        traits=frozenset({Trait.EDGED} if edged else ()),
        harm=attack.type,
    )


def _named_if_copied(weapon: Weapon, profile: Profile, natural: tuple[Weapon, ...]) -> Weapon:
    """Call it “weapon”, not bare hands, if an attack number is given and no weapon is named."""
    is_copied = profile.attack_number is not None and not profile.weapon and not natural
    return replace(weapon, name=SOME_WEAPON) if is_copied else weapon


def _with_own_numbers(weapon: Weapon, profile: Profile) -> Weapon:
    """Numbers copied from paper belong to the weapon that was in hand when they were written."""
    own = {key: getattr(profile, key) for key in WEAPON_NUMBERS}
    return replace(weapon, **{key: value for key, value in own.items() if value is not None})


WEAPON_NUMBERS = ("attack_number", "damage_bonus", "parry", "precision")
