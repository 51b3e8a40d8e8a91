"""Random encounters of each edition, and the game master's interruptions."""

from hypothesis import strategies as st

from souboj.classic.magic.listed import SPELLS
from souboj.classic.sheet import gear
from souboj.plus.sheet import gear as plus_gear


def some(required=None, **optional):
    return st.fixed_dictionaries(required or {}, optional=optional)


def one_of(*values):
    return st.sampled_from(values)


WHEN = one_of("never", "dying", "third", "half")
CLASSIC_WEAPON = one_of(*gear.WEAPONS, "smallsword", "plain_staff", "long_bow")
CLASSIC_FIGHTER = some(
    {"life": st.integers(1, 40), "weapon": CLASSIC_WEAPON | st.none()},
    profession=one_of("warrior", "fighter", "fencer", "wizard", "ranger", "thief"),
    level=st.integers(1, 30),
    strength=st.integers(3, 21),
    constitution=st.integers(3, 21),
    size=one_of("A0", "A", "C", "E"),
    count=st.integers(1, 3),
    armor=one_of(*gear.ARMORS),
    shield=st.booleans(),
    loaded=st.booleans(),
    spare_weapons=st.lists(CLASSIC_WEAPON, max_size=2),
    ammunition=st.integers(0, 3),
    potions=st.integers(0, 2),
    oil=st.just(1),
    holy_water=st.just(1),
    mana=st.integers(0, 40),
    spells=st.lists(one_of(*SPELLS), max_size=4),
    attacks=st.lists(some({"attack_number": st.integers(0, 9)}, edged=st.booleans()), max_size=3),
    kind=one_of("animal", "undead", "magical"),
    vulnerability=one_of("dragon", "lycanthrope", "unseen"),
    morale=st.integers(6, 12),
    experience=st.just(50),
    fatigue=one_of("tired", "spent"),
    surprised=st.booleans(),
    dice=st.just("typed"),
    tactics=some(
        target=one_of("strongest", "spread"),
        parrying=one_of("always", "wounded", "ask"),
        healing=WHEN,
        drinking=WHEN,
        fleeing=WHEN,
    ),
)
CLASSIC_RULES = some(
    {"system": one_of("extended", "basic"), "preset": one_of("default", "book")},
    switch_activity=one_of("remaining", "printed", "off"),
    drink_actions=st.integers(1, 3),
    natural_parry=st.booleans(),
    group_initiative=st.booleans(),
    running=st.booleans(),
    reloading=st.booleans(),
)
COMMON_RULINGS = [
    "damage {} 7",
    "heal {} 9",
    "remove {}",
    "add A",
    "modifier {} attack 2",
    "effect {} curse 2 defense -1",
    "auto",
]
LORE_RULINGS = [
    *(f"effect {{}} {name} 2" for name in ("hex", "rot", "web", "frightened", "downed")),
    *("!use {} two B", "!use {} three", "!use A four {}", "grant {} two", "revoke {} three"),
]
CLASSIC_RULINGS = [
    *(
        f"effect {{}} {name} 2"
        for name in ("haste", "slow", "unseen", "bound", "asleep", "berserk", "burning")
    ),
    *(
        "heal {} 9 potion",
        "!attack {} B flat",
        "!attack A {} backstab",
        "!attack {} B kick",
        "!cast {} haste",
        "!flee {}",
    ),
    *(
        "set {} initiative 9",
        "set {} actions 1",
        "set {} life 1",
        "save {} Odl 6 ~ 1/1k6",
        "!rest {}",
        "!switch {} cast",
    ),
]

ONE_HANDED = one_of("dagger", "club", "short_sword", "minicrossbow", "javelin", "sling", "buckler")
PLUS_WEAPON = one_of(*(weapon.id for weapon in plus_gear.WEAPONS.values()))
PLUS_HANDS = st.one_of(
    some({"weapon": PLUS_WEAPON}),
    some({"weapon": ONE_HANDED, "shield": one_of("buckler", "medium_shield")}),
    some({"weapon": ONE_HANDED, "second_weapon": ONE_HANDED}),
    some(
        {"attacks": st.just([{"name": "bite", "wounds": 4}, {"name": "tail", "attack_number": 2}])},
        swarm=st.booleans(),
        flying=st.booleans(),
    ),
)
PLUS_BODY = some(
    {"strength": st.integers(3, 12)},
    profession=one_of("fighter", "thief", "priest"),
    agility=st.integers(-5, 9),
    toughness=st.integers(-25, 5),
    count=st.integers(1, 3),
    armor=one_of("padded_armor", "plate_armor"),
    helmet=st.just("full_helm"),
    skills=some(swords=st.integers(0, 3), first_aid=st.integers(0, 3)),
    spare_weapons=st.lists(PLUS_WEAPON, max_size=2),
    projectile=st.just("war_arrow"),
    ammunition=st.integers(0, 2),
    protection=st.integers(-2, 9),
    immunities=st.just({"cut": "half", "stab": "none", "crush": "double"}),
    mounted=st.booleans(),
    surprised=st.booleans(),
    dice=st.just("typed"),
    tactics=some(
        defending=one_of("strongest", "dodge", "ask"), aiming=one_of("body", "ask"), fleeing=WHEN
    ),
)
PLUS_FIGHTER = st.builds(dict.__or__, PLUS_BODY, PLUS_HANDS)
PLUS_RULES = some(
    {"preset": one_of("default", "book")},
    **dict.fromkeys(
        ("parry_after_attack", "bleeding", "roll_fight_once", "protection_off_power"), st.booleans()
    ),
    tight_space=st.integers(0, 3),
)
PLUS_RULINGS = [
    *(f"effect {{}} {name} 2" for name in ("prone", "bound", "asleep")),
    *(
        "!attack {} B parry",
        "!shoot A {} unaware",
        "!attack {} B with shield",
        "!knock_down {} B",
        "!rest {}",
    ),
    *(
        "set {} initiative 9",
        "set {} wounds 12",
        "set {} weapon pike",
        "set {} shield buckler",
        "treat {} B",
    ),
]

EDITIONS = {
    "classic": (CLASSIC_FIGHTER, CLASSIC_RULES, COMMON_RULINGS + CLASSIC_RULINGS),
    "plus": (PLUS_FIGHTER, PLUS_RULES, COMMON_RULINGS + PLUS_RULINGS),
}


@st.composite
def encounters(draw, edition):
    fighter, rules, _ = EDITIONS[edition]
    sides = ["red", "blue", *draw(st.lists(one_of("red", "blue", "green"), max_size=2))]
    fighters = [
        {**draw(fighter), "name": name, "side": side}
        for name, side in zip("ABCD", sides, strict=False)
    ]
    return {
        "edition": edition,
        "distance": draw(one_of(0, 0, 3, 40)),
        "rules": draw(rules),
        "fighters": fighters,
    }
