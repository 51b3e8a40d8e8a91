"""`souboj simulate`"""

from argparse import Namespace
from dataclasses import replace

from souboj.cli import day
from souboj.cli.display.charts import Charts, bar, fate_bar
from souboj.cli.output import INTERRUPTED, Output
from souboj.cli.running import settings_of, watching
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
    with watching(output, keeps_partial=True) as watch:
        forecast = simulate(start, replace(settings_of(options, watch), threads=options.threads))
    if output.json:
        output.data({**forecast_data(forecast, output.speaker), "interrupted": watch.interrupted})
    elif forecast.fights:
        charts = Charts(output.speaker)
        charts.say(encounter.name or options.file, "bold")
        _show(charts, forecast)
        if watch.interrupted:
            charts.say(msg("Interrupted: these are the fights finished so far."), "yellow")
    return INTERRUPTED if watch.interrupted else 0


def _show(charts: Charts, forecast: Forecast) -> None:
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
