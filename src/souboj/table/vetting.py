"""Trying out what a backup holds, since anyone can compute a checksum."""

from typing import Any

from souboj.abilities.either import AnyFight
from souboj.core.history import History, Record
from souboj.editions.registry import EDITIONS
from souboj.language.narration import narrate
from souboj.language.values import read_table
from souboj.language.writing import write_table
from souboj.store import codec
from souboj.store.annotations import is_well_typed
from souboj.store.entries import Entry
from souboj.store.soundness import FIGHTERS, is_name, is_sound_entry
from souboj.table.plans import read_plan
from souboj.table.secrecy import public_state
from souboj.table.session import Session
from souboj.text import clean_name


def require(condition: object) -> None:
    if not condition:
        raise ValueError("not what Souboj writes")


def vetted_entry(row: dict[str, Any]) -> Entry:
    """The entry in a backup's row. Raises, with any type of error, if it would break a page."""
    entry = Entry(row["edition"], row["kind"], row["data"], row["id"])
    data = entry.data
    require(is_name(entry.id) and entry.id and is_sound_entry(entry.edition, entry.kind, data))
    clean_name(entry.name)
    if entry.kind == "encounter":
        read_plan(data)
    elif entry.kind in FIGHTERS:
        usual = write_table(read_table(data, EDITIONS[entry.edition].sheets.profile))
        require(all(isinstance(data.get(k), list) for k in usual if isinstance(usual[k], list)))
    return entry


def vetted_fight(start: str, records: list[str]) -> AnyFight:
    """The fight as it stands. Raises any error at all for one that cannot be shown or played."""
    "".join((start, *records)).encode()  # half of a surrogate pair cannot be stored
    history = History(codec.loads(start), (Record(*codec.loads(text)) for text in records))
    session = Session(history, 0, lang="en")
    steps = (*history.steps, *history.undone)
    fights = (history.start, *(step.after for step in steps))
    require(is_well_typed((*history.records, *fights)))
    require(all(_holds_together(fight, history.start.encounter.edition) for fight in fights))
    for step in steps:
        narrate(step.events, session.speaker)
    for fight in (history.start, history.fight):
        _show(Session(History(fight), 0, lang="en"))
    session.speaker.say([list(row.values()) for row in session.summary()])
    return history.fight


def _holds_together(fight: AnyFight, edition: str) -> bool:
    sheets, fighters = EDITIONS[edition].sheets, fight.fighters
    profiles = (*fight.encounter.profiles, *(fighter.profile for fighter in fighters.values()))
    asked = (question.topic.who for question in fight.waiting.questions) if fight.waiting else ()
    return (
        fight.encounter.edition == edition
        and type(fight.world) is sheets.world
        and all(type(profile) is sheets.profile for profile in profiles)
        and all(name == fighter.name for name, fighter in fighters.items())
        and all((fighter.pose is None) == (fight.board is None) for fighter in fighters.values())
        and {*fight.queue, *filter(None, [fight.turn]), *asked} <= {*fighters, *fight.removed}
        and (fight.waiting is None or bool(fight.waiting.questions))
    )


def _show(session: Session) -> None:
    fight, rules = session.fight, session.edition
    numbers = (rules.numbers(fight, fighter) for fighter in fight.fighters.values())
    session.speaker.say([list(row.values()) for row in (*session.status_rows(), *numbers)])
    session.question()
    session.legal()
    public_state(session)
