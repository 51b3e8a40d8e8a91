"""One against one: exactly where that can be done, and otherwise by simulation."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import repeat

from souboj.abilities.lore import AnyEncounter
from souboj.classic.fighter import is_classic
from souboj.forecast.exact import solver
from souboj.forecast.readable import opening
from souboj.forecast.results import Forecast
from souboj.forecast.settings import Settings
from souboj.forecast.simulate import simulate
from souboj.forecast.unused import Parts, parts_played
from souboj.messages import Message


@dataclass(frozen=True, kw_only=True)
class Duel:
    wins: Mapping[str, float]
    draw: float
    """Both fall at once, or neither within the limit of rounds."""
    rounds: Mapping[int, float]
    parts: Parts
    why_simulated: Message | None = None
    simulation: Forecast | None = None


def duel(two: AnyEncounter, settings: Settings) -> Duel:
    """The outcome of a duel. `two` is made by `pairs.pair`."""
    fight = opening(two, 0, 0)
    if obstacle := solver.obstacle(fight):
        forecast = simulate(two, settings)
        return Duel(
            wins={name: wins.share for name, wins in forecast.wins.items()},
            draw=forecast.draw,
            rounds=forecast.rounds,
            parts=forecast.parts,
            why_simulated=obstacle,
            simulation=forecast,
        )
    assert is_classic(fight), "or there would be an obstacle"
    wins, draw, rounds = solver.solve(fight)
    return Duel(
        wins=dict(zip(fight.fighters, wins, strict=True)),
        draw=draw,
        rounds=rounds,
        parts=parts_played(fight, repeat(0)),
    )
