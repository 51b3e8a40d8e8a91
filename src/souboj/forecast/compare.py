"""One thing changed and all else equal: a character's gear, or the options of the rules."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import NamedTuple

from souboj.abilities.lore import AnyEncounter
from souboj.errors import located
from souboj.forecast.outfits import Outfit, outfits
from souboj.forecast.results import Fate, Forecast
from souboj.forecast.settings import Settings
from souboj.forecast.simulate import simulate
from souboj.formats.encounter import from_data, to_data
from souboj.language.values import english_keys
from souboj.messages import Word

FIGHTS_FOR_GEAR = 10_000


class Trial(NamedTuple):
    outfit: Outfit
    forecast: Forecast

    @property
    def fate(self) -> Fate:
        return self.forecast.fighters[self.outfit.profile.name]


def rank_gear(
    two: AnyEncounter,
    settings: Settings,
    progress: Callable[[int, int], None] = lambda _done, _all: None,
) -> dict[str, list[Trial]]:
    """Rank the gear for each slot of the pair's first fighter: by wins, then by life left.

    Gear is chosen for the sheet, so the character's present state is set aside.
    """
    character, opponent = replace(two.profiles[0], now=None), two.profiles[1]
    two = replace(two, profiles=(character, opponent))
    choices = outfits(character, two.world)
    as_it_is = simulate(two, settings)
    slots: dict[str, list[Trial]] = {}
    for done, outfit in enumerate(choices):
        progress(done, len(choices))
        changed = replace(two, profiles=(outfit.profile, opponent))
        forecast = as_it_is if outfit.is_current else simulate(changed, settings)
        slots.setdefault(outfit.slot, []).append(Trial(outfit, forecast))
    return {
        slot: sorted(trials, key=_merit, reverse=True)
        for slot, trials in slots.items()
        if len(trials) > 1
    }


def _merit(trial: Trial) -> tuple[float, float, bool]:
    """The sort key. Wins are rounded, so that mere luck does not decide among sure wins."""
    return round(trial.forecast.party_wins.share, 3), trial.fate.life_left, trial.outfit.is_current


def under_rules(encounter: AnyEncounter, options: Mapping[str, object]) -> AnyEncounter:
    """The encounter with these rule options in place of its own of the same keys."""
    data = to_data(encounter)
    with located(Word("rules")):
        changes = english_keys(options, tuple(vars(encounter.world.rules)))
    return from_data({**data, "rules": {**data.get("rules", {}), **changes}})
