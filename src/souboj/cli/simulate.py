"""`souboj simulate`"""

from argparse import Namespace
from functools import partial

from souboj.cli import day
from souboj.cli.display.charts import Charts, bar, fate_bar
from souboj.cli.output import Output
from souboj.cli.running import run_and_report
from souboj.errors import InputError
from souboj.forecast.data import forecast_data
from souboj.forecast.readable import Start
from souboj.forecast.results import Forecast
from souboj.forecast.simulate import simulate
from souboj.formats.files import load
from souboj.language.labels import label
from souboj.messages import msg


def run(options: Namespace, output: Output) -> int:
    if len(options.files) > 1:
        return day.run(options, output)
    if options.rest or options.care:
        raise InputError(msg("--rest and --care are for a day: give two files or more."))
    (options.file,) = options.files
    encounter = load(options.file)
    output.warnings(encounter.warnings)
    start: Start = encounter
    if options.resume:
        from souboj.cli.resume import unfinished  # noqa: PLC0415 - a forecast needs no database

        start = unfinished(encounter, options, output)
    if options.replay is not None:
        from souboj.cli import replay  # noqa: PLC0415 - a forecast needs no narration

        replay.of_fight(start, options, output)
        return 0
    show = partial(_show, encounter.name or options.file)
    cut_short = msg("Interrupted: these are the fights finished so far.")
    return run_and_report(options, output, partial(simulate, start), forecast_data, show, cut_short)


def _show(title: str, charts: Charts, forecast: Forecast) -> None:
    charts.say(title, "bold")
    row = charts.estimate
    rows = [row(msg("Victory: {side}", side=side), wins) for side, wins in forecast.wins.items()]
    if forecast.draw:
        rows.append((msg("Draw"), charts.percent(forecast.draw), "", bar(forecast.draw)))
    rows.append(row(msg("Someone of the party dies"), forecast.party_death, "red"))
    charts.say("")
    charts.columns(("", msg("chance"), msg("95 % interval"), ""), rows, "<>><")

    any_fled = any(fate.fled for fate in forecast.fighters.values())
    fates = [
        (
            name,
            charts.percent(fate.out),
            charts.percent(fate.dead),
            charts.percent(fate.fled) if any_fled else "",
            f"{charts.decimal(fate.life_left)}/{round(fate.full_life)}",
            fate_bar(fate),
        )
        for name, fate in forecast.fates_in_short.items()
    ]
    headers = (label("name"), msg("falls"), msg("dies"), msg("flees") if any_fled else "")
    charts.say("")
    charts.columns((*headers, msg("life left"), ""), fates, "<>>>><")
    charts.rounds(forecast.rounds)
    charts.footnotes([forecast], msg("To read one of them, add that seed and --replay N."))
