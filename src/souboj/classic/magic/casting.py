"""Casting a spell: what it costs, how long it takes, and what may stop it."""

from dataclasses import replace

from souboj.abilities import on_draft
from souboj.abilities.on_draft import Stage
from souboj.abilities.program import NONE, cost_of_power
from souboj.abilities.record import Ending
from souboj.abilities.using import check_ready, find_targets, require_mana, require_nerve
from souboj.classic.bookkeeping import use
from souboj.classic.commands import Cast
from souboj.classic.events import Interrupted
from souboj.classic.fighter import Activity, Casting, Draft, Task, Work
from souboj.classic.harm import conditions
from souboj.classic.magic.bound import ABILITIES
from souboj.classic.magic.records import Spell
from souboj.classic.magic.spells import success_percent
from souboj.classic.round import acting, long_actions
from souboj.classic.round.extended_system import ACTIONS_PER_ROUND_OF_WORK
from souboj.classic.sheet.load import Fatigue
from souboj.core.hexmap.scene import Scene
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
    acting.act(draft, who, Activity.CAST)
    caster = draft[who]
    draft.require(
        caster.build.fatigue < Fatigue.EXHAUSTED, msg("{who} is too exhausted to cast.", who=who)
    )
    w, program = Stage(draft), draft.fight.world.program(spell)
    w.repertoires[who] = (program,)
    check_ready(ABILITIES, w, who, 0)
    require_nerve(draft, who)
    find_targets(ABILITIES, w, program, command, spell.most)
    targets = w.targets
    if command.power > 1 and not spell.mana_further:
        raise IllegalError(msg("This spell has only one strength: {spell}.", spell=spell.title))
    omissions = command.silent + command.still
    mana = cost_of_power(command.power, spell.mana, spell.mana_further) * 2**omissions
    mana *= ABILITIES.triggers.shares_of(w, program)
    mana = (0 if command.item else mana) if command.mana is None else command.mana
    require_mana(draft, who, mana, caster.stock.get("mana", NONE))
    may_fail = rules.spell_success and caster.build.is_a("wizard") and not command.item
    percent = success_percent(caster.profile.intelligence, omissions) if may_fail else None
    work = Casting(
        spell=spell,
        targets=targets,
        power=command.power,
        mana=mana,
        percent=percent,
        rear=command.rear or _is_behind_all(draft, who, targets),
    )

    conditions.end_on(draft, who, Ending.ATTACK)
    on_draft.note_use(w, who, 0, w.round)
    if mana:
        use(draft, who, "mana", mana)
    hurt_in_clash = caster.in_clash and caster.life < (caster.tempo.clash_life or 0)
    if caster.tempo.disturbed or (hurt_in_clash and spell.time > 1):
        # In the basic system the casting began with the declaration, before the wound.
        draft.emit(Interrupted(who, work, willingly=False))
        return
    length = casting_length(spell.time, rules.basic)
    works_after = takes_hold_after(spell.time, rules.basic)
    long_actions.begin(
        draft,
        command,
        Task(work=work, activity=Activity.CAST, length=length, works_after=works_after),
    )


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
        damage=command.damage or spell.damage,
        healing=command.healing or spell.healing,
        rounds=command.rounds or spell.rounds,
        save=command.save or spell.save,
        type=command.harm or spell.type,
    )
