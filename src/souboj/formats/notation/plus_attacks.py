"""The lines ÚČ and Zranění of a DrD+ stat block, paired into attacks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from souboj.formats.notation.effects import apart_from_effect
from souboj.formats.notation.typed import INTEGER, integer, shadow
from souboj.formats.notation.values import Value, unreadable
from souboj.formats.notebook import Notebook, quoted
from souboj.messages import msg
from souboj.text import fold

BY_WEAPON = re.compile(r"(?:podle|dle|zraneni)\szbrane\b(?:\s?(?:nebo\b|,))?\s?")
ELEMENT = r"(?P<sign>[+±-])(?P<element>o|vo|vz|z)\b"
LETTERS = {"b": "stab", "s": "cut", "d": "crush", "ψ": "psychic"}
ELEMENTS = {"o": "fire", "vo": "water", "vz": "air", "z": "earth"}
SIGNS = {"+": "excess", "-": "lack"}

_TYPES = {**LETTERS, "bodn": "stab", "secn": "cut", "drtiv": "crush", "psychick": "psychic"}
_TEXT = r"(?:\([^()]*\)|[^0-9()+;-]|[+-](?!\s?[0-9]))*"
_ITEM = re.compile(
    rf"[\s;]*(?P<before>[a-z][a-z ]{{1,40}}?:?\s)?(?P<number>{INTEGER})(?!\s?x\b)(?P<after>{_TEXT})"
)
_TYPE = re.compile(
    rf"[\s,(]*(?:(?P<word>bodn|secn|drtiv|psychick)[aey]\b|(?P<letter>[bsdψ])\b|{ELEMENT})\)?"
)
_EFFECT = re.compile(r"\s?\+\s?(?!(?:o|vo|vz|z)\b)[a-z].*", re.DOTALL)
_STRIKE = re.compile(
    rf"\s?(?P<name>[a-z][a-z, ]{{1,40}}?)[\s:(]{{1,3}}(?:uc\s)?(?P<number>{INTEGER})"
    rf"(?:\s?[,/]?\s?(?P<label>zz|zraneni|zran\.)?\s?(?P<wounds>{INTEGER})(?P<type>[^0-9)]*))?[\s,)]*"
)


@dataclass(frozen=True)
class Item:
    number: int
    name: str
    wound_type: str | None


def read_items(notes: Notebook, key: str, value: Value | None) -> list[Item]:
    """Read a list such as `5 S, drápy 3 B, roh`, or with names first `drápy 5 S, roh 3 B`."""
    if value is None:
        return []
    text = value.shadow
    weapon = BY_WEAPON.match(text)
    at, items, next_name = weapon.end() if weapon else 0, list[Item](), None
    while found := _ITEM.match(text, at):
        wound_type, name = _typed(value.text[slice(*found.span("after"))])
        if effect := _EFFECT.search(shadow(name)):
            notes.specials.append(value.words)
            notes.keep(value.words)
            name = name[: effect.start()]
            name += ")" * (name.count("(") - name.count(")"))
        if found["before"] and not items:
            next_name = value.text[slice(*found.span("before"))]
        if next_name is None:
            name, further = apart_from_effect(_trimmed(name), lambda _: False)
            if further:
                notes.specials.append(value.words)
                notes.keep(value.words)
        else:
            name, next_name = next_name, name
        items.append(Item(integer(found["number"]), _trimmed(name), wound_type))
        at = found.end()
    if items or weapon:
        notes.leave(value.text[at:], value.words)
    else:
        unreadable(notes, key, value, "5 zuby" if key == "attack_number" else "2 D, zuby")
    return items


def read_routine(value: Value) -> dict[str, Value]:
    """`Útok: tlama 5, ZZ 4 B; ocas 3, ZZ 2 D` as the lines ÚČ and ZZ; else nothing."""
    lines: dict[str, list[str]] = {}
    for part in re.split(r"[;\n]", value.text):
        found = _STRIKE.fullmatch(shadow(part))
        if not found:
            return {}
        name = part[slice(*found.span("name"))]
        lines.setdefault("attack_number", []).append(f"{found['number']} {name}")
        if found["wounds"]:
            key = "base_of_wounds" if found["label"] == "zz" else "wounds"
            kind, plus, effect = part[slice(*found.span("type"))].partition(" + ")
            lines.setdefault(key, []).append(f"{found['wounds']}{kind}, {name}{plus}{effect}")
    return {key: Value(value.label, "; ".join(parts)) for key, parts in lines.items()}


def _typed(text: str) -> tuple[str | None, str]:
    found = _TYPE.match(shadow(text))
    if not found:
        return None, text
    rest = text[found.end() :]
    if found[0].endswith("s") and text[found.end() - 1] == "s" and rest[:1] == " ":
        return None, text  # the preposition, as in `s jedem`
    if found["sign"] in SIGNS:
        return f"{ELEMENTS[found['element']]}_{SIGNS[found['sign']]}", rest
    return _TYPES.get(found["word"] or found["letter"], "element"), rest


def _trimmed(name: str) -> str:
    name = re.sub(r" (?:nebo|a)$", "", " ".join(name.split())).strip(" ,:/")
    return name[1:-1] if re.fullmatch(r"\([^()]*\)", name) else name


def paired(
    notes: Notebook, hits: list[Item], key: str, wounds: list[Item]
) -> Iterator[dict[str, Any]]:
    """The attacks, each paired with its wounds under `key`: `wounds` or `base_of_wounds`."""
    partners = [_partner(position, hits, wounds) for position in range(len(hits))]
    for hit, wound in zip(hits, partners, strict=True):
        name = hit.name or (wound.name if wound else "")
        attack: dict[str, Any] = {"name": name} if name else {}
        attack["attack_number"] = hit.number
        called = quoted(name or str(hit.number))
        if wound:
            attack[key] = wound.number
            if wound.wound_type:
                attack["wound_type"] = wound.wound_type
            else:
                notes.warn(
                    msg("The attack “{name}” has no wound type, so it crushes.", name=called)
                )
        elif wounds:
            notes.warn(
                msg("The attack “{name}” has no wounds of its own, so they are 0.", name=called)
            )
        yield attack
    for wound in wounds:
        if wound not in partners:
            words = quoted(f"{wound.number} {wound.name}")
            notes.warn(
                msg("The wounds “{text}” have no attack number, and are left out.", text=words)
            )


def _partner(position: int, hits: list[Item], wounds: list[Item]) -> Item | None:
    """The wounds that go with one attack: by name where that is clear, else by order."""
    name = fold(hits[position].name)
    same = [wound for wound in wounds if name and fold(wound.name) == name]
    alike = same or [wound for wound in wounds if name and name in fold(wound.name)]
    if len(alike) == 1:
        return alike[0]
    if len(hits) == len(wounds):
        return wounds[position]
    return wounds[0] if len(wounds) == 1 and not wounds[0].name else None
