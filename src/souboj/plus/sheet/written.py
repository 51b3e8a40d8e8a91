"""A DrD+ sheet: the numbers as things stand, and a row for each weapon in each grip."""

from collections.abc import Iterator
from dataclasses import replace

from souboj.abilities import lore
from souboj.core.explained import Explained
from souboj.core.views import Row, Sheet, Sheets
from souboj.errors import InputError, located
from souboj.messages import Message, Word, msg
from souboj.plus.round.actions import conflict, forbidding
from souboj.plus.sheet import numbers, ranges
from souboj.plus.sheet.build import Build, Kit, build, kit
from souboj.plus.sheet.gear import Category, Grip, Weapon
from souboj.plus.sheet.hands import Hands, Held, hold
from souboj.plus.sheet.missing_strength import MOST_MISSING
from souboj.plus.sheet.profile import Profile
from souboj.plus.sheet.scales import distance_of
from souboj.plus.world import World

_NOT_MELEE = (Category.BOWS, Category.CROSSBOWS, Category.THROWING_WEAPONS)
NOT_FOR_SWARMS = ("fight_number", "attack_number")
_OF_PEOPLE = ("fight", "attack", "defense", "shooting", "endurance", "senses", "speed", "size")
_IN_ROWS = (
    "encounter_range_meters",
    "maximal_range_meters",
    "encounter_range",
    "maximal_range",
    "loading_rounds",
    "armor_agility_penalty",
    "height_correction",
)


def sheet(profile: Profile, world: World) -> Sheet:
    own, gear = build(profile, world), kit(profile, world)
    weapons = (*gear.hands.everything, *gear.spare, *gear.natural)
    repertoire = world.repertoire_of(own.borne_with(weapons), ())
    written = sheet_of(own, gear)
    more = lore.warnings(repertoire, profile.abilities, weapons)
    return replace(written, warnings=(*written.warnings, *more))


def sheet_of(own: Build, gear: Kit) -> Sheet:
    situation = own.profile.situation
    if clash := conflict(situation.actions):
        with located(Word("situation")):
            raise InputError(clash)
    hands, main = gear.hands, gear.hands.main
    terms = {
        "fight": own.fight,
        **_weapon_terms(own, hands),
        "defense_number": numbers.dodge(own, hands, situation),
        "defense_number_with_shield": hands.shield and numbers.block(own, hands, situation),
        "defense_number_vs_shooting": numbers.against_shooting(own, hands, situation),
    }
    ranged = main.weapon.ranged
    return Sheet(
        about=tuple(part.name for part in (own.race, own.profession) if part),
        numbers={
            "wound_limit": own.wound_limit,
            "toughness": own.toughness,
            "endurance": own.endurance,
            "senses": own.senses,
            "size": own.size,
            "speed": own.speed,
            "height_correction": own.height_correction,
            "armor_agility_penalty": own.armor_agility_penalty,
            "attack": own.attack,
            "defense": own.defense,
            "shooting": own.shooting,
            **{key: number and number.value for key, number in terms.items()},
            "protection": own.protection(),
            "head_protection": own.protection(on_head=True),
            "encounter_range": ranges.encounter_range(own, main) if ranged else None,
            "maximal_range": ranges.maximal_range(own, main) if ranged else None,
            "loading_rounds": ranges.loading_rounds(own, main) if ranged else None,
        },
        terms={key: number for key, number in terms.items() if number},
        weapons=tuple(_row(own, way) for way in _ways_to_fight(gear)),
        warnings=tuple(_warnings(own, gear)),
        unprinted=(*_IN_ROWS, *_unused(own, gear)),
    )


def _unused(own: Build, gear: Kit) -> Iterator[str]:
    """The numbers left off the sheet, since a creature or a swarm has no use for them."""
    if gear.hands.main.weapon.natural and not (own.race or own.profession):
        yield from (key for key in _OF_PEOPLE if getattr(own.profile, key) is None)
    if own.profile.swarm:
        yield from NOT_FOR_SWARMS


def _weapon_terms(own: Build, hands: Hands) -> dict[str, Explained | None]:
    situation, main = own.profile.situation, hands.main
    too_far = (
        main.weapon.ranged
        and situation.distance
        and not ranges.in_range(own, main, situation.distance)
    )
    return {
        "fight_number": numbers.fight_number(own, hands, situation),
        "attack_number": None if too_far else numbers.attack_number(own, main, situation),
        "base_of_wounds": numbers.base_of_wounds(own, main, situation),
        "defense_number_with_weapon": None
        if main.weapon.natural
        else numbers.parry(own, hands, main, situation),
    }


def _ways_to_fight(gear: Kit) -> Iterator[Hands]:
    """Each weapon in each grip, the present one first, with the shield if a hand is free."""
    hands = gear.hands
    shield = hands.shield.weapon if hands.shield else None
    yield hands
    if hands.second:
        yield Hands(hands.second, hands.main)
    yield from (
        Hands(Held(attack, Grip.MAIN_HAND))
        for attack in gear.natural
        if attack != hands.main.weapon
    )
    carried: list[Weapon] = [held.weapon for held in hands.weapons if not held.weapon.natural]
    for weapon in dict.fromkeys((*carried, *gear.spare)):
        for grip in weapon.grips:
            way = hold(weapon, grip, None, None if grip is Grip.TWO_HANDS else shield)
            if way != hands:
                yield way
    if hands.shield:
        yield Hands(hands.shield)


def _row(own: Build, hands: Hands) -> Row:
    held, strength = hands.main, own.profile.strength
    weapon, lack = own.loaded(held.weapon), held.lack(strength)
    grip = None if weapon.natural else held.grip
    if lack > MOST_MISSING:
        return {
            "weapon": weapon,
            "grip": grip,
            "notes": (msg("too heavy: {n} strength missing", n=lack),),
        }
    wasted = (
        0 if weapon.maximal_strength is None else held.strength(strength) - weapon.maximal_strength
    )
    loading = ranges.loading_rounds(own, held)
    notes = (
        msg("with two weapons") if held.paired else None,
        msg("{n} strength missing", n=lack) if lack else None,
        msg("a shot every {n} rounds", n=loading) if weapon.ranged and loading > 1 else None,
        msg("{n} strength wasted", n=wasted) if wasted > 0 else None,
    )
    row: dict[str, object] = {
        "weapon": weapon,
        "grip": grip,
        **{key: number and number.value for key, number in _weapon_terms(own, hands).items()},
        "wound_type": weapon.wound_type,
    }
    if weapon.ranged:
        row["encounter_range_meters"] = distance_of(ranges.encounter_range(own, held))
        row["maximal_range_meters"] = distance_of(ranges.maximal_range(own, held))
        row["range"] = f"{row['encounter_range_meters']}/{row['maximal_range_meters']}"
    return {**row, "notes": tuple(filter(None, notes))}


def _warnings(own: Build, gear: Kit) -> Iterator[Message]:
    profile, hands = own.profile, gear.hands
    lacks = [(piece.name, own.armor_lack(piece)) for piece in (own.armor, own.helmet)]
    lacks += (
        [(hands.shield.weapon.name, hands.shield.lack(profile.strength))] if hands.shield else []
    )
    for name, lack in lacks:
        if lack:
            yield msg("{gear}: {n} strength missing.", gear=name, n=lack)
    best = max(profile.skills.rank(category) for category in Category if category not in _NOT_MELEE)
    if profile.skills.two_weapons > best:
        yield msg("The skill with two weapons should not exceed the best with a melee weapon.")
    if reason := forbidding(profile.situation.actions, hands.main.weapon.attack_kind):
        yield reason
    carried = (*(held.weapon for held in hands.weapons), *gear.spare)
    if own.projectile and all(weapon.projectile_kind != own.projectile.kind for weapon in carried):
        yield msg("No weapon here shoots this: {projectile}.", projectile=own.projectile.name)


SHEETS = Sheets(Profile, World, sheet)
