"""Fighters who join from the library in the middle of a fight."""

from dataclasses import replace
from typing import Any

from souboj.abilities.either import AnyFight
from souboj.abilities.lore import Lore
from souboj.core.commands import Add, Command
from souboj.core.encounter import Profile
from souboj.language.values import read_table
from souboj.language.writing import write_table
from souboj.table.camp.members import tables_of
from souboj.table.gear_names import gear_in_use
from souboj.table.library import FIGHTERS, Library
from souboj.table.plans import ENEMIES
from souboj.table.session import Session
from souboj.text import fold


class Reinforcements:
    def __init__(self, session: Session, library: Library) -> None:
        self.session = session
        self.library = library

    def offered(self, fight: AnyFight) -> AnyFight:
        """The fight with the library's fighters among its templates, for parsing an `add`."""
        own = {fold(profile.name) for profile in fight.encounter.profiles}
        names = (entry.name for entry in self.library.of(*FIGHTERS))
        more = tuple(Profile(name=name) for name in names if fold(name) not in own)
        encounter = replace(fight.encounter, profiles=fight.encounter.profiles + more)
        return replace(fight, encounter=encounter)

    def parse(self, text: str, seen: AnyFight) -> Command:
        """Parse a command against `seen`. An `add` takes along what it needs of the library."""
        language = self.session.language
        command = language.parse(text, self.offered(seen) if language.adds(text, seen) else seen)
        listed = (profile.name for profile in self.session.fight.encounter.profiles)
        if not isinstance(command, Add) or command.template in listed:
            return command
        entry = next(e for e in self.library.of(*FIGHTERS) if e.name == command.template)
        is_ours = entry.kind == "character"
        tables = tables_of(self.library, entry) if is_ours else []
        data = tables[0] if len(tables) == 1 else entry.data
        return self.joining(command, data, self.library.world(), is_ours=is_ours)

    def joining(self, command: Add, data: dict[str, Any], world: Lore, *, is_ours: bool) -> Add:
        """The `add` with its fighter, and with the gear from `world` that the fighter names."""
        fight = self.session.fight
        others = (side for side in fight.sides if side != fight.party)
        side = fight.party if is_ours else next(others, self.session.speaker.say(ENEMIES))
        profile = replace(read_table(data, self.library.sheets.profile), side=side)
        used = gear_in_use(self.library.edition, write_table(world), [write_table(profile)])
        brought = read_table(used, type(world))
        gear = {kind: _merged(getattr(fight.world, kind), getattr(brought, kind)) for kind in used}
        merged = replace(fight.world, **gear)
        merged.check()
        return replace(command, profile=profile, world=None if merged == fight.world else merged)


def _merged(own: tuple[Any, ...], offered: tuple[Any, ...]) -> tuple[Any, ...]:
    """The fight's own things, and the offered ones whose names are new to it."""
    names = {fold(thing.name) for thing in own}
    return own + tuple(thing for thing in offered if fold(thing.name) not in names)
