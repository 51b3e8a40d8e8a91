"""The commands that use, declare, give and take an ability, and finding whom one is meant for."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Generic

from souboj.abilities import on_draft
from souboj.abilities.at_table import Abilities, stage_of
from souboj.abilities.bearer import AnyBearer
from souboj.abilities.carrying import require_someone_able
from souboj.abilities.either import AnyDraft, AnyFight, B, L
from souboj.abilities.events import Prepared
from souboj.abilities.on_draft import NOBODY, AnyStage, Stage
from souboj.abilities.program import NONE, Program, Purpose
from souboj.abilities.record import Trigger, Whom
from souboj.core.catalog import Catalog
from souboj.core.commands import Aimed, Command, Grant, Revoke, Use
from souboj.core.draft import Draft
from souboj.core.effects import State
from souboj.core.explained import Explained
from souboj.core.ground import gap
from souboj.core.hexmap.geometry import Hex, distance, written
from souboj.core.hexmap.scene import Scene, board_of, pose_of
from souboj.core.rules import out_of_range, require_able, require_on_feet, require_present
from souboj.errors import IllegalError
from souboj.messages import Word, msg, msg_n


@dataclass(frozen=True)
class Using(Generic[B, L]):
    abilities: Abilities
    take_time: Callable[[Draft[B, L], str, Program, Callable[[int], int]], int]
    """Spend the actions. It is given `work_on`, and returns how many are still needed."""
    set: Callable[[Draft[B, L], str, str, object], None]
    release: Callable[[Stage[B, L], str, int], None] | None = None
    """Replaces `Triggers.use_now` in an edition that rolls to cast."""

    def use(self, draft: Draft[B, L], command: Use) -> None:
        w, who, triggers = Stage(draft), command.who, self.abilities.triggers
        slot = _slot_of(w, command)
        program = w.repertoire(who)[slot]
        if command.ruling:
            draft.require(False, msg("The GM rules against the rules:"))
        else:
            check_ready(self.abilities, w, who, slot)
            _check_occasion(w, who, program)
        is_declared = program.when == Trigger.DECLARED
        is_shared = draft.at_leisure and is_potion(program)
        if is_declared:
            w.targets = (who,) if program.whom == Whom.SELF else ()
        else:
            most = program.record.most or (1 if program.whom < Whom.ENEMIES else None)
            aimed = replace(program, whom=Whom.OTHER) if is_shared else program
            find_targets(self.abilities, w, aimed, command, most)
        if not (command.ruling or is_declared):
            work_on = partial(triggers.work_on, w, who, slot)
            if is_shared:
                require_someone_able(draft, who)
                require_present(draft, w.targets[0])
            elif draft.at_leisure:
                require_able(draft, who)
            left = 0 if draft.at_leisure else self.take_time(draft, who, program, work_on)
            if left and command.rolls:
                raise IllegalError(
                    msg_n(
                        "This takes {n} more action. Type its dice with that one.",
                        "This takes {n} more actions. Type its dice with the last.",
                        left,
                    )
                )
            if left:
                draft.emit(Prepared(who, program.name, left))
                return
            self.abilities.interpreter.sift(w, program, who)
        (self.release or triggers.use_now)(w, who, slot)
        if command.ruling and program.amends and not is_declared:
            self._amend_afterwards(w, program, who)

    def _amend_afterwards(self, w: AnyStage, program: Program, who: str) -> None:
        """The last blow has dealt its wound, so only the difference is left to deal."""
        before = Explained.of("last_blow", w[who].last_wound)
        extra = on_draft.throw(w, program, program.extra, who, 1).value
        wound = on_draft.multiplied(on_draft.added(before, program, extra), program)
        for target in w.targets:
            more = wound.plus("dealt", -before.value)
            self.abilities.rules.hurt(w, program, program.extra, target, more)

    def grant(self, draft: Draft[B, L], command: Grant) -> None:
        who, fight = command.who, draft.fight
        record = known_in(fight).find(command.ability).record
        if any(program.id == record.name for program in fight.world.repertoire(draft[who])):
            raise IllegalError(msg("{who} has that already.", who=who))
        is_listed = record in fight.world.abilities
        entries = (*draft[who].own_abilities, record.name if is_listed else record)
        self.set(draft, who, "abilities", entries)

    def revoke(self, draft: Draft[B, L], command: Revoke) -> None:
        entries = draft[command.who].own_abilities
        programs = draft.fight.world.programs_of(entries)
        gone = Catalog(msg("ability of this fighter"), programs).find(command.ability)
        kept = (e for e, program in zip(entries, programs, strict=True) if program.id != gone.id)
        self.set(draft, command.who, "abilities", tuple(kept))


def known_in(fight: AnyFight) -> Catalog[Program]:
    """The file's abilities and those written out on its fighters, without spells and items."""
    repertoires = {id(r): r for r in map(fight.world.repertoire, fight.fighters.values())}
    borne = (p for own in repertoires.values() for p in own if not (p.is_spell or p.is_item))
    return Catalog(msg("ability"), (*borne, *fight.world.ability_catalog.rows.values()))


def offers(abilities: Abilities, fight: AnyFight, fighter: AnyBearer) -> Iterator[Command]:
    """The uses of abilities worth offering. The rules sift out the illegal ones."""
    wanted = Trigger.USED if fight.round_open else Trigger.DECLARED
    for program in fight.world.repertoire(fighter):
        if program.when == wanted and not (program.is_spell or program.is_item):
            aims = aims_for(abilities, fight, fighter, program) if fight.round_open else [()]
            yield from (Use(who=fighter.name, ability=program.id, targets=aim) for aim in aims)


def aims_for(
    abilities: Abilities, fight: AnyFight, fighter: AnyBearer, program: Program
) -> list[tuple[str, ...]]:
    """The choices of targets. For an area, each choice lists everyone whom it would catch."""
    if program.whom != Whom.OTHER and not (program.is_thrown or program.cone):
        return [()]
    is_friendly = not is_hostile(program)
    present = (other for other in fight.fighters.values() if other.present)
    aims = [other.name for other in present if (other.side == fighter.side) == is_friendly]
    if program.whom == Whom.OTHER:
        return [(aim,) for aim in aims]
    w, areas = stage_of(fight), dict[frozenset[str], tuple[str, ...]]()
    for aim in (aim for aim in aims if on_draft.can_aim(w, program, fighter.name, aim)):
        if abilities.interpreter.gather(w, program, fighter.name, aim, True):
            areas.setdefault(frozenset(w.targets), w.targets)
    return list(areas.values())


def check_ready(abilities: Abilities, w: AnyStage, who: str, slot: int) -> None:
    draft, program, usage = w.draft, w.repertoire(who)[slot], on_draft.usage_of(w, who, slot)
    name, again = program.name, usage.round + program.every
    draft.require(usage.times < program.uses, msg("No use is left: {ability}.", ability=name))
    draft.require(
        w.round + (not w.round_open) >= again,
        msg("Not again before round {n}: {ability}.", n=again, ability=name),
    )
    draft.require(
        on_draft.at_hand(w, who) >> slot & 1,
        msg("{who} needs this in hand: {weapon}.", who=who, weapon=program.record.with_),
    )
    if program.when == Trigger.USED:
        draft.require(
            not on_draft.was_hurt(w, who, program),
            msg("Not in a round in which this has hurt: {types}.", types=w[who].hurt_by),
        )
        holds = abilities.interpreter.holds(w, program, who)
        draft.require(holds, msg("{who} must run at the enemy first.", who=who))
    if not program.is_spell:  # a spell's cost depends on its power and its targets
        require_mana(draft, who, program.mana, abilities.rules.mana_of(w, who))


def require_mana(draft: AnyDraft, who: str, mana: int, left: int) -> None:
    draft.require(
        left == NONE or left >= mana,
        msg("{who} needs {mana} mana and has {left}.", who=who, mana=mana, left=left),
    )


def require_nerve(draft: AnyDraft, who: str) -> None:
    is_afraid = draft[who].has(State.FLEEING)
    draft.require(not is_afraid, msg("{who} is frightened, and can only flee.", who=who))


def find_targets(
    abilities: Abilities, w: AnyStage, program: Program, command: Aimed, most: int | None
) -> None:
    """Set `w.targets` to the fighters who are named, or else to those whom the area catches."""
    draft, who, named = w.draft, command.who, tuple(dict.fromkeys(command.targets))
    needs_aim = program.is_thrown or program.cone
    if command.at is not None:
        _aim_at(w, program, who, command.at)
        abilities.interpreter.gather(w, program, who, NOBODY, True)
        named = w.targets + tuple(name for name in named if name not in w.targets)
    elif named:
        for name in named:
            _check_target(w, program, command, name)
    elif program.whom == Whom.OTHER and not (_is_aimed if program.is_spell else is_hostile)(
        program
    ):
        named = (who,)
    elif program.whom == Whom.OTHER or (needs_aim and program.when == Trigger.USED):
        raise IllegalError(msg("This needs a target: {name}.", name=program.name))
    else:
        is_any = abilities.interpreter.gather(w, program, who, NOBODY, True)
        named = w.targets if is_any or program.whom != Whom.SELF else (who,)
        unhurt = msg("Nobody in reach needs healing: {name}.", name=program.name)
        far = msg("Nobody is in reach of this: {name}.", name=program.name)
        draft.require(named, unhurt if program.only_heals else far)
    draft.require(
        len(named) <= (most or len(named)), msg("The most targets this can have is {n}.", n=most)
    )
    if program.whom == Whom.SELF:
        draft.require(named == (who,), msg("This is only for its user: {name}.", name=program.name))
    w.targets = named


def _is_aimed(program: Program) -> bool:
    return bool(program.record.damage or program.has_save or program.is_shot or program.amends)


def is_hostile(program: Program) -> bool:
    return _is_aimed(program) or program.purpose in (Purpose.HARM, Purpose.HINDER)


def is_potion(program: Program) -> bool:
    """Whether it is used up for the good of one. In camp it goes from anyone's pack to anyone."""
    return program.is_consumed and program.whom < Whom.ENEMIES and not is_hostile(program)


def _check_target(w: AnyStage, program: Program, command: Aimed, name: str) -> None:
    draft, own, target = w.draft, w[command.who], w[name]
    if not (program.revives and name == command.who):
        require_present(draft, name)
    # Without a map, friends are at hand.
    is_at_hand = target.side == own.side and not draft.fight.board
    meters = (
        (0 if is_at_hand else gap(own, target)) if command.distance is None else command.distance
    )
    most = program.reach + (program.radius if program.is_thrown else 0)
    draft.require(meters <= most, out_of_range(meters, program.name, most))
    if draft.fight.board and not program.is_thrown:
        draft.forbid(Scene(draft.fight, command.who).wall_before(target))


def _aim_at(w: AnyStage, program: Program, who: str, at: Hex) -> None:
    board, own = board_of(w.draft.fight), pose_of(w[who]).at
    if not (program.is_thrown or program.cone):
        raise IllegalError(msg("This is not aimed at a place: {name}.", name=program.name))
    if program.is_thrown:
        meters = distance(own, at)
        w.draft.require(meters <= program.reach, out_of_range(meters, program.name, program.reach))
        w.draft.require(
            board.is_open(at) and not board.walls_off(own, at),
            msg("{who} cannot see {hex}.", who=who, hex=written(at)),
        )
    elif at == own:
        raise IllegalError(msg("A cone is aimed away from {who}.", who=who))
    w.aim = at


def _check_occasion(w: AnyStage, who: str, program: Program) -> None:
    draft = w.draft
    if program.when == Trigger.DECLARED:
        require_on_feet(draft, who)
        draft.require(draft[who].able, msg("{who} cannot move.", who=who))
        draft.require(
            not w.round_open,
            msg("Actions are declared before initiative. Use “{verb}” first.", verb=Word("end")),
        )
    else:
        draft.require(
            program.when == Trigger.USED,
            msg(
                "{name} acts by itself ({key} = {when}).",
                name=program.name,
                key=Word("when", "key"),
                when=Trigger(program.when),
            ),
        )
        require_nerve(draft, who)


def _slot_of(w: AnyStage, command: Use) -> int:
    """The slot of the named ability. By a ruling, anyone can use any that the fight knows."""
    who, own = command.who, w.repertoire(command.who)
    usable = [p for p in own if not (p.is_item or p.is_spell)]
    matches = [n for n, p in enumerate(own) if p in usable and p.record.is_called(command.ability)]
    if matches:
        at_hand = on_draft.at_hand(w, who)
        return next((slot for slot in matches if at_hand >> slot & 1), matches[0])
    if any(p.is_spell and p.record.is_called(command.ability) for p in own):
        raise IllegalError(msg("That is a spell. Use “{verb}”.", verb=Word("cast")))
    program = known_in(w.draft.fight).find(command.ability)
    w.draft.require(False, msg("{who} has no such ability: {name}.", who=who, name=program.name))
    w.repertoires[who] = (*own, program)
    return len(own)
