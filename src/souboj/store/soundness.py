"""Whether a stored row has the shape that its readers count on."""

import json
import re
from dataclasses import fields
from functools import cache, lru_cache
from typing import Any

from souboj.editions.registry import EDITIONS
from souboj.errors import SoubojError
from souboj.language.speaker import LANGUAGES
from souboj.language.values import item_type, read_table

FIGHTERS = ("character", "creature")
PLANS = ("party", "encounter")
STATE = "state"
_TOKEN = re.compile(r"[\w-]{32}", re.ASCII)


@cache
def gear_kinds(edition: str) -> dict[str, type]:
    world = fields(EDITIONS[edition].sheets.world)
    return {field.name: item_type(field.type) for field in world if field.name != "rules"}


def parsed(text: Any) -> Any:
    """The value of a JSON text; None for what is not JSON."""
    try:
        return json.loads(text)
    except (ValueError, TypeError, RecursionError):
        return None


def is_name(value: object) -> bool:
    return isinstance(value, str) and not re.search("[\0-\x1f\ud800-\udfff]", value)


def is_sound_setting(key: str, value: Any) -> bool:
    match key.split("."):
        case ["edition"]:
            return isinstance(value, str) and value in EDITIONS
        case ["rules", edition]:
            return isinstance(value, dict) and _fits_world(edition, json.dumps({"rules": value}))
        case ["ready", _]:
            return (
                isinstance(value, dict)
                and _all_are(str, [value.get("version"), value.get("lang")])
                and isinstance(value.get("offered"), dict)
            )
        case ["token", _]:
            return isinstance(value, str) and bool(_TOKEN.fullmatch(value))
        case ["claims"]:
            return isinstance(value, dict) and _all_are(str, list(value.values()))
        case ["seated" | "declared", _]:
            return isinstance(value, dict) and all(_all_are(str, each) for each in value.values())
        case ["camp", edition]:
            return _all_are(dict, value) and all(_is_change(edition, change) for change in value)
        case ["shared"] | ["shared", "afar"]:
            return isinstance(value, int | float)
        case ["public_url"]:
            return is_name(value)
    return value is not None


def is_sound_entry(edition: str, kind: str, data: Any) -> bool:
    """Whether a stored entry has the right shape.

    A fighter's keys are not checked, so one that cannot be computed is still listed and can be
    mended.
    """
    if not (edition in EDITIONS and isinstance(data, dict) and is_name(data.get("name"))):
        return False
    if kind in PLANS:
        enemies, carried = data.get("enemies", []), data.get("carried", {})
        return (
            _all_are(str, data.get("members", None if kind == "party" else []))
            and _all_are(dict, enemies)
            and _all_are(str, [data.get("party", ""), *(enemy.get("id") for enemy in enemies)])
            and isinstance(carried, dict)
            and all(map(_is_carried, carried.values()))
        )
    if kind == STATE:
        return _is_state(edition, data)
    if kind in gear_kinds(edition):
        return _fits_world(edition, json.dumps({kind: [data]}))
    return kind in FIGHTERS


@lru_cache(maxsize=2_000)
def _fits_world(edition: str, text: str) -> bool:
    """Whether these rules or gear can be read. A bad part would stop every fighter."""
    try:
        read_table(json.loads(text), EDITIONS[edition].sheets.world)
    except (SoubojError, KeyError):
        return False
    return True


def _is_state(edition: str, data: dict[str, Any]) -> bool:
    if not (isinstance(data.get("sheet"), dict) and _all_are(int, data.get("fights", []))):
        return False
    if "carried" in data:
        return _is_carried(data["carried"])
    return _is_now(edition, json.dumps(data.get("now")))


@lru_cache(maxsize=2_000)
def _is_now(edition: str, text: str) -> bool:
    profile = EDITIONS[edition].sheets.profile
    try:
        return read_table({"name": "?", "now": json.loads(text)}, profile).now is not None
    except SoubojError:
        return False


def _is_change(edition: str, change: dict[str, Any]) -> bool:
    match change:
        case {"told": dict(told), "working": dict(more), "before": dict(old), "after": dict(new)}:
            states = (state for state in (*old.values(), *new.values()) if state is not None)
            return (
                change.keys() == {"kind", "told", "working", "before", "after", "is_undone"}
                and old.keys() == new.keys()
                and all(_all_are(str, told.get(lang)) and told[lang] for lang in LANGUAGES)
                and all(_all_are(str, more.get(lang)) for lang in LANGUAGES)
                and all(is_sound_entry(edition, STATE, state) for state in states)
            )
    return False


def _is_carried(left: object) -> bool:
    return isinstance(left, dict) and all(
        _is_counts(value) if key == "used" else isinstance(value, int)
        for key, value in left.items()
    )


def _is_counts(value: object) -> bool:
    return isinstance(value, dict) and all(type(n) is int and n > 0 for n in value.values())


def _all_are(kind: type, items: object) -> bool:
    return isinstance(items, list) and all(isinstance(item, kind) for item in items)
