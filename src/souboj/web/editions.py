"""How each edition is laid out in pages: which keys go where, and which dice to expect."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Any, Generic, NamedTuple

from souboj.abilities.at_table import Abilities
from souboj.abilities.either import B, L
from souboj.abilities.lore import Lore
from souboj.abilities.record import Ability
from souboj.classic.fighter import Activity, Fighter
from souboj.classic.fighter import Fighter as ClassicFighter
from souboj.classic.magic.bound import ABILITIES as CLASSIC_ABILITIES
from souboj.classic.magic.carried import listed_items
from souboj.classic.round.initiative import usual_activity
from souboj.classic.sheet.professions import PROFESSIONS as CLASSIC_PROFESSIONS
from souboj.classic.sheet.races import RACES as CLASSIC_RACES
from souboj.classic.world import World as ClassicWorld
from souboj.core.catalog import Catalog, Named
from souboj.core.views import Row
from souboj.dice import traps
from souboj.dice.expression import D6, Dice
from souboj.messages import Message, Name, msg
from souboj.plus.fighter import Fighter as PlusFighter
from souboj.plus.harm.wounds import OPEN_2D6
from souboj.plus.magic.bound import ABILITIES as PLUS_ABILITIES
from souboj.plus.magic.casting import is_disturbed
from souboj.plus.round.actions import SPELLS as CASTING
from souboj.plus.round.actions import Action
from souboj.plus.sheet import people
from souboj.plus.world import World as PlusWorld
from souboj.web.captions import EXAMPLES
from souboj.web.traits import classic_reserves, classic_traits, plus_reserves, plus_traits

Catalogs = Mapping[str, Catalog[Named]]


def _never(_: object) -> bool:
    return False


def _classic_sequels(fighter: Fighter) -> tuple[str, ...]:
    """Anyone may switch to drinking, so it counts only for one who is at it."""
    return "continue", "drink" if fighter.tempo.activity is Activity.DRINK else "reload"


class _Title(NamedTuple):
    """Names alone, so that an editor still opens on a record that is at fault."""

    id: str
    name: Name


def _titles(records: Iterable[Ability]) -> list[_Title]:
    return [_Title(record.name, record.title) for record in records]


def _lore(world: Lore) -> Catalogs:
    return {
        "abilities": Catalog(msg("ability"), _titles(world.abilities)),
        **dict.fromkeys(("condition", "ends", "under", "unless_under"), world.condition_catalog),
    }


@dataclass(frozen=True, kw_only=True)
class Layout(Generic[B, L]):
    title: Message
    about: Message
    paper: str
    """The keys in the row for copying a character from a paper sheet."""
    paper_more: str
    """The keys that follow it, which only the library shows."""
    glance: str
    """The numbers of a sheet that the library lists."""
    creature: tuple[tuple[str, str], ...]
    """What its editor has in sight: a style for each block, and its keys."""
    character: tuple[tuple[str, str], ...]
    sections: tuple[tuple[Message, str], ...]
    """Where the other keys are folded away."""
    catalogs: Callable[[L], Catalogs]
    """In a given world, what each key may name."""
    examples: Mapping[str, object]
    traps: traps.Notation
    abilities: Abilities
    traits: Callable[[B], Row]
    reserves: Callable[[B], dict[object, object]]
    declarations: type[Enum]
    usual_declaration: Callable[[B], Enum]
    """What a fighter does who has declared nothing."""
    has_declared_spell: Callable[[B], bool]
    declarations_at_once: int
    declared_once: str
    """The declarations that last one round only, and so are not offered again."""
    sequels: Callable[[Any], tuple[str, ...]]
    """Verbs that, when they are possible and no strike is, are most likely what a turn is for."""
    form: Callable[[Any], object]
    """What may make one copy of a creature an easier target than another, such as initiative."""
    initiative: Dice
    keeps_roll: Callable[[B], bool] = _never
    """Whether a fighter's first roll still holds, so that no other is needed."""
    sides_roll: Callable[[L], bool] = _never
    """Whether in this game a whole side has one initiative."""
    groups_roll: Callable[[L], bool] = _never
    """Whether in this game the copies of one fighter share an initiative."""
    is_disturbed: Callable[[B], bool] = _never
    """Whether the game master must judge if a fighter can go on with a spell."""
    may_sidestep: Callable[[B], bool] = _never
    """Whether a fighter is owed a free step on the map."""


_BODY, _GEAR = msg("Body"), msg("Gear")
_CREATURE, _OWN_NUMBERS = msg("As a creature"), msg("Numbers given outright")
_AT_TABLE = (msg("At the table"), "dice alias shown_health shown_defense hidden companion")

LAYOUTS: dict[str, Layout[Any, Any]] = {
    "classic": Layout[ClassicFighter, ClassicWorld](
        title=msg("Classic DrD"),
        about=msg("Dračí doupě 1.6: life, ÚČ and OČ, and 1k6+."),
        paper="name life knockout_threshold attack_number damage_bonus defense_number parry weapon",
        paper_more="profession level strength dexterity constitution intelligence mana potions "
        "ammunition spells",
        glance="life attack_number damage_bonus defense_number",
        creature=(
            ("head", "name kind"),
            ("lines", "viability life defense_number constitution size morale"),
            ("attacks", "attacks"),
            ("lines", "vulnerability mobility intelligence experience"),
        ),
        character=(
            ("head", "name race profession level"),
            ("scores", "strength dexterity constitution intelligence charisma life mana"),
            ("gear", "weapon armor shield ammunition potions"),
            ("gear", "spare_weapons items spells"),
        ),
        sections=(
            (
                _BODY,
                "name race profession level life strength dexterity constitution intelligence "
                "charisma size",
            ),
            (
                _GEAR,
                "weapon armor shield loaded spare_weapons ammunition potions holy_water wolfsbane "
                "oil items mounted",
            ),
            (msg("Magic"), "mana spells"),
            (
                _CREATURE,
                "viability kind vulnerability morale experience gait hexes maneuverability attacks",
            ),
            (
                _OWN_NUMBERS,
                "attack_number damage_bonus parry defense_number armor_quality knockout_threshold "
                "attacks_per_round mobility load encumbrance",
            ),
            (
                msg("Training and condition"),
                "precision riposte partner stance fatigue current_life initiative_bonus "
                "first_strike",
            ),
            (msg("Tactics"), "tactics"),
            _AT_TABLE,
        ),
        catalogs=lambda world: {
            "race": CLASSIC_RACES,
            "profession": CLASSIC_PROFESSIONS,
            **dict.fromkeys(("weapon", "spare_weapons", "like"), world.weapon_catalog),
            "armor": world.armor_catalog,
            "items": listed_items(),
            "spells": world.spell_catalog,
            **_lore(world),
        },
        examples=EXAMPLES,
        traps=traps.CLASSIC,
        abilities=CLASSIC_ABILITIES,
        traits=classic_traits,
        reserves=classic_reserves,
        declarations=Activity,
        usual_declaration=usual_activity,
        has_declared_spell=lambda fighter: fighter.tempo.activity is Activity.CAST,
        declarations_at_once=1,
        declared_once="drink",
        sequels=_classic_sequels,
        form=lambda fighter: (fighter.tempo, fighter.running),
        initiative=D6,
        sides_roll=lambda world: world.rules.basic,
        groups_roll=lambda world: world.rules.basic or world.rules.group_initiative,
        may_sidestep=lambda fighter: fighter.tempo.may_sidestep,
    ),
    "plus": Layout[PlusFighter, PlusWorld](
        title=msg("DrD+"),
        about=msg("Dračí doupě Plus: the wound grid, BČ and ZZ, and 2k6+."),
        paper="name wound_limit fight_number attack_number base_of_wounds defense_number "
        "defense_number_with_weapon protection strength will weapon",
        paper_more="profession fight agility intelligence toughness defense_number_with_shield "
        "casting mana ammunition",
        glance="wound_limit fight_number attack_number base_of_wounds defense_number",
        creature=(
            ("head", "name animal flying swarm undead"),
            ("scores", "strength agility knack will intelligence charisma size toughness"),
            ("lines", "fight_number defense_number protection wound_limit speed senses"),
            ("attacks", "attacks"),
        ),
        character=(
            ("head", "name race profession female"),
            ("scores", "strength agility knack will intelligence charisma"),
            ("gear", "weapon shield armor helmet"),
            ("gear", "spare_weapons ammunition casting mana"),
        ),
        sections=(
            (
                _BODY,
                "name race profession female strength agility knack will intelligence charisma "
                "size height toughness wounds fatigue",
            ),
            (
                _GEAR,
                "weapon grip second_weapon shield armor helmet spare_weapons projectile "
                "ammunition mounted tight_space",
            ),
            (msg("Skills"), "skills"),
            (msg("Magic"), "casting mana mana_spent"),
            (
                _CREATURE,
                "protection animal swarm flying undead tailed surrounds attacks immunities",
            ),
            (
                _OWN_NUMBERS,
                "wound_limit fight attack defense shooting fight_number attack_number "
                "base_of_wounds defense_number defense_number_with_weapon "
                "defense_number_with_shield defense_number_vs_shooting speed endurance senses "
                "height_correction armor_agility_penalty encounter_range maximal_range "
                "loading_rounds",
            ),
            (msg("Tactics"), "tactics"),
            _AT_TABLE,
        ),
        catalogs=lambda world: {
            "race": people.RACES,
            "profession": people.PROFESSIONS,
            **dict.fromkeys(
                ("weapon", "second_weapon", "spare_weapons", "like"), world.weapon_catalog
            ),
            "shield": world.shield_catalog,
            "armor": world.armor_catalog,
            "helmet": world.helmet_catalog,
            "projectile": world.projectile_catalog,
            **_lore(world),
        },
        examples={**EXAMPLES, "save": msg("will ~ 12"), "shake_off": msg("strength ~ 12")},
        traps=traps.PLUS,
        abilities=PLUS_ABILITIES,
        traits=plus_traits,
        reserves=plus_reserves,
        declarations=Action,
        usual_declaration=lambda _: Action.ATTACK,
        has_declared_spell=lambda fighter: not set(CASTING).isdisjoint(fighter.tempo.actions),
        declarations_at_once=3,
        declared_once="swap_weapons getting_up handover_item put_out_easily_accessible_item",
        sequels=lambda _: ("reload",),
        form=lambda fighter: (fighter.tempo, fighter.pain, fighter.ache, fighter.fatigue_penalty),
        initiative=OPEN_2D6,
        is_disturbed=is_disturbed,
        keeps_roll=lambda fighter: fighter.kept_roll is not None,
    ),
}
