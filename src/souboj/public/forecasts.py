"""Questions about a fight to come. Each answer is its command's JSON."""

from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from itertools import islice

from souboj.abilities.lore import AnyEncounter
from souboj.core.commands import Defense
from souboj.dice.generator import seed_or_fresh
from souboj.forecast import balance as balancing
from souboj.forecast import data
from souboj.forecast import duel as dueling
from souboj.forecast import simulate as simulating
from souboj.forecast.compare import FIGHTS_FOR_GEAR, rank_gear
from souboj.forecast.data import Data
from souboj.forecast.day import simulate as days
from souboj.forecast.day.care import Care
from souboj.forecast.day.plan import plan_day
from souboj.forecast.pairs import first_blow, odds_by_defense, pair
from souboj.forecast.settings import USUAL_FIGHTS, Settings
from souboj.language.speaker import Speaker
from souboj.language.values import read_member
from souboj.limits import FIGHTS_IN_DAY
from souboj.public.session import Session, fight_of


def odds(
    encounter: AnyEncounter,
    attacker: str,
    defender: str,
    *,
    defense: str | None = None,
    distance: int | None = None,
    lang: str | None = None,
) -> Data:
    """The odds of one blow, by default against the best defense; `exact` if they can be."""
    fight, blow = first_blow(pair(encounter, attacker, defender, distance))
    chosen = read_member(defense, Defense) if defense else None
    return data.odds_data(odds_by_defense(fight, blow, chosen), Speaker(lang))


def duel(
    encounter: AnyEncounter,
    one: str,
    other: str,
    *,
    n: int | None = None,
    seed: int | None = None,
    lang: str | None = None,
) -> Data:
    """Who wins, one against one. `n` and `seed` matter only if the answer is not `exact`."""
    result = dueling.duel(pair(encounter, one, other), _settings(n, seed))
    return data.duel_data(result, Speaker(lang))


def simulate(
    fight: AnyEncounter | Session,
    n: int | None = None,
    *,
    seed: int | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[int, int], None] | None = None,
    stop: Callable[[], bool] | None = None,
    lang: str | None = None,
) -> Data:
    """Let tactics play an encounter `n` times, or a session on from where it stands.

    `progress` hears how many fights are done of how many, and `stop` can end the run early.
    """
    settings = Settings(
        n=n,
        seed=seed_or_fresh(seed),
        threads=threads,
        executor=executor,
        progress=progress,
        stop=stop or bool,
    )
    forecast = simulating.simulate(
        fight_of(fight) if isinstance(fight, Session) else fight, settings
    )
    return data.forecast_data(forecast, Speaker(lang))


def simulate_day(
    encounters: Iterable[AnyEncounter],
    n: int | None = None,
    *,
    rests: Iterable[int] = (),
    care: str = "half",
    seed: int | None = None,
    threads: int | None = None,
    lang: str | None = None,
) -> Data:
    """Let the first encounter's party fight them all in a row, on `n` days.

    `rests` are the fights, counted from 1, that a night follows.
    """
    given = islice(encounters, FIGHTS_IN_DAY + 1)  # enough to refuse an endless one
    titled = [(each.name or f"#{number}", each) for number, each in enumerate(given, 1)]
    day = plan_day(titled, rests, read_member(care, Care))
    settings = Settings(n=n, seed=seed_or_fresh(seed), threads=threads)
    return data.day_data(days.simulate_day(day, settings), Speaker(lang))


def balance(
    encounter: AnyEncounter,
    creature: str,
    *,
    win: float | None = None,
    death: float | None = None,
    n: int | None = None,
    seed: int | None = None,
    lang: str | None = None,
) -> Data:
    """The most copies that leave the party a chance of `win`, and a death under `death`."""
    settings = _settings(n, seed, balancing.FIGHTS_FOR_BALANCE)
    result = balancing.balance(encounter, creature, balancing.Goal.of(win, death), settings)
    return data.balance_data(result, Speaker(lang))


def compare(
    encounter: AnyEncounter,
    character: str,
    opponent: str,
    *,
    n: int | None = None,
    seed: int | None = None,
    lang: str | None = None,
) -> Data:
    """The character's possible gear, ranked by duels with the opponent."""
    slots = rank_gear(pair(encounter, character, opponent), _settings(n, seed, FIGHTS_FOR_GEAR))
    return data.gear_data(slots, Speaker(lang))


def _settings(n: int | None, seed: int | None, usual: int = USUAL_FIGHTS) -> Settings:
    return Settings(n=n, usual=usual, seed=seed_or_fresh(seed))
