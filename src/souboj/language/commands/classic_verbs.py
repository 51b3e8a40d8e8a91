"""The verbs of classic DrD."""

from dataclasses import replace

from souboj.classic import commands as c
from souboj.classic.fighter import Activity, Potion
from souboj.classic.magic.spells import Helper
from souboj.classic.sheet.vulnerability import Harm
from souboj.core.commands import Remedy
from souboj.language.commands.arguments import Amount, Choice, Number, TrapNotation
from souboj.language.commands.common_verbs import (
    ABILITY_ROLLS,
    AT,
    COVER,
    DAYS,
    DEFENSE,
    DIRECTION,
    DISTANCE,
    FACE,
    FRONT,
    HIT,
    METERS,
    ROLLS,
    SOMEONE,
    TARGETS,
    TO,
    VIA,
)
from souboj.language.commands.grammar import (
    TARGET,
    WHO,
    Verb,
    flag,
    may,
    need,
    on_map,
    option,
    roll,
)
from souboj.language.commands.names import AtHand, Enchantable, ForEach, FreeName, Listed
from souboj.messages import msg

_PAIN = replace(roll("pain", "pain"), ignored=True)
_SITUATION = (
    flag("rear"),
    FRONT,
    DISTANCE,
    COVER,
    option("bonus", Number(-999, 999)),
    roll("damage", "damage"),
    _PAIN,
    replace(option("aim", FreeName()), ignored=True),
    HIT,
    *ABILITY_ROLLS,
)
_BREAKING = (
    roll("break", "break", repeats=True),
    option("chance", Number(0, 100), "chances", repeats=True),
)
_UNUSED_AT_RANGE = tuple(replace(slot, ignored=True) for slot in (DEFENSE, *_BREAKING))
_POTION = (may("potion", Choice(Potion)), roll("healing"))
_SPELL_ROLLS = (roll("success", "success"), HIT, *ABILITY_ROLLS)

VERBS = (
    Verb(
        "declare",
        ("d", "o"),
        c.Declare,
        msg("Before initiative, say what someone will do. The undeclared attack."),
        (
            need(
                "declarations",
                ForEach(Choice(Activity), lambda who, what: (who, what)),
                repeats=True,
            ),
        ),
    ),
    Verb(
        "attack",
        ("a", "u"),
        c.Attack,
        msg("Attack in melee."),
        (
            WHO,
            TARGET,
            *ROLLS,
            DEFENSE,
            *_SITUATION,
            *_BREAKING,
            flag("step"),
            VIA,
            flag("feint"),
            flag("flat"),
            flag("backstab"),
            may("brawl", Choice(c.Brawl)),
            option("with", AtHand(), "weapon"),
        ),
    ),
    Verb(
        "feint",
        ("fe",),
        c.Feint,
        msg("Give up an attack; the next at this target rolls 2k6+."),
        (WHO, TARGET),
    ),
    Verb(
        "circle",
        ("ci",),
        c.Circle,
        msg("Basic system: spend a round working round to the target's back."),
        (WHO, TARGET),
    ),
    Verb(
        "shoot",
        ("s",),
        c.Shoot,
        msg("Shoot or throw the weapon in hand."),
        (WHO, TARGET, *ROLLS, *_SITUATION, flag("backstab"), *_UNUSED_AT_RANGE),
    ),
    Verb(
        "throw",
        ("th",),
        c.Throw,
        msg("Throw holy water, wolfsbane, oil or an explosive."),
        (WHO, TARGET, need("flask", Choice(c.Flask)), *ROLLS, *_SITUATION),
    ),
    Verb(
        "cast",
        ("c",),
        c.Cast,
        msg("Cast a spell. For one that is not listed, give its mana and what it does."),
        (
            WHO,
            need("spell", Listed(lambda world: world.spell_catalog, msg("SPELL"))),
            TARGETS,
            AT,
            option("power", Number(1, 100)),
            flag("silent"),
            flag("still"),
            flag("item"),
            option("helper", Choice(Helper)),
            option("stake", Number(1)),
            flag("rear"),
            DISTANCE,
            *_SPELL_ROLLS,
            roll("amount"),
            option("mana", Number()),
            option("chance", Number(1, 100)),
            option("time", Number(1, 1000, msg("ROUNDS"))),
            option("damage", Amount()),
            option("healing", Amount()),
            option("rounds", Amount()),
            option("save", TrapNotation()),
            option("type", Choice(Harm), "harm"),
        ),
    ),
    Verb(
        "drink",
        ("p",),
        c.Drink,
        msg("Drink a potion; unless it is named, it does nothing here."),
        (WHO, *_POTION),
    ),
    Verb(
        "pour",
        ("po",),
        c.Pour,
        msg("Give someone a potion to drink; unless it is named, a healing one."),
        (WHO, TARGET, *_POTION),
    ),
    Verb(
        "equip",
        ("eq",),
        c.Equip,
        msg("Change to another weapon."),
        (WHO, need("weapon", Enchantable(lambda world: world.weapon_catalog, msg("WEAPON")))),
    ),
    Verb(
        "intimidate",
        ("in",),
        c.Intimidate,
        msg("A warrior tries to frighten dim enemies away."),
        (WHO, roll("intimidation")),
    ),
    Verb(
        "continue",
        ("co",),
        c.Continue,
        msg("Go on with a spell or another long action."),
        (WHO, *_SPELL_ROLLS),
    ),
    Verb(
        "switch",
        ("sw",),
        c.Switch,
        msg("Change activity in mid-round; initiative and actions follow."),
        (WHO, need("activity", Choice(Activity))),
    ),
    Verb(
        "double_step",
        ("ds", "dk"),
        c.DoubleStep,
        msg("Take a double step of 2 m."),
        (WHO, TO, *DIRECTION),
    ),
    Verb(
        "sidestep",
        ("ss",),
        c.Sidestep,
        msg("On a map: take the free step that follows a parry."),
        (WHO, TO, *DIRECTION),
    ),
    Verb(
        "turn",
        ("t",),
        c.Turn,
        msg("Turn on the spot."),
        (WHO, on_map(option("toward", SOMEONE)), FACE),
    ),
    Verb(
        "run",
        ("b",),
        c.Run,
        msg("Run, as a motionless target until the next turn."),
        (
            WHO,
            TO,
            may("meters", METERS),
            may("pace", Choice(c.Pace)),
            *DIRECTION,
            option("terrain", Number(10, 100)),
        ),
    ),
    Verb(
        "damage",
        ("-", "dmg", "zr"),
        c.Damage,
        msg("Take life away directly: no action, no armor."),
        (
            WHO,
            need("amount", Amount()),
            option("type", Choice(Harm), "harm"),
            option("by", SOMEONE),
            _PAIN,
            *ABILITY_ROLLS,
        ),
        for_all=True,
    ),
    Verb(
        "heal",
        ("h", "l"),
        c.Heal,
        msg("Give life back directly."),
        (
            WHO,
            need("amount", Amount()),
            may("remedy", Choice(Remedy)),
            option("divisor", Number(2, 100)),
            option("from", SOMEONE, "donor"),
        ),
        for_all=True,
    ),
    Verb("rest", ("re",), c.Rest, msg("Sleep through a full rest."), (WHO, DAYS), for_all=True),
    Verb(
        "save",
        ("sv",),
        c.Save,
        msg("Roll a saving throw, such as Odl ~ 8 ~ 1k6/3k6."),
        (
            WHO,
            need("trap", TrapNotation()),
            roll("save", repeats=True),
            option("level", Number()),
            flag("poison"),
            roll("damage", "damage", repeats=True),
        ),
        for_all=True,
    ),
    Verb(
        "morale",
        ("mo",),
        c.CheckMorale,
        msg("Roll whether a creature stands its ground."),
        (WHO, roll("morale")),
    ),
    Verb(
        "berserk",
        ("be",),
        c.Berserk,
        msg("A fighter saves on Int against this danger, or goes berserk."),
        (WHO, need("danger", Number(0, 99)), roll("save")),
    ),
    Verb("ignite", ("ig",), c.Ignite, msg("Set fire to someone covered in oil."), (WHO,)),
)
