"""`souboj compare`"""

from argparse import Namespace
from collections.abc import Sequence
from functools import partial

from souboj.abilities.lore import AnyEncounter
from souboj.cli.arguments import key_and_value
from souboj.cli.display.charts import Charts, bar
from souboj.cli.output import Output
from souboj.cli.running import read_distance, settings_of, watching
from souboj.errors import InputError, located
from souboj.forecast.compare import FIGHTS_FOR_GEAR, Trial, rank_gear, under_rules
from souboj.forecast.data import gear_data, rules_data
from souboj.forecast.pairs import pair
from souboj.forecast.results import Forecast
from souboj.forecast.simulate import simulate
from souboj.formats.files import load
from souboj.language.figures import decimal
from souboj.language.values import key_word
from souboj.messages import msg

_BEST_SHOWN = 8


def run(options: Namespace, output: Output) -> int:
    has_rules = bool(options.rules or options.against)
    if len(options.names) != (0 if has_rules else 2):
        raise InputError(
            msg(
                "Name a character and an opponent, or else give rule options, as in "
                "--rules mortal_wounds=false."
            )
        )
    encounter = load(options.file)
    output.warnings(encounter.warnings)
    (_compare_rules if has_rules else _compare_gear)(encounter, options, output)
    return 0


def _compare_gear(encounter: AnyEncounter, options: Namespace, output: Output) -> None:
    character, opponent = options.names
    two = pair(encounter, character, opponent, read_distance(options))
    with watching(output) as watch:
        slots = rank_gear(two, settings_of(options, None, FIGHTS_FOR_GEAR), watch.progress)
    if output.json:
        output.data(gear_data(slots, output.speaker))
        return
    charts = Charts(output.speaker)
    charts.say(
        msg("Duel: {one} – {other}", one=two.profiles[0].name, other=two.profiles[1].name), "bold"
    )
    for slot, trials in slots.items():
        charts.say("")
        _show_slot(charts, slot, trials, len(trials) if options.all else _BEST_SHOWN)
    charts.footnotes(
        [trial.forecast for trials in slots.values() for trial in trials],
        msg("Each row changes one piece; > marks the present one, and --all lists every one."),
    )


def _show_slot(charts: Charts, slot: str, trials: Sequence[Trial], most: int) -> None:
    rows = [
        (
            ">" if trial.outfit.is_current else "",
            f"{place}.",
            tuple(filter(None, (trial.outfit.name, trial.outfit.grip))),
            charts.percent(trial.forecast.party_wins.share),
            charts.decimal(trial.fate.life_left),
            charts.decimal(trial.forecast.mean_rounds),
            bar(trial.forecast.party_wins.share, 20),
        )
        for place, trial in enumerate(trials, 1)
        if place <= most or trial.outfit.is_current
    ]
    headers = ("", "", key_word(slot), msg("victory"), msg("life left"), msg("rounds"), "")
    charts.columns(headers, rows, "<><>>><")


def _compare_rules(encounter: AnyEncounter, options: Namespace, output: Output) -> None:
    given = {"--against": options.against or [], "--rules": options.rules or []}
    versions = []
    for flag, settings in given.items():
        with located(flag):
            versions.append(under_rules(encounter, dict(map(key_and_value, settings))))
    if versions[0].world.rules == versions[1].world.rules:
        raise InputError(msg("Both sets of rules are the same. Give an option its other value."))
    with watching(output) as watch:
        first, second = map(partial(simulate, settings=settings_of(options, watch)), versions)
    if output.json:
        output.data(rules_data(first, second, output.speaker))
        return
    charts = Charts(output.speaker)
    charts.say(encounter.name or options.file, "bold")
    charts.say("")
    titles = [tuple(settings) or msg("the file's rules") for settings in given.values()]
    charts.columns(("", *titles, msg("change")), _differences(charts, first, second), "<>>>")
    charts.footnotes([first, second])


def _differences(charts: Charts, first: Forecast, second: Forecast) -> list[tuple[object, ...]]:
    def shares(what: object, one: float, other: float) -> tuple[object, ...]:
        change = decimal(100 * (other - one), charts.speaker, signed=True)
        return what, charts.percent(one), charts.percent(other), change

    def means(what: object, one: float, other: float) -> tuple[object, ...]:
        change = decimal(other - one, charts.speaker, 2, signed=True)
        return what, charts.decimal(one, 2), charts.decimal(other, 2), change

    return [
        shares(
            msg("Victory: {side}", side=first.party),
            first.party_wins.share,
            second.party_wins.share,
        ),
        shares(msg("Someone of the party dies"), first.party_death.share, second.party_death.share),
        means(
            msg("Deaths in the party, per fight"), first.mean_party_deaths, second.mean_party_deaths
        ),
        means(msg("Rounds"), first.mean_rounds, second.mean_rounds),
        *(
            shares(msg("{who} dies", who=name), fate.dead, second.fighters[name].dead)
            for name, fate in first.fighters.items()
            if fate.side == first.party
        ),
    ]
