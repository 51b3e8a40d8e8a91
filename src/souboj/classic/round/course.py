"""The course of a round: declarations, initiative, the end of a turn, the end of the round."""

from souboj.classic.bookkeeping import pace
from souboj.classic.combat.breaking_weapons import after_clash
from souboj.classic.commands import Continue, Declare, Switch
from souboj.classic.events import Declared
from souboj.classic.fighter import Activity, Draft, Tempo
from souboj.classic.harm import conditions, morale, wounds
from souboj.classic.magic.bound import ABILITIES
from souboj.classic.options import Switching
from souboj.classic.round import acting, changing_activity, long_actions
from souboj.classic.round.initiative import usual_activity
from souboj.core.commands import Abandon, EndRound, EndTurn, StartRound, Wait
from souboj.core.events import RoundEnded, RoundStarted, StatusChanged
from souboj.core.fight import Status
from souboj.core.rules import next_round, on_turn, require_able
from souboj.messages import Word, msg

_MOVING = (Activity.MOVE, Activity.RUN, Activity.FLEE)


def declare(draft: Draft, command: Declare) -> None:
    is_open = draft.fight.round_open
    draft.require(
        not is_open,
        msg(
            "Activities are declared before initiative. Use “{verb}”, or end the round.",
            verb=Word("switch"),
        ),
    )
    declared = dict(command.declarations)
    for activity in dict.fromkeys(declared.values()):
        _require_allowed(draft, activity)
        fighters = tuple(who for who in declared if declared[who] is activity)
        for who in fighters if is_open and not draft.fight.world.rules.basic else ():
            changing_activity.change(draft, who, activity)
        draft.emit(Declared(fighters, activity))


def _require_allowed(draft: Draft, activity: Activity) -> None:
    if activity is Activity.RUN:
        draft.require(
            draft.fight.world.rules.running,
            msg("The rule {option} is off.", option=Word("running")),
        )


def start_round(draft: Draft, command: StartRound) -> None:
    draft.emit(RoundStarted(next_round(draft.fight)))
    for who, fighter in draft.fight.fighters.items():
        morale.meet(draft, who)
        activity = fighter.tempo.activity or usual_activity(fighter)
        draft.note(who, tempo=Tempo(activity=activity, surprised=fighter.surprised))
        draft.note(who, moved_rounds=fighter.moved_rounds if activity in _MOVING else 0)
    ABILITIES.start_round(draft)
    acting.system(draft.fight).roll_initiative(draft, command.together, ABILITIES.on_initiative)
    for who in draft.fight.fighters:
        draft.note(who, surprised=False)


def switch(draft: Draft, command: Switch) -> None:
    who, rules = command.who, draft.fight.world.rules
    require_able(draft, who)
    draft.require(not rules.basic, msg("The basic system allows one activity in a round."))
    draft.require(
        rules.switch_activity is not Switching.OFF,
        msg("The rule {option} is off.", option=Word("switch_activity")),
    )
    _require_allowed(draft, command.activity)
    tempo, task = draft[who].tempo, draft[who].task
    draft.require(tempo.begun, changing_activity.bound_by_declaration(who, tempo.activity))
    if task and task.activity is not command.activity:
        long_actions.abandon(draft, Abandon(who=who))
    if rules.basic:
        pace(draft, who, activity=command.activity)
    else:
        changing_activity.change(draft, who, command.activity)


def end_turn(draft: Draft, _: EndTurn) -> None:
    who, system = on_turn(draft.fight), acting.system(draft.fight)
    if not system.has_acted_in_turn(draft[who]):
        if draft[who].task:
            long_actions.go_on(draft, Continue(who=who))
        else:
            acting.wait(draft, Wait(who=who))
    system.end_turn(draft, who)


def end_round(draft: Draft, _: EndRound) -> None:
    was_open = draft.fight.round_open
    draft.emit(RoundEnded(draft.fight.round + (not was_open)))
    for who, fighter in draft.fight.fighters.items():
        if not fighter.tempo.begun or not fighter.fighting:
            draft.note(who, windup=None)
        has_moved = was_open and fighter.tempo.activity in _MOVING
        after_clash(draft, who)
        draft.note(who, tempo=Tempo())
        draft.note(
            who,
            moved_rounds=fighter.moved_rounds + has_moved,
            running=fighter.running and was_open,
        )
        if fighter.gone_after is not None and fighter.gone_after <= draft.fight.round:
            draft.note(who, gone_after=None)
            if fighter.fighting:
                draft.emit(StatusChanged(who, Status.FLED))
        wounds.refresh(draft, who)
    if not was_open:
        ABILITIES.start_round(draft)
    ABILITIES.end_round(draft)
    for who in draft.fight.fighters:
        wounds.bleed(draft, who)
        conditions.age(draft, who)
    ABILITIES.take_hold(draft)


def bring_forward(draft: Draft, who: str) -> bool:
    return acting.system(draft.fight).bring_forward(draft, who)


def settle(draft: Draft) -> None:
    ABILITIES.settle_falls(draft)
    if draft.fight.round_open:
        acting.system(draft.fight).settle(draft)
