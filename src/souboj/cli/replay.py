"""`souboj simulate --replay`: one of a forecast's fights or days, told in full."""

from argparse import Namespace

from souboj.cli.display.terminal import Terminal
from souboj.cli.fight import tell
from souboj.cli.output import Output
from souboj.core.history import History
from souboj.editions.automatic import play_out, require_two_sides
from souboj.errors import InputError
from souboj.forecast.day.plan import Day
from souboj.forecast.day.readable import visits
from souboj.forecast.readable import Start, opening
from souboj.forecast.settings import check_between
from souboj.limits import SIMULATED_FIGHTS
from souboj.messages import msg
from souboj.table.session import Session


def of_fight(start: Start, options: Namespace, output: Output) -> None:
    _check(options)
    history = History(opening(start, options.seed, options.replay - 1))
    session = Session(history, options.seed, lang=output.speaker.lang)
    require_two_sides(session.fight)
    tell(session, options.file, output)


def of_day(day: Day, options: Namespace, output: Output) -> None:
    _check(options)
    played = visits(day, options.seed, options.replay - 1)
    lang, seed = output.speaker.lang, options.seed
    sessions = [Session(History(visit.opening), seed, lang=lang) for visit in played]
    if output.json:
        for session in sessions:
            list(play_out(session.edition, session.history))
        output.data({"fights": [session.state() for session in sessions], "seed": seed})
        return
    for leg, session in zip(day.legs, sessions, strict=False):
        tell(session, leg.title, output)
        Terminal(output.speaker).say("")


def _check(options: Namespace) -> None:
    check_between(msg("The number of the fight"), options.replay, SIMULATED_FIGHTS)
    if options.seed is None:
        raise InputError(msg("Add --seed with the number that the simulation has printed."))
