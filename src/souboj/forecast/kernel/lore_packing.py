"""From the abilities and effects of a fight to its lore, and to what its fighters keep of them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import fields, replace
from typing import Any

from souboj.abilities import program as readable
from souboj.abilities.bearer import AnyBearer
from souboj.abilities.either import AnyFight
from souboj.abilities.program import Numbers, Op, Purpose
from souboj.abilities.record import Ending, Trigger
from souboj.core.effects import Effect, Scope, State, modifiers
from souboj.dice import expression
from souboj.dice.expression import Style
from souboj.forecast.kernel.lore import (
    MOST_FAMILIES,
    MOST_PAIRS,
    MOST_PROGRAMS,
    NO_FAMILY,
    Dice,
    Lore,
    Pool,
    Program,
    Reception,
    Repertoire,
    Row,
    Step,
)
from souboj.forecast.kernel.records import lacks, too_varied
from souboj.forecast.kernel.state import NONE
from souboj.forecast.known.search import unknown_of
from souboj.forecast.unused import abilities_of
from souboj.messages import msg

Receive = Callable[[readable.Program, Any, Any], Reception]
"""Makes the reception of a program, from the program, its owner and a target."""
_CHOSEN = (Trigger.USED, Trigger.DECLARED)


def pack_dice(dice: expression.Dice | None) -> Dice:
    pools = [
        Pool(
            count=pool.count,
            sides=pool.sides,
            factor=pool.factor,
            explodes=pool.style is Style.EXPLODING,
            two_way=pool.style is Style.TWO_WAY,
            halved=pool.style is Style.HALVED,
        )
        for pool in (dice.pools if dice else ())
    ]
    return Dice(size=len(pools), pools=pools, constant=dice.constant if dice else 0)


def bits(places: Iterable[int]) -> int:
    return sum(1 << place for place in set(places))


def is_trait(program: readable.Program) -> bool:
    """Whether the ability acts by itself, or depends on blows."""
    return program.when != Trigger.USED or program.charging or bool(program.feared)


class LoreMaker:
    """Hands out the numbers of programs, rows and families, and at last makes the lore."""

    def __init__(self, fight: AnyFight, harms: Sequence[object], holding: Iterable[State]) -> None:
        self._fight, self._harms, self.holding = fight, list(harms), bits(holding)
        self._programs: list[tuple[readable.Program, AnyBearer, int]] = []
        self._models: list[tuple[AnyBearer, Repertoire]] = []
        self._wishes: list[int] = []
        self._blows: list[Callable[[Any], int]] = []
        self._families: dict[object, int] = {}
        self._rows: dict[tuple[int, Effect], int] = {}
        self._ongoing: dict[str, int] = {}
        self._pending: set[int] = set()
        self.rows: list[Row] = []
        self.has_inherited = False

    def inherit(self, before: "LoreMaker") -> list[int]:
        """Take over all that the party may bring from the battle before. Call it first.

        Rows and families keep their numbers. Returns the programs' new numbers, indexed by the old.
        """
        self._families, self._rows = dict(before._families), dict(before._rows)
        self.rows, self.has_inherited = list(before.rows), True
        anyone, numbers = next(iter(self._fight.fighters.values())), dict[object, int]()
        for number, program in enumerate(before.programs):
            if before._can_be_pending(number) and program not in numbers:
                numbers[program] = self.add_pending(program, anyone)
        return [numbers.get(program, NONE) for program in before.programs]

    def harm(self, harm: object) -> int:
        return NONE if harm is None else self._harms.index(harm)

    def add_model(self, model: AnyBearer, cures: list[int], arts: list[int]) -> int:
        """Add a model with the slots that its tactics consider, and return its number."""
        programs = self._fight.world.repertoire(model)
        _check_names(model, programs)
        usages, first = list(abilities_of(self._fight, model)), len(self._wishes)
        self._wishes += (*cures, *arts)
        repertoire = Repertoire(
            first_program=len(self._programs),
            size=len(programs),
            first_cure=first,
            first_art=first + len(cures),
            past_last_art=len(self._wishes),
        )
        for slot, program in enumerate(programs):
            is_idle = program.when == Trigger.USED and slot not in (*cures, *arts)
            self.add(program, model, usage=usages.index(program.counter), is_idle=is_idle)
        self._models.append((model, repertoire))
        return len(self._models) - 1

    def add(
        self, program: readable.Program, owner: AnyBearer, *, usage: int = 0, is_idle: bool = False
    ) -> int:
        """Add a program. An idle one never runs, so it may hold what the kernel cannot do."""
        if is_idle:
            program = replace(program, steps=(), split=0, size=0, purpose=Purpose.NOTHING)
        elif not program.is_ongoing:
            self._check(program.record, owner.name)
        if len(self._programs) >= MOST_PROGRAMS:
            raise too_varied()
        number = len(self._programs)
        self._programs.append((program, owner, usage))
        for step in program.steps:
            if step.op == Op.BEGIN:
                self.row(step.what, owner.name)
        return number

    def add_pending(self, program: readable.Program, bearer: AnyBearer) -> int:
        """Add a program that has yet to take hold, though it may have no delay of its own."""
        self._pending.add(number := self.add(program, bearer))
        return number

    def add_blow(self, owner: AnyBearer, worth: Callable[[Any], int]) -> int:
        """Add a row of `blow_worths`, from a blow's `worth` against a model. Returns its number."""
        if not any(program.when in _CHOSEN for program in self._fight.world.repertoire(owner)):
            return NONE
        self._blows.append(worth)
        return len(self._blows) - 1

    def row(self, effect: Effect, who: object, pile: int = 0) -> int:
        """The number of an effect's row. One-off effects pile up, a family to each place."""
        effect = replace(effect, rounds=None, source="", secret=False)
        name = (effect.name, pile) if effect.once else effect.name
        family = self._families.setdefault(name, len(self._families))
        if family >= MOST_FAMILIES:
            raise too_varied()
        if (family, effect) not in self._rows:
            self._check(effect, who)
            self._rows[family, effect] = len(self.rows)
            row = Row(
                family=family,
                states=bits(effect.states),
                scopes=bits(list(Scope).index(scope) for scope, _ in effect.modifiers),
                values=[modifiers([effect], scope).value for scope in Scope],
                once=effect.once,
            )
            self.rows.append(row)
        return self._rows[family, effect]

    def family(self, name: str) -> int:
        """The family of the named effect. Call it only after all rows have been added."""
        if (name, 0) in self._families:
            raise lacks(msg("the fight"), name)
        return self._families.get(name, NO_FAMILY)

    def ending_on(self, ending: Ending) -> int:
        """A bit for each family that this ending ends."""
        listed = self._fight.world.condition_catalog.rows
        known = ((family, listed.get(e.name)) for family, e in self._rows if e.known)
        return bits(family for family, row in known if row and ending in row.record.ends_on)

    def one_offs(self) -> int:
        return bits(row.family for row in self.rows if row.once)

    def marked(self) -> int:
        """A bit for each family that does something at a round's end."""
        return bits(self._families[mark] for mark in self._ongoing)

    @property
    def programs(self) -> list[readable.Program]:
        """The programs, in the order of their numbers."""
        return [program for program, *_ in self._programs]

    def has_step(self, op: Op) -> bool:
        self._add_ongoing()
        return any(step.op == op for program, *_ in self._programs for step in program.steps)

    @property
    def has_delays(self) -> bool:
        return any(map(self._can_be_pending, range(len(self._programs))))

    def _can_be_pending(self, number: int) -> bool:
        program, *_ = self._programs[number]
        return bool(program.delay or program.saved_delay) or number in self._pending

    def lore(self, receive: Receive) -> Lore:
        self._add_ongoing()
        world, models = self._fight.world, [model for model, _ in self._models]
        programs = [program for program, *_ in self._programs]
        if max(len(programs), len(self._blows)) * len(models) > MOST_PAIRS:
            raise too_varied()
        ongoing = [self._ongoing[p.mark] for p in world.ongoing if p.mark in self._ongoing]
        return Lore(
            programs=[self._program(number) for number in range(len(programs))],
            receptions=[receive(p, owner, t) for p, owner, _ in self._programs for t in models],
            repertoires=[repertoire for _, repertoire in self._models],
            wishes=self._wishes,
            blow_worths=[worth(target) for worth in self._blows for target in models],
            rows=self.rows,
            ongoing_count=len(ongoing),
            ongoing=ongoing,
            model_count=len(models),
            family_count=len(self._families),
            ended_by_attack=self.ending_on(Ending.ATTACK),
            holding=self.holding,
            acts_by_itself=bool(ongoing) or self.has_delays or any(map(is_trait, programs)),
            has_falls=any(program.when == Trigger.FALLS for program in programs),
            has_stances=any(program.when == Trigger.DECLARED for program in programs),
        )

    def _add_ongoing(self) -> None:
        """Add the programs of the conditions that can come about. One may begin another."""
        world, anyone = self._fight.world, next(iter(self._fight.fighters.values()))
        for program in world.ongoing:
            if program.mark in self._families and program.mark not in self._ongoing:
                self._check(world.condition(program.mark), program.name)
                self._ongoing[program.mark] = self.add(program, anyone)
                self._add_ongoing()

    def _check(self, record: object, who: object) -> None:
        if what := unknown_of(record, self._fight):
            raise lacks(who, what)

    def _program(self, number: int) -> Program:
        program, _, usage = self._programs[number]
        record = program.record
        return Program(
            **{field.name: getattr(program, field.name) for field in fields(Numbers)},
            number=number,
            usage=usage,
            steps=list(map(self._step, program.steps)),
            extra=self._step(program.extra),
            levels=self._step(program.levels),
            standing=list(program.standing),
            under=self.family(program.under),
            unless_under=self.family(program.unless_under),
            mark=self.family(program.mark),
            feared=bits(map(self.harm, program.feared)),
            danger=record.save.danger if record.save else 0,
            attack_number=record.attack_number or 0,
            first_reception=number * len(self._models),
            concentration=getattr(record, "concentration", False),
        )

    def _step(self, step: readable.Step) -> Step:
        if step.op == Op.BEGIN:
            what = self.row(step.what, "")
        elif step.op == Op.END:
            what = self.family(step.what)
        else:
            what = getattr(step.what, "mana", 0) if step.op == Op.LOWER else self.harm(step.what)
        dice = pack_dice(step.dice)
        return Step(op=step.op, what=what, dice=dice, number=step.number, roll=step.roll)


def _check_names(model: AnyBearer, programs: Sequence[readable.Program]) -> None:
    """Refuse different abilities of one name, since at the table a name means the first."""
    usable = [program for program in programs if not (program.is_item or program.is_spell)]
    for chosen in (program for program in usable if program.when in _CHOSEN):
        namesakes = (other.record for other in usable if other.record.is_called(chosen.id))
        if len({replace(record, with_=None) for record in namesakes}) > 1:
            raise lacks(model.name, msg("two abilities of one name"))
