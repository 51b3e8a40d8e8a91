"""Long actions: a spell, a potion, a change of weapon, intimidation."""

from dataclasses import replace

from souboj.classic import extended_system, healing, morale, spell_effects, turns
from souboj.classic.commands import Abandon, Continue, Drink, Equip, Intimidate, Pour
from souboj.classic.events import Armed, Interrupted, Worked
from souboj.classic.fighter import (
    Activity,
    Casting,
    Draft,
    Drinking,
    Equipping,
    Intimidating,
    Potion,
    Task,
    Work,
)
from souboj.classic.gear import UNARMED, Weapon, WeaponKind
from souboj.classic.notes import pace, use
from souboj.classic.options import Switching
from souboj.core.commands import FighterCommand
from souboj.core.fight import Status
from souboj.errors import IllegalError
from souboj.messages import msg


def begin(draft: Draft, command: FighterCommand, task: Task) -> None:
    """The first action is paid for already; as many more follow as the turn has room for."""
    _work(draft, command.who, replace(task, rolls=command.rolls))


def resumes(draft: Draft, command: FighterCommand, kind: type[Work]) -> bool:
    """Giving the same command again goes on with the task that it began."""
    task = draft[command.who].task
    if task is None or not isinstance(task.work, kind):
        return False
    go_on(draft, Continue(who=command.who, rolls=command.rolls))
    return True


def go_on(draft: Draft, command: Continue) -> None:
    task = _task_of(draft, command.who)
    turns.require_able(draft, command.who)
    turns.spend(draft, command.who, ())
    draft.give(task.rolls)
    _work(draft, command.who, replace(task, rolls=command.rolls + task.rolls))


def _work(draft: Draft, who: str, task: Task) -> None:
    fight, done = draft.fight, task.done + 1
    while done < task.length and turns.system(fight).room_in_turn(draft.fight, draft[who]):
        turns.spend(draft, who, ())
        done += 1
    draft.emit(Worked(who, replace(task, done=done), task.done))
    if task.done < task.works_after <= done:
        _take_effect(draft, who, task.work)


def _take_effect(draft: Draft, who: str, work: Work) -> None:
    match work:
        case Casting():
            spell_effects.take_hold(draft, who, work)
        case Drinking():
            healing.swallow(draft, work)
        case Equipping():
            take_up(draft, who, work.weapon)
        case Intimidating():
            morale.intimidate(draft, who)


def abandon(draft: Draft, command: Abandon) -> None:
    """A spell costs an action and its mana. Only Zbíral lets anything else be broken off."""
    who, rules = command.who, draft.fight.world.rules
    task = _task_of(draft, who)
    if not isinstance(task.work, Casting):
        draft.require(
            rules.switch_activity is not Switching.OFF,
            msg("By the book this cannot be broken off."),
        )
    elif draft.fight.round_open and rules.basic:
        pace(draft, who, done=True)
    elif draft.fight.round_open:
        is_on_turn = draft.fight.turn == who
        draft.require(
            extended_system.actions_left(draft.fight, draft[who]),
            msg("{who} has no action left in this round.", who=who),
        )
        extended_system.pay(draft, who)
        pace(draft, who, turn_actions=draft[who].tempo.turn_actions + is_on_turn)
    else:
        draft.require(False, msg("Abandoning a spell takes an action, so start the round first."))
    draft.emit(Interrupted(who, task.work, willingly=True))


def _task_of(draft: Draft, who: str) -> Task:
    task = draft[who].task
    if task is None:
        raise IllegalError(msg("{who} has nothing unfinished.", who=who))
    return task


def _simple(
    draft: Draft, command: FighterCommand, work: Work, activity: Activity, actions: int
) -> None:
    length = 1 if draft.fight.world.rules.basic else actions
    begin(draft, command, Task(work=work, activity=activity, length=length, works_after=length))


def drink(draft: Draft, command: Drink | Pour) -> None:
    if resumes(draft, command, Drinking):
        return
    who = command.who
    patient = command.target if isinstance(command, Pour) else who
    turns.act(draft, who, Activity.DRINK, Activity.OTHER)
    if patient != who:
        draft.require(draft[patient].status is not Status.DEAD, msg("{who} is dead.", who=patient))
    if command.potion is Potion.HEALING:
        draft.require(
            draft[who].has_left("potions"), msg("{who} has no healing potion left.", who=who)
        )
        use(draft, who, "potions")
    _simple(
        draft,
        command,
        Drinking(command.potion, patient),
        Activity.DRINK,
        draft.fight.world.rules.drink_actions,
    )


def equip(draft: Draft, command: Equip) -> None:
    if resumes(draft, command, Equipping):
        return
    who, fighter = command.who, draft[command.who]
    wanted = draft.fight.world.weapon_catalog.find(command.weapon)
    carried = next((weapon for weapon in fighter.spare if weapon.id == wanted.id), None)
    turns.act(draft, who, Activity.OTHER)
    draft.require(wanted.id != fighter.weapon.id, msg("{who} holds that already.", who=who))
    draft.require(
        carried or wanted is UNARMED,
        msg("{who} does not carry this weapon: {weapon}.", who=who, weapon=wanted.name),
    )
    _simple(
        draft,
        command,
        Equipping(carried or wanted),
        Activity.OTHER,
        draft.fight.world.rules.equip_actions,
    )


def take_up(draft: Draft, who: str, weapon: Weapon) -> None:
    fighter = draft[who]
    spare = list(fighter.spare)
    if weapon in spare:
        spare.remove(weapon)
    if fighter.weapon.id != UNARMED.id:
        spare.append(fighter.weapon)
    draft.emit(Armed(who, weapon, tuple(spare), loaded=weapon.kind is not WeaponKind.LAUNCHER))


def intimidate(draft: Draft, command: Intimidate) -> None:
    if resumes(draft, command, Intimidating):
        return
    who, basic = command.who, draft.fight.world.rules.basic
    # In the basic system it takes the place of one attack.
    turns.act(draft, who, Activity.INTIMIDATE, *([Activity.MELEE] if basic else []), attack=basic)
    draft.require(draft[who].build.is_a("warrior"), msg("Only a warrior can intimidate."))
    draft.require(
        morale.timid_enemies(draft.fight, draft[who]),
        msg("Only creatures with a morale can be intimidated."),
    )
    _simple(
        draft,
        command,
        Intimidating(),
        Activity.INTIMIDATE,
        extended_system.ACTIONS_PER_ROUND_OF_WORK,
    )
