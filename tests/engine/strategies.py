"""Random encounters of each edition, and the game master's interruptions."""

from hypothesis import strategies as st

from souboj.classic import gear, spells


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
    spells=st.lists(one_of(*spells.SPELLS), max_size=4),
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

EDITIONS = {"classic": (CLASSIC_FIGHTER, CLASSIC_RULES, COMMON_RULINGS + CLASSIC_RULINGS)}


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
