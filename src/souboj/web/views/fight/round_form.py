"""Declarations and initiative for the coming round, as one form."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from itertools import chain

from starlette.datastructures import QueryParams

from souboj.abilities.either import AnyFight, AnyHistory
from souboj.core.commands import Command, EndRound, StartRound
from souboj.core.foresight import Throw
from souboj.table.players.declaring import DECLARING, declared_in
from souboj.table.session import Session
from souboj.web.editions import LAYOUTS
from souboj.web.views.abilities import Stance, spell_actions, stances_of, stances_taken
from souboj.web.views.fields import Field, value_of
from souboj.web.views.fight.dice import dice_field
from souboj.web.views.screen import Screen, form_id, id_of
from souboj.web.visit import Form

Declarations = dict[str, tuple[str, ...]]


@dataclass(frozen=True)
class RoundRow:
    key: str
    caption: str
    members: tuple[str, ...]
    declaration: tuple[str, ...] | None
    """The value of each drop-down list; None in the row of a side, which only rolls."""
    is_declared: bool
    stances: list[Stance]
    spell_actions: set[Enum]
    rollers: tuple[str, ...]
    """Those for whom the row's dice are thrown."""
    roll: Field | None


@dataclass(frozen=True)
class RoundForm:
    id: str
    draft: QueryParams
    rows: list[RoundRow]
    together: bool | None
    """Whether each group shares one roll; None where there is nothing to choose."""


def declarations(
    history: AnyHistory, early: Sequence[Command]
) -> tuple[Declarations, Declarations]:
    """The coming round's declarations, `early` ones too; and the last round's that may go on."""
    rounds: list[Declarations] = [{}]
    named = history.fight.ever_named
    for command in chain(reversed(early), history.latest(StartRound, *DECLARING)):
        if isinstance(command, StartRound):
            if len(rounds) == 2:
                break
            rounds.append({})
        for who, what in reversed(declared_in(command)):
            actions = what if isinstance(what, tuple) else (what,)
            rounds[-1].setdefault(named[who].name, tuple(map(value_of, actions)))
    once = LAYOUTS[history.start.encounter.edition].declared_once.split()
    last = rounds[1] if len(rounds) == 2 else {}
    return rounds[0], {who: tuple(a for a in last[who] if a not in once) for who in last}


def padded(declaration: Sequence[str], edition: str) -> tuple[str, ...]:
    return (*declaration, *[""] * (LAYOUTS[edition].declarations_at_once - len(declaration)))


def round_form(session: Session, screen: Screen, early: Sequence[Command]) -> RoundForm:
    own_id = form_id(session.history, "round", (StartRound,))
    draft, together = screen.drafted(own_id), _rolls_together(session)
    if draft and together is not None:
        together = "together" in draft
    return RoundForm(
        own_id, draft, _rows(session, screen, early, together=bool(together)), together
    )


def _rows(
    session: Session, screen: Screen, early: Sequence[Command], *, together: bool
) -> list[RoundRow]:
    fight, edition = session.fight, session.fight.encounter.edition
    layout, (coming, last) = LAYOUTS[edition], declarations(session.history, early)
    by_side = layout.sides_roll(fight.world)
    by_group = together or layout.groups_roll(fight.world)
    rows: list[RoundRow] = []

    def add(key: str, caption: str, members: list[str], rollers: list[str], whose: str) -> None:
        key = id_of(key)
        offered = padded(coming.get(members[0]) or last.get(members[0], ()), edition)
        rollers = [name for name in rollers if not layout.keeps_roll(fight.fighters[name])]
        roll = dice_field(
            f"roll.{len(rows)}", Throw("initiative", whose, (layout.initiative,)), key
        )
        rows.append(
            RoundRow(
                key=key,
                caption=caption,
                members=tuple(members),
                declaration=None if key.startswith("side-") else offered,
                is_declared=members[0] in coming,
                stances=[] if key.startswith("side-") else _shared_stances(fight, members, early),
                spell_actions=spell_actions(fight, members[0]),
                rollers=tuple(rollers),
                roll=roll if rollers else None,
            )
        )

    for side in fight.sides if by_side else ():
        if members := [f.name for f in fight.fighters.values() if f.able and f.side == side]:
            add(f"side-{side}", side, members, members, side)
    for group, is_folded in screen.groups(fight):
        able, kind = [fighter.name for fighter in group if fighter.able], group[0].profile.name
        if is_folded and able:
            caption = f"{kind} ×{len(able)}"
            add(f"group-{group[0].side}-{kind}", caption, able, [] if by_side else able, caption)
        for name in () if is_folded else able:
            if by_side or (by_group and name != able[0]):
                add(f"one-{name}", name, [name], [], name)
            else:
                add(f"one-{name}", name, [name], *((able, kind) if by_group else ([name], name)))
    return rows


def _shared_stances(fight: AnyFight, members: list[str], early: Sequence[Command]) -> list[Stance]:
    """A group's stances. One shows as declared only when all who have it have declared it."""
    found: dict[str, Stance] = {}
    for stance in (stance for who in members for stance in stances_of(fight, who, early)):
        if stance.id not in found or not stance.is_declared:
            found[stance.id] = stance
    return list(found.values())


def _rolls_together(session: Session) -> bool | None:
    """Whether groups shared a roll in the last round; None if there is nothing to choose."""
    fight = session.fight
    has_groups = len({f.group for f in fight.fighters.values()}) < len(fight.fighters)
    if not has_groups or LAYOUTS[fight.encounter.edition].groups_roll(fight.world):
        return None
    return next((command.together for command in session.history.latest(StartRound)), False)


def round_commands(
    session: Session, screen: Screen, form: Form, early: Sequence[Command]
) -> Iterator[Command]:
    """The commands that start a round.

    Each is made once the one before it is done, since the end of a round can fell someone.
    """
    rows = _rows(session, screen, early, together="together" in form)
    if session.fight.round_open:
        yield EndRound()
    declared, stances, rolls = [], [], []
    for index, row in enumerate(rows):
        actions = tuple(filter(None, form.getlist(f"declare.{index}")))
        # What the form showed may be older than a player's declaration, and must not undo it.
        known = (tuple(filter(None, row.declaration or ())), tuple(form.getlist(f"shown.{index}")))
        is_news = actions and not (row.is_declared and actions in known)
        able = [name for name in row.members if session.fight.fighters[name].able]
        declared += [f"{name}\n{' '.join(actions)}" for name in able if is_news]
        stances += stances_taken(session.fight, able, form.getlist(f"stance.{index}"))
        if roll := form.get(f"roll.{index}", "").strip():
            rollers = (name for name in row.rollers if session.fight.fighters[name].able)
            rolls += [f"{name}\n{roll}" for name in rollers]
    if declared:
        yield session.fill("declare", declarations=declared)
    yield from stances
    yield session.fill("initiative", rolls=rolls, together=form.getlist("together"))
