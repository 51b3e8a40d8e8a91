"""What a `Forecaster` is asked to do, in the shape that it takes."""

from dataclasses import replace

from souboj.core.fight import AnyFight
from souboj.forecast.day.plan import Day
from souboj.forecast.day.results import DayForecast
from souboj.forecast.day.simulate import simulate_day
from souboj.forecast.exact.odds import Blow, Odds, blow_odds
from souboj.forecast.readable import Start
from souboj.forecast.results import Forecast
from souboj.forecast.simulate import Simulator

_GLANCE_FIGHTS, _GLANCE_SECONDS = 400, 0.4


def forecast(start: Start | Day, simulator: Simulator) -> Forecast | DayForecast:
    return simulate_day(start, simulator) if isinstance(start, Day) else simulator(start)


def glance(start: Start | Day, simulator: Simulator) -> Forecast | DayForecast:
    """The first few fights of the forecast, with no wait for the compiled kernel."""
    quick = replace(simulator, usual=_GLANCE_FIGHTS, patience=_GLANCE_SECONDS, compiles=False)
    return forecast(start, quick)


def get_ready(edition: str | None, _: Simulator) -> None:
    """Import the kernel, and load the edition's compiled one or have it made in the background."""
    from souboj.forecast.kernel.shelf import shelf_of  # noqa: PLC0415 - not for the server itself

    if edition and shelf_of(edition).order():
        shelf_of(edition).load()


def odds(fight: AnyFight, blow: Blow, _: Simulator) -> Odds:
    return blow_odds(fight, blow)
