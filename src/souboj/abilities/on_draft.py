"""The interpreter's `Engine` at the table, where everything is an event and shows its working."""

from collections.abc import Iterable
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from typing import Generic, TypeVar

from souboj.abilities import events as e
from souboj.abilities.bearer import AnyBearer, Delayed, Usage
from souboj.abilities.either import AnyDraft
from souboj.abilities.lore import Lore, Repertoire, slots_with
from souboj.abilities.program import ENDLESS, NONE, Program, Step
from souboj.abilities.reach import is_reached_on_line, is_reached_on_map
from souboj.abilities.record import Trigger
from souboj.core.draft import Draft
from souboj.core.effects import Effect, State
from souboj.core.events import Did, Event
from souboj.core.explained import NOTHING, Explained
from souboj.core.fight import FALLEN, Status
from souboj.core.ground import gap
from souboj.core.hexmap.geometry import Hex
from souboj.core.hexmap.scene import pose_of
from souboj.core.tactics import target_rank
from souboj.dice.expression import PERCENT, Dice
from souboj.errors import located
from souboj.limits import DELAYED_EFFECTS
from souboj.messages import msg

B_co = TypeVar("B_co", bound=AnyBearer, covariant=True)
L_co = TypeVar("L_co", bound=Lore, covariant=True)
NOBODY = ""
_UNUSED = Usage()


@dataclass
class _Scratch:
    count: int = 0
    targets: dict[int, str] = field(default_factory=dict)
    verdicts: dict[int, int] = field(default_factory=dict)
    amounts: dict[int, Explained] = field(default_factory=dict)
    rolled: int = 0
    power: int = 1
    has_roll: bool = False
    roll: int = 0
    wound: int = 0
    amended: int = 0
    source: str = NOBODY
    is_saved: bool = False
    divisor: int = 1


class Stage(Generic[B_co, L_co]):
    """A draft while abilities act on it."""

    def __init__(self, draft: Draft[B_co, L_co]) -> None:
        self.draft = draft
        self.lore = draft.fight.world
        self.use = _Scratch()
        self.repertoires: dict[str, Repertoire] = {}
        self.aim: Hex | None = None
        """On a map, where an area is aimed, if not at a fighter."""
        self.is_from_behind = False
        self.margins: dict[str, int] = {}
        """By how much each target was hit, for an ability that hits like a shot."""
        self.held: list[Event] | None = None
        """Events held back until the blow that they belong to has been told."""

    def __getitem__(self, who: str) -> B_co:
        return self.draft[who]

    @property
    def round(self) -> int:
        return self.draft.fight.round

    @property
    def round_open(self) -> bool:
        return self.draft.fight.round_open

    @property
    def targets(self) -> tuple[str, ...]:
        return tuple(self.use.targets[place] for place in range(self.use.count))

    @targets.setter
    def targets(self, names: tuple[str, ...]) -> None:
        self.use.count, self.use.targets = len(names), dict(enumerate(names))

    def repertoire(self, who: str) -> Repertoire:
        """The fighter's abilities, cached so that a slot means the same after a weapon is lost."""
        if who not in self.repertoires:
            self.repertoires[who] = self.lore.repertoire(self[who])
        return self.repertoires[who]

    def tell(self, event: Event) -> None:
        if self.held is None:
            self.draft.emit(event)
        else:
            self.held.append(event)

    def still_here(self, who: str) -> str:
        return who if who in self.draft.fight.fighters else NOBODY


AnyStage = Stage[AnyBearer, Lore]
"""A stage that sees only what the fighters of all editions have."""


# Fighters


def everyone(w: AnyStage) -> Iterable[str]:
    return w.draft.fight.fighters


def are_allies(w: AnyStage, who: str, other: str) -> bool:
    return w[who].side == w[other].side


def is_on_feet(w: AnyStage, who: str) -> bool:
    return w[who].on_feet


def is_fighting(w: AnyStage, who: str) -> bool:
    return w[who].fighting


def is_dead(w: AnyStage, who: str) -> bool:
    return w[who].dead


def has_fled(w: AnyStage, who: str) -> bool:
    return w[who].status is Status.FLED


def is_down(w: AnyStage, who: str) -> bool:
    return is_felled(w[who])


def is_felled(fighter: AnyBearer) -> bool:
    """Whether the fighter is down from wounds, as opposed to asleep."""
    sleeps = fighter.status is Status.OUT and fighter.has(State.HELPLESS)
    return fighter.status in FALLEN and not sleeps


def can_aim(w: AnyStage, program: Program, who: str, aim: str) -> bool:
    board, is_near = w.draft.fight.board, gap(w[who], w[aim]) <= program.reach
    if board is None:
        return is_near or are_allies(w, who, aim)
    return is_near and not board.walls_off(pose_of(w[who]).at, pose_of(w[aim]).at)


def is_reached(w: AnyStage, program: Program, who: str, aim: str, each: str) -> bool:
    own, mark, other = w[who], w[aim or who], w[each]
    if board := w.draft.fight.board:
        at = pose_of(mark).at if w.aim is None else w.aim
        return is_reached_on_map(program, board, pose_of(own).at, at, pose_of(other).at)
    return is_reached_on_line(program, own.place, mark.place, other.place, own.side == other.side)


def rank_of(w: AnyStage, program: Program, who: str, target: str, life: int) -> int:
    policy = w[who].tactics.target if program.prefers == NONE else program.prefers
    return target_rank(policy, life, w[target].attacker_count)


def healing_policy(w: AnyStage, who: str) -> int:
    return w[who].tactics.healing


# What they have and remember


def slots_of(w: AnyStage, who: str) -> int:
    return len(w.repertoire(who))


def at_hand(w: AnyStage, who: str) -> int:
    return slots_with(w.repertoire(who), w[who].in_hand)


def program_of(w: AnyStage, who: str, slot: int) -> Program:
    return w.repertoire(who)[slot]


def usage_of(w: AnyStage, who: str, slot: int) -> Usage:
    fighter = w[who]
    return dict(fighter.usage).get(program_of(w, who, slot).counter, _UNUSED)


def _note_usage(w: AnyStage, who: str, slot: int, usage: Usage) -> None:
    if not (program := program_of(w, who, slot)).is_item:
        w.draft.note(who, usage=tuple((dict(w[who].usage) | {program.counter: usage}).items()))


def note_use(w: AnyStage, who: str, slot: int, now: int) -> None:
    usage = usage_of(w, who, slot)
    _note_usage(w, who, slot, replace(usage, times=usage.times + 1, round=now))


def note_work(w: AnyStage, who: str, slot: int, work: int) -> None:
    _note_usage(w, who, slot, replace(usage_of(w, who, slot), work=work, worked_in=w.round))


def note_harm(draft: AnyDraft, who: str, harm: object) -> None:
    """Remember the type of harm, but only if one of the fighter's abilities depends on it."""
    fighter: AnyBearer = draft[who]
    feared = (program.feared for program in draft.fight.world.repertoire(fighter))
    if harm not in fighter.hurt_by and any(harm in each for each in feared):
        draft.note(who, hurt_by=(*fighter.hurt_by, harm))


def was_hurt(w: AnyStage, who: str, program: Program) -> bool:
    return any(harm in w[who].hurt_by for harm in program.feared)


def forget_harm(w: AnyStage, who: str) -> None:
    w.draft.note(who, hurt_by=())


def ran_in(w: AnyStage, who: str) -> int:
    return w[who].ran_in


def end_charge(w: AnyStage, who: str) -> None:
    w.draft.note(who, ran_in=-ENDLESS)


def has_fallen(w: AnyStage, who: str) -> bool:
    return w[who].has_fallen


def note_fall(w: AnyStage, who: str, is_down: bool) -> None:
    w.draft.note(who, has_fallen=is_down)


# Conditions and delayed effects


def is_under(w: AnyStage, who: str, name: str) -> bool:
    return w[who].effect(name) is not None


def rounds_left(w: AnyStage, who: str, step: Step) -> int:
    """Rounds left of the step's effect: 0 if the fighter is not under it, NONE if it has no end."""
    effect = w[who].effect(step.what.name)
    return (effect.rounds or NONE) if effect and not effect.once else 0


def source_of(w: AnyStage, who: str, name: str) -> str:
    effect = w[who].effect(name)
    return w.still_here(effect.source) if effect else NOBODY


def effect_of(w: AnyStage, step: Step, rounds: int) -> Effect:
    effect: Effect = step.what
    return replace(effect, rounds=None if rounds == NONE else rounds, source=w.use.source)


def ongoing_count(w: AnyStage) -> int:
    return len(w.lore.ongoing)


def ongoing(w: AnyStage, number: int) -> Program:
    return w.lore.ongoing[number]


def postpone(w: AnyStage, program: Program, target: str, rounds: int) -> bool:
    use, waiting = w.use, w[target].delayed
    if len(waiting) >= DELAYED_EFFECTS:
        return False
    delayed = Delayed(
        ability=program.record,
        rounds=rounds,
        source=use.source,
        is_saved=use.is_saved,
        divisor=use.divisor,
        power=use.power,
    )
    w.draft.note(target, delayed=(*waiting, delayed))
    w.tell(e.Postponed(target, program.name, rounds))
    return True


def has_delayed(w: AnyStage, who: str) -> bool:
    return bool(w[who].delayed)


def age_delayed(w: AnyStage, who: str) -> int:
    """Bring the delayed effects one round nearer. Returns how many are due."""
    aged = tuple(replace(each, rounds=each.rounds - 1) for each in w[who].delayed)
    w.draft.note(who, delayed=aged)
    return sum(each.rounds == 0 for each in aged)


def take_due(w: AnyStage, who: str) -> Program:
    """Remove the first effect that is due, load it into `w.use`, and return its program."""
    waiting = list(w[who].delayed)
    due: Delayed = waiting.pop([each.rounds for each in waiting].index(0))
    w.draft.note(who, delayed=tuple(waiting))
    w.use.source, w.use.is_saved = w.still_here(due.source), due.is_saved
    w.use.divisor, w.use.power = due.divisor, due.power
    return w.lore.program(due.ability)


# Amounts


def given(value: int) -> Explained:
    return NOTHING.plus("given", value)


def value_of(amount: Explained) -> int:
    return amount.value


def added(amount: Explained, program: Program, value: int) -> Explained:
    return amount.plus("ability", value, program.name)


def multiplied(amount: Explained, program: Program) -> Explained:
    return amount.then("multiplied", amount.value * program.multiply, str(program.multiply))


def divided(amount: Explained, divisor: int) -> Explained:
    return amount.then("saved", -(-amount.value // divisor), str(divisor))


def throw(w: AnyStage, program: Program, step: Step, who: str, times: int) -> Explained:
    purpose = getattr(program.record, "dice_for", "amount")
    # A form asks for these dice before the save is known, so a refusal has to say how it went.
    is_after_save = any(step is each for each in program.steps[program.split :])
    with located(msg("after a successful save")) if is_after_save else nullcontext():
        amount = w.draft.roll(purpose, who, (step.dice or Dice()).times(times))
    if step is program.extra and step.dice and step.dice.pools:
        w.tell(e.ExtraRolled(who, program.name, amount))
    if step is program.levels:
        w.tell(e.LevelsRolled(who, amount))
    return amount


# What only the table hears of


def announce(w: AnyStage, who: str, slot: int) -> None:
    program = program_of(w, who, slot)
    if not program.is_item:
        is_landing = program.when == Trigger.DECLARED and w.round_open
        when = Trigger.HITS if is_landing else Trigger(program.when)
        means = _means_of(program)
        w.tell(e.Invoked(who=who, ability=program.name, when=when, targets=w.targets, means=means))
        remind(w, who, program)


def _means_of(program: Program) -> e.Means:
    if program.is_consumed:
        return e.Means.ITEM
    return e.Means.SPELL if program.record.is_cast else e.Means.ABILITY


def remind(w: AnyStage, who: str, program: Program) -> None:
    if text := getattr(program.record, "told", None):
        w.tell(e.Reminded(who, text))


def announce_effect(w: AnyStage, who: str, program: Program) -> None:
    effect = w[who].effect(program.mark) if program.is_ongoing else None
    w.tell(e.Felt(who, program.name, secret=bool(effect and effect.secret)))


def offer(w: AnyStage, who: str, program: Program, other: str) -> None:
    w.tell(e.Offered(who, program.name, other))


def tries(w: AnyStage, who: str, program: Program) -> bool:
    roll = w.draft.roll("luck", who, PERCENT).value
    w.tell(e.Tried(who, program.name, roll, program.chance))
    return roll <= program.chance


def spare(w: AnyStage, who: str) -> None:
    w.tell(Did(who, e.Fate.UNAFFECTED))


def rebound(w: AnyStage, program: Program, who: str) -> None:
    w.tell(Did(who, e.Fate.REBOUNDED if program.is_spell else e.Fate.TURNED_BACK))


def gather_questions(w: AnyStage) -> None:
    w.draft.gather()


def ask_questions(w: AnyStage) -> None:
    w.draft.ask()
