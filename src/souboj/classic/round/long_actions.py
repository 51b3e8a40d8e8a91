"""Long actions: a spell, a potion, a change of weapon, intimidation."""

from collections.abc import Callable
from dataclasses import replace

from souboj.abilities.carrying import require_someone_able
from souboj.abilities.program import Power
from souboj.classic.bookkeeping import pace, use
from souboj.classic.commands import Continue, Drink, Equip, Intimidate, Pour
from souboj.classic.events import Armed, Worked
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
from souboj.classic.harm import morale
from souboj.classic.magic import taking_effect
from souboj.classic.magic.listed import ITEMS
from souboj.classic.round import acting, changing_activity, extended_system
from souboj.classic.sheet.features import Feature
from souboj.classic.sheet.gear import UNARMED, Weapon, WeaponKind
from souboj.core.commands import Abandon, FighterCommand
from souboj.core.hexmap.moves import require_at_hand
from souboj.core.rules import require_able
from souboj.dice.expression import D10, PERCENT, Dice
from souboj.dice.typed import typed_roll
from souboj.errors import IllegalError
from souboj.messages import msg


def begin(draft: Draft, command: FighterCommand, task: Task) -> None:
    """Begin a task whose first action is paid, and spend as many more as the turn has room for."""
    who = command.who
    if draft[who].tempo.activity is not task.activity and draft[who].tempo.strayed:
        more = min(task.length - 1, extended_system.actions_left(draft.fight, draft[who]))
        changing_activity.stray(draft, who, more)
    _work(draft, who, replace(task, rolls=command.rolls))


def resumes(draft: Draft, command: FighterCommand, is_same: Callable[[Work], bool]) -> bool:
    """Giving the same command again goes on with the task that it began."""
    task = draft[command.who].task
    if task is None or task.done >= task.works_after or not is_same(task.work):
        return False
    go_on(draft, Continue(who=command.who, rolls=command.rolls))
    return True


def go_on(draft: Draft, command: Continue) -> None:
    task = _task_of(draft, command.who)
    require_able(draft, command.who)
    acting.spend(draft, command.who, ())
    draft.give(task.rolls)
    _work(draft, command.who, replace(task, rolls=command.rolls + task.rolls))


def _work(draft: Draft, who: str, task: Task) -> None:
    """Advance the task by one paid action, and by as many more as the turn has room for."""
    _check_rolls(task)
    done = task.length if draft.at_leisure else task.done + 1
    while done < task.works_after and _spend_if_room(draft, who):
        done += 1
    draft.emit(Worked(who, replace(task, done=done), task.done))
    if task.done < task.works_after <= done:
        _take_effect(draft, who, task.work)
        if (rest := draft[who].task) and _spend_if_room(draft, who):
            draft.emit(Worked(who, replace(rest, done=rest.length), task.works_after))


def _spend_if_room(draft: Draft, who: str) -> bool:
    has_room = not draft.fight.world.rules.basic and extended_system.room_in_turn(
        draft.fight, draft[who]
    )
    if has_room:
        acting.spend(draft, who, ())
    return bool(has_room)


def _check_rolls(task: Task) -> None:
    """A roll that is kept for later is refused now if its dice cannot give it."""
    dice = dict.fromkeys(("success", "hit", "intimidation"), PERCENT)
    dice |= {"save": D10} | {
        part.dice_for: part.healing for part in ITEMS["healing"] if part.healing
    }
    if isinstance(task.work, Casting):
        spell, power = task.work.spell, task.work.power
        duration, adds = spell.rounds or spell.shifts, spell.power_adds
        amounts = [
            spell.damage and spell.damage.times(power if adds is Power.STRENGTH else 1),
            spell.levels and spell.levels.times(power),
            spell.healing,
            duration and duration.times(power if adds is Power.DURATION else 1),
            *(vars(spell.on_success).values() if spell.on_success else ()),
        ]
        if spell.attack_number is not None or spell.breath:
            del dice["hit"], dice["save"]
        if (
            len(
                rolled := [
                    amount for amount in amounts if isinstance(amount, Dice) and amount.pools
                ]
            )
            == 1
        ):
            dice["amount"] = rolled[0]
    for purpose, typed, _ in task.rolls:
        if purpose in dice and typed.numbers and not typed.finished:
            typed_roll(dice[purpose], typed)


def _take_effect(draft: Draft, who: str, work: Work) -> None:
    match work:
        case Casting():
            taking_effect.take_hold(draft, who, work)
        case Drinking():
            taking_effect.swallow(draft, work)
        case Equipping():
            take_up(draft, who, work.weapon)
        case Intimidating():
            morale.intimidate(draft, who)


def look_ahead(draft: Draft, who: str) -> None:
    task = draft[who].task if who in draft.fight.fighters else None
    if task and task.done < task.works_after:
        _take_effect(draft, who, task.work)


def abandon(draft: Draft, command: Abandon) -> None:
    acting.break_off(draft, command.who, _task_of(draft, command.who))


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
    who = command.who
    patient = command.target if isinstance(command, Pour) else who
    meant = [
        Drinking(potion, patient) for potion in Potion if command.potion in (potion, Potion.PLAIN)
    ]
    if resumes(draft, command, meant.__contains__):
        return
    if draft.at_leisure:
        require_someone_able(draft, who)
    else:
        acting.act(draft, who, Activity.DRINK, Activity.OTHER)
    draft.require(not draft[patient].dead, msg("{who} is dead.", who=patient))
    if patient != who:
        require_at_hand(draft, who, patient)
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
    who, fighter = command.who, draft[command.who]
    wanted = draft.fight.world.weapon_catalog.find(command.weapon)
    carried = fighter.spare_like(wanted)
    if resumes(draft, command, lambda work: work == Equipping(carried or wanted)):
        return
    acting.act(draft, who, Activity.OTHER)
    draft.require(
        (carried or wanted).id != fighter.weapon.id, msg("{who} holds that already.", who=who)
    )
    draft.require(
        carried or wanted == UNARMED,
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
    if fighter.weapon.id != UNARMED.id and not fighter.tempo.broken:
        spare.append(fighter.weapon)
    pace(draft, who, broken=False)
    draft.emit(Armed(who, weapon, tuple(spare), loaded=weapon.kind is not WeaponKind.LAUNCHER))


def intimidate(draft: Draft, command: Intimidate) -> None:
    if resumes(draft, command, lambda work: work == Intimidating()):
        return
    who, basic = command.who, draft.fight.world.rules.basic
    # In the basic system it takes the place of one attack.
    acting.act(draft, who, Activity.INTIMIDATE, *([Activity.MELEE] if basic else []), attack=basic)
    draft.require(draft[who].build.has(Feature.INTIMIDATION), msg("Only a warrior can intimidate."))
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
