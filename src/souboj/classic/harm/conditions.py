"""What the effects that the rules know do when they begin, each round, and when they end."""

from dataclasses import replace

from souboj.classic.bookkeeping import condition, lift
from souboj.classic.commands import Berserk, Ignite
from souboj.classic.events import Cause
from souboj.classic.fighter import Condition, Draft
from souboj.classic.harm import saving_throws, wounds
from souboj.classic.harm.mortal_wounds import can_linger
from souboj.classic.round import extended_system
from souboj.classic.sheet.vulnerability import Harm
from souboj.core.effects import Effect
from souboj.core.events import EffectBegan, EffectEnded
from souboj.core.fight import Status
from souboj.core.rules import require_on_feet
from souboj.dice.expression import simple
from souboj.dice.traps import Trap
from souboj.messages import msg

FIRE = simple(1, 6, 1)
OILED_ROUNDS = 6
_BURNING_ROUNDS = 2
_ROUNDS_AFTER_BERSERK = 3


def begin(draft: Draft, who: str, effect: Effect) -> None:
    fighter = draft[who]
    is_new = effect.known and fighter.effect(effect.name) is None
    if effect.known and effect.name == Condition.BERSERK:
        rage = fighter.effect(Condition.BERSERK)
        effect = replace(effect, memo=rage.memo if rage else max(0, fighter.life))
    draft.emit(EffectBegan(who, effect))
    if is_new and fighter.tempo.allotment:
        if effect.name == Condition.HASTE:
            extended_system.hasten(draft, who)
        elif effect.name == Condition.SLOW:
            extended_system.slow_down(draft, who)
    wounds.refresh(draft, who)


def end(draft: Draft, who: str, effect: Effect) -> None:
    fighter = draft[who]
    draft.emit(EffectEnded(who, effect))
    if effect.known and effect.name == Condition.STUNNED:
        wounds.wake_bruised(draft, who)
    was_held_up = (
        effect.known and effect.name == Condition.BERSERK and fighter.life <= 0 and fighter.fighting
    )
    if was_held_up and not can_linger(fighter.build, draft.fight.world.rules):
        draft.emit(EffectBegan(who, condition(Condition.BERSERK_SPENT, _ROUNDS_AFTER_BERSERK)))
    wounds.refresh(draft, who)


def act_on(draft: Draft, who: str) -> None:
    """At the end of a round."""
    if draft[who].has(Condition.BURNING) and draft[who].status is not Status.DEAD:
        burn(draft, who)
    if draft[who].has(Condition.FORCED_DANCE) and draft[who].fighting:
        wounds.subdue(draft, who, 1)


def age(draft: Draft, who: str) -> None:
    for effect in draft.age_effects(who):
        end(draft, who, effect)


def burn(draft: Draft, who: str, by: str | None = None) -> None:
    damage = wounds.through_vulnerability(
        draft.roll("damage", by or who, FIRE), draft[who], Harm.FIRE
    )
    if draft[who].has(Condition.COLD_WATERS):
        damage = damage.then("cold_waters", 0)
    wounds.hurt(draft, who, damage, Cause.FIRE, by)


def set_alight(draft: Draft, who: str) -> None:
    lift(draft, who, Condition.OILED)
    begin(draft, who, condition(Condition.BURNING, _BURNING_ROUNDS))


def ignite(draft: Draft, command: Ignite) -> None:
    draft.require(
        draft[command.who].has(Condition.OILED),
        msg("{who} is not covered in oil.", who=command.who),
    )
    set_alight(draft, command.who)


def berserk(draft: Draft, command: Berserk) -> None:
    """A fighter who fails to keep his head goes berserk."""
    draft.require(
        draft[command.who].build.is_a("fighter"), msg("Only a fighter (bojovník) goes berserk.")
    )
    require_on_feet(draft, command.who)
    if not saving_throws.saves(draft, command.who, Trap(("intelligence",), command.danger), 0):
        begin(draft, command.who, condition(Condition.BERSERK))
