"""Losing life, and the state that it leaves a fighter in."""

from souboj.abilities.at_table import condition
from souboj.abilities.on_draft import note_harm
from souboj.abilities.program import ROUNDS_IN_SHIFT
from souboj.classic.bookkeeping import pace
from souboj.classic.commands import Damage
from souboj.classic.events import Cause, Deed, Interrupted, Subdued, Wounded
from souboj.classic.fighter import Casting, Draft, Drinking, Fighter, Preparing, Task
from souboj.classic.harm import morale
from souboj.classic.harm.knockout import is_knocked_out, threshold_of, wound_penalty
from souboj.classic.harm.mortal_wounds import bleeding, can_linger, death_limit
from souboj.classic.options import Options
from souboj.classic.sheet.attributes import divide_up
from souboj.classic.sheet.vulnerability import Harm, factor_text, scaled
from souboj.core.effects import State
from souboj.core.events import Did, EffectBegan, StatusChanged
from souboj.core.explained import Explained
from souboj.core.fight import Status
from souboj.dice.expression import D6


def drops_potion(roll: int) -> bool:
    return roll <= 3


def status_of(fighter: Fighter, rules: Options) -> Status:
    life = fighter.life
    rage = fighter.causing(State.RAGING)
    raging = rage is not None and life > -rage.memo
    if life <= 0 and not raging:
        limit = death_limit(fighter.max_life, can_linger(fighter.build, rules))
        return Status.DYING if life > limit or fighter.has(State.LINGERING) else Status.DEAD
    if fighter.status is Status.FLED:
        return Status.FLED
    threshold = threshold_of(fighter.build, fighter.max_life, rules)
    is_out = is_knocked_out(life, fighter.max_life, threshold) and not raging
    return Status.OUT if is_out or fighter.has(State.HELPLESS) else Status.FIGHTING


def penalty_of(fighter: Fighter, rules: Options) -> int:
    constitution = fighter.build.constitution
    if not rules.wound_penalties or constitution is None or fighter.has(State.RAGING):
        return 0
    life = fighter.life if fighter.tempo.clash_life is None else fighter.tempo.clash_life
    return wound_penalty(life, fighter.max_life, constitution)


def refresh(draft: Draft, who: str) -> None:
    """Bring the status into line with life and effects."""
    fighter = draft[who]
    can_faint = fighter.build.constitution is not None and not fighter.has(State.RAGING)
    if fighter.fighting and 0 < fighter.life < fighter.subdual and can_faint:
        draft.emit(EffectBegan(who, condition(draft, "stunned", ROUNDS_IN_SHIFT)))
    status = status_of(draft[who], draft.fight.world.rules)
    if status is not fighter.status:
        draft.emit(StatusChanged(who, status))
    if fighter.life > 0:
        draft.note(who, rounds_bled=0)
    if fighter.task and not draft[who].able:
        interrupt(draft, who, fighter.task)


def interrupt(draft: Draft, who: str, task: Task) -> None:
    if task.is_spent_spell:
        draft.note(who, task=None)
    else:
        draft.emit(Interrupted(who, task.work, willingly=False))


def through_vulnerability(damage: Explained, fighter: Fighter, harm: Harm | None) -> Explained:
    if harm is None:
        return damage
    times, per = fighter.build.vulnerability.factor(harm)
    return damage.then("vulnerability", scaled(damage.value, times, per), factor_text(times, per))


def hurt(draft: Draft, who: str, damage: Explained, cause: Cause, by: str | None = None) -> None:
    fighter = draft[who]
    damage = damage.then("minimum", max(0, damage.value))
    life = fighter.life - damage.value
    draft.emit(
        Wounded(who=who, damage=damage, life=life, max_life=fighter.max_life, cause=cause, by=by)
    )
    if damage.value:
        _disturb(draft, who)
        refresh(draft, who)
        morale.waver(draft, who)


def subdue(draft: Draft, who: str, amount: int) -> None:
    """Deal subdual damage, as a fist does. It has a total of its own, which stuns above life."""
    draft.emit(Subdued(who, amount, draft[who].subdual + amount, draft[who].life))
    refresh(draft, who)


def wake_bruised(draft: Draft, who: str) -> None:
    real = divide_up(draft[who].subdual, draft.fight.world.rules.subdual_divisor)
    draft.note(who, subdual=0)
    if real and draft[who].status is not Status.DEAD:
        hurt(draft, who, Explained.of("given", real), Cause.BRUISES)


def bleed(draft: Draft, who: str) -> None:
    fighter = draft[who]
    if fighter.status is Status.DYING and can_linger(fighter.build, draft.fight.world.rules):
        draft.note(who, rounds_bled=fighter.rounds_bled + 1)
        hurt(draft, who, Explained.of("given", bleeding(fighter.rounds_bled)), Cause.BLEEDING)


def damage(draft: Draft, command: Damage) -> None:
    amount = draft.roll("damage", command.who, command.amount)
    amount = through_vulnerability(amount, draft[command.who], command.harm)
    hurt(draft, command.who, amount, Cause.DIRECT, command.by)
    if amount.value > 0:
        note_harm(draft, command.who, command.harm)


def _disturb(draft: Draft, who: str) -> None:
    """A wound spoils an aim and a spell, and may knock a potion from the hand."""
    fighter = draft[who]
    task = fighter.task
    if fighter.in_clash and not (task and task.length - task.done > int(not fighter.tempo.done)):
        return
    if fighter.prepared(Preparing.AIM):
        draft.note(who, windup=None)
    if draft.fight.round_open and draft.fight.world.rules.basic:
        pace(draft, who, disturbed=True)
    if task is None:
        return
    work = task.work
    if isinstance(work, Casting) and not task.is_spent_spell:
        draft.emit(Interrupted(who, work, willingly=False))
    elif isinstance(work, Drinking) and drops_potion(draft.roll("hold", who, D6).value):
        draft.emit(Did(who, Deed.DROPPED_POTION), Interrupted(who, work, willingly=False))
