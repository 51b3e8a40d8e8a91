"""The log: events as a game master would tell them, in the present tense."""

from souboj.language.narration import (
    ability_events,
    classic_events,
    common_events,
    map_events,
    plus_events,
)
from souboj.language.narration.lines import Line, Tone, narrate

__all__ = [
    "Line",
    "Tone",
    "ability_events",
    "classic_events",
    "common_events",
    "map_events",
    "narrate",
    "plus_events",
]
