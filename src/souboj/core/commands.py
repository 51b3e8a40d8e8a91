"""What someone asks for. These commands belong to every edition."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from souboj.core.effects import Scope
from souboj.core.encounter import BaseWorld, Profile
from souboj.core.hexmap.geometry import Hex
from souboj.core.hexmap.layouts import USUAL_COVER, Layout
from souboj.dice.typed import Typed


class Given(NamedTuple):
    """A roll typed into a command: what it is for and, where several roll, whose it is."""

    purpose: str
    typed: Typed
    who: str | None = None


@dataclass(frozen=True, kw_only=True)
class Command:
    rolls: tuple[Given, ...] = ()
    ruling: bool = False
    """The game master's word: what the rules forbid is done all the same."""

    @property
    def has_rolls(self) -> bool:
        return bool(self.rolls)


@dataclass(frozen=True, kw_only=True)
class FighterCommand(Command):
    who: str


@dataclass(frozen=True, kw_only=True)
class StartRound(Command):
    """Roll initiative."""

    together: bool = False
    """The copies of one fighter share a roll."""


class EndTurn(Command):
    pass


class EndRound(Command):
    pass


class PlayTurn(Command):
    """Let tactics play the turn."""


class Remedy(StrEnum):
    SPELL = "spell"
    POTION = "potion"
    BANDAGE = "bandage"
    TRANSFER = "transfer"


class Defense(StrEnum):
    PARRY = "parry"
    BLOCK = "block"
    DODGE = "dodge"
    NONE = "none"


@dataclass(frozen=True, kw_only=True)
class Surprise(Command):
    fighters: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Targeted(FighterCommand):
    target: str


class GoFirst(FighterCommand):
    """Take the turn before the fighter who has it."""


@dataclass(frozen=True, kw_only=True)
class AttackTogether(Command):
    fighters: tuple[str, ...]
    target: str
    like: Targeted | None = None
    """The first member's attack, with its dice. Its circumstances hold for the others too."""

    @property
    def has_rolls(self) -> bool:
        return bool(self.rolls or (self.like and self.like.rolls))


@dataclass(frozen=True, kw_only=True)
class Aimed(FighterCommand):
    """A command aimed at the named fighters or, on a map, at a hex."""

    targets: tuple[str, ...] = ()
    at: Hex | None = None
    distance: int | None = None


@dataclass(frozen=True, kw_only=True)
class Use(Aimed):
    ability: str


@dataclass(frozen=True, kw_only=True)
class Grant(FighterCommand):
    ability: str


class Revoke(Grant):
    pass


@dataclass(frozen=True, kw_only=True)
class ForAll(Command):
    """One command for each of a group or a side."""

    fighters: tuple[str, ...]
    like: FighterCommand


@dataclass(frozen=True, kw_only=True)
class Resting(FighterCommand):
    """What the editions' commands to rest share. In a group, each rolls for themselves."""

    days: int = 1


class Aim(FighterCommand):
    pass


class Reload(FighterCommand):
    pass


class Wait(FighterCommand):
    pass


@dataclass(frozen=True, kw_only=True)
class Move(FighterCommand):
    toward: str | None = None
    """The fighter to move toward, or away from. By default it is the nearest enemy."""
    away: bool = False
    to: Hex | None = None
    face: int | None = None


class Step(Move):
    pass


@dataclass(frozen=True, kw_only=True)
class Walk(FighterCommand):
    """Go toward a hex in whatever moves the edition has, as far as the turn allows."""

    to: Hex
    face: int | None = None
    """By default toward the nearest enemy."""


@dataclass(frozen=True, kw_only=True)
class Place(FighterCommand):
    to: Hex | None = None
    face: int | None = None


class Terrain(StrEnum):
    WALL = "wall"
    COVER = "cover"
    OPEN = "open"


@dataclass(frozen=True, kw_only=True)
class Paint(Command):
    terrain: Terrain
    hexes: tuple[Hex, ...]
    bonus: int = USUAL_COVER


@dataclass(frozen=True, kw_only=True)
class LayMap(Command):
    layout: Layout
    width: int | None = None
    height: int | None = None


@dataclass(frozen=True, kw_only=True)
class Flee(FighterCommand):
    distance: int | None = None


class Abandon(FighterCommand):
    pass


@dataclass(frozen=True, kw_only=True)
class Add(Command):
    template: str
    count: int = 1
    side: str | None = None
    hidden: bool = False
    alias: str | None = None
    profile: Profile | None = None
    """The profile to use when the template is not in the encounter."""
    world: BaseWorld | None = None
    """The fight's world with the gear that such a template needs."""


class Remove(FighterCommand):
    pass


@dataclass(frozen=True, kw_only=True)
class Set(Command):
    fighters: tuple[str, ...]
    setting: tuple[str, object]


@dataclass(frozen=True, kw_only=True)
class Modify(FighterCommand):
    scope: Scope
    value: int


@dataclass(frozen=True, kw_only=True)
class AddEffect(FighterCommand):
    name: str
    rounds: int | None = None
    modifiers: tuple[tuple[Scope, int], ...] = ()
    secret: bool = False


@dataclass(frozen=True, kw_only=True)
class ClearEffect(FighterCommand):
    name: str


@dataclass(frozen=True, kw_only=True)
class Answer(Command):
    question: int
    value: Typed | str


class Undo(Command):
    pass


class Redo(Command):
    pass


class Reroll(Command):
    """Do the last command again with fresh dice from the generator."""
