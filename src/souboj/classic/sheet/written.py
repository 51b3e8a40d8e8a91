"""A classic character sheet, with a warning for whatever the rules frown on."""

from collections.abc import Iterator

from souboj.abilities import lore
from souboj.classic.harm.knockout import threshold_of
from souboj.classic.sheet import load
from souboj.classic.sheet.attack_rate import attack_rate
from souboj.classic.sheet.attributes import bonus
from souboj.classic.sheet.build import Build, build
from souboj.classic.sheet.features import LEVELS, Feature
from souboj.classic.sheet.gear import SUPPLIES, UNARMED, WEAPONS, Trait, Weapon
from souboj.classic.sheet.numbers import attack_number, defense_number, parry_number
from souboj.classic.sheet.professions import PROFESSIONS, SPECIALIST_LEVEL, Profession
from souboj.classic.sheet.profile import AttackRate, Profile, Stance
from souboj.classic.sheet.size import Size
from souboj.classic.sheet.vulnerability import Harm
from souboj.classic.world import World
from souboj.core.views import Price, Row, Sheet, Sheets
from souboj.messages import Message, Word, msg
from souboj.text import fold


def sheet(profile: Profile, world: World) -> Sheet:
    own = build(profile, world)
    return sheet_of(own, own.life, world)


def sheet_of(own: Build, life: int | None, world: World) -> Sheet:
    profile = own.profile
    held = () if own.weapon.id == UNARMED.id and own.natural else (own.weapon,)
    weapons = (*held, *own.natural, *own.spare)
    attack, defense = attack_number(own, weapons[0]), defense_number(own)
    threshold = profile.knockout_threshold if life is None else threshold_of(own, life, world.rules)
    level = msg("level {n}", n=own.level) if own.profession else None
    about = (own.race and own.race.name, own.profession and own.profession.name, level)
    return Sheet(
        about=tuple(filter(None, about)),
        numbers={
            "life": life,
            "viability": profile.viability and str(profile.viability),
            "knockout_threshold": threshold,
            "attack_number": attack.value,
            "damage_bonus": weapons[0].damage_bonus,
            "defense_number": defense.value,
            "parry": parry_number(own, weapons[0]),
            "shield": profile.shield if isinstance(profile.shield, bool) else str(profile.shield),
            "size": own.size.name,
            "mana": own.mana or None,
            "mobility": own.mobility,
            "load": own.load,
            "encumbrance": own.encumbrance,
        },
        terms={"attack_number": attack, "defense_number": defense},
        weapons=tuple(_weapon_row(own, weapon) for weapon in weapons),
        warnings=tuple(_warnings(own, world)),
    )


def _weapon_row(own: Build, weapon: Weapon) -> Row:
    missile = SUPPLIES.get(weapon.missile)
    return {
        "weapon": weapon,
        "attack_number": attack_number(own, weapon).value,
        "damage_bonus": weapon.damage_bonus,
        "parry": parry_number(own, weapon),
        "attacks_per_round": str(AttackRate(attack_rate(own, weapon))),
        "reach": None if weapon.ranged else "–".join(map(str, dict.fromkeys(weapon.reach))),
        "range": "/".join(map(str, weapon.reach)) if weapon.ranged else None,
        "weight": weapon.weight or None,
        "price": Price(weapon.price) if weapon.price else None,
        "missile_price": Price(missile.price) if missile and missile.price else None,
    }


def _warnings(own: Build, world: World) -> Iterator[Message]:
    profile = own.profile
    typed = [fold(name) for name in (profile.weapon or "", *profile.spare_weapons)]
    if fold("palcát") in typed and world.weapon_catalog.find("palcát") == WEAPONS["mace"]:
        yield msg("“palcát” is Zbíral's mace (3/+3/−1); the book's is “lehký palcát” (3/+1/−1).")
    for weapon in (own.weapon, *own.spare):
        if Trait.EXTRA in weapon.traits and weapon.id not in world.extra_weapons:
            yield msg(
                "By {option}, this world has no such weapon: {weapon}.",
                option=Word("extra_weapons"),
                weapon=weapon.name,
            )
        if Trait.LARGE in weapon.traits and own.size < Size.B:
            yield msg("This weapon needs size B or larger: {weapon}.", weapon=weapon.name)
    if profile.shield and own.weapon.hands == 2:
        yield msg(
            "The shield does not count while both hands hold the weapon ({weapon}).",
            weapon=own.weapon.name,
        )
    if own.profession:
        yield from _profession_warnings(own, own.profession)
    yield from _feature_warnings(own)
    if own.load > (most := load.greatest_load(bonus(profile.strength))):
        yield msg(
            "A load of {load} mn is more than the {most} mn that can be carried.",
            load=own.load,
            most=most,
        )
    yield from _gaps(own)
    weapons = (own.weapon, *own.spare, *own.natural)
    repertoire = world.repertoire_of(own.borne_with(weapons), own.spells)
    yield from lore.warnings(repertoire, profile.abilities, weapons)


def _profession_warnings(own: Build, profession: Profession) -> Iterator[Message]:
    banned: list[object] = [w.name for w in (own.weapon, *own.spare) if not profession.may_use(w)]
    if own.armor.quality - own.armor.plus > profession.best_armor:
        banned.append(msg("{armor} armor", armor=own.armor.name))
    if own.profile.shield and not profession.shield:
        banned.append(Word("shield"))
    if banned:
        yield msg(
            "By the book, this is not for a {profession}: {gear}.",
            profession=profession.name,
            gear=tuple(banned),
        )
    if profession.id != profession.base and own.level < SPECIALIST_LEVEL:
        yield msg("The profession of {profession} begins at level 6.", profession=profession.name)


def _feature_warnings(own: Build) -> Iterator[Message]:
    stance = own.profile.stance
    feature = Feature.FULL_STANCE if stance >= Stance.FULL_OFFENSIVE else Feature.STANCE
    if stance and not own.has(feature):
        who = (
            msg("{profession} from level {n}", profession=PROFESSIONS.rows[who].name, n=level)
            for who, (level, *_) in LEVELS[feature].items()
        )
        yield msg("By the book this stance is only for: {who}.", who=tuple(who))
    if own.profile.riposte and not own.has(Feature.RIPOSTE):
        yield msg("By the book only a fencer ripostes.")


def _gaps(own: Build) -> Iterator[Message]:
    profile = own.profile
    if profile.life is None and profile.viability is None:
        yield msg(
            "No {key} is given, so the average for the level stands in: {n}.",
            key=Word("life"),
            n=own.life,
        )
    if (
        profile.attack_number is not None
        and not (profile.weapon or own.natural)
        and profile.parry is None
    ):
        yield msg(
            "With neither {weapon} nor {parry} given, parries count as with bare hands.",
            weapon=Word("weapon"),
            parry=Word("parry", "key"),
        )
    if (own.spells or own.spends_mana) and own.mana is None:
        yield msg("No {key} is given, so spells are not limited by it.", key=Word("mana"))
    if not any(map(own.vulnerability.affected_by, (Harm.WEAPON, Harm.MAGIC_WEAPON, Harm.SILVER))):
        yield msg("No weapon can hurt this creature. If one should, add B to its vulnerability.")


SHEETS = Sheets(Profile, World, sheet)
