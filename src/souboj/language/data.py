"""Values as JSON data: ids stay English, and only messages are worded."""

from collections.abc import Mapping
from enum import Enum
from typing import Any

from souboj.core.encounter import Profile
from souboj.core.views import Meters, Sheet
from souboj.language.speaker import Speaker

_PLAIN = frozenset((str, int, bool, type(None)))


def as_data(value: object, speaker: Speaker) -> Any:
    match value:
        case dict():  # most of a fight's state is plain values in these, and a call each is slow
            return {k: v if type(v) in _PLAIN else as_data(v, speaker) for k, v in value.items()}
        case Enum():
            return value.value if isinstance(value, str) else value.name.lower()
        case None | int() | float() | str():
            return value
        case Meters():
            return value.centimeters / 100
        case Mapping():
            return as_data(dict(value), speaker)
        case tuple() | list():
            items = [as_data(item, speaker) for item in value]
            return items[0] if len(getattr(value, "_fields", ())) == 1 else items
    return getattr(value, "id", None) or speaker.say(value)


def sheets_data(profile: Profile, sheet: Sheet, speaker: Speaker) -> list[dict[str, Any]]:
    """The sheet as plain data, once for each copy; once, too, for a fighter with no copies yet."""
    return [_sheet_data(name, sheet, speaker) for name in profile.names() or [profile.name]]


def _sheet_data(name: str, sheet: Sheet, speaker: Speaker) -> dict[str, Any]:
    terms = {
        key: [{"label": term.key, "value": term.value} for term in number.terms]
        for key, number in sheet.terms.items()
    }
    data: dict[str, Any] = as_data(
        {
            "name": name,
            **sheet.numbers,
            "terms": terms,
            "weapons": sheet.weapons,
            "warnings": sheet.warnings,
        },
        speaker,
    )
    return data
