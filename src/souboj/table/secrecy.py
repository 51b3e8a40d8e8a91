"""What players may know. Whatever is sent to a player is built from here."""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import count
from typing import Any, NamedTuple

from souboj.abilities.at_table import countdown
from souboj.abilities.bearer import AnyBearer, Delayed
from souboj.abilities.either import AnyFight, AnyHistory
from souboj.core.commands import Add, Command, Set
from souboj.core.effects import Effect
from souboj.core.encounter import Shown
from souboj.core.explained import Explained
from souboj.core.fight import AnyFighter
from souboj.core.views import Gauge, Grid, Row
from souboj.language.data import as_data
from souboj.table.session import Session


class Health(StrEnum):
    UNHURT = "unhurt"
    HURT = "hurt"
    WOUNDED = "wounded"
    FAILING = "failing"


def health_in(row: Row) -> Gauge | Grid:
    return next(cell for cell in row.values() if isinstance(cell, (Gauge, Grid)))


def left_and_full(health: Gauge | Grid) -> Gauge:
    """Health as a gauge: life, or the wounds left until a knockout."""
    if isinstance(health, Gauge):
        return health
    return Gauge(2 * health.limit - health.wounds, 2 * health.limit)


def health_word(health: Gauge | Grid) -> Health:
    """The word for the third of full health that the fighter is in."""
    left, full = left_and_full(health)
    if left >= full:
        return Health.UNHURT
    if 3 * left >= 2 * full:
        return Health.HURT
    return Health.WOUNDED if 3 * left >= full else Health.FAILING


def shown_health(fighter: AnyFighter, party: str) -> Shown:
    return fighter.profile.shown_health or (Shown.EXACT if fighter.side == party else Shown.WORD)


class Face(NamedTuple):
    """How one fighter looks to the players."""

    name: str | None
    """The name that players see; None for a hidden fighter."""
    is_ours: bool
    health: Shown
    side: str | None
    """The fighter's side; None where it would give an alias away."""
    is_disguised: bool = True
    """Hidden, or under an alias."""

    @classmethod
    def of(
        cls, fighter: AnyFighter, party: str, known_sides: Container[str], own: Container[str]
    ) -> "Face":
        profile, is_ours = fighter.profile, fighter.side == party
        if profile.hidden and fighter.name not in own:
            return cls(None, False, Shown.NOTHING, None)
        alias = None if is_ours else profile.alias
        return cls(
            alias or fighter.name,
            is_ours,
            shown_health(fighter, party),
            fighter.side if not alias or fighter.side in known_sides else None,
            bool(alias),
        )


def _first_seen(history: AnyHistory) -> list[str]:
    """The first names of all whom players have seen, in the order in which they did."""

    def may_reveal(command: Command) -> bool:
        return not isinstance(command, Set) or command.setting[0] == "hidden"

    fights = (history.start, *(s.after for s in history.steps_where((Add, Set), may_reveal)))
    seen = (f for fight in fights for f in fight.fighters.values() if not f.profile.hidden)
    return list(dict.fromkeys(fighter.first_name for fighter in seen))


def faces(
    fight: AnyFight, in_order: Sequence[str] = (), own: Container[str] = ()
) -> dict[str, Face]:
    """For every name that the fight has known. One who has left looks as on leaving.

    `in_order` is from `_first_seen`. A hidden character is still seen by the player who `own`s it.
    """
    everyone = (*fight.fighters.values(), *fight.departed)
    known_sides = {f.side for f in everyone if not (f.profile.hidden or f.profile.alias)}
    found = {f.name: Face.of(f, fight.party, known_sides, own) for f in everyone}
    # An alias may be shared, or be someone's true name, and each row still needs its own.
    taken = {name for name, face in found.items() if face.name and not face.is_disguised}
    aliased = (f for f in everyone if f.profile.alias and f.side != fight.party)
    for name, alias in _numbered(aliased, in_order):
        if found[name].name:
            numbered = (f"{alias} ({n})" if n > 1 else alias for n in count(1))
            free = next(alias for alias in numbered if alias not in taken)
            found[name] = found[name]._replace(name=free)
            taken.add(free)
    return {name: found[fighter.name] for name, fighter in fight.ever_named.items()}


def _numbered(aliased: Iterable[AnyFighter], in_order: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Number aliased copies as they come into sight, since their true numbers would show gaps."""
    rank = {name: n for n, name in enumerate(in_order)}
    known = (f for f in aliased if f.first_name in rank or not f.profile.hidden)
    groups: dict[object, list[AnyFighter]] = {}
    for fighter in sorted(known, key=lambda f: rank.get(f.first_name, len(rank))):
        kind = fighter.first_name.rstrip("0123456789").strip()
        groups.setdefault((fighter.side, kind, fighter.profile.alias), []).append(fighter)
    for copies in groups.values():
        for n, copy in enumerate(copies, 1):
            yield copy.name, f"{copy.profile.alias}" + (f" {n}" if len(copies) > 1 else "")


def faces_now(history: AnyHistory, own: Container[str] = ()) -> dict[str, Face]:
    fight = history.fight
    has_aliases = any(f.profile.alias for f in (*fight.fighters.values(), *fight.departed))
    return faces(fight, _first_seen(history) if has_aliases else (), own)


@dataclass(frozen=True)
class Seen:
    """One row of the players' order."""

    name: str
    face: Face
    fighter: AnyFighter
    health: Gauge | Grid | Health | None
    row: Row
    numbers: Row


def seen(session: Session, own: Container[str] = ()) -> Iterator[Seen]:
    fight, looks = session.fight, faces_now(session.history, own)
    for row in session.status_rows():
        fighter = fight.fighters[str(row["name"])]
        face = looks[fighter.name]
        if face.name is not None:
            exact = health_in(row)
            word = health_word(exact) if face.health is Shown.WORD and fighter.on_feet else None
            health = exact if face.health is Shown.EXACT else word
            cells = _own_cells(row, fight) if face.is_ours else _foreign_cells(fighter)
            yield Seen(face.name, face, fighter, health, cells, _numbers(session, fighter, face))


def is_on_players_map(fighter: AnyFighter, face: Face) -> bool:
    """Whether players see the token. An invisible enemy is in the order, but not on the map."""
    return face.name is not None and (face.is_ours or not fighter.invisible)


def without_secrets(fighter: AnyBearer, fight: AnyFight) -> AnyBearer:
    """A member of the party, as far as players know what ails it."""
    unfelt = _unfelt(fighter, fight)
    delayed = tuple(each for each in fighter.delayed if each not in unfelt)
    return replace(fighter, effects=_open_notes(fighter.effects), delayed=delayed)


def _unfelt(fighter: AnyBearer, fight: AnyFight) -> list[Delayed]:
    """The delayed effects on the fighter that the party has not caused itself."""
    party = [f.name for f in fight.fighters.values() if f.side == fight.party]
    return [each for each in fighter.delayed if each.source not in party]


def _own_cells(row: Row, fight: AnyFight) -> Row:
    """The cells of a party member's row, without the distance to an enemy who may be hidden."""
    cells = {key: row.get(key) for key in ("initiative", "actions", "activity", "weapon")}
    untold = list(map(countdown, _unfelt(fight.fighters[str(row["name"])], fight)))
    return {**cells, "notes": tuple(n for n in _open_notes(row["notes"]) if n not in untold)}


def _foreign_cells(fighter: AnyFighter) -> Row:
    status = () if fighter.fighting else (fighter.status,)
    return {"notes": (*status, *map(named_only, _open_notes(fighter.effects)))}


def _numbers(session: Session, fighter: AnyBearer, face: Face) -> Row:
    if not (face.is_ours or fighter.profile.shown_defense):
        return {}
    numbers = session.edition.numbers(session.fight, fighter)
    if face.is_ours:
        return numbers
    sums = ((key, n) for key, n in numbers.items() if isinstance(n, Explained))
    return {key: number.value for key, number in sums if key.startswith("defense_number")}


def _open_notes(notes: Any) -> tuple[Any, ...]:
    return tuple(note for note in notes if not (isinstance(note, Effect) and note.secret))


def named_only(effect: Effect) -> Effect:
    return replace(effect, rounds=None, modifiers=())


def public_state(session: Session, own: Container[str] = ()) -> dict[str, Any]:
    """`Session.state`, rebuilt from what is allowed rather than stripped of what is not."""
    full, rows = session.state(), list(seen(session, own))
    names = {row.fighter.name: row.name for row in rows}
    ours = {row.name for row in rows if row.face.is_ours}
    return {
        **{
            key: full[key] for key in ("ok", "version", "round", "round_open", "map") if key in full
        },
        "turn": names.get(full["turn"]),
        "winner": full["winner"] if any(r.face.side == full["winner"] for r in rows) else None,
        "fighters": {
            row.name: as_data(_fighter(row, full["fighters"][row.fighter.name]), session.speaker)
            for row in rows
        },
        "questions": [question for question in full["questions"] if question["who"] in ours],
    }


def _fighter(row: Seen, full: dict[str, Any]) -> dict[str, Any]:
    effects: Iterable[Effect] = _open_notes(row.fighter.effects)
    known = dict(full) if row.face.is_ours else {"side": row.face.side, **row.numbers}
    for key in {"life", "max_life", "wounds", "wound_limit"} & full.keys():
        known.pop(key, None)
        known |= {key: full[key]} if row.face.health is Shown.EXACT else {}
    if is_on_players_map(row.fighter, row.face):
        known |= {key: full[key] for key in ("at", "facing") if key in full}
    return {
        **known,
        **({"health": row.health} if isinstance(row.health, Health) else {}),
        "status": full["status"],
        "effects": [
            {"name": e.name, "rounds": e.rounds if row.face.is_ours else None} for e in effects
        ],
    }
