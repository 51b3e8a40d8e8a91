"""Casting: the roll and its tiers, concentration, and what a spell that is broken off costs."""

from souboj.abilities import on_draft
from souboj.abilities.program import Program
from souboj.core.events import Did
from souboj.core.explained import Explained
from souboj.dice.traps import Trap
from souboj.plus.events import BrokenOff, CastRolled, Deed
from souboj.plus.fighter import Draft, Fighter
from souboj.plus.harm.saving_throws import saves
from souboj.plus.harm.wounds import OPEN_2D6
from souboj.plus.magic import primitives
from souboj.plus.magic.bound import ABILITIES
from souboj.plus.magic.primitives import Stage
from souboj.plus.magic.records import record_of
from souboj.plus.round import turns
from souboj.plus.round.actions import SPELLS, Action

ROUNDS_TO_PREPARE = 3
_DIVIDED = -3


def on_the_mind(fatigue_penalty: int) -> int:
    """The penalty of fatigue on mental work such as casting, which is half."""
    return fatigue_penalty // 2


def release(w: Stage, who: str, slot: int) -> None:
    """Use the ability. If it has a difficulty, roll, and the highest tier reached acts."""
    program = w.repertoire(who)[slot]
    if record_of(program).difficulty is None:
        ABILITIES.triggers.use_now(w, who, slot)
        return
    on_draft.note_use(w, who, slot, w.round + (not w.round_open))
    primitives.pay_mana(w, who, program.mana)
    on_draft.announce(w, who, slot)
    roll, tiers = _roll(w.draft, who), w.draft.fight.world.tiers_of(program)
    reached = [(least, tier) for least, tier in tiers if roll.value >= least]
    difficulty, tier = reached[-1] if reached else tiers[0]
    w.draft.emit(CastRolled(who, roll, difficulty))
    if reached:
        ABILITIES.interpreter.affect(w, tier, who)


def _roll(draft: Draft, who: str) -> Explained:
    caster, divided = draft[who], Action.DIVIDED_CONCENTRATION
    terms = (
        Explained.of("casting", caster.profile.casting)
        .plus("pain", caster.felt_pain)
        .plus("fatigue", on_the_mind(caster.fatigue_penalty))
        .plus("action", _DIVIDED, divided.value, when=divided in caster.actions)
    )
    times = 2 if caster.rounds_prepared >= ROUNDS_TO_PREPARE else 1
    with draft.together():
        rolls = [draft.roll("casting", who, OPEN_2D6, terms) for _ in range(times)]
    return max(rolls, key=lambda roll: roll.value)


def underway(draft: Draft, who: str) -> list[int]:
    """The slots of what is begun and not finished."""
    w = Stage(draft)
    return [n for n in range(len(w.repertoire(who))) if on_draft.usage_of(w, who, n).work]


def is_disturbed(caster: Fighter) -> bool:
    """Whether the caster has been wounded since the last round of the spell under way."""
    return caster.wounds.total > caster.wounds_at_work


def keeps_concentration(draft: Draft, who: str) -> bool:
    difficulty = draft.fight.world.rules.concentration_roll
    if not is_disturbed(draft[who]):
        return True
    if difficulty is None:
        draft.emit(Did(who, Deed.DISTURBED))
    return difficulty is None or saves(draft, who, Trap(("will",), difficulty))


def break_off(draft: Draft, who: str, slot: int) -> None:
    w = Stage(draft)
    program = w.repertoire(who)[slot]
    on_draft.note_work(w, who, slot, 0)
    draft.emit(BrokenOff(who, program.name))
    primitives.pay_mana(w, who, program.mana)


def end_round(draft: Draft, who: str, done: tuple[Action, ...]) -> None:
    """Break off uses that got no work in this round. A spell that goes on stays declared."""
    w, goes_on = Stage(draft), False
    for slot in underway(draft, who):
        if on_draft.usage_of(w, who, slot).worked_in < w.round:
            break_off(draft, who, slot)
        elif (action := record_of(w.repertoire(who)[slot]).action) and draft[who].fighting:
            turns.pace(draft, who, actions=(action,))
            goes_on = True
    if not goes_on:
        rounds = draft[who].rounds_prepared + 1 if Action.PREPARATION in done else 0
        draft.note(who, rounds_prepared=rounds)


def can_declare(repertoire: tuple[Program, ...], action: Action) -> bool:
    if action is Action.PREPARATION:
        return any(record_of(program).difficulty is not None for program in repertoire)
    return action not in SPELLS or any(
        record_of(program).action is action for program in repertoire
    )
