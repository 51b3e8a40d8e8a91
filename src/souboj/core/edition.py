"""What the core needs from an edition of the game to run a fight."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic

from souboj.core.catalog import Named
from souboj.core.commands import Command, Targeted
from souboj.core.draft import Draft
from souboj.core.effects import Effect
from souboj.core.encounter import W
from souboj.core.events import Event
from souboj.core.fight import F, Fight
from souboj.core.hexmap.moves import Range
from souboj.core.present import Dial, Now, Supply
from souboj.core.views import Row, Sheet
from souboj.messages import Name


@dataclass(frozen=True, kw_only=True)
class Camp(Generic[F, W]):
    """What lasts from one fight to the next, and what time does to it."""

    now: type[Now]
    losses: Callable[[], object]
    """Makes an empty `Now.lowered`, in which nothing is lost."""
    now_of: Callable[[Fight[F, W], F, F], Now]
    """How the first fighter differs from the second, who is fresh from the sheet."""
    dials: Callable[[F, F], Iterable[Dial]]
    """The editable numbers of body and mana, given the fighter and a fresh copy of them."""
    sheet_keys: Mapping[str, str]
    """For a key of the state, the key of the sheet whose later edit takes its place."""
    weapons: Callable[[F], Iterable[Named]]
    """All that the fighter carries and could break or lose."""
    supplies: Callable[[Fight[F, W], F], Iterable[Supply]]
    supply_called: Callable[[Fight[F, W], F, str], Supply]
    """Finds by name a supply that the fighter has or can acquire."""
    on_sale: Callable[[Fight[F, W]], Iterable[Supply]]
    """The consumables that can be added to anyone's supplies."""
    delayed: Callable[[W, Now], object]
    """Finds the abilities of what is pending in a state."""
    afflicting: Callable[[F], Iterable[Effect]]
    """The effects that run a course of their own."""
    is_hurting: Callable[[Fight[F, W], F], bool]
    """Whether a rule of this edition alone harms the fighter every round."""
    elapse: Callable[[Draft[F, W], str, int], None]
    """Let that many rounds pass for the fighter without playing them."""
    recover: Callable[[Draft[F, W], str], None]
    """Heal the body fully, and give back all that a rest does."""
    earned: Callable[[Fight[F, W], Iterable[Event]], Mapping[str, int]]
    """The experience that is proposed for each fighter."""
    experience_for: Callable[[F, int], int | None]
    """The experience needed to be that many levels higher, or None if no table has it."""


@dataclass(frozen=True, kw_only=True)
class Edition(Generic[F, W]):
    handlers: Mapping[type[Command], Callable[[Draft[F, W], Any], None]]
    """The rule for each command, `StartRound`, `EndTurn` and `EndRound` among them."""
    settle: Callable[[Draft[F, W]], None]
    """After every command: pass the turn on if nothing more can be done in it."""

    look_ahead: Callable[[Draft[F, W], str], None] | None = None
    """Let what the fighter has begun take effect at once, to see which dice it will need."""
    bring_forward: Callable[[Draft[F, W], str], bool]
    """Give the fighter the turn now; False for one who has none to come."""

    spawn: Callable[[Draft[F, W], Any, str], F]
    """A fresh fighter from a profile and a name."""
    settings: Mapping[str, object]
    """The type of each key that `set` accepts."""
    set: Callable[[Draft[F, W], str, str, Any], None]
    is_unsettled: Callable[[Fight[F, W]], bool]
    """Whether a poison or the like has yet to run its course."""
    end_effect: Callable[[Draft[F, W], str, Effect], None]

    candidates: Callable[[Fight[F, W], F], Iterable[Command]]
    """Commands worth offering to one who is able. The rules sift out the illegal ones."""
    strike: Callable[[F, str], Targeted]
    """The plain attack or shot at a target, with what is in hand."""
    at_hand: Callable[[F], Iterable[Name]]
    """What else an attack can be made `with`."""
    range: Callable[[Fight[F, W], F, bool], Range]
    """On a map: where a walk can take the fighter on turn, or with True, a run."""
    preferences: Callable[[Fight[F, W]], Iterable[Command]]
    """What tactics would do next, best first. The last is always legal."""

    state: Callable[[Fight[F, W], F], Row]
    """A fighter in the public JSON state."""
    numbers: Callable[[Fight[F, W], F], Row]
    """The combat numbers with what is in hand now."""
    sheet: Callable[[Fight[F, W], F], Sheet]
    """The whole sheet, with what is in hand now."""
    status_rows: Callable[[Fight[F, W]], list[Row]]
    """The status table, in the order of play."""
    summary: Callable[[Fight[F, W], Iterable[Event]], list[Row]]
    """What each fighter dealt, took, spent and earned."""
    camp: Camp[F, W]
