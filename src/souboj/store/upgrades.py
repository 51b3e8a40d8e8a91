"""What earlier releases stored, as today's tags and fields.

A class whose stored shape must change gets a new tag, and its old tag an upgrader here. Upgraders
work on plain JSON, from the inside out, and know no class: what they give must never change.
"""

from collections.abc import Callable
from typing import Any

Table = dict[str, Any]

_STATES = {
    "asleep": "HELPLESS",
    "berserk": "RAGING",
    "berserk_spent": "LINGERING",
    "bound": "MOTIONLESS",
    "cold_waters": "FIREPROOF",
    "forced_dance": "MOTIONLESS",
    "haste": "HASTED",
    "invisibility": "INVISIBLE",
    "invisible": "INVISIBLE",
    "magic_shield": "SHIELDED",
    "prone": "DOWNED",
    "routed": "ROUTED",
    "slow": "SLOWED",
    "stunned": "HELPLESS STUNNED",
    "unseen": "UNSEEN",
}
_SPELL_KEYS = {"casting_rounds": "time", "targets": "most", "duration": "rounds", "harm": "type"}
_PRICED_BY = {"protoplasm": "LEVEL", "forced_dance": "LEVEL", "red_bolts": "TARGET"}
_TACTICS = {
    "invisibility": {"worth": ("abilities.Worth", "NEVER")},
    "magic_shield": {"worth": ("abilities.Worth", "HALF"), "prefers": ("abilities.Pick", "SELF")},
}


def _member(tag: str, name: str) -> Table:
    return {"$": tag, "=": name}


def _effect(old: Table) -> Table:
    """Give a format 1 effect the states that the rules used to infer from its name."""
    states = _STATES.get(old["name"], "") if old.get("known") else ""
    return {
        **old,
        "$": "core.Effect2",
        "states": [_member("core.State", s) for s in states.split()],
    }


def _spell(old: Table) -> Table:
    """Turn a format 1 spell into the record that a file has.

    Only a spell from the lists had a name that differs from its id.
    """
    new = {_SPELL_KEYS.get(key, key): value for key, value in old.items()}
    name, title, effect = new.pop("id"), new.pop("name"), new.pop("effect", None) or {}
    new |= {scope["="].lower(): value for scope, value in effect.get("modifiers", ())}
    if effect.get("known"):
        new["condition"] = effect["name"]
    if title["cs"] != name:
        new |= {"name_en": title["en"], "name_cs": title["cs"]}
        new |= {key: _member(*member) for key, member in _TACTICS.get(name, {}).items()}
        new["mana_per"] = _member("abilities.Pricing", _PRICED_BY.get(name, "USE"))
    return {**new, "$": "classic.CustomSpell", "name": name}


RETIRED: dict[str, Callable[[Table], Table]] = {"core.Effect": _effect, "classic.Spell": _spell}


def upgraded(table: Table) -> Table:
    while upgrade := RETIRED.get(table["$"]):
        table = upgrade(table)
    return table
