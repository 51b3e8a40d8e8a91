import pytest

import souboj
from souboj.plus.sheet import scales
from tests.helpers import PLUS, knight, sheet


def plus(fighter, **rules):
    return sheet(fighter, PLUS, **rules)


def some(numbers, expected):
    return {key: numbers[key] for key in expected}


def test_the_scales():
    assert [scales.half(n) for n in (3, 2, -1, -3)] == [2, 1, 0, -1]
    assert [scales.distance_bonus(cm) for cm in (300, 280, 800, 250, 110, 220, 10)] == [
        10,
        9,
        18,
        8,
        1,
        7,
        -20,
    ]
    assert [scales.wounds_of(bonus, 1) for bonus in (-21, -10, 3, 13, 40, 80)] == [
        0,
        1,
        5,
        14,
        320,
        31623,
    ]
    assert [scales.wounds_of(-17, die) for die in (3, 4)] == [1, 0]


@pytest.mark.parametrize(
    ("profession", "fight"),
    [
        ("bojovník", 4),
        ("zloděj", 3),
        ("hraničář", 3),
        ("čaroděj", 6),
        ("theurg", 6),
        ("kněz", -1),
        (None, 0),
    ],
)
def test_boj_by_profession(profession, fight):
    assert (
        plus(
            {"profession": profession, "agility": 4, "knack": 1, "intelligence": 7, "charisma": -7}
        )["fight"]
        == fight
    )


@pytest.mark.parametrize(
    ("keys", "fight"),
    [
        ({"height": 149}, -1),
        ({"height": 150}, 0),
        ({"height": 210}, 0),
        ({"height": 211}, 1),
        ({"race": "kroll"}, 1),
        ({"race": "hobit"}, -1),
    ],
)
def test_boj_by_height(keys, fight):
    assert plus({"profession": "fighter", **keys})["fight"] == fight


@pytest.mark.parametrize(
    ("agility", "attack", "defense"), [(3, 1, 2), (4, 2, 2), (-5, -3, -2), (-1, -1, 0)]
)
def test_utok_obrana_and_strelba(agility, attack, defense):
    body = {"agility": agility, "knack": 9}
    assert some(plus(body), ["attack", "defense", "shooting"]) == {
        "attack": attack,
        "defense": defense,
        "shooting": attack,
    }
    assert (
        plus(body, preset="book")["shooting"] == plus(body, shooting_from="knack")["shooting"] == 4
    )


def test_the_race_gives_toughness_and_size_but_the_properties_are_final():
    numbers = plus({"race": "elf", "female": True, "strength": 3})
    assert some(numbers, ["toughness", "wound_limit", "size", "attack"]) == {
        "toughness": 2,
        "wound_limit": 12,
        "size": -2,
        "attack": 0,
    }


RANGER = {
    "profession": "ranger",
    "strength": 4,
    "agility": 2,
    "knack": 5,
    "weapon": "short_bow",
    "skills": {"bows": 2},
}
THIEF = {
    "profession": "thief",
    "height": 110,
    "size": -2,
    "strength": -1,
    "agility": 4,
    "knack": 3,
    "weapon": "light_crossbow",
    "skills": {"crossbows": 1},
}
BARE = {"shield": None, "armor": None, "helmet": None}
WEAKLING = {
    "profession": "fighter",
    "strength": 2,
    "agility": 4,
    "weapon": "short_sword",
    "armor": "full_plate_armor",
    "skills": {"swords": 3, "armor": 3},
}


@pytest.mark.parametrize(
    ("fighter", "expected"),
    [
        (
            knight(),
            {
                "fight_number": 1,
                "attack_number": 4,
                "base_of_wounds": 5,
                "defense_number": 2,
                "defense_number_with_weapon": 5,
                "defense_number_with_shield": 6,
                "protection": 6,
                "head_protection": 3,
            },
        ),
        (
            knight(grip="two_hands", skills={"swords": 3}, **BARE),
            {
                "fight_number": 6,
                "attack_number": 6,
                "base_of_wounds": 7,
                "defense_number_with_weapon": 6,
            },
        ),
        (
            {**RANGER, "situation": {"distance": 32, "target_size": 1}},
            {
                "encounter_range": 27,
                "maximal_range": 39,
                "fight_number": 3,
                "base_of_wounds": 3,
                "attack_number": -5,
            },
        ),
        ({**RANGER, "situation": {"distance": 100}}, {"attack_number": None}),
        (
            {**THIEF, "situation": {"distance": 8}},
            {
                "fight": 3,
                "fight_number": 0,
                "attack_number": -1,
                "base_of_wounds": 4,
                "encounter_range": 36,
                "loading_rounds": 2,
            },
        ),
        (
            {
                "profession": "fighter",
                "strength": 3,
                "agility": 4,
                "weapon": "javelin",
                "skills": {"throwing_weapons": 3},
                "situation": {"distance": 10},
            },
            {"speed": 4, "encounter_range": 24, "attack_number": 3, "base_of_wounds": 4},
        ),
        (
            WEAKLING,
            {
                "armor_agility_penalty": -12,
                "fight": -8,
                "fight_number": -8,
                "attack_number": -1,
                "defense_number": -4,
            },
        ),
        ({}, {"fight_number": -3, "attack_number": -3}),
    ],
)
def test_worked_examples_by_the_book(fighter, expected):
    assert some(plus(fighter, preset="book"), expected) == expected


def test_the_primer_puts_heavy_armor_on_the_numbers_and_ignores_size():
    # 10 are missing for the plate and 2 for the helm: BČ -5 -1, ÚČ -5 -1, ZZ -4.
    numbers = plus({**WEAKLING, "helmet": "full_helm", "size": 3})
    expected = {
        "fight": 4,
        "attack": 2,
        "defense_number": 2,
        "fight_number": 4 + 1 - 1 - 6,
        "attack_number": 2 + 3 - 6,
        "base_of_wounds": 3 - 4,
    }
    assert some(numbers, expected) == expected


@pytest.mark.parametrize(
    ("strength", "toughness", "wounds", "base", "limit"),
    [(1, 1, 2, 3, 11), (11, 7, 9, 11, 22), (10, 7, 12, 12, 22), (5, 5, 6, 7, 18)],
)
def test_a_creatures_wounds_figure_is_not_its_base_of_wounds(
    strength, toughness, wounds, base, limit
):
    numbers = plus(
        {
            "strength": strength,
            "toughness": toughness,
            "fight": 3,
            "defense": 2,
            "attacks": [{"attack_number": 3, "wounds": wounds}],
        }
    )
    expected = {
        "base_of_wounds": base,
        "wound_limit": limit,
        "fight_number": 3,
        "attack_number": 3,
        "defense_number": 2,
        "defense_number_with_weapon": None,
    }
    assert some(numbers, expected) == expected


@pytest.mark.parametrize(
    ("keys", "rules", "changes"),
    [
        (
            {"armor": "plate_armor", "strength": 20, "skills": {"swords": 2, "shield": 3}},
            {},
            {"fight_number": 0, "attack_number": 1, "defense_number": 0},
        ),
        (
            {"grip": "offhand"},
            {},
            {"fight_number": 0, "attack_number": -1, "defense_number_with_weapon": -1},
        ),
        (
            {"shield": None, "second_weapon": "dagger"},
            {},
            {
                "fight_number": 3 - 3,
                "attack_number": -3,
                "defense_number_with_weapon": -2,
                "base_of_wounds": -1,
            },
        ),
        (
            {"situation": {"mounted": True}},
            {},
            {"fight_number": -6, "attack_number": -6, "defense_number": -6},
        ),
        (
            {
                "situation": {"target_is_animal": True},
                "skills": {"swords": 2, "shield": 1, "armor": 1, "zoology": 2},
            },
            {},
            {
                "attack_number": 2,
                "base_of_wounds": 2,
                "defense_number": 0,
                "defense_number_with_shield": 2,
            },
        ),
        (
            {"situation": {"actions": ["headless_attack", "laying"]}},
            {},
            {"fight_number": -4, "attack_number": -2, "base_of_wounds": 2, "defense_number": -9},
        ),
        ({"situation": {"actions": ["flat_attack"]}}, {}, {"base_of_wounds": -6}),
        ({}, {"tight_space": 3}, {"fight_number": 0}),
        ({}, {"tight_space": 1}, {"fight_number": -4}),
        (
            {"attack_number": 9, "defense_number": 5},
            {},
            {"attack_number": 5, "defense_number": 3, "defense_number_with_shield": 3},
        ),
    ],
)
def test_what_changes_the_knights_numbers(keys, rules, changes):
    usual, changed = plus(knight()), plus(knight(**keys), **rules)
    assert {key: changed[key] - usual[key] for key in changes} == changes


def test_projectiles_aiming_and_the_simple_distance_table():
    war = plus({**RANGER, "projectile": "war_arrow"})
    assert (war["base_of_wounds"], war["encounter_range"]) == (4, 25)
    aimed = {
        **RANGER,
        "situation": {"actions": ["aimed_shot"], "rounds_aimed": 5, "distance": "2,8"},
    }
    assert (plus(aimed)["attack_number"], plus(aimed, simple_distance=True)["attack_number"]) == (
        2 + 3 + 4,
        2 + 3 + 3,
    )


def test_the_sheet_has_a_row_for_each_weapon_and_grip():
    rows = plus(knight(spare_weapons=["short_bow"]))["weapons"]
    assert [(row["weapon"], row["grip"], row["fight_number"], row["notes"]) for row in rows] == [
        ("long_sword", "main_hand", 1, ["2 strength missing"]),
        ("long_sword", "offhand", 1, ["4 strength missing"]),
        ("long_sword", "two_hands", 5, []),
        ("short_bow", "two_hands", 0, ["2 strength wasted"]),
        ("medium_shield", "offhand", -3, ["2 strength missing"]),
    ]
    assert (rows[3]["encounter_range_meters"], rows[3]["maximal_range_meters"]) == (22, 90)


@pytest.mark.parametrize(
    ("keys", "error"),
    [
        ({"strength": -4, **BARE}, "long sword needs 11 more"),
        ({"strength": -1, "armor": "plate_armor"}, "plate armor needs 11 more"),
        ({"weapon": "pike"}, "No hand is free"),
        ({"weapon": "dagger", "grip": "two_hands"}, "Choose from: main hand, off hand"),
        ({"situation": {"actions": ["run", "move"]}}, "do not go together"),
        ({"skills": {"sword": 1}}, "Did you mean “swords”"),
    ],
)
def test_what_cannot_be_computed(keys, error):
    with pytest.raises(souboj.InputError) as refusal:
        plus(knight(**keys))
    assert error in souboj.explain(refusal.value, "en")


def test_czech_keys_and_gear_that_a_file_defines():
    text = """
        edice = DrD+
        zbroje = [{název = "Rubáš", ochrana = 1, omezení = –1}]
        [[zbraně]]
        název = Kosa
        kategorie = sekery
        obouruční = ano
        délka = 4
        útočnost = 2
        zranění = 6
        [[bojovníci]]
        jméno = Smrtka
        síla = 6
        zbraň = kosa
        zbroj = rubas
        dovednosti = {sekery = 3}
    """
    (numbers,) = souboj.sheets(souboj.loads(text))
    expected = {"fight_number": 3, "attack_number": 2, "base_of_wounds": 7, "protection": 1}
    assert some(numbers, expected) == expected
