"""The abilities and conditions that exist in one group's game, and who has which."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import Field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

from souboj.abilities.checks import key
from souboj.abilities.compiling import compiled, hurts
from souboj.abilities.program import Op, Program
from souboj.abilities.record import Ability, Borne, Condition, Entry, Outcome
from souboj.abilities.rows import ConditionRow, SpellRow
from souboj.abilities.saves import with_outcomes_of_save
from souboj.core.catalog import Catalog, Named
from souboj.core.encounter import BaseWorld, Encounter, Profile
from souboj.errors import InputError, LimitError, located
from souboj.limits import ABILITIES_OF_FIGHTER
from souboj.messages import Message, Name, Word, msg
from souboj.text import fold

if TYPE_CHECKING:
    from souboj.abilities.bearer import AnyBearer

Repertoire = tuple[Program, ...]


class Lore(BaseWorld):
    """The abilities and conditions of one game. Each edition's world inherits from it."""

    listed_conditions: ClassVar[tuple[ConditionRow, ...]]
    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]
    abilities: Sequence[Ability]
    conditions: Sequence[Condition]

    @property
    def weapon_catalog(self) -> Catalog[Any]:
        """The edition's weapons, listed and the group's own."""
        raise NotImplementedError

    @cached_property
    def spell_catalog(self) -> Catalog[SpellRow]:
        """The spells that anyone may learn. In DrD+ there are none: each is a fighter's ability."""
        return Catalog(msg("spell"), ())

    def spell(self, name: str) -> Program:
        return self.program(self.spell_catalog.find(name).record)

    @cached_property
    def condition_catalog(self) -> Catalog[ConditionRow]:
        listed = self.listed_conditions
        aliases = {alias: row.id for row in listed for alias in row.aliases}
        own = (ConditionRow(c.name, Name(c.name, c.name), c) for c in self.conditions)
        return Catalog(msg("condition"), listed, aliases, own)

    def condition(self, name: str) -> Condition:
        catalog = self.condition_catalog
        return catalog.rows[catalog.find(name).id].record

    @cached_property
    def ability_catalog(self) -> Catalog[Program]:
        programs = []
        for ability in self.abilities:
            with located(key("abilities")), located(ability.name):
                programs.append(self.program(ability))
        return Catalog(msg("ability"), programs)

    @cached_property
    def ongoing(self) -> Repertoire:
        """A program for each condition that acts at a round's end; `mark` names the condition."""
        programs = []
        for row in self.condition_catalog.rows.values():
            each_round, shake_off = row.record.each_round, row.record.shake_off
            if each_round or shake_off:
                with located(key("conditions")), located(row.id), located(key("each_round")):
                    record = self.ability_of(row.name, each_round)
                    program = self._compiled(replace(record, save=shake_off))
                is_harmful = each_round is not None and hurts(each_round)
                programs.append(replace(program, mark=row.id, is_ongoing=True, is_rider=is_harmful))
        return tuple(programs)

    def ability_of(self, name: Name, outcome: Outcome | None) -> Ability:
        """The outcome as an ability of the edition's own class."""
        raise NotImplementedError

    def program(self, ability: Ability) -> Program:
        whole = with_outcomes_of_save(ability, self.condition)
        return replace(self._compiled(whole), record=ability)

    def _compiled(self, ability: Ability) -> Program:
        return compiled(ability, self.condition, self.condition_catalog.rows)

    def repertoire(self, fighter: "AnyBearer") -> Repertoire:
        """All the fighter's abilities: their own, then the house rules, then spells."""
        return self.repertoire_of(fighter.borne, fighter.spells)

    def repertoire_of(self, borne: tuple[Borne, ...], spells: tuple[Ability, ...]) -> Repertoire:
        if (found := self._repertoires.get((borne, spells))) is None:
            own = dict.fromkeys(self._borne(weapon, entry) for weapon, entry in borne)
            names = {program.id for program in own}
            common = (rule for rule in self.house_rules if rule.id not in names)
            found = (*own, *common, *map(self.program, spells))
            if len(found) > ABILITIES_OF_FIGHTER:
                raise LimitError(
                    msg(
                        "A fighter may have {n} abilities and spells at most, with house rules.",
                        n=ABILITIES_OF_FIGHTER,
                    )
                )
            self._repertoires[borne, spells] = found
        return found

    def check(self) -> None:
        """Resolve every reference now, so that a bad one is an error of the file, not of a use."""
        for kind in ("abilities", "conditions"):
            with located(key(kind)):
                check_names(record.name for record in getattr(self, kind))
        _ = self.ability_catalog, self.house_rules
        for program in self.ongoing:
            self._check_circle([program.mark])

    def check_gear(self, kind: str, pieces: Iterable[Any]) -> None:
        for piece in pieces:
            with located(key(kind)), located(piece.name):
                self.programs_of(piece.abilities)

    def programs_of(self, entries: Iterable[Entry]) -> list[Program]:
        return [self._borne("", entry) for entry in entries]

    @cached_property
    def _repertoires(self) -> dict[object, Repertoire]:
        return {}

    @cached_property
    def house_rules(self) -> Repertoire:
        with located(Word("rules")), located(key("house_rules")):
            return tuple(dict.fromkeys(map(self._found, self.rules.house_rules)))

    def _found(self, entry: Entry) -> Program:
        if isinstance(entry, str):
            return self.ability_catalog.find(entry)
        with located(entry.name):
            return self.program(entry)

    def _borne(self, weapon: str, entry: Entry) -> Program:
        with located(key("abilities")):
            program = self._found(entry)
        return replace(program, record=replace(program.record, with_=weapon)) if weapon else program

    def _check_circle(self, path: list[str]) -> None:
        """Refuse conditions that begin one another in a circle through `each_round`."""
        steps = (step for p in self.ongoing if p.mark == path[-1] for step in p.steps)
        for name in (step.what.name for step in steps if step.op is Op.BEGIN and step.what.known):
            if name == path[0]:
                cause = msg("These conditions begin one another in a circle: {names}.", names=path)
                with located(key("conditions")):
                    raise InputError(cause)
            if name not in path:
                self._check_circle([*path, name])


AnyEncounter = Encounter[Profile, Lore]


def check_names(names: Iterable[str]) -> None:
    seen = set()
    for name in names:
        if fold(name) in seen:
            raise InputError(msg("Two of them are called “{name}”.", name=name))
        seen.add(fold(name))


def slots_with(repertoire: Repertoire, weapons: Iterable[Named]) -> int:
    """A bit for each ability that needs no weapon, or one of these."""
    spellings = (name for w in weapons for name in (w.id, w.name.en, w.name.cs))
    # What needs a sword is content with a sword +1.
    names = {fold(name) for whole in spellings for name in (whole, whole.partition(" +")[0])}
    needs = (program.record.with_ for program in repertoire)
    return sum(1 << slot for slot, name in enumerate(needs) if not name or fold(name) in names)


def warnings(
    repertoire: Repertoire, own: Iterable[Entry], weapons: Sequence[Named]
) -> Iterator[Message]:
    """A warning for each of a fighter's `own` abilities that needs a weapon they lack."""
    names, carried = {fold(str(entry)) for entry in own}, slots_with(repertoire, weapons)
    for slot, program in enumerate(repertoire):
        if fold(program.id) in names and not carried >> slot & 1:
            yield msg(
                "{ability} needs a weapon or an attack that this fighter lacks: {weapon}.",
                ability=program.name,
                weapon=program.record.with_,
            )
