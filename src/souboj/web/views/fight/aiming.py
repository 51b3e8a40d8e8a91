"""Whom an ability or a spell would take in, and with what chance. The rules are only tried."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from souboj.abilities.at_table import stage_of
from souboj.abilities.on_draft import AnyStage
from souboj.abilities.program import Program, Purpose
from souboj.abilities.reach import is_reached_on_map
from souboj.abilities.record import Whom
from souboj.abilities.using import aims_for, find_targets, is_hostile
from souboj.classic.fighter import is_classic
from souboj.classic.magic.carried import Carried
from souboj.classic.magic.records import Spell
from souboj.classic.sheet.build import needs_helper
from souboj.core.commands import Aimed
from souboj.core.draft import Draft
from souboj.core.foresight import objection_to
from souboj.core.hexmap.geometry import Hex
from souboj.core.hexmap.scene import pose_of
from souboj.errors import SoubojError
from souboj.forecast.exact.ability_odds import chances
from souboj.messages import msg
from souboj.web.editions import LAYOUTS
from souboj.web.views.fight.offers import Offers


class Aim(NamedTuple):
    targets: tuple[str, ...] = ()
    at: Hex | None = None
    spared: tuple[str, ...] = ()
    """Friends who are left out although, by the distances alone, the area would catch them."""


class Aiming:
    def __init__(self, offers: Offers, program: Program, sources: tuple[Carried, ...] = ()) -> None:
        """With `sources`, the program is a spell cast from these scrolls or rings."""
        self.offers, self.program, self.sources = offers, program, sources
        self.fight, self.fighter = offers.fight, offers.fighter
        self.verb = offers.verbs["cast" if program.is_spell else "use"]
        self.slot = "spell" if program.is_spell else "ability"
        self.id = f"item {program.id}" if sources else program.id
        self.asks: tuple[str, ...] = getattr(program.record, "asks", ())
        self._abilities = LAYOUTS[self.fight.encounter.edition].abilities

    @property
    def fixed(self) -> dict[str, str]:
        """The hidden fields of its form."""
        return {self.slot: self.program.id, **({"item": "yes"} if self.sources else {})}

    @property
    def needs_helper(self) -> bool:
        spell, fight = self.program.record, self.fight
        if self.sources or not (isinstance(spell, Spell) and is_classic(fight)):
            return False
        return needs_helper(fight.fighters[self.fighter.name].build, spell, fight.world.rules)

    @property
    def is_area(self) -> bool:
        return bool(self.program.radius or self.program.cone)

    @property
    def is_aimed(self) -> bool:
        """Whether it is an area that does not simply lie about its bearer."""
        return self.program.is_thrown or bool(self.program.cone)

    @property
    def is_single(self) -> bool:
        usual = None if self.program.is_spell or self.program.whom != Whom.OTHER else 1
        return (self.program.record.most or usual) == 1

    def command(self, targets: Iterable[str] = (), at: Hex | None = None) -> Aimed:
        """The command for a dry run, with 1 for any number that the game master is to give."""
        values: dict[str, Any] = {"who": self.fighter.name, self.slot: self.program.id}
        values.update(dict.fromkeys(self.asks, 1))
        if self.sources:
            values["item"] = True
        command = self.verb.command(**values)
        assert isinstance(command, Aimed)
        return replace(command, targets=tuple(targets), at=at)

    @cached_property
    def meant(self) -> list[str]:
        """The fighters whom the ability is meant for, wherever they stand."""
        fight, fighter = self.fight, self.fighter
        if self.program.whom == Whom.SELF:
            return [fighter.name]
        if self.program.whom != Whom.ALLIES and is_hostile(self.program):
            return [enemy.name for enemy in fight.enemies(fighter)]
        return [ally.name for ally in fight.allies(fighter) if ally.present]

    @cached_property
    def aims(self) -> list[str]:
        """The fighters it is meant for, with only one of any copies that stand alike."""
        return list(dict.fromkeys(self.offers.twins.get(name, name) for name in self.meant))

    def obstacle(self) -> object:
        """Why the rules allow it against none of its targets; None if they allow it against one."""
        edition, first = self.offers.session.edition, None
        for aim in self.aims:
            if (cause := objection_to(edition, self.fight, self.command([aim]))) is None:
                return None
            first = first or cause
        return first or msg("Nobody is in reach of this: {name}.", name=self.program.name)

    @property
    def is_disturbed(self) -> bool:
        usage = dict(self.fighter.usage).get(self.program.counter)
        is_underway = usage is not None and usage.work > 0
        return is_underway and LAYOUTS[self.fight.encounter.edition].is_disturbed(self.fighter)

    def usual(self) -> Aim:
        """The aim that the form opens with."""
        if self.program.whom <= Whom.OTHER:
            return Aim(tuple(filter(None, [self._usual_target()])))
        if not self.is_aimed:
            return Aim(self.caught(None))
        aims = aims_for(self._abilities, self.fight, self.fighter, self.program)
        best = max(aims, key=self._merit, default=())
        if self.fight.board and best:
            at = pose_of(self.fight.fighters[best[0]]).at
            return Aim(self.caught(at), at)
        others = tuple(name for name in best if name not in self.meant)
        friends = (n for n in others if self.fight.fighters[n].side == self.fighter.side)
        return Aim(tuple(name for name in best if name not in others), None, tuple(friends))

    def _usual_target(self) -> str:
        who: str = self.fighter.name
        if who not in self.meant:
            return self.offers.usual_target(self.meant)
        if self.program.purpose != Purpose.HEAL:
            return who
        return min(self.meant, key=lambda name: Fraction(*self.fight.fighters[name].vitality))

    def _merit(self, targets: tuple[str, ...]) -> int:
        standing = (name for name in targets if self.fight.fighters[name].on_feet)
        return sum(1 if name in self.meant else -2 for name in standing)

    def caught(self, at: Hex | None) -> tuple[str, ...]:
        """The fighters in the area if it is aimed there, even where the rules would forbid that."""
        with suppress(SoubojError):
            return self._found(replace(self.command(at=at), ruling=True))
        return ()

    def objection(self, at: Hex | None) -> object:
        try:
            self._found(self.command(at=at))
        except SoubojError as error:
            return error.cause
        return None

    def _found(self, command: Aimed) -> tuple[str, ...]:
        stage = AnyStage(Draft(self.fight, command, None))
        find_targets(self._abilities, stage, self.program, command, None)
        return stage.targets

    def hexes(self, at: Hex | None) -> list[Hex]:
        board, own = self.fight.board, pose_of(self.fighter).at
        if board is None or (self.program.cone and at in (None, own)):
            return []
        reached = (
            h for h in board.marks if is_reached_on_map(self.program, board, own, at or own, h)
        )
        return list(filter(board.is_open, reached))

    def suits(self, name: str) -> bool:
        """Whether the ability can affect that fighter.

        A dry run is a ruling, and skips this test.
        """
        stage = stage_of(self.fight)
        return self._abilities.interpreter.suits(stage, self.program, self.fighter.name, name)

    def chances(self, names: Iterable[str], together: Iterable[str] = ()) -> dict[str, Fraction]:
        """The chance against each fighter as the only target, or as one of those in `together`."""
        if self.program.has_levels or "chance" in self.asks:
            return {}
        edition, twins = self.offers.session.edition, self.offers.twins
        alike = {name: twins.get(name, name) for name in names}
        alone: dict[str, Fraction] = {}
        for twin in dict.fromkeys(alike.values()):
            alone |= chances(edition, self.fight, self.command([twin]))
        found = {name: alone[twin] for name, twin in alike.items() if twin in alone}
        several = self.command(together)
        found |= chances(edition, self.fight, several) if len(several.targets) > 1 else {}
        return {name: chance if self.suits(name) else Fraction(0) for name, chance in found.items()}
