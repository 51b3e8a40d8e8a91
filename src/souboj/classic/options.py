"""The switches of the classic rules. docs/classic.md explains each."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Any, Self

from souboj.core.encounter import SharedOptions
from souboj.core.presets import Preset, with_preset
from souboj.core.schema import Between, option
from souboj.messages import msg


class System(StrEnum):
    EXTENDED = "extended"
    BASIC = "basic"


class Switching(StrEnum):
    REMAINING = "remaining"
    PRINTED = "printed"
    OFF = "off"


class Rounding(StrEnum):
    DOWN = "down"
    NEAREST = "nearest"


class MoraleChecks(StrEnum):
    BOTH = "both"
    WOUNDED = "wounded"
    OFF = "off"


class MageHelpers(StrEnum):
    ADVANCED = "advanced"
    ALL = "all"
    OFF = "off"


class ExperienceSplit(StrEnum):
    DAMAGE = "damage"
    EQUAL = "equal"


_ROUND = msg("The round")
_ZBIRAL = msg("David Zbíral's supplementary rules")
_OPTIONAL = msg("Optional in the book")
_OPEN = msg("What the sources leave open")

_BOOK = {
    "extra_weapons": False,
    "mortal_wounds": False,
    "switch_activity": Switching.OFF,
    "running": False,
    "reloading": False,
    "drink_actions": 2,
    "knockout_rounding": Rounding.NEAREST,
}


@dataclass(frozen=True, kw_only=True)
class Options(SharedOptions):
    preset: Preset = Preset.DEFAULT
    system: System = option(
        System.EXTENDED,
        _ROUND,
        "systém",
        msg(
            "In the extended system everyone rolls initiative for several actions; in the basic "
            "one each side rolls once."
        ),
    )

    extra_weapons: bool | tuple[str, ...] = option(
        True,
        _ZBIRAL,
        "doplňkové zbraně|další zbraně",
        msg("Zbíral's mace, plain staff, smallsword and spiked sling exist."),
    )
    weapon_breaking: bool = option(
        True,
        _ZBIRAL,
        "lámání zbraní",
        msg("The smallsword can snap, and the plain staff can be cut."),
    )
    staff_cut_percent: Annotated[int, Between(10, 70)] = option(
        40,
        _ZBIRAL,
        "šance přeseknutí hole",
        msg("How often a parried edged blow cuts the staff, from 10 to 70 %."),
    )
    smallsword_break_percent: Annotated[int, Between(1, 30)] = option(
        10,
        _ZBIRAL,
        "šance zlomení kordu",
        msg("How often the smallsword snaps in an attack or a parry, from 1 to 30 %."),
    )
    mortal_wounds: bool = option(
        True,
        _ZBIRAL,
        "smrtelná zranění|smrtelné zranění",
        msg("At zero life a fighter is dying, and can be saved until minus full life."),
    )
    potion_divisor: Annotated[int, Between(2, 100)] = option(
        2,
        _ZBIRAL,
        "dělitel lektvaru",
        msg("A potion given to the dying heals this many times less."),
    )
    switch_activity: Switching = option(
        Switching.REMAINING,
        _ZBIRAL,
        "změna činnosti",
        msg(
            "A fighter may change activity in mid-round, keeping the part of it that remains, or "
            "by the formula as printed."
        ),
    )
    running: bool = option(
        True, _ZBIRAL, "běh|běhání", msg("A fighter may run in combat, as a motionless target.")
    )
    combat_steps: bool = option(
        True,
        _ZBIRAL,
        "bojové přesuny",
        msg("Steps and declared movement keep the initiative bonus for combat."),
    )
    reloading: bool = option(
        True,
        _ZBIRAL,
        "nabíjení",
        msg("Loading and shooting take one action each; by the book, aiming and shooting do."),
    )
    drink_actions: Annotated[int, Between(1, 10)] = option(
        1, _ZBIRAL, "akce na pití", msg("How many actions it takes to drink a potion.")
    )
    knockout_rounding: Rounding = option(
        Rounding.DOWN,
        _ZBIRAL,
        "zaokrouhlení meze",
        msg("Which way the knockout threshold is rounded."),
    )

    size_modifiers: bool = option(
        True,
        _OPTIONAL,
        "opravy za velikost",
        msg("The sizes of attacker and target modify an attack."),
    )
    wound_penalties: bool = option(
        True,
        _OPTIONAL,
        "postihy za zranění",
        msg("Below a third of life, attack and defense suffer."),
    )
    load_penalties: bool = option(
        True,
        _OPTIONAL,
        "postihy za naložení",
        msg("A heavy load lowers initiative, attack and defense."),
    )
    viability_constitution: bool = option(
        False,
        _OPTIONAL,
        "odolnost k životům",
        msg("The constitution bonus is added to each die of a creature's life."),
    )

    tie_hits: bool = option(
        False, _OPEN, "shoda zasahuje", msg("An attack that equals the defense hits.")
    )
    group_initiative: bool = option(
        False,
        _OPEN,
        "skupinová iniciativa",
        msg("Copies of one creature always share an initiative roll."),
    )
    rear_shield: bool = option(
        True,
        _OPEN,
        "štít zezadu",
        msg("In the extended system a shield counts against an attack from behind."),
    )
    natural_parry: bool = option(
        False,
        _OPEN,
        "krytí nestvůr",
        msg("Creatures with claws or teeth pay an action to parry, as others do."),
    )
    equip_actions: Annotated[int, Between(1, 10)] = option(
        2, _OPEN, "akce na přezbrojení", msg("How many actions it takes to change weapon.")
    )
    aiming_limit: Annotated[int, Between(1, 10)] = option(
        1, _OPEN, "mez míření", msg("The most that extra aiming adds to a shot.")
    )
    tiny_target_penalty: Annotated[int, Between(1, 2)] = option(
        1, _OPEN, "postih za drobný cíl", msg("What a shot at a target of size A0 loses: 1 or 2.")
    )
    subdual_divisor: Annotated[int, Between(3, 4)] = option(
        4,
        _OPEN,
        "dělitel stínového zranění",
        msg("A third (3) or a quarter (4) of subdual damage turns real."),
    )
    spell_success: bool = option(
        True, _OPEN, "úspěch kouzla", msg("A wizard rolls k% by intelligence for each spell.")
    )
    mage_helpers: MageHelpers = option(
        MageHelpers.ADVANCED,
        _OPEN,
        "mágova pomocná kouzla",
        msg("A mage needs a helper for spells from level 6, for all spells, or for none."),
    )
    casting_round_counts: bool = option(
        True,
        _OPEN,
        "kolo seslání se počítá",
        msg("The round of casting counts toward a spell's duration."),
    )
    potion_overdose: bool = option(
        True,
        _OPEN,
        "předávkování lektvarem",
        msg("A second healing potion within six shifts knocks out instead of healing."),
    )
    alchemists_meditate: bool = option(
        False,
        _OPEN,
        "alchymista medituje",
        msg("A night's rest gives mana back to an alchemist too, who otherwise has to obtain it."),
    )
    morale_checks: MoraleChecks = option(
        MoraleChecks.BOTH,
        _OPEN,
        "hody na bojovnost",
        msg(
            "Creatures roll morale on meeting and when badly wounded, only when wounded, or never."
        ),
    )
    experience_split: ExperienceSplit = option(
        ExperienceSplit.DAMAGE,
        _OPEN,
        "dělení zkušeností",
        msg("A creature's experience is shared by damage dealt, or equally."),
    )

    house_rules: tuple[str, ...] = option(
        (), msg("House rules"), "domácí pravidla", msg("Abilities that every fighter has.")
    )

    @classmethod
    def from_keys(cls, **given: Any) -> Self:
        keys = with_preset(given, _BOOK)
        # Both come from one paragraph of the article, so one follows the other unless told.
        keys.setdefault("combat_steps", keys.get("running", True))
        return cls(**keys)

    @property
    def basic(self) -> bool:
        return self.system is System.BASIC


DEFAULT_OPTIONS = Options()
