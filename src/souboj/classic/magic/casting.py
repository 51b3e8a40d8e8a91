"""Casting a spell: what it costs, how long it takes, and what may stop it."""

from dataclasses import replace

from souboj.classic.bookkeeping import lift, use
from souboj.classic.commands import Cast
from souboj.classic.events import Interrupted
from souboj.classic.fighter import Activity, Casting, Condition, Draft, Task, Work
from souboj.classic.magic.spells import Spell, mana_cost, success_percent
from souboj.classic.round import acting, long_actions
from souboj.classic.round.extended_system import ACTIONS_PER_ROUND_OF_WORK
from souboj.classic.sheet.load import Fatigue
from souboj.core.effects import Effect
from souboj.core.ground import gap
from souboj.core.hexmap.scene import Scene
from souboj.core.rules import out_of_range, require_present
from souboj.errors import IllegalError, InputError
from souboj.messages import Name, Word, msg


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
    targets = _targets(draft, command, spell)
    if command.power > 1 and not spell.mana_further:
        raise IllegalError(msg("This spell has only one strength: {spell}.", spell=spell.name))

    omissions = command.silent + command.still
    mana = (
        mana_cost(spell, command.power, [draft[name].build.level for name in targets])
        * 2**omissions
    )
    mana = (0 if command.item else mana) if command.mana is None else command.mana
    draft.require(
        caster.has_left("mana", mana),
        msg(
            "{who} needs {mana} mana and has {left}.",
            who=who,
            mana=mana,
            left=caster.stock.get("mana"),
        ),
    )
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

    lift(draft, who, Condition.INVISIBILITY)
    if mana:
        use(draft, who, "mana", mana)
    hurt_in_clash = caster.in_clash and caster.life < (caster.tempo.clash_life or 0)
    if caster.tempo.disturbed or (hurt_in_clash and spell.casting_rounds > 1):
        # In the basic system the casting began with the declaration, before the wound.
        draft.emit(Interrupted(who, work, willingly=False))
        return
    length = casting_length(spell.casting_rounds, rules.basic)
    works_after = takes_hold_after(spell.casting_rounds, rules.basic)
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
        and work.spell.id == spell.id
        and command.targets in ((), work.targets)
        and command.power in (1, work.power)
    )


def _spell(draft: Draft, command: Cast) -> Spell:
    try:
        spell = draft.fight.world.spell_catalog.find(command.spell)
    except InputError as unknown:
        if command.mana is None:
            cause = msg(
                "“{text}” is not a listed spell. For any other, give its {mana}.",
                text=command.spell,
                mana=Word("mana"),
            )
            raise InputError(cause, got=unknown.got, choices=unknown.choices) from None
        effect = Effect(command.spell) if command.rounds else None
        spell = Spell(id=command.spell, name=Name(command.spell, command.spell), effect=effect)
    return replace(
        spell,
        casting_rounds=command.time or spell.casting_rounds,
        damage=command.damage or spell.damage,
        healing=command.healing or spell.healing,
        duration=command.rounds or spell.duration,
        save=command.save or spell.save,
        harm=command.harm or spell.harm,
    )


def _targets(draft: Draft, command: Cast, spell: Spell) -> tuple[str, ...]:
    """With no target named, a helpful spell is for its caster."""
    if not command.targets and (spell.damage or spell.save):
        raise IllegalError(msg("This spell needs a target: {spell}.", spell=spell.name))
    targets = tuple(dict.fromkeys(command.targets)) or (command.who,)
    draft.require(
        len(targets) <= (spell.targets or len(targets)),
        msg("The most targets this spell can have is {n}.", n=spell.targets),
    )
    for name in targets:
        target = draft[name]
        require_present(draft, name)
        # Without a map, friends are at hand.
        is_at_hand = target.side == draft[command.who].side and not draft.fight.board
        usual = 0 if is_at_hand else gap(draft[command.who], target)
        distance = usual if command.distance is None else command.distance
        if spell.range is not None:
            draft.require(
                distance <= max(1, spell.range),
                out_of_range(distance, spell.name, max(1, spell.range)),
            )
        if draft.fight.board:
            draft.forbid(Scene(draft.fight, command.who).wall_before(target))
    return targets
