"""The jobs that a `Forecaster` can be given. Each takes the settings last."""

from dataclasses import replace

from souboj.abilities.either import AnyFight
from souboj.forecast.day.plan import Day
from souboj.forecast.day.results import DayForecast
from souboj.forecast.day.simulate import simulate_day
from souboj.forecast.exact.odds import Blow, Odds, blow_odds
from souboj.forecast.readable import Start
from souboj.forecast.results import Forecast
from souboj.forecast.settings import Settings
from souboj.forecast.simulate import simulate

_GLANCE_FIGHTS, _GLANCE_SECONDS = 400, 0.4


def forecast(start: Start | Day, settings: Settings) -> Forecast | DayForecast:
    return simulate_day(start, settings) if isinstance(start, Day) else simulate(start, settings)


def glance(start: Start | Day, settings: Settings) -> Forecast | DayForecast:
    """The first few fights of the forecast, with no wait for the compiled kernel."""
    quick = replace(settings, usual=_GLANCE_FIGHTS, patience=_GLANCE_SECONDS, compiles=False)
    return forecast(start, quick)


def get_ready(edition: str | None, _: Settings) -> None:
    """Import the kernel, and load the edition's compiled one or have it made in the background."""
    from souboj.forecast.kernel.shelf import shelf_of  # noqa: PLC0415 - not for the server itself

    if edition and shelf_of(edition).order():
        shelf_of(edition).load()


def odds(fight: AnyFight, blow: Blow, _: Settings) -> Odds:
    return blow_odds(fight, blow)
