"""The values of a DrD+ stat block as keys of a fighter."""

import re
from dataclasses import replace

from souboj.formats.notation.people import read_people
from souboj.formats.notation.plus_attacks import (
    BY_WEAPON,
    ELEMENT,
    ELEMENTS,
    LETTERS,
    SIGNS,
    Item,
    paired,
    read_items,
    read_routine,
)
from souboj.formats.notation.typed import INTEGER, shadow
from souboj.formats.notation.values import (
    Reader,
    Value,
    Values,
    fits,
    is_person,
    need_of_armed_creature,
    read_number,
    read_plain,
    unreadable,
    without_variable,
)
from souboj.formats.notebook import Notebook, quoted
from souboj.messages import msg
from souboj.text import fold

PROPERTIES = ("strength", "agility", "knack", "will", "intelligence", "charisma")

_PROPERTY = r"\s?((?:[+-]\s?)?[0-9]{1,2}(?![0-9])|-)\*?"
_PROPERTIES = re.compile(r"(?:\s?[/,]|\s)".join([_PROPERTY] * len(PROPERTIES)))
_OTHER_FORMS = re.compile(r"(?<=[0-9*]);\s?[+-]?[0-9]{1,3}\*?")
_USUALLY = re.compile(rf"[a-z]{{3,12}}\s\(obvykle\s({INTEGER})\)")
_IMMUNITY = re.compile(
    rf"(?<![\w+±-])(?P<before>½|1/2|2x?)?\s?(?:(?P<letter>[bsdψ])(?![a-z])|{ELEMENT})"
    r"(?:\s?(?P<after>½|1/2|2)(?![0-9]|\s?[bsdψ]\b|\s?[+±-][ovz]))?"
)
_NUMBERS = (
    "toughness",
    "protection",
    "wound_limit",
    "fight",
    "attack",
    "defense",
    "fight_number",
    "defense_number",
)
_ESSENTIALS = (
    (("fight_number", "fight", "profession", "swarm"), msg("The order of play depends on it.")),
    (("defense_number", "defense"), msg("No defense is given in numbers.")),
    (("toughness", "wound_limit"), msg("The wound limit depends on it.")),
)


def read_values(notes: Notebook, values: Values) -> None:
    values = {key: _usual(notes, value) for key, value in _first_form(notes, values).items()}
    if "attack" in values and "attack_number" not in values:
        values = _with_routine(values)
    dealt = "base_of_wounds" if _has_bases_of_attacks(notes, values) else "wounds"
    for key, value in values.items():
        if key not in ("attack_number", dealt):
            _READERS.get(key, read_plain)(notes, key, value)
    _attacks(notes, values.get("attack_number"), dealt, values.get(dealt))


def _with_routine(values: dict[str, Value]) -> dict[str, Value]:
    """Read an Útok that lists attacks as their ÚČ, rather than as the characteristic."""
    routine = read_routine(values["attack"])
    if not routine and re.match(
        r"[+-]?[0-9]+ \(?[a-z].*[;,\n]\s?[+-]?[0-9]", values["attack"].shadow
    ):
        routine = {"attack_number": values["attack"]}
    others = {key: value for key, value in values.items() if key != "attack"}
    return routine | others if routine else values


def _has_bases_of_attacks(notes: Notebook, values: Values) -> bool:
    """Whether ZZ describes attacks, as `ZZ 14 S, tlapa` does, and is not the fighter's number."""
    bases = values.get("base_of_wounds")
    return (
        bases is not None
        and not fits(notes, "base_of_wounds", bases)
        and "attack_number" in values
        and values.keys().isdisjoint(("wounds", "weapon", "attacks"))
    )


def note_gaps(notes: Notebook, values: Values) -> None:
    """What a stat block should have said."""
    if is_person(notes):
        for keys, why in _ESSENTIALS:
            need_of_armed_creature(notes, values, keys, why)
        return
    attacks = notes.keys.get("attacks", ())
    wounds = values.get("wounds")
    uses_weapons = notes.has("attack") or bool(wounds and BY_WEAPON.match(wounds.shadow))
    if uses_weapons and not attacks:
        notes.need(("weapon",), msg("The attack number depends on it."))
        if not notes.has("skills"):
            notes.warn(msg("No skills are given, so a weapon is used unskilled."))
    elif not notes.has("swarm"):
        notes.need(("attack_number", "attacks", "weapon"), msg("No attack is given in numbers."))
        if not any({"wounds", "base_of_wounds"} & attack.keys() for attack in attacks):
            notes.need(("base_of_wounds", "weapon"), msg("No wounds are given in numbers."))
        elif any("wounds" in attack for attack in attacks):
            notes.need(("strength", "base_of_wounds"), msg("The base of wounds depends on it."))
    for keys, why in _ESSENTIALS:
        notes.need(keys, why)


def _first_form(notes: Notebook, values: Values) -> Values:
    """A shape-shifter lists each number for every form, with semicolons between them."""
    properties = values.get("properties")
    if not (properties and _OTHER_FORMS.search(properties.shadow)):
        return values
    notes.warn(msg("The block gives several forms, and only the first is read."))
    first = {
        key: replace(value, text=value.text.partition(";")[0]) for key, value in values.items()
    }
    return first | {"properties": replace(properties, text=_OTHER_FORMS.sub("", properties.shadow))}


def _usual(notes: Notebook, value: Value) -> Value:
    """Replace a value such as `(obvykle 3)` with its usual number, and warn."""
    found = _USUALLY.match(value.shadow)
    if not found:
        return value
    notes.warn(msg("“{text}” varies, and the usual number is read.", text=quoted(value.words)))
    return replace(value, text=found[1] + value.text[found.end() :])


def _properties(notes: Notebook, key: str, value: Value) -> None:
    found = _PROPERTIES.match(value.shadow)
    if not found:
        unreadable(notes, key, value, "1/7/-10/-8/-7/4")
        return
    for name, number in zip(PROPERTIES, found.groups(), strict=True):
        if number != "-":
            notes.take(name, number, value.words)
    notes.leave(value.text[found.end() :], value.words)


def _number(notes: Notebook, key: str, value: Value) -> None:
    rest = read_number(notes, key, without_variable(notes, value))
    if re.match(r"\s?a\svice", shadow(rest)):
        notes.warn(msg("“{text}” varies, and the least is read.", text=quoted(value.words)))
    else:
        notes.leave(rest, value.words)


def _speed(notes: Notebook, key: str, value: Value) -> None:
    notes.ignore(re.sub(r"\*|^\W*let$", "", read_number(notes, key, value)))
    if re.search(r"\blet\b", value.shadow):
        notes.take("flying", True, value.words)


def _senses(notes: Notebook, key: str, value: Value) -> None:
    """Read Smysly. A creature's list of five senses is ignored, since no fight uses them."""
    if "/" in value.text:
        notes.ignore(quoted(value.words))
    else:
        read_plain(notes, key, value)


def _old_wounds(notes: Notebook, _: str, value: Value) -> None:
    read_plain(notes, "wounds", value)


def _immunities(notes: Notebook, key: str, value: Value) -> None:
    if fits(notes, key, value):
        read_plain(notes, key, value)
        return
    effects = {
        kind: (match["before"] or match["after"] or "0").rstrip("x")
        for match in _IMMUNITY.finditer(value.shadow)
        if match["element"] or value.text[match.start("letter")].isupper() or value.text.islower()
        for kind in _wound_types(match)
    }
    if effects:
        notes.take(key, effects, value.words)
    else:
        notes.described.append(value.words)
    if not effects or re.search(r"\([a-z]+\s[a-z]", value.shadow):
        notes.keep(value.words)
        notes.warn(
            msg(
                "Of “{text}”, only the marks of wound types are read, and they always hold.",
                text=quoted(value.words),
            )
        )


def _wound_types(mark: re.Match[str]) -> list[str]:
    """The wound types for a mark. `±O` is two: too much fire and too little."""
    if mark["letter"]:
        return [LETTERS[mark["letter"]]]
    sides = (side for sign, side in SIGNS.items() if mark["sign"] in (sign, "±"))
    return [f"{ELEMENTS[mark['element']]}_{side}" for side in sides]


def _swarm(notes: Notebook, key: str, value: Value) -> None:
    notes.take("swarm", True, value.words)
    for item in read_items(notes, key, value)[:1]:
        notes.take("base_of_wounds", item.number, value.words)
        if item.wound_type:
            name = {"name": item.name} if item.name else {}
            notes.take("attacks", [{**name, "wound_type": item.wound_type}], value.words)
        else:
            notes.warn(
                msg(
                    "The attack “{name}” has no wound type, so it crushes.", name=quoted(value.text)
                )
            )


def _attacks(notes: Notebook, numbers: Value | None, key: str, wounds: Value | None) -> None:
    """Read the attacks.

    Beside a creature's ÚČ, Zranění is the wounds that it deals; elsewhere in a spreadsheet, those
    that it has.
    """
    is_armed = notes.has("weapon", "attacks")
    if wounds and notes.strict and (is_armed or not numbers) and fits(notes, "wounds", wounds):
        read_plain(notes, "wounds", wounds)
        wounds = None
    hits, dealt = read_items(notes, "attack_number", numbers), read_items(notes, key, wounds)
    words = "; ".join(value.words for value in (numbers, wounds) if value)
    if (
        wounds
        and not (numbers or is_armed or BY_WEAPON.match(wounds.shadow))
        and notes.has("attack")
    ):
        # A natural weapon adds nothing to Útok.
        hits = [Item(notes.keys["attack"], wound.name, None) for wound in dealt]
    if not is_armed and _take_launcher(notes, hits, key, dealt, words):
        return
    is_own_number = is_armed or (
        not dealt and (notes.strict or is_person(notes) or notes.has("base_of_wounds"))
    )
    in_hand = {"zbran", fold(notes.keys.get("weapon", "zbran"))}
    if hits and (
        fold(hits[0].name) in in_hand or (is_own_number and len(hits) == 1 and not hits[0].name)
    ):
        notes.take("attack_number", hits.pop(0).number, words)
    if attacks := list(paired(notes, hits, key, dealt)):
        notes.take("attacks", attacks, words)


def _take_launcher(
    notes: Notebook, hits: list[Item], key: str, dealt: list[Item], words: str
) -> bool:
    """A lone attack with a bow or crossbow of the tables. As a natural one it could not shoot."""
    weapons = notes.setting.world.weapon_catalog.by_spelling
    names = (item.name for item in (*hits, *dealt) if fold(item.name) in weapons)
    name = next((name for name in names if weapons[fold(name)].attack_kind == "shooting"), None)
    if name is None:
        return False
    if len(hits) != 1 or len(dealt) > 1 or (dealt and key != "base_of_wounds"):
        notes.warn(msg("The range of “{text}” is not read; it counts as melee.", text=quoted(name)))
        return False
    notes.take("weapon", name, words)
    required = weapons[fold(name)].required_strength
    if not notes.has("strength") and required and required > 0:
        notes.take("strength", required, words, msg("not given, so enough for the weapon"))
    notes.take("attack_number", hits[0].number, words)
    for wound in dealt:
        notes.take(key, wound.number, words)
    return True


_READERS: dict[str, Reader] = {
    **dict.fromkeys(_NUMBERS, _number),
    "properties": _properties,
    "race": read_people,
    "profession": read_people,
    "speed": _speed,
    "senses": _senses,
    "old_wounds": _old_wounds,
    "immunities": _immunities,
    "swarm_wounds": _swarm,
}
