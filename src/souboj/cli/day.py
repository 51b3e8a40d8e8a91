"""`souboj simulate` with several files."""

from argparse import Namespace
from functools import partial

from souboj.cli.display.charts import Charts, bar
from souboj.cli.output import Output
from souboj.cli.running import run_and_report
from souboj.errors import InputError, located
from souboj.forecast.data import day_data
from souboj.forecast.day.care import Care
from souboj.forecast.day.plan import check_length, plan_day
from souboj.forecast.day.results import DayForecast, LegForecast, Member
from souboj.forecast.day.simulate import simulate_day
from souboj.formats.files import load
from souboj.language.figures import thousands
from souboj.language.labels import label
from souboj.language.values import read_member
from souboj.messages import Message, msg


def run(options: Namespace, output: Output) -> int:
    if options.resume:
        raise InputError(msg("--resume takes one file only."))
    check_length(len(options.files))
    with located("--care"):
        care = read_member(options.care or "half", Care)
    titled = [(file, load(file)) for file in options.files]
    day = plan_day(titled, options.rest or (), care)
    warnings = (warning for _, encounter in titled for warning in encounter.warnings)
    output.warnings(tuple({str(warning): warning for warning in warnings}.values()))
    if options.replay is not None:
        from souboj.cli import replay  # noqa: PLC0415 - a forecast needs no narration

        replay.of_day(day, options, output)
        return 0
    cut_short = msg("Interrupted: these are the days finished so far.")
    return run_and_report(options, output, partial(simulate_day, day), day_data, _show, cut_short)


def _show(charts: Charts, day: DayForecast) -> None:
    rows = [
        charts.estimate(msg("The party gets through the day"), day.through),
        charts.estimate(msg("Someone of the party dies"), day.party_death, "red"),
    ]
    charts.columns(("", msg("chance"), msg("95 % interval"), ""), rows, "<>><")
    legs = [
        (
            _heading(number, leg),
            *map(charts.percent, (leg.reached, leg.lost, leg.party_death)),
            bar(leg.lost, 20, "red"),
        )
        for number, leg in enumerate(day.legs, 1)
    ]
    charts.say("")
    headers = (msg("fight"), msg("reached"), msg("lost here"), msg("someone dies"), "")
    charts.columns(headers, legs, "<>>><")
    for number, leg in enumerate(day.legs, 1):
        if leg.entering:
            charts.say("")
            charts.say(msg("On entering {fight}", fight=_heading(number, leg)), "bold")
            members = [_member(charts, who, member) for who, member in leg.entering.items()]
            columns = (msg("life left"), msg("is down"), msg("is dead"), msg("supplies left"))
            charts.columns((label("name"), *columns), members, "<>>><")
    charts.say("")
    charts.not_counted([day.parts])
    for note in day.notes:
        charts.say(note, "yellow")
    basis = msg(
        "Days played by automatic tactics: {n}, with --seed {seed}.",
        n=thousands(day.fights),
        seed=str(day.seed),
    )
    more = msg("To read one of them, add that seed and --replay N.")
    for line in (day.assumed, basis, more):
        charts.say(line, "dim")


def _heading(number: int, leg: LegForecast) -> Message | str:
    plain = f"{number}. {leg.title}"
    return msg("{fight} (after a night)", fight=plain) if leg.after_night else plain


def _member(charts: Charts, who: str, member: Member) -> tuple[object, ...]:
    return (
        who,
        f"{charts.decimal(member.life_left)}/{round(member.full_life)}",
        charts.percent(member.down),
        charts.percent(member.dead),
        [
            msg("{supply} {n}", supply=s.name, n=charts.decimal(s.left or 0))
            for s in member.supplies
        ],
    )
