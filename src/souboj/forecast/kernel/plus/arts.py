"""What DrD+ adds to the lore of a fight: its own keys of each program, and afflictions."""

from souboj.abilities.program import ENDLESS, Op, Program
from souboj.forecast.kernel.lore import NO_FAMILY
from souboj.forecast.kernel.lore_packing import LoreMaker
from souboj.forecast.kernel.plus.state import Affliction, Art, Course, action_bits
from souboj.forecast.kernel.records import lacks
from souboj.forecast.kernel.state import NONE
from souboj.forecast.known.search import unknown_of
from souboj.plus.fighter import Fight, Fighter
from souboj.plus.magic import records
from souboj.plus.magic.records import record_of

_COPIED = ("size", "period", "onset", "despite_success", "permanent", "poison")


class ArtMaker:
    def __init__(self, fight: Fight, lore: LoreMaker) -> None:
        self._fight, self._lore = fight, lore
        self._next_tiers: dict[int, int] = {}
        self._aftermaths: dict[int, int] = {}
        self._afflictions: dict[str, Affliction] = {}

    def add_model(self, model: Fighter, arts: list[int]) -> int:
        """Add a model, with the higher tiers and the aftermaths of its abilities."""
        lore, world, first = self._lore, self._fight.world, len(self._lore.programs)
        model_number = lore.add_model(model, [], arts)
        for slot, program in enumerate(world.repertoire(model)):
            number = first + slot
            if aftermath := world.aftermath_of(program):
                self._aftermaths[number] = lore.add(aftermath, model)
            for _, tier in world.tiers_of(program)[1:] if slot in arts else ():
                self._next_tiers[number] = higher = lore.add(tier, model)
                number = higher
        return model_number

    def afflictions(self) -> list[Affliction]:
        """The afflictions that can come about, in the order of turns. Add all models first."""
        fight, lore = self._fight, self._lore
        anyone = next(iter(fight.fighters.values()))
        is_afflicted = any(fighter.afflictions for fighter in fight.fighters.values())
        if not (lore.has_step(Op.BEGIN) or lore.has_inherited or is_afflicted):
            return []
        for name, record in sorted(fight.world.afflictions.items()):
            if (family := lore.family(name)) == NO_FAMILY:
                continue
            if what := unknown_of(record, fight):
                raise lacks(fight.world.condition_catalog.rows[name].name, what)
            # A program of its own tells how each model takes its save and its type.
            test = records.Ability(name=name, save=record.save, type=record.type)
            self._afflictions[name] = Affliction(
                family=family,
                program=lore.add(fight.world.program(test), anyone),
                wound_type=lore.harm(record.type),
                power=record.power or 0,
                wounds=record.power is not None,
                **{key: getattr(record, key) for key in _COPIED},
            )
        return list(self._afflictions.values())

    def courses(self) -> list[Course]:
        fighters = self._fight.fighters.values()
        found = (f.course_of(name) for name in self._afflictions for f in fighters)
        return [Course(c.size, c.due, c.treated) if c else Course() for c in found]

    def arts(self) -> list[Art]:
        return [self._art(number, program) for number, program in enumerate(self._lore.programs)]

    def _art(self, number: int, program: Program) -> Art:
        record = record_of(program)
        return Art(
            action=action_bits([record.action] if record.action else []),
            difficulty=record.difficulty or 0,
            next_tier=self._next_tiers.get(number, NONE),
            aftermath=self._aftermaths.get(number, NONE),
            least_advantage=self._fight.world.least_advantage(program),
            initiative=record.initiative,
            armor_at_most=ENDLESS if record.armor_at_most is None else record.armor_at_most,
            falloff=record.falloff,
            heals=record.heals,
            heals_by_power=record.healing_power is not None,
            is_rolled=record.difficulty is not None,
            is_potion=record.consumed,
        )
