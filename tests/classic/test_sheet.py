import pytest

from souboj.classic.sheet import attributes, load
from tests.helpers import sheet


@pytest.mark.parametrize(
    ("score", "bonus"),
    [
        (1, -5),
        (2, -4),
        (3, -4),
        (7, -2),
        (9, -1),
        (10, 0),
        (12, 0),
        (13, 1),
        (16, 2),
        (21, 5),
        (32, 10),
    ],
)
def test_attribute_bonus(score, bonus):
    assert attributes.bonus(score) == bonus


@pytest.mark.parametrize(
    ("fighter", "expected"),
    [
        ({"strength": 16, "weapon": "broadsword"}, {"attack_number": 7}),
        ({"strength": 7, "weapon": "broadsword"}, {"attack_number": 3}),
        ({"race": "human", "weapon": "broadsword"}, {"attack_number": 6}),
        ({"race": "kuduk", "weapon": "thrown_axe"}, {"attack_number": 4}),
        ({"strength": 1, "weapon": "dagger"}, {"attack_number": 0}),
        ({"dexterity": 11, "armor": "scale"}, {"defense_number": 4}),
        ({"dexterity": 16, "armor": "scale", "shield": True}, {"defense_number": 6}),
        ({"dexterity": 3}, {"defense_number": 0}),
        ({"weapon": "dagger"}, {"parry": -2}),
        ({"weapon": "trident"}, {"parry": 2}),
        ({"weapon": "long_bow"}, {"parry": -2}),
        ({}, {"attack_number": 0, "defense_number": 1, "parry": -3, "size": "B"}),
        ({"shield": True}, {"parry": 0}),
        (
            {"weapon": "sabre", "attack_number": 9, "damage_bonus": 1, "parry": 4},
            {"attack_number": 9, "damage_bonus": 1, "parry": 4},
        ),
        (
            {"viability": "4+1", "attack_number": 7, "defense_number": 4},
            {"attack_number": 7, "defense_number": 4, "parry": 0, "life": None},
        ),
    ],
)
def test_numbers(fighter, expected):
    numbers = sheet(fighter)
    assert {key: numbers[key] for key in expected} == expected
    for key, terms in numbers["terms"].items():
        assert sum(term["value"] for term in terms) == numbers[key]


@pytest.mark.parametrize(
    ("life", "constitution", "down", "nearest"),
    [
        (7, 13, 1, 1),
        (12, 13, 1, 2),
        (20, 13, 2, 3),
        (35, 13, 4, 4),
        (22, 5, 5, 6),
        (21, 6, 3, 4),
        (21, 11, 3, 4),
        (90, 17, 1, 1),
        (2, 12, 1, 1),
    ],
)
def test_knockout_threshold(life, constitution, down, nearest):
    fighter = {"life": life, "constitution": constitution}
    assert sheet(fighter)["knockout_threshold"] == down
    assert sheet(fighter, preset="book")["knockout_threshold"] == nearest
    assert sheet(fighter, preset="book", knockout_rounding="down")["knockout_threshold"] == down


def test_the_rulebooks_elf_wizard():
    elf = {
        "race": "elf",
        "profession": "wizard",
        "strength": 8,
        "dexterity": 12,
        "constitution": 8,
        "intelligence": 18,
        "weapon": "dagger",
        "spare_weapons": ["thrown_dagger"],
        "load": 355,
    }
    numbers = sheet(elf)
    assert (numbers["life"], numbers["mana"], numbers["defense_number"]) == (5, 9, 1)
    assert [weapon["attack_number"] for weapon in numbers["weapons"]] == [1, 2]
    assert (numbers["encumbrance"], numbers["mobility"]) == ("light", 8)
    assert [sheet({**elf, "load": load})["mobility"] for load in (330, 660, 990, 1320)] == [
        10,
        8,
        5,
        3,
    ]


def test_the_rulebooks_loaded_barbarian():
    barbarian = {"race": "barbarian", "strength": 19, "dexterity": 9}
    assert (load.capacity(4), load.greatest_load(4)) == (480, 1920)
    assert [sheet({**barbarian, "load": load})["mobility"] for load in (0, 555, 1540)] == [
        19,
        15,
        5,
    ]
    assert sheet({**barbarian, "fatigue": "tired"})["mobility"] == 16


def test_gear_is_load_by_the_wearers_size():
    gear = {"weapon": "broadsword", "armor": "chain", "shield": True}
    assert sheet(gear)["load"] == 30 + 350 + 50
    assert sheet({**gear, "race": "dwarf"})["load"] == 30 + 250 + 35
    assert sheet({"weapon": "short_bow", "ammunition": 20})["load"] == 7 + 40


@pytest.mark.parametrize(
    ("name", "numbers", "reach", "weight", "price"),
    [
        ("palcát", (3, 3, -1), "1", 70, 3000),
        ("hůl neokovaná", (5, -3, 1), "2", 20, 10),
        ("kord", (5, -2, -2), "1", 20, 3000),
        ("prak s ostnatými kuličkami", (3, 1, -2), "9/16/25", 8, 10),
    ],
)
def test_zbirals_weapons(name, numbers, reach, weight, price):
    (row,) = sheet({"weapon": name, "life": 9})["weapons"]
    assert (row["attack_number"], row["damage_bonus"], row["parry"]) == numbers
    assert (row["reach"] or row["range"], row["weight"], row["price"]) == (reach, weight, price)


def test_palcat_is_zbirals_only_where_his_exists():
    mace = {"weapon": "palcát", "life": 9}
    assert "lehký palcát" in sheet(mace)["warnings"][0]
    for rules in ({"preset": "book"}, {"extra_weapons": ["kord"]}):
        assert (sheet(mace, **rules)["damage_bonus"], sheet(mace, **rules)["warnings"]) == (1, [])
    assert sheet({"weapon": "lehký palcát"})["damage_bonus"] == 1


@pytest.mark.parametrize(
    ("fighter", "rules", "warning"),
    [
        ({"weapon": "kord"}, {"extra_weapons": ["palcát"]}, "no such weapon: smallsword"),
        ({"weapon": "halberd", "shield": True}, {}, "shield does not count"),
        ({"race": "hobbit", "weapon": "long_bow"}, {}, "size B"),
        (
            {"profession": "wizard", "weapon": "sabre", "armor": "leather"},
            {},
            "sabre, leather armor",
        ),
        (
            {"profession": "thief", "weapon": "heavy_crossbow", "shield": True},
            {},
            "heavy crossbow, shield",
        ),
        ({"profession": "fencer", "level": 3}, {}, "begins at level 6"),
        ({"load": 1441}, {}, "1440"),
        ({"vulnerability": "undead"}, {}, "No weapon can hurt"),
        ({"life": None}, {}, "average"),
    ],
)
def test_what_the_rules_frown_on_is_a_warning(fighter, rules, warning):
    assert any(warning in text for text in sheet({"life": 9, **fighter}, **rules)["warnings"])


@pytest.mark.parametrize(
    ("profession", "level", "weapon", "rate"),
    [
        ("warrior", 4, "sabre", "1"),
        ("warrior", 5, "sabre", "3/2"),
        ("warrior", 5, "long_bow", "1"),
        ("thief", 20, "sabre", "1"),
        ("fighter", 10, "halberd", "2"),
        ("fighter", 14, "two_sabres", "3/2"),
        ("fighter", 15, "two_sabres", "2"),
        ("fighter", 17, "halberd", "5/2"),
        ("fighter", 11, "heavy_crossbow", "1/2"),
        ("fighter", 12, "heavy_crossbow", "1"),
        ("fighter", 12, "sling", "3/2"),
        ("fencer", 8, "sabre", "2"),
        ("fencer", 16, "two_handed_sword", "3/2"),
        ("fencer", 17, "two_handed_sword", "2"),
        ("fencer", 17, "halberd", "3/2"),
        ("fencer", 27, "two_sabres", "7/2"),
    ],
)
def test_attack_rates(profession, level, weapon, rate):
    (row,) = sheet({"profession": profession, "level": level, "weapon": weapon})["weapons"]
    assert row["attacks_per_round"] == rate


def test_a_file_defines_its_own_gear():
    top = {
        "weapons": [
            {"name": "Mráz", "like": "šavle", "strength": 6},
            {"name": "foukačka", "strength": 1, "range": [3, 6, 9]},
        ],
        "armors": [{"name": "dračí kůže", "quality": 6, "weight": 90}],
    }
    numbers = sheet(
        {"weapon": "mraz", "spare_weapons": ["foukačka"], "armor": "draci kuze", "dexterity": 13},
        top,
    )
    assert (numbers["attack_number"], numbers["damage_bonus"], numbers["defense_number"]) == (
        6,
        2,
        7,
    )
    assert (numbers["weapons"][1]["attack_number"], numbers["weapons"][1]["range"]) == (2, "3/6/9")
