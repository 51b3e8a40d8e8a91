"""Every command's arguments. They are apart from the commands, which are slow to import."""

from typing import Any, NamedTuple

from souboj.errors import InputError
from souboj.language.speaker import LANGUAGES
from souboj.messages import Message, msg
from souboj.text import excerpt


class Argument:
    """What argparse's `add_argument` takes. An argument with no `value` is a switch."""

    def __init__(
        self, names: str, value: Message | str | None, about: Message | None, **settings: Any
    ) -> None:
        self.names = names.split()
        self.value = value
        self.about = about
        self.settings = settings if value else {"action": "store_true"}


class Usage(NamedTuple):
    about: Message
    arguments: tuple[Argument, ...]


def key_and_value(text: str) -> tuple[str, str]:
    key, _, value = text.partition("=")
    if not value.strip():
        raise InputError(msg("“{text}” is not KEY=VALUE.", text=excerpt(text)))
    return key.strip(), value.strip()


_FILE, _WHO, _PAIR = msg("FILE"), msg("WHO"), msg("KEY=VALUE")
_ANY_FIGHTERS = msg("an encounter in TOML or JSON, stat blocks or a spreadsheet")
_ENCOUNTER = Argument("file", _FILE, _ANY_FIGHTERS)
_SEED = Argument("--seed", "N", msg("the same seed gives the same dice"), type=int)
_FIGHTS = Argument("-n", "N", msg("how many fights to simulate"), type=int)
_DISTANCE = Argument("--distance", "M", msg("meters between the two"))
_DICE_EDITION = Argument("--edition", "classic|plus", msg("which game's 2k6+ is meant"))
_NEW = Argument("--new", None, msg("start afresh, even if the file's fight is unfinished"))
_DATA = Argument("--data", msg("FOLDER"), msg("where fights and the library are saved"))

COMMON = (
    Argument("--lang", "|".join(LANGUAGES), msg("Czech or English")),
    Argument("--json", None, msg("print JSON for other programs")),
)
COMMANDS = {
    "table": Usage(
        msg("open the game master's table in a browser"),
        (
            Argument("file", _FILE, _ANY_FIGHTERS, nargs="?"),
            Argument("--port", "N", msg("0 takes any free port"), type=int),
            Argument("--no-browser", None, msg("do not open a browser")),
            Argument("--share", None, msg("let players' phones on the local network join")),
            Argument("--public-url", "URL", msg("the address that your tunnel or proxy gives it")),
            _NEW,
            _DATA,
        ),
    ),
    "play": Usage(
        msg("run a fight at a prompt, or from commands on standard input"),
        (
            _ENCOUNTER,
            _SEED,
            Argument(
                "--resume", None, msg("a script too goes on with the file's unfinished fight")
            ),
            _NEW,
            _DATA,
        ),
    ),
    "fight": Usage(
        msg("let tactics play a fight, and tell it round by round"), (_ENCOUNTER, _SEED)
    ),
    "odds": Usage(
        msg("give the exact odds of an attack, a duel, dice or a saving throw"),
        (
            Argument(
                "words",
                msg("QUESTION"),
                msg(
                    "FILE ATTACKER DEFENDER; dice, such as 2k6+ or 1k6+ + 7 vs 1k6+ + 5; a saving "
                    "throw, such as “Odl ~ 8”, alone or after FILE WHO"
                ),
                nargs="+",
            ),
            Argument("--duel", None, msg("who wins if the two fight it out")),
            Argument("--defense", msg("DEFENSE"), msg("parry, block, dodge or none")),
            Argument("--at-least", "N", msg("the chance that the dice give this or more")),
            Argument("--level", "N", msg("the level of a saving throw's source")),
            _DICE_EDITION,
            _DISTANCE,
            _FIGHTS,
            _SEED,
        ),
    ),
    "simulate": Usage(
        msg("play a fight many times, and tell who wins and who dies"),
        (
            Argument("files", _FILE, msg("an encounter, or several for a whole day"), nargs="+"),
            _FIGHTS,
            _SEED,
            Argument(
                "--rest",
                "N",
                msg("a night's rest follows fight N of the day; may be repeated"),
                type=int,
                action="append",
            ),
            Argument("--care", "none|half|full", msg("how far the party heals between fights")),
            Argument("--threads", "N", msg("by default one for each core"), type=int),
            Argument("--replay", "N", msg("tell simulated fight N of this seed"), type=int),
            Argument("--resume", None, msg("start where the file's unfinished fight stands")),
            _DATA,
        ),
    ),
    "balance": Usage(
        msg("find how many of one enemy the party can take on"),
        (
            _ENCOUNTER,
            Argument("creature", _WHO, msg("the enemy whose number may change")),
            Argument("--win", "P", msg("the party wins with at least P % (by default 90)")),
            Argument("--death", "P", msg("someone of the party dies with under P %")),
            _FIGHTS,
            _SEED,
        ),
    ),
    "compare": Usage(
        msg("rank a character's gear, or try a fight under other rules"),
        (
            _ENCOUNTER,
            Argument("names", _WHO, msg("a character and an opponent, to rank gear"), nargs="*"),
            Argument("--all", None, msg("list all gear, not only the best")),
            Argument("--rules", _PAIR, msg("a rule option to try"), action="append"),
            Argument("--against", _PAIR, msg("an option to compare with"), action="append"),
            _DISTANCE,
            _FIGHTS,
            _SEED,
        ),
    ),
    "sheet": Usage(msg("show the fighters' numbers and how they add up"), (_ENCOUNTER,)),
    "import": Usage(
        msg("read stat blocks, a spreadsheet or a calculator link, and save the fighters"),
        (
            Argument(
                "source",
                msg("SOURCE"),
                msg("a file or a link; without it, standard input"),
                nargs="?",
                default="-",
            ),
            Argument("--edition", "classic|plus", msg("for a source that fits both")),
            Argument("--set", _PAIR, msg("give every fighter this key"), action="append"),
            Argument("--to", "toml|csv|txt", msg("write an encounter, a table or stat blocks")),
            Argument("-o --output", _FILE, msg("save to a new file, in the format of its suffix")),
        ),
    ),
    "roll": Usage(
        msg("roll dice, such as 1k6+, 2k6+3, k% or 4-24"),
        (Argument("dice", msg("DICE"), None, nargs="+"), _DICE_EDITION, _SEED),
    ),
}
