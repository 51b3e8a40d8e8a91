"""`souboj simulate`"""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from souboj.abilities.lore import AnyEncounter
from souboj.cli import day
from souboj.cli.display.charts import Charts, bar, fate_bar
from souboj.cli.fight import tell
from souboj.cli.output import INTERRUPTED, Output
from souboj.cli.running import check_replay, settings_of, watching
from souboj.cli.saved_data import saved_data
from souboj.core.history import History
from souboj.editions.automatic import require_two_sides
from souboj.errors import InputError, NotFoundError, located
from souboj.forecast.data import forecast_data
from souboj.forecast.readable import Start, opening
from souboj.forecast.results import Forecast
from souboj.forecast.simulate import simulate
from souboj.formats.files import load
from souboj.language.labels import label
from souboj.messages import msg
from souboj.store.database import data_folder
from souboj.store.fights import Fights
from souboj.table.saved import SavedHistory, source_of
from souboj.table.session import Session


def run(options: Namespace, output: Output) -> int:
    if len(options.files) > 1:
        return day.run(options, output)
    if options.rest or options.care:
        raise InputError(msg("--rest and --care are for a day: give two files or more."))
    (options.file,) = options.files
    encounter = load(options.file)
    output.warnings(encounter.warnings)
    start = _unfinished(encounter, options, output) if options.resume else encounter
    if options.replay is not None:
        _replay(start, options, output)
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


def _unfinished(encounter: AnyEncounter, options: Namespace, output: Output) -> Start:
    folder = data_folder(options.data)
    with saved_data(folder, output, may_ask=False) as database, located(options.file):
        fights = Fights(database)
        if running := fights.unfinished(source_of(Path(options.file), encounter)):
            return SavedHistory(fights, running.id).fight
        raise NotFoundError(msg("No unfinished fight of this file is saved."))


def _replay(start: Start, options: Namespace, output: Output) -> None:
    check_replay(options)
    history = History(opening(start, options.seed, options.replay - 1))
    session = Session(history, options.seed, lang=output.speaker.lang)
    require_two_sides(session.fight)
    tell(session, options.file, output)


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
