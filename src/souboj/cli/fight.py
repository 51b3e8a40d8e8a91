"""`souboj fight`"""

from argparse import Namespace

from souboj.cli.display.screen import Screen
from souboj.cli.output import Output
from souboj.editions.automatic import play_out, require_two_sides
from souboj.errors import located
from souboj.formats.files import load
from souboj.messages import msg
from souboj.table.session import Session


def run(options: Namespace, output: Output) -> int:
    encounter = load(options.file)
    with located(options.file):
        session = Session.begin(encounter, seed=options.seed, lang=output.speaker.lang)
        require_two_sides(session.fight)
    output.warnings(encounter.warnings)
    tell(session, options.file, output)
    if not output.json:
        again = msg("To see the same fight again, add --seed {seed}.", seed=str(session.seed))
        Screen(output.speaker).say(again, "dim")
    return 0


def tell(session: Session, file: str, output: Output) -> None:
    """Let tactics finish the fight."""
    records = play_out(session.edition, session.history)
    if output.json:
        for _ in records:
            pass
        output.data({**session.state(), "seed": session.seed})
        return

    screen = Screen(output.speaker)
    screen.say(session.fight.encounter.name or file, "bold")
    screen.table(session.status_rows())
    if session.fight.board:
        screen.map(session.fight)
    for record in records:
        screen.lines(session.tell(record))
    screen.say("")
    screen.table(session.summary())
    fight = session.fight
    if fight.winner:
        screen.say(msg("The winner: {side}.", side=fight.winner), "bold")
    else:
        screen.say(msg("A draw in round {n}.", n=fight.round), "bold")
