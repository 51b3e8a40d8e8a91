import json
from urllib.parse import urlencode

import pytest

import souboj
from souboj.formats.sources import read_source
from souboj.plus.sheet.gear import WEAPONS
from tests.formats.samples import LINK, missing, only, said
from tests.needs import outside

ADDRESS = "https://boj.drdplus.info/?"


def test_a_build_under_the_books_rules():
    reading = read_source(f"Rytíř: {LINK}#stit")
    (sheet,) = souboj.sheets(reading.encounter())
    assert reading.shared == {"rules": {"preset": "book"}}
    # The knight of tests/helpers.py
    assert [
        sheet[key]
        for key in (
            "name",
            "fight_number",
            "attack_number",
            "base_of_wounds",
            "defense_number_with_shield",
        )
    ] == ["Rytíř", 1, 4, 5, 6]
    assert list(reading.all_warnings()) == []


@pytest.mark.parametrize(
    "text",
    [
        LINK.replace("&", "&amp;"),
        LINK.replace("&shield=", "\r\n&shield="),
        f"<{LINK}>",
        LINK.removeprefix("https://"),
    ],
)
def test_a_link_as_it_is_passed_around(text):
    assert (only(text).keys, missing(only(text))) == (only(LINK).keys, ["name"])


@pytest.mark.parametrize(
    ("query", "keys"),
    [
        (
            "melee_weapon=hand&ranged_weapon=short_bow&ranged_weapon_holding=main_hand",
            {"weapon": "short_bow"},
        ),
        (
            "melee_weapon=dagger&ranged_weapon=spear",
            {"weapon": "dagger", "spare_weapons": ["thrown_spear"]},
        ),
        (
            "melee_weapon=club&melee_weapon_holding=two_hands&shield=buckler",
            {"weapon": "club", "grip": "two_hands", "spare_weapons": ["buckler"]},
        ),
        (
            "melee_fight_skill=fight_with_knifes_and_daggers&melee_fight_skill_rank=2&on_horsebac"
            "k=1&helm=without_helm",
            {"skills": {"knives_and_daggers": 2}, "mounted": True},
        ),
        (
            "melee_fight_skill=fight_unarmed&melee_fight_skill_rank=1&fight_free_will_animal=1",
            {"skills": {"unarmed": 1}, "situation": {"target_is_animal": True}},
        ),
    ],
)
def test_parameters(query, keys):
    assert only(ADDRESS + query).keys == keys


@pytest.mark.parametrize("index", ["[0]", "[]"])
def test_own_gear(index):
    weapon = {
        "name": "Zub času",
        "category": "sword",
        "required_strength": 0,
        "length": 2,
        "offensiveness": 7,
        "wounds": 0,
        "wound_type": "cut",
        "cover": 1,
        "weight": 1,
    }
    armor = {"name": "Kůra", "required_strength": 0, "restriction": -1, "protection": 5}
    query = {
        **{f"custom_melee_weapon_{key}{index}": value for key, value in weapon.items()},
        **{f"custom_body_armor_{key}{index}": value for key, value in armor.items()},
        **{"melee_weapon": "Zub času", "body_armor": "Kůra", "strength": 0},
    }
    (sheet,) = souboj.sheets(read_source(f"Mu {ADDRESS}{urlencode(query)}").encounter())
    unskilled = -3
    assert (sheet["fight_number"], sheet["attack_number"], sheet["protection"]) == (
        2 - 1 + unskilled,
        7 + unskilled,
        5,
    )


@pytest.mark.parametrize(
    ("query", "why"),
    [
        ("agility=-3", "−1.5 is −1"),
        ("melee_weapon=club&melee_weapon_holding=two_hands", "Two hands"),
        ("ranged_weapon=sling&ranged_target_distance=13", "nearest row"),
        ("ranged_weapon=sling", "assumes 1"),
        ("height_in_cm=210", "above 210"),
    ],
)
def test_differences_from_the_calculator_are_explained(query, why):
    assert why in said(only(ADDRESS + query).warnings)


def test_a_bad_link_among_several():
    reading = read_source(f"Mu {LINK}\nLia {ADDRESS}melee_weapon=sabr\n{ADDRESS}utm=1")
    assert [fighter.name for fighter in reading.fighters] == ["Mu"]
    first, second = said(reading.rejected).split("\n")
    assert first == "link 2, melee_weapon: “sabr” is not a known weapon. Did you mean “saber”?"
    assert second.startswith("link 3: The link holds no build")


def link_of(fighter):
    """The reference build as the calculator's form would send it, if the form can say it."""
    skills, situation = fighter.get("skills", {}), fighter.get("situation", {})
    weapon = fighter["weapon"]
    category = WEAPONS[weapon].category
    if (
        {"second_weapon", "projectile"} & fighter.keys()
        or "actions" in situation
        or weapon in ("rock", "sand")
        or WEAPONS[weapon].is_shield
    ):
        return None
    kind = "ranged" if WEAPONS[weapon].ranged else "melee"
    same = (
        "profession",
        "strength",
        "agility",
        "knack",
        "will",
        "intelligence",
        "charisma",
        "size",
        "shield",
    )
    query = {
        **{key: fighter.get(key) for key in same},
        "height_in_cm": fighter["height"],
        "body_armor": fighter.get("armor"),
        "helm": fighter.get("helmet"),
        f"{kind}_weapon": weapon.replace("thrown_", ""),
        f"{kind}_weapon_holding": fighter.get("grip"),
        f"{kind}_fight_skill": "fight_unarmed"
        if category == "unarmed"
        else f"fight_with_{category}",
        f"{kind}_fight_skill_rank": skills.get(category),
        "shield_usage_skill_rank": skills.get("shield"),
        "armor_skill_value": skills.get("armor"),
        "riding_skill_rank": skills.get("riding"),
        "zoology_skill_rank": skills.get("zoology"),
        "on_horseback": int(situation.get("mounted", 0)),
        "fight_free_will_animal": int(situation.get("target_is_animal", 0)),
        "ranged_target_distance": situation.get("distance"),
        "ranged_target_size": situation.get("target_size"),
    }
    return ADDRESS + urlencode({key: value for key, value in query.items() if value})


def test_reference_builds_as_links():
    reasons = {
        "negative_half": "A half rounds",
        "grip_strength": "Two hands",
        "distance_row": "nearest row",
        "height_limits": " cm",
    }
    lines = map(
        json.loads, outside("reference/plus_builds.jsonl").read_text(encoding="utf-8").splitlines()
    )
    builds = [
        (line, link) for line in lines if "expected" in line and (link := link_of(line["fighter"]))
    ]
    assert len(builds) > 1000
    for line, link in builds:
        fighter = only(link)
        assert {key: fighter.sheet.numbers[key] for key in line["expected"]} == line["expected"], (
            link
        )
        assert [
            name for name in line.get("departs", ()) if reasons[name] not in said(fighter.warnings)
        ] == [], link


def test_the_preview_calls_gear_by_its_name():
    (weapon,) = (quote for quote in only(LINK).read if quote.key == "weapon")
    assert (said([weapon.value], "cs"), weapon.words) == ("dlouhý meč", "melee_weapon=long_sword")
