"""Casting a spell: what it costs, how long it takes, and what may stop it."""

from dataclasses import replace

from souboj.abilities import on_draft
from souboj.abilities.program import NONE, Program, power_limit
from souboj.abilities.record import Ending
from souboj.abilities.using import check_ready, find_targets, require_mana, require_nerve
from souboj.classic.bookkeeping import use
from souboj.classic.commands import Cast
from souboj.classic.events import Interrupted
from souboj.classic.fighter import Activity, Casting, Draft, Task, Work
from souboj.classic.harm import conditions
from souboj.classic.magic.bound import ABILITIES
from souboj.classic.magic.primitives import Stage
from souboj.classic.magic.records import Spell
from souboj.classic.magic.spells import HELPER_PERCENT, Helper, helped_mana, success_percent
from souboj.classic.round import acting, long_actions
from souboj.classic.round.extended_system import ACTIONS_PER_ROUND_OF_WORK
from souboj.classic.sheet.build import casting_time, needs_helper
from souboj.classic.sheet.features import Feature
from souboj.classic.sheet.load import Fatigue
from souboj.core.effects import State
from souboj.core.hexmap.scene import Scene
from souboj.core.rules import require_on_feet
from souboj.errors import IllegalError, InputError
from souboj.messages import Word, msg


def casting_length(rounds: int, basic: bool) -> int:
    return rounds if basic else ACTIONS_PER_ROUND_OF_WORK * rounds


def takes_hold_after(rounds: int, basic: bool) -> int:
    """In the extended system the caster spends one more action after the spell has worked."""
    return casting_length(rounds, basic) - int(not basic)


def cast(draft: Draft, command: Cast) -> None:
    who, rules = command.who, draft.fight.world.rules
    spell = _spell(draft, command)
    if long_actions.resumes(draft, command, lambda work: _is_repeat(command, spell, work)):
        return
    helper = _helper(draft, command, spell)
    if command.time is None and not command.item:
        spell = replace(spell, time=casting_time(draft[who].build, spell.time, helper))
    _begin(draft, who, spell)
    caster = draft[who]
    w, program = Stage(draft), draft.fight.world.program(spell)
    w.repertoires[who] = (program,)
    check_ready(ABILITIES, w, who, 0)
    require_nerve(draft, who)
    find_targets(ABILITIES, w, program, command, spell.most)
    _check_figures(draft, command, spell, program)
    omissions = command.silent + command.still
    mana = ABILITIES.triggers.price_of(w, program, who, command.power) * 2**omissions
    mana = helped_mana(mana, helper) if command.mana is None else command.mana
    is_short = command.stake is not None and command.stake < mana
    mana = min(mana, command.stake or mana)
    may_fail = rules.spell_success and caster.build.has(Feature.WIZARDRY) and not command.item
    percent = success_percent(caster.profile.intelligence, omissions) if may_fail else None
    conditions.end_on(draft, who, Ending.ATTACK)
    on_draft.note_use(w, who, 0, w.round)
    work = Casting(
        spell=spell,
        targets=w.targets,
        power=command.power,
        mana=_pay(draft, command, spell, mana),
        percent=percent and max(0, percent + HELPER_PERCENT.get(helper, 0)),
        rear=command.rear or _is_behind_all(draft, who, w.targets),
    )

    hurt_in_clash = caster.in_clash and caster.life < (caster.tempo.clash_life or 0)
    # In the basic system the casting began with the declaration, before the wound.
    is_spoiled = spell.time and (caster.tempo.disturbed or (hurt_in_clash and spell.time > 1))
    if is_short or is_spoiled:
        draft.emit(Interrupted(who, work, willingly=False))
        return
    length = max(1, casting_length(spell.time, rules.basic))
    works_after = max(1, takes_hold_after(spell.time, rules.basic))
    long_actions.begin(
        draft,
        command,
        Task(work=work, activity=Activity.CAST, length=length, works_after=works_after),
    )


def _begin(draft: Draft, who: str, spell: Spell) -> None:
    """A spell with no casting time takes no action, and needs no turn or open round."""
    if spell.time:
        acting.act(draft, who, Activity.CAST)
    else:
        require_on_feet(draft, who)
        draft.require(draft[who].able, msg("{who} cannot move.", who=who))
        draft.require(not draft[who].task, msg("{who} is busy and cannot cast.", who=who))
    is_spent = draft[who].build.fatigue >= Fatigue.EXHAUSTED
    draft.require(not is_spent, msg("{who} is too exhausted to cast.", who=who))
    draft.require(
        not draft[who].has(State.JAMMED), msg("{who} cannot cast in this condition.", who=who)
    )


def _helper(draft: Draft, command: Cast, spell: Spell) -> Helper:
    caster, rules = draft[command.who].build, draft.fight.world.rules
    is_needed = needs_helper(caster, spell, rules) and not command.item
    if command.helper is None:
        return Helper.GATE if is_needed else Helper.NONE
    draft.require(
        is_needed or command.helper is Helper.NONE,
        msg("{who} needs no helper for this spell.", who=command.who),
    )
    draft.require(
        command.helper is not Helper.NONE or not is_needed,
        msg("A mage casts this spell only through a helper."),
    )
    return command.helper


def _check_figures(draft: Draft, command: Cast, spell: Spell, program: Program) -> None:
    if command.power > 1 and not spell.mana_further:
        raise IllegalError(msg("This spell has only one strength: {spell}.", spell=spell.title))
    most = power_limit(program, draft[command.who].build.level)
    draft.require(command.power <= most, msg("The most power this can have is {n}.", n=most))
    if missing := [figure for figure in spell.asks if getattr(command, figure) is None]:
        raise IllegalError(
            msg("Give this spell's {figures}. {rule}", figures=missing, rule=spell.told or "")
        )


def _pay(draft: Draft, command: Cast, spell: Spell, mana: int) -> int:
    """Pay for the spell with mana or from an item. Returns the caster's own mana spent."""
    who, caster = command.who, draft[command.who]
    sources = [item for item in caster.build.items if spell.name in item.spells and command.item]
    if sources:
        # A ring refills, so it goes before a scroll.
        source = min(sources, key=lambda s: (not caster.has_left(s.id, s.price_of(mana)), -s.mana))
        draft.require(
            caster.has_left(source.id, source.price_of(mana)),
            msg("{who} has too little left: {supply}.", who=who, supply=source.name),
        )
        use(draft, who, source.id, source.price_of(mana), name=source.name)
    if sources or (command.item and command.mana is None):
        return 0
    require_mana(draft, who, mana, caster.stock.get("mana", NONE))
    if mana:
        use(draft, who, "mana", mana)
    return mana


def _is_behind_all(draft: Draft, who: str, targets: tuple[str, ...]) -> bool:
    if not draft.fight.board:
        return False
    scene, basic = Scene(draft.fight, who), draft.fight.world.rules.basic
    return all(scene.is_behind(draft[name], flanks=not basic) for name in targets)


def _is_repeat(command: Cast, spell: Spell, work: Work) -> bool:
    return (
        isinstance(work, Casting)
        and work.spell.name == spell.name
        and command.targets in ((), work.targets)
        and command.power in (1, work.power)
    )


def _spell(draft: Draft, command: Cast) -> Spell:
    try:
        spell = draft.fight.world.spell_catalog.find(command.spell).record
    except InputError as unknown:
        if command.mana is None:
            cause = msg(
                "“{text}” is not a listed spell. For any other, give its {mana}.",
                text=command.spell,
                mana=Word("mana"),
            )
            raise InputError(cause, got=unknown.got, choices=unknown.choices) from None
        spell = Spell(name=command.spell)
    assert isinstance(spell, Spell)
    return replace(
        spell,
        time=command.time or spell.time,
        chance=command.chance or spell.chance,
        damage=command.damage or spell.damage,
        healing=command.healing or spell.healing,
        rounds=command.rounds or spell.rounds,
        shifts=None if command.rounds else spell.shifts,
        save=command.save or spell.save,
        type=command.harm or spell.type,
    )
