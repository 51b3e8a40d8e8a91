"""`souboj balance`"""

from argparse import Namespace

from souboj.cli.display.charts import Charts, bar
from souboj.cli.output import Output
from souboj.cli.running import settings_of, watching
from souboj.errors import located
from souboj.forecast.balance import FIGHTS_FOR_BALANCE, Balance, Goal, balance, read_share
from souboj.forecast.data import balance_data
from souboj.formats.files import load
from souboj.language.figures import thousands
from souboj.messages import msg


def run(options: Namespace, output: Output) -> int:
    encounter = load(options.file)
    output.warnings(encounter.warnings)
    goal = Goal.of(_share(options, "win"), _share(options, "death"))
    with watching(output) as watch:
        settings = settings_of(options, watch, FIGHTS_FOR_BALANCE)
        result = balance(encounter, options.creature, goal, settings)
    if output.json:
        output.data(balance_data(result, output.speaker))
    else:
        _show(Charts(output.speaker), result)
    return 0


def _share(options: Namespace, key: str) -> float | None:
    text = getattr(options, key)
    with located(f"--{key}"):
        return None if text is None else read_share(text)


def _show(charts: Charts, result: Balance) -> None:
    goal = result.goal
    charts.say(msg("Goal: the party wins with at least {p}.", p=charts.percent(goal.least_win)))
    if goal.death:
        charts.say(
            msg("Goal: someone of the party dies with under {p}.", p=charts.percent(goal.death))
        )
    charts.say(result.verdict, "bold")
    rows = [
        (
            ">" if count == result.count else "",
            count,
            charts.percent(trial.party_wins.share),
            charts.percent(trial.party_death.share),
            thousands(trial.fights),
            bar(trial.party_wins.share),
        )
        for count, trial in result.trials.items()
    ]
    headers = ("", result.creature, msg("victory"), msg("a death"), msg("fights"), "")
    charts.say("")
    charts.columns(headers, rows, "<>>>><")
    charts.footnotes(list(result.trials.values()))
