"""What each house rule does to an encounter: the same fights, with it and without it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from souboj.abilities.lore import AnyEncounter
from souboj.core.frozen import changed
from souboj.forecast.results import Forecast
from souboj.forecast.settings import Settings


class Change(NamedTuple):
    without: Forecast
    with_it: Forecast


def changes(
    encounter: AnyEncounter,
    names: Sequence[str],
    play: Callable[[AnyEncounter, Settings], Forecast],
    settings: Settings,
) -> dict[str, Change]:
    """The change that each named ability makes as a house rule. Other house rules stay as is."""
    in_force = tuple(rule.id for rule in encounter.world.house_rules)
    as_it_is, found = play(encounter, settings), {}
    for name in names:
        is_on = name in in_force
        flipped = tuple(rule for rule in in_force if rule != name) if is_on else (*in_force, name)
        world = replace(encounter.world, rules=changed(encounter.world.rules, house_rules=flipped))
        other = play(replace(encounter, world=world), settings)
        found[name] = Change(other, as_it_is) if is_on else Change(as_it_is, other)
    return found
