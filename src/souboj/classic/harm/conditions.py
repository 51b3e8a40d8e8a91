"""What the states that conditions bring do when they begin and when they end."""

from dataclasses import replace

from souboj.abilities.at_table import condition, ending_on
from souboj.abilities.record import Ending
from souboj.classic.commands import Berserk
from souboj.classic.fighter import Casting, Draft
from souboj.classic.harm import saving_throws, wounds
from souboj.classic.harm.mortal_wounds import can_linger
from souboj.classic.round import extended_system
from souboj.classic.sheet.features import Feature
from souboj.core.effects import Effect, State
from souboj.core.events import EffectBegan, EffectEnded
from souboj.core.rules import require_on_feet
from souboj.dice.traps import Trap
from souboj.messages import msg

_ROUNDS_AFTER_BERSERK = 3


def begin(draft: Draft, who: str, effect: Effect) -> None:
    fighter = draft[who]
    new = {state for state in effect.states if not fighter.has(state)}
    if State.RAGING in effect.states:
        rage = fighter.causing(State.RAGING)
        effect = replace(effect, memo=rage.memo if rage else max(0, fighter.life))
    draft.emit(EffectBegan(who, effect))
    if State.JAMMED in new and fighter.task and isinstance(fighter.task.work, Casting):
        wounds.interrupt(draft, who, fighter.task)
    if State.HASTED in new and fighter.tempo.allotment:
        extended_system.hasten(draft, who)
    if State.SLOWED in new and fighter.tempo.allotment:
        extended_system.slow_down(draft, who)
    wounds.refresh(draft, who)


def end(draft: Draft, who: str, *effects: Effect) -> None:
    fighter, states = draft[who], {state for effect in effects for state in effect.states}
    draft.emit(*(EffectEnded(who, effect) for effect in effects))
    if State.STUNNED in states:
        wounds.wake_bruised(draft, who)
    was_held_up = State.RAGING in states and fighter.life <= 0 and fighter.fighting
    if was_held_up and not can_linger(fighter.build, draft.fight.world.rules):
        draft.emit(EffectBegan(who, condition(draft, "berserk_spent", _ROUNDS_AFTER_BERSERK)))
    if effects:
        wounds.refresh(draft, who)


def end_on(draft: Draft, who: str, ending: Ending) -> None:
    end(draft, who, *ending_on(draft.fight, who, ending))


def age(draft: Draft, who: str) -> None:
    end(draft, who, *draft.age_effects(who))


def berserk(draft: Draft, command: Berserk) -> None:
    """A fighter who fails to keep his head goes berserk."""
    draft.require(
        draft[command.who].build.has(Feature.BERSERK),
        msg("Only a fighter (bojovník) goes berserk."),
    )
    require_on_feet(draft, command.who)
    trap = Trap(("intelligence",), command.danger)
    terms = saving_throws.saving_bonus(draft[command.who].build, trap, 0)
    if not saving_throws.saves(draft, command.who, trap, terms):
        begin(draft, command.who, condition(draft, "berserk"))
