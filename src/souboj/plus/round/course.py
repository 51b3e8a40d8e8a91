"""The course of a round: declarations, the roll on Boj, the end of a turn and of the round."""

from souboj.core.commands import (
    Abandon,
    Aim,
    EndRound,
    EndTurn,
    FighterCommand,
    Reload,
    StartRound,
    Wait,
)
from souboj.core.effects import State
from souboj.core.events import Common, Did, RoundEnded, RoundStarted
from souboj.core.explained import Explained
from souboj.core.rules import next_round, on_turn
from souboj.errors import IllegalError, located
from souboj.messages import Word, msg
from souboj.plus.commands import Declare, Drink
from souboj.plus.events import Declared, Deed, FightRolled
from souboj.plus.fighter import Draft, Fight, Fighter, Tempo
from souboj.plus.harm import afflictions, conditions, wounds
from souboj.plus.magic import casting
from souboj.plus.magic.bound import ABILITIES
from souboj.plus.round import turns
from souboj.plus.round.actions import CIRCUMSTANCES, EXPOSING, SPELLS, Action, conflict
from souboj.plus.round.turns import in_order, pace, require_declared, require_turn
from souboj.plus.sheet import numbers

_GESTURES = {Wait: Common.WAITED, Reload: Common.RELOADED, Aim: Common.AIMED, Drink: Deed.DRANK}


def declare(draft: Draft, command: Declare) -> None:
    draft.require(
        not draft.fight.round_open,
        msg("Actions are declared before initiative. Use “{verb}” first.", verb=Word("end")),
    )
    declared = {who: tuple(dict.fromkeys(actions)) for who, actions in command.declarations}
    for who, actions in declared.items():
        pace(draft, who, actions=actions)
        with located(who):
            draft.forbid(conflict(draft[who].actions))
        draft.require(
            Action.DIVE not in actions or draft[who].profile.flying,
            msg("{who} does not fly.", who=who),
        )
        repertoire = draft.fight.world.repertoire(draft[who])
        draft.require(
            all(casting.can_declare(repertoire, action) for action in actions),
            msg("{who} has no such spell.", who=who),
        )
    for actions in dict.fromkeys(declared.values()):
        draft.emit(Declared(tuple(who for who in declared if declared[who] == actions), actions))


def start_round(draft: Draft, command: StartRound) -> None:
    draft.emit(RoundStarted(next_round(draft.fight)))
    for fighter in draft.fight.fighters.values():
        if fighter.surprised:
            pace(
                draft,
                fighter.name,
                actions=tuple(a for a in fighter.tempo.actions if a in CIRCUMSTANCES),
            )
    ABILITIES.start_round(draft)
    with draft.together():
        totals = {
            f.name: _roll_fight(draft, f, shared=command.together)
            for f in draft.fight.fighters.values()
            if f.able
        }
    for who, total in totals.items():
        pace(
            draft,
            who,
            initiative=total.value,
            surprised=draft[who].surprised,
            done=draft[who].surprised,
        )
        draft.note(who, surprised=False)
    draft.emit(
        *(FightRolled(fighter.name, totals[fighter.name]) for fighter in in_order(draft.fight))
    )


def _roll_fight(draft: Draft, fighter: Fighter, *, shared: bool) -> Explained:
    who = fighter.name
    number = numbers.fight_number(fighter.build, fighter.hands, fighter.situation()).value
    added = (
        Explained.of("fight_number", number)
        + fighter.hindrance
        + ABILITIES.on_initiative(draft, who)
    )
    if fighter.kept_roll is not None and not draft.has_roll("initiative", who):
        return Explained.of("first_roll", fighter.kept_roll) + added
    total = draft.roll_initiative(who, wounds.OPEN_2D6, added, shared=shared)
    if draft.fight.world.rules.roll_fight_once:
        draft.note(who, kept_roll=total.value - added.value)
    return total


def gesture(draft: Draft, command: FighterCommand) -> None:
    """A turn spent on something that changes no number by itself."""
    who = command.who
    require_turn(draft, who)
    if isinstance(command, Aim):
        require_declared(draft, who, Action.AIMED_SHOT)
    pace(draft, who, done=True)
    draft.emit(Did(who, _GESTURES[type(command)]))


def abandon(draft: Draft, command: Abandon) -> None:
    """Give up a spell under way, or an action that leaves the fighter exposed."""
    tempo = draft[command.who].tempo
    if not any(action in EXPOSING for action in tempo.actions) and (
        begun := casting.underway(draft, command.who)
    ):
        for slot in begun:
            casting.break_off(draft, command.who, slot)
        if not draft.fight.round_open:
            pace(draft, command.who, actions=tuple(a for a in tempo.actions if a not in SPELLS))
        return
    if tempo.done or not any(action in EXPOSING for action in tempo.actions):
        raise IllegalError(msg("{who} has nothing unfinished.", who=command.who))
    pace(
        draft,
        command.who,
        done=draft.fight.round_open,
        actions=tuple(a for a in tempo.actions if a not in EXPOSING),
    )
    draft.emit(Did(command.who, Deed.GAVE_UP))


def end_turn(draft: Draft, _: EndTurn) -> None:
    who = on_turn(draft.fight)
    if draft[who].tempo.moved:
        pace(draft, who, done=True)
    else:
        gesture(draft, Aim(who=who) if Action.AIMED_SHOT in draft[who].actions else Wait(who=who))


def end_round(draft: Draft, _: EndRound) -> None:
    was_open = draft.fight.round_open
    draft.emit(RoundEnded(draft.fight.round + (not was_open)))
    for who, fighter in draft.fight.fighters.items():
        actions = fighter.tempo.actions if fighter.fighting and not fighter.tempo.surprised else ()
        aimed = Action.AIMED_SHOT in actions and fighter.tempo.struck_with is None
        draft.note(who, tempo=Tempo(), rounds_aimed=fighter.rounds_aimed + 1 if aimed else 0)
        for effect in fighter.effects if Action.GETTING_UP in actions else ():
            if State.DOWNED in effect.states:
                conditions.end_effect(draft, who, effect)
        casting.end_round(draft, who, actions)
    if not was_open:
        ABILITIES.start_round(draft)
    ABILITIES.end_round(draft)
    for who in draft.fight.fighters:
        wounds.bleed(draft, who)
        afflictions.elapse(draft, who, 1)
        for effect in draft.age_effects(who):
            conditions.end_effect(draft, who, effect)
    ABILITIES.take_hold(draft)


def settle(draft: Draft) -> None:
    ABILITIES.settle_falls(draft)
    turns.settle(draft)


def is_unsettled(fight: Fight) -> bool:
    return ABILITIES.is_unsettled(fight) or afflictions.is_unsettled(fight)
