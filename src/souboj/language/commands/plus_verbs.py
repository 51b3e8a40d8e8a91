"""The verbs of DrD+."""

from souboj.core.commands import Remedy
from souboj.dice import traps
from souboj.language.commands.arguments import (
    Amount,
    Choice,
    Choices,
    Number,
    TrapNotation,
    Written,
)
from souboj.language.commands.common_verbs import (
    ABILITY_ROLLS,
    COVER,
    DAYS,
    DEFENSE,
    DIRECTION,
    FRONT,
    HIT,
    METERS,
    ROLLS,
    SOMEONE,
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
from souboj.language.commands.names import AbilityName, AtHand, ForEach, Listed
from souboj.messages import msg
from souboj.plus import commands as c
from souboj.plus.round.actions import Action
from souboj.plus.sheet.gear import Grip
from souboj.plus.sheet.scales import parse_meters
from souboj.plus.sheet.wound_types import WoundType

_PAIN = roll("pain", "pain", repeats=True)
_RESIST = roll("save", "resist", repeats=True)
_TYPE = option("type", Choice(WoundType), "wound_type")
_STRIKE = (
    WHO,
    TARGET,
    *ROLLS,
    DEFENSE,
    roll("damage", "damage"),
    _PAIN,
    option("aim", Choice(c.Part)),
    flag("rear"),
    FRONT,
    flag("unaware"),
    COVER,
    option("distance", Written(parse_meters, msg("METERS"))),
    option("bonus", Number(-999, 999)),
    option("with", AtHand(), "weapon"),
    _TYPE,
    option("covered", SOMEONE, "protector"),
    roll("break", "break"),
    option("chance", Number(0, 100)),
    HIT,
    *ABILITY_ROLLS,
)

VERBS = (
    Verb(
        "declare",
        ("d", "o"),
        c.Declare,
        msg("Before initiative, say what someone will do. The undeclared attack."),
        (
            need(
                "declarations",
                ForEach(Choices(Action), lambda who, what: (who, what)),
                repeats=True,
            ),
        ),
    ),
    Verb(
        "attack",
        ("a", "u"),
        c.Attack,
        msg("Attack in melee."),
        (*_STRIKE, on_map(flag("step")), VIA),
    ),
    Verb("shoot", ("s",), c.Shoot, msg("Shoot or throw the weapon in hand."), _STRIKE),
    Verb(
        "knock_down",
        ("kd",),
        c.KnockDown,
        msg("A creature with an advantage of 5 tries to knock its target down."),
        (WHO, TARGET, *ROLLS),
    ),
    Verb(
        "run", ("b",), c.Run, msg("Run, as declared."), (WHO, TO, may("meters", METERS), *DIRECTION)
    ),
    Verb(
        "equip",
        ("eq",),
        c.Equip,
        msg("Change to another weapon or grip."),
        (
            WHO,
            need("weapon", Listed(lambda world: world.weapon_catalog, msg("WEAPON"))),
            may("grip", Choice(Grip)),
        ),
    ),
    Verb(
        "drink",
        ("p",),
        c.Drink,
        msg("Drink a potion. If none is named, enter its effect yourself."),
        (WHO, may("potion", AbilityName()), *ABILITY_ROLLS, _PAIN),
    ),
    Verb(
        "save",
        ("sv",),
        c.Save,
        msg("Roll a property against a difficulty, such as will ~ 12."),
        (
            WHO,
            need("trap", TrapNotation(traps.PLUS)),
            roll("save", repeats=True),
            roll("damage", "damage", repeats=True),
            _PAIN,
        ),
        for_all=True,
    ),
    Verb(
        "damage",
        ("-", "dmg", "zr"),
        c.Damage,
        msg("Mark wounds directly: no action, no protection."),
        (WHO, need("amount", Amount()), _PAIN, _TYPE, option("by", SOMEONE), *ABILITY_ROLLS),
        for_all=True,
    ),
    Verb(
        "heal",
        ("h", "l"),
        c.Heal,
        msg("Erase wounds directly."),
        (WHO, need("amount", Amount()), may("remedy", Choice(Remedy)), _PAIN),
        for_all=True,
    ),
    Verb(
        "treat",
        ("tr",),
        c.Treat,
        msg("Give first aid, or a healing of some power, for fresh wounds."),
        (WHO, TARGET, option("power", Number(-99, 99)), flag("serious"), _PAIN),
    ),
    Verb(
        "rest",
        ("re",),
        c.Rest,
        msg("Let a day pass, with natural healing and a night's sleep."),
        (
            WHO,
            roll("healing"),
            may("exertion", Choice(c.Exertion)),
            option("conditions", Number(-12, 0)),
            option("night", Choice(c.Night)),
            DAYS,
            roll("fatigue", "fatigue"),
            _PAIN,
            _RESIST,
        ),
        for_all=True,
    ),
    Verb(
        "spend",
        ("sp",),
        c.Spend,
        msg("Let minutes pass for afflictions. At a pace, they also tire."),
        (
            WHO,
            need("minutes", Number(1, 1440, placeholder=msg("MINUTES"))),
            may("pace", Choice(c.Pace)),
            _PAIN,
            _RESIST,
        ),
        for_all=True,
    ),
    Verb(
        "tire",
        ("ti",),
        c.Tire,
        msg("Mark fatigue directly."),
        (WHO, need("amount", Amount()), _PAIN),
        for_all=True,
    ),
    Verb(
        "afflict",
        ("af",),
        c.Afflict,
        msg("Begin an affliction, or set its size."),
        (
            WHO,
            need("name", Listed(lambda world: world.condition_catalog, msg("AFFLICTION"))),
            may("size", Number(0, 99)),
            _PAIN,
            _RESIST,
        ),
        for_all=True,
    ),
)
