"""Links of the calculator at boj.drdplus.info, whose query holds the whole build."""

import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import parse_qsl

from souboj.errors import InputError, LimitError, located
from souboj.formats.notebook import Notebook, Setting, quoted
from souboj.formats.reading import Recruit
from souboj.limits import ITEMS_IN_LIST, LINK_PARAMETERS
from souboj.messages import Message, msg
from souboj.plus.sheet.build import build, kit
from souboj.plus.sheet.gear import Category, Grip, Weapon
from souboj.plus.world import World

Query = dict[str, str]
RULES = {"preset": "book"}
LINK = re.compile(
    r"boj\.drdplus\.info/?(?:index\.php)?\?([^\s<>\"]*"
    r"(?:\r?\n(?!\S*drdplus)[^\s=&]*[=&][^\s<>\"]*(?!\S| \S))*)",  # as an e-mail wraps it
    re.IGNORECASE,
)

_SAME = ("profession", "strength", "agility", "knack", "will", "intelligence", "charisma", "size")
_KEYS = {
    **{key: key for key in _SAME},
    "height_in_cm": "height",
    "body_armor": "armor",
    "helm": "helmet",
}
_RANKS = {
    "shield_usage_skill_rank": "shield",
    "fight_with_shields_skill_rank": "shield_bash",
    "armor_skill_value": "armor",
    "riding_skill_rank": "riding",
    "zoology_skill_rank": "zoology",
}
_CUSTOM = re.compile(r"custom_(melee_weapon|ranged_weapon|body_armor|helm|shield)_(\w+)(\[.*\])?")
_LISTS = {
    "melee_weapon": "weapons",
    "ranged_weapon": "weapons",
    "body_armor": "armors",
    "helm": "helmets",
    "shield": "shields",
}
_GEAR_KEYS = {
    "two_handed_only": "two_handed",
    "range_in_m": "range",
    "maximal_applicable_strength": "maximal_strength",
}
_OF_NO_USE = ("weight", "rounds_to_put_on")
_ALWAYS_OFFERED = ("sand", "rock")
_TALL = 210
_HEIGHTS = range(105, 300)


def read_query(text: str) -> Query:
    """The parameters of a link. PHP's lists, `name[]`, get their indices."""
    text = "".join(text.split()).partition("#")[0].replace("&amp;", "&").rstrip(").,;")
    if text.count("&") >= LINK_PARAMETERS:
        raise LimitError(msg("A link may have at most {n} parameters.", n=LINK_PARAMETERS))
    query: Query = {}
    for key, value in parse_qsl(text):
        indexed = (key.replace("[]", f"[{n}]") for n in range(ITEMS_IN_LIST))
        query[
            next((name for name in indexed if name not in query), key) if "[]" in key else key
        ] = value
    return query


def own_gear(query: Query) -> dict[str, list[dict[str, Any]]]:
    pieces: dict[tuple[str, str], dict[str, Any]] = {}
    for parameter, value in query.items():
        if (found := _CUSTOM.fullmatch(parameter)) and found[2] not in _OF_NO_USE:
            key = _GEAR_KEYS.get(found[2], found[2])
            piece = pieces.setdefault((found[1], found[3]), {})
            piece[key] = _category(value) if key == "category" else value
    gear: dict[str, list[dict[str, Any]]] = {}
    for (kind, _), piece in pieces.items():
        if "name" in piece:  # the form sends its empty rows too
            gear.setdefault(_LISTS[kind], []).append(piece)
    return gear


def _category(code: str) -> str:
    """The skill for a link's code. Older links say `knife_and_dagger` or `knifes_and_daggers`."""

    def stem(text: str) -> str:
        return re.sub(r"s(?=_|$)", "", text).replace("knive", "knife")

    known = {stem(category): category.value for category in Category} | {"shield": "shield_bash"}
    return known.get(stem(re.sub("^fight_(?:with_)?", "", code)), code)


def read_build(query: Query, setting: Setting, name: str) -> Recruit:
    notes = Notebook(setting, strict=True)
    rest = {key: value for key, value in query.items() if not _CUSTOM.fullmatch(key)}
    if name:
        notes.take("name", name, name)
    for parameter, key in _KEYS.items():
        if (value := rest.pop(parameter, "")) and not value.startswith("without_"):
            notes.take(key, value, f"{parameter}={value}")
    if rest.pop("on_horseback", "0") != "0":
        notes.take("mounted", True, "on_horseback")
    _hands(notes, rest)
    _table(notes, "skills", _skills(rest))
    _table(notes, "situation", _situation(rest))
    if len(rest) == len(query):
        raise InputError(
            msg("The link holds no build. Copy it after the calculator has recalculated.")
        )
    for parameter, value in rest.items():
        notes.ignore(quoted(f"{parameter}={value}"))
    for difference in _differences(notes):
        notes.warn(difference)
    return notes.recruit()


def _hands(notes: Notebook, query: Query) -> None:
    """The calculator shows a melee and a ranged weapon side by side; one of them is in hand."""
    is_given = "melee_weapon" in query
    melee, ranged = query.pop("melee_weapon", "hand"), query.pop("ranged_weapon", "sand")
    shoots = melee == "hand" and ranged not in _ALWAYS_OFFERED
    codes = {
        "melee_weapon": melee,
        "ranged_weapon": "thrown_spear" if ranged == "spear" else ranged,
    }
    held, other = ("ranged_weapon", "melee_weapon") if shoots else ("melee_weapon", "ranged_weapon")
    with located(held):
        weapon: Weapon = notes.setting.world.weapon_catalog.find(codes[held])
    if is_given or shoots:
        notes.take("weapon", codes[held], f"{held}={codes[held]}")
    grip = query.pop(f"{held}_holding", "")
    if grip and (grip in weapon.grips or grip not in tuple(Grip)):
        notes.take("grip", grip, f"{held}_holding={grip}")
    spare = {other: codes[other]} if codes[other] not in ("hand", "sand") else {}
    if (shield := query.pop("shield", "without_shield")) != "without_shield":
        if notes.keys.get("grip", weapon.grips[0]) == Grip.TWO_HANDS:
            notes.warn(msg("Both hands hold the weapon, so the shield is only carried."))
            spare["shield"] = shield
        else:
            notes.take("shield", shield, f"shield={shield}")
    if spare:
        notes.take("spare_weapons", list(spare.values()), "&".join(map("=".join, spare.items())))


def _skills(query: Query) -> Iterator[tuple[str, str, str]]:
    for kind in ("melee", "ranged"):
        if skill := query.pop(f"{kind}_fight_skill", ""):
            yield _category(skill), query.pop(f"{kind}_fight_skill_rank", "0"), skill
    for parameter, skill in _RANKS.items():
        yield skill, query.pop(parameter, "0"), parameter


def _situation(query: Query) -> Iterator[tuple[str, str, str]]:
    for key, parameter in (
        ("target_is_animal", "fight_free_will_animal"),
        ("distance", "ranged_target_distance"),
        ("target_size", "ranged_target_size"),
    ):
        yield key, query.pop(parameter, "0"), parameter


def _table(notes: Notebook, key: str, entries: Iterator[tuple[str, str, str]]) -> None:
    given = [entry for entry in entries if entry[1] != "0"]
    if given:
        words = "&".join(f"{parameter}={value}" for _, value, parameter in given)
        notes.take(key, {name: value for name, value, _ in given}, words)


def _differences(notes: Notebook) -> Iterator[Message]:
    """Where this build's numbers may not be the calculator's, and why."""
    profile, world = notes.setting.profile(notes.keys), notes.setting.world
    assert isinstance(world, World)
    own, gear = build(profile, world), kit(profile, world)
    agility, situation = own.score("agility"), profile.situation
    other = own.profession.fight_with if own.profession else ""
    shoots = any(weapon.ranged for weapon in (gear.hands.main.weapon, *gear.spare))
    halved = [agility, agility + profile.strength, agility + own.score(other) if other else 0]
    halved += [situation.target_size, own.speed] if shoots else []
    if any(number < 0 and number % 2 for number in halved):
        yield msg(
            "A half rounds up here below zero too (−1.5 is −1); the calculator rounds it down, so "
            "it may show 1 less."
        )
    if gear.hands.main.is_doubled:
        yield msg(
            "Two hands add 2 to the base of wounds here; the calculator also adds them to "
            "strength, so it may show more."
        )
    if shoots and situation.distance:
        yield msg(
            "Distance takes the nearest row of the table here; the calculator takes the next one "
            "up, so it may show a lower attack number."
        )
    if shoots and not situation.target_size:
        yield msg(
            "A target has size 0 here; the calculator assumes 1, so it shows a shot's attack "
            "number 1 higher."
        )
    if profile.height and profile.height not in _HEIGHTS:
        yield msg("Any height will do here; the calculator refuses one under 105 or from 300 cm.")
    if profile.height == _TALL:
        yield msg("Height adds 1 here only above 210 cm; the calculator adds it from 210 cm.")
