"""Taking an action, in whichever round system the group plays."""

from collections.abc import Sequence
from typing import Protocol

from souboj.classic.bookkeeping import pace
from souboj.classic.events import Interrupted
from souboj.classic.fighter import Activity, Casting, Draft, Fight, Fighter, Task
from souboj.classic.moving import hex_movement
from souboj.classic.options import Switching
from souboj.classic.round import basic_system, extended_system
from souboj.classic.round.initiative import Modifiers
from souboj.core.commands import Wait
from souboj.core.events import Common, Did
from souboj.core.rules import require_able
from souboj.messages import Word, msg


class RoundSystem(Protocol):
    def roll_initiative(self, draft: Draft, together: bool, effects: Modifiers, /) -> None: ...
    def set_initiative(self, draft: Draft, who: str, initiative: int, /) -> None: ...
    def in_order(self, fight: Fight, /) -> list[Fighter]: ...
    def actions_left(self, fight: Fight, fighter: Fighter, /) -> int: ...
    def set_actions(self, draft: Draft, who: str, actions: int, /) -> None: ...
    def room_in_turn(self, fight: Fight, fighter: Fighter, /) -> int: ...
    def spend(
        self, draft: Draft, who: str, activities: Sequence[Activity], /, *, attack: bool
    ) -> None: ...
    def parries_left(self, fight: Fight, fighter: Fighter, /) -> int: ...
    def spend_parry(self, draft: Draft, who: str, /) -> None: ...
    def has_acted_in_turn(self, fighter: Fighter, /) -> bool: ...
    def end_turn(self, draft: Draft, who: str, /) -> None: ...
    def bring_forward(self, draft: Draft, who: str, /) -> bool: ...
    def settle(self, draft: Draft, /) -> None: ...


def system(fight: Fight) -> RoundSystem:
    if fight.world.rules.basic:
        return basic_system
    return extended_system


def act(draft: Draft, who: str, *activities: Activity, attack: bool = False) -> None:
    """Spend an action that belongs to `activities`, or with none given to every activity."""
    require_able(draft, who)
    task, rules = draft[who].task, draft.fight.world.rules
    may_switch = not rules.basic and rules.switch_activity is not Switching.OFF
    if task and may_switch and activities and task.activity not in activities:
        break_off(draft, who, task)
    elif task:
        reason = msg(
            "{who} is in the middle of something ({activity}): {go_on} or {stop} it first.",
            who=who,
            activity=task.activity,
            go_on=Word("continue"),
            stop=Word("abandon"),
        )
        draft.require(False, reason)
    spend(draft, who, activities, attack=attack)
    draft.note(who, windup=None)


def break_off(draft: Draft, who: str, task: Task) -> None:
    """Give up a task. By the book only a spell can be given up, which costs an action."""
    fight = draft.fight
    if not isinstance(task.work, Casting):
        is_allowed = fight.world.rules.switch_activity is not Switching.OFF
        draft.require(is_allowed, msg("By the book this cannot be broken off."))
    elif not fight.round_open:
        draft.require(False, msg("Abandoning a spell takes an action, so start the round first."))
    elif fight.world.rules.basic:
        basic_system.end_turn(draft, who)
    else:
        draft.require(
            extended_system.actions_left(fight, draft[who]),
            msg("{who} has no action left in this round.", who=who),
        )
        extended_system.pay(draft, who)
        pace(draft, who, turn_actions=draft[who].tempo.turn_actions + (fight.turn == who))
    draft.emit(Interrupted(who, task.work, willingly=True))


def spend(draft: Draft, who: str, activities: Sequence[Activity], *, attack: bool = False) -> None:
    if draft.fight.board:
        hex_movement.end_sidesteps(draft)
    if draft.fight.round_open:
        system(draft.fight).spend(draft, who, activities, attack=attack)


def wait(draft: Draft, command: Wait) -> None:
    act(draft, command.who)
    draft.emit(Did(command.who, Common.WAITED))
