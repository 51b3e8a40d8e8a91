"""Odds and forecasts as JSON data, for the command line and the library alike."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from souboj.core.commands import Defense
from souboj.forecast.day.results import DayForecast, LegForecast, Member
from souboj.forecast.results import Forecast, notes_of
from souboj.forecast.unused import Parts, unused_in
from souboj.language.speaker import Speaker

if TYPE_CHECKING:  # a plain forecast starts without the exact odds
    from souboj.forecast.balance import Balance
    from souboj.forecast.compare import Trial
    from souboj.forecast.duel import Duel
    from souboj.forecast.exact.odds import Odds

Data = dict[str, Any]
_OF_THE_RUN = ("seconds", "seed", "compiled", "notes", "not_counted")


def exactly(key: str, value: Fraction) -> Data:
    return {key: float(value), f"{key}_exact": str(value)}


def odds_data(by_defense: Mapping[Defense, "Odds"], speaker: Speaker) -> Data:
    """The odds against each defense. Those against the first are also at the top level."""
    each = {defense.value: _blow_data(odds) for defense, odds in by_defense.items()}
    first = next(iter(each))
    notes = notes_of(by_defense.values(), speaker)
    return {**each[first], "defense": first, "defenses": each, "notes": notes}


def _blow_data(odds: "Odds") -> Data:
    fates = exactly("out", odds.out) | exactly("dying", odds.dying) | exactly("dead", odds.dead)
    if odds.why_simulated:
        fates |= {key: None for key in fates if key.endswith("_exact")}
    return {
        **exactly("hit", odds.hit),
        "exact": not odds.why_simulated,
        "mean_damage": odds.mean_damage,
        **fates,
        "damage": {str(amount): float(chance) for amount, chance in odds.damage.items()},
    }


def duel_data(duel: "Duel", speaker: Speaker) -> Data:
    data = {"wins": dict(duel.wins), "draw": duel.draw, "exact": not duel.simulation}
    data["rounds"] = _by_round(duel.rounds)
    data["not_counted"] = _not_counted([duel.parts], speaker)
    if run := duel.simulation:
        data |= {"fights": run.fights, "seed": run.seed}
        data["notes"] = [speaker.say(note) for note in (duel.why_simulated, *run.notes)]
    return data


def forecast_data(forecast: Forecast, speaker: Speaker) -> Data:
    return {
        "fights": forecast.fights,
        "seconds": forecast.seconds,
        "seed": forecast.seed,
        "wins": {side: wins.share for side, wins in forecast.wins.items()},
        "wins_interval": {side: [wins.low, wins.high] for side, wins in forecast.wins.items()},
        "draw": forecast.draw,
        "party_death": forecast.party_death.share,
        "party_death_interval": [forecast.party_death.low, forecast.party_death.high],
        "mean_party_deaths": forecast.mean_party_deaths,
        "mean_rounds": forecast.mean_rounds,
        "rounds": _by_round(forecast.rounds),
        "fighters": {name: asdict(fate) for name, fate in forecast.fighters.items()},
        "compiled": forecast.has_compiler and forecast.fallback is None,
        "notes": [speaker.say(note) for note in forecast.notes],
        "not_counted": _not_counted([forecast.parts], speaker),
    }


def day_data(day: DayForecast, speaker: Speaker) -> Data:
    return {
        "days": day.fights,
        "seconds": day.seconds,
        "seed": day.seed,
        "through": day.through.share,
        "through_interval": [day.through.low, day.through.high],
        "party_death": day.party_death.share,
        "party_death_interval": [day.party_death.low, day.party_death.high],
        "dead": dict(day.dead),
        "encounters": [_leg_data(leg, speaker) for leg in day.legs],
        "care": day.care.name.lower(),
        "compiled": day.has_compiler and day.fallback is None,
        "notes": [speaker.say(note) for note in day.notes],
        "not_counted": _not_counted([day.parts], speaker),
    }


def _leg_data(leg: LegForecast, speaker: Speaker) -> Data:
    alone = forecast_data(leg.forecast, speaker)
    return {
        "name": leg.title,
        "after_rest": leg.after_night,
        "reached": leg.reached,
        "lost": leg.lost,
        "party_death": leg.party_death,
        "entering": {who: _member_data(member) for who, member in leg.entering.items()},
        "if_reached": {key: value for key, value in alone.items() if key not in _OF_THE_RUN},
    }


def _member_data(member: Member) -> Data:
    return {**vars(member), "supplies": {stock.id: stock.left for stock in member.supplies}}


def balance_data(balance: "Balance", speaker: Speaker) -> Data:
    trials = balance.trials
    return {
        "creature": balance.creature,
        "count": balance.count,
        "capped": balance.is_capped,
        "trials": [{"count": count, **_in_short(trial)} for count, trial in trials.items()],
        **_provenance(list(trials.values()), speaker),
    }


def gear_data(slots: Mapping[str, Sequence["Trial"]], speaker: Speaker) -> Data:
    ranking = {
        slot: [
            {
                "id": trial.outfit.id,
                "name": speaker.say(trial.outfit.name),
                "grip": trial.outfit.grip and trial.outfit.grip.value,
                "current": trial.outfit.is_current,
                "life_left": trial.fate.life_left,
                **_in_short(trial.forecast),
            }
            for trial in trials
        ]
        for slot, trials in slots.items()
    }
    forecasts = [trial.forecast for trials in slots.values() for trial in trials]
    return {"gear": ranking, **_provenance(forecasts, speaker)}


def rules_data(first: Forecast, second: Forecast, speaker: Speaker) -> Data:
    return {
        "first": forecast_data(first, speaker),
        "second": forecast_data(second, speaker),
        "not_counted": _not_counted([first.parts, second.parts], speaker),
    }


def _in_short(forecast: Forecast) -> Data:
    return {
        "fights": forecast.fights,
        "win": forecast.party_wins.share,
        "death": forecast.party_death.share,
        "mean_rounds": forecast.mean_rounds,
    }


def _provenance(forecasts: Sequence[Forecast], speaker: Speaker) -> Data:
    return {
        "seed": forecasts[0].seed if forecasts else None,
        "notes": notes_of(forecasts, speaker),
        "not_counted": _not_counted([forecast.parts for forecast in forecasts], speaker),
    }


def _not_counted(runs: Sequence[Parts], speaker: Speaker) -> list[Data]:
    return [{"who": speaker.say(p.who), "what": speaker.say(p.what)} for p in unused_in(runs)]


def _by_round(shares: Mapping[int, float]) -> dict[str, float]:
    return {str(number): share for number, share in shares.items()}
