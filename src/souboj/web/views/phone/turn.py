"""What a player's character can do now. All of it is tried in the fight as the player knows it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from markupsafe import Markup

from souboj.abilities.program import ENDLESS
from souboj.abilities.record import Whom
from souboj.core.commands import Command, EndTurn, Move, StartRound, Targeted
from souboj.core.ground import gap
from souboj.core.hexmap.geometry import Hex
from souboj.errors import InputError
from souboj.language.commands.arguments import Coordinates
from souboj.language.descriptions import describe
from souboj.messages import Message, msg
from souboj.plus.commands import Drink
from souboj.plus.world import World
from souboj.table.players.allowed import ALLOWED, is_listed
from souboj.table.players.player import Player
from souboj.table.secrecy import Seen
from souboj.web.captions import VERBS
from souboj.web.editions import LAYOUTS
from souboj.web.views.abilities import declared_now
from souboj.web.views.fields import Field
from souboj.web.views.fight.aiming import Aiming
from souboj.web.views.fight.hex_drawing import outline
from souboj.web.views.fight.map_moves import going_of, may_go
from souboj.web.views.fight.map_tokens import public_map
from souboj.web.views.fight.offers import STRIKES, Offers, last_target
from souboj.web.views.fight.powers import cost_of, is_needed, usable
from souboj.web.views.fight.verb_forms import VerbForm, verb_form
from souboj.web.views.screen import Screen

_MOVES = ("step", "double_step", "run")
_ON_THE_MAP = (*_MOVES, "turn")
_IN_OWN_CONTROLS = ("target", "via", "step", "feint")


class Mark(NamedTuple):
    """Someone to choose as a target."""

    name: str
    health: object
    meters: int | None
    is_down: bool
    is_chosen: bool


@dataclass(frozen=True)
class Blow:
    form: VerbForm
    marks: list[Mark]
    obstacle: object
    is_too_far: bool


@dataclass(frozen=True)
class Power:
    """The form of a spell or an ability."""

    form: VerbForm
    aiming: Aiming
    about: str
    cost: tuple[Message, ...]
    marks: list[Mark]
    others: list[Mark]
    """The fighters whom it is not meant for."""
    is_aimed_on_map: bool
    at: Hex | None
    caught: tuple[str, ...]


class Deed(NamedTuple):
    """A button for each way of doing it: its caption, and its command as text."""

    word: str
    title: Message
    ways: list[tuple[list[object], str]]
    is_first: bool

    @property
    def is_first_alone(self) -> bool:
        """The main button is its only way, so it need not be listed again."""
        return self.is_first and len(self.ways) == 1


class Turn:
    def __init__(self, player: Player, who: str, screen: Screen, rows: Sequence[Seen]) -> None:
        self._player, self._rows = player, rows
        self._session, self._fight = player.known.session, player.known.fight
        self.who, self.fighter = who, self._fight.fighters[who]
        self.is_on_turn = self._fight.turn == who
        self.row = next(row.row for row in rows if row.name == who)

        history = player.session.history
        moment = f"{history.id}-{history.steps_through(Targeted, StartRound, EndTurn)}"
        own = screen if screen.selected == who else replace(screen.at_rest, draft=screen.draft)
        self.screen = replace(own, selected=who, moment=moment)
        shown = {true: name for name, true in player.known.true_names.items()}
        self._offers = Offers(self._session, who, shown.get(last_target(history, who), ""))

    @property
    def is_acting(self) -> bool:
        """Whether the character may act now, or is about to use what needs no turn."""
        return self.is_on_turn or any(self._offers.legal("wait")) or self.power is not None

    @cached_property
    def blow(self) -> Blow | None:
        """The attack to offer. None in the middle of a spell, which a stray tap would ruin."""
        word = self.screen.opened if self.screen.opened in STRIKES else ""
        if self.power or (not word and any(self._offers.legal("continue"))):
            return None
        strike = self._offers.strike(self.screen, word)
        legal: list[Any] = list(self._offers.legal(strike.verb.word))
        reached = {command.target for command in legal if not self._player.obstacle(command)}
        names = [target.name for target in strike.targets if target.name in reached]
        is_typed = self.fighter.profile.dice == "typed"
        form = replace(
            strike.form,
            fields=(),
            more=self._own(strike.form, (*strike.in_sight, *strike.more)),
            dice=tuple(strike.own_dice(self.who)) if is_typed else (),
        )
        obstacle, is_too_far = strike.obstacle or self._finta_warning(), bool(legal and not reached)
        if is_too_far:
            obstacle = self._player.obstacle(min(legal, key=lambda c: self._meters(c.target)))
        return Blow(form, self._marks(names, [strike.picked]), obstacle, is_too_far)

    def _finta_warning(self) -> Message | None:
        """A player does not know the enemies' initiative, and so not whom a finta leaves out."""
        world = self._fight.world
        for program in declared_now(self._fight, self.fighter):
            if isinstance(world, World) and (least := world.least_advantage(program)) > -ENDLESS:
                return msg(
                    "{ability} needs an advantage of {n} over the target. If the attack is "
                    "refused, choose another target or end the turn.",
                    ability=program.name,
                    n=least,
                )
        return None

    @cached_property
    def powers(self) -> list[tuple[Aiming, tuple[Message, ...]]]:
        """The spells and abilities to offer, with their costs.

        On turn that is all of them, since one that does not suit a stand-in may suit the real
        enemy.
        """
        own = usable(self._offers).values() if self.fighter.able else ()
        is_up = self.is_on_turn or any(self._offers.legal("wait"))
        instant = (a for a in own if a.program.time == 0 and a.obstacle() is None)
        offered = (aiming for aiming in (own if is_up else instant) if not aiming.asks)
        return [(aiming, tuple(cost_of(aiming))) for aiming in offered]

    @cached_property
    def power(self) -> Power | None:
        opened = self.screen.opened, self.screen.picked
        aiming, cost = next(
            ((a, cost) for a, cost in self.powers if (a.verb.word, a.id) == opened), (None, ())
        )
        if aiming is None:
            return None
        program, is_drawn = aiming.program, bool(self._fight.board) and aiming.is_area
        form = verb_form(self._session, self.screen, aiming.verb, self.who)
        needed = self._own(
            form, [f for f in (*form.fields, *form.more) if is_needed(f.name, aiming)]
        )
        is_chosen = program.whom == Whom.OTHER or aiming.is_aimed
        usual = aiming.usual()
        chosen = (
            form.draft.getlist("targets") if form.draft else (usual.targets if is_chosen else ())
        )
        is_named = program.whom != Whom.SELF and not is_drawn and (is_chosen or not aiming.is_area)
        present = (f.name for f in self._fight.fighters.values() if f.present)
        others = [name for name in present if name not in aiming.meant]
        at = self._hex(form.draft.get("at", "")) or usual.at
        first = ("power", "helper")
        return Power(
            form=replace(
                form,
                fields=tuple(field for field in needed if field.name in first),
                more=tuple(field for field in needed if field.name not in (*first, "at")),
            ),
            aiming=aiming,
            about=describe(program, self._fight.world, self._session.speaker),
            cost=cost,
            marks=self._marks(aiming.meant, chosen) if is_named else [],
            others=self._marks(others, chosen) if is_named else [],
            is_aimed_on_map=is_drawn and aiming.is_aimed,
            at=at,
            caught=aiming.caught(at) if is_drawn else (),
        )

    @cached_property
    def deeds(self) -> list[Deed]:
        """The other things to do. Another kind of strike has no `ways`, since it opens a form."""
        usual, found = self._offers.usual_verb.word, []
        for word in self._offers.buttons:
            is_own = self._offers.verbs[word].command in ALLOWED
            if is_own and word != usual and not (self._fight.board and word in _ON_THE_MAP):
                ways = [] if word in STRIKES else list(self._ways(word))
                is_first = word in self._offers.sequels and not (self.blow and self.blow.marks)
                if ways or word in STRIKES:
                    found.append(Deed(word, VERBS[word], ways, is_first))
        return found

    @property
    def approaches(self) -> list[Deed]:
        """The moves to offer in place of an attack on those out of reach: each one's first way."""
        is_too_far = self.blow and self.blow.is_too_far
        return [deed for deed in self.deeds if deed.word in _MOVES] if is_too_far else []

    @cached_property
    def moves(self) -> list[str]:
        """The verbs for a hex that is tapped."""
        session, who = self._session, self.who
        if self._fight.board is None or self.power:
            return []
        may_sidestep = LAYOUTS[self._fight.encounter.edition].may_sidestep(self.fighter)
        verbs = ["walk", "run"] if self.is_on_turn else []
        return [
            verb
            for verb in (*verbs, *(["sidestep"] if may_sidestep else []))
            if may_go(session, verb, who)
        ]

    def map(self) -> Markup | None:
        """The players' map, showing where a walk can go or what the open area covers."""
        power, lang = self.power, self._session.speaker.lang
        going = going_of(self._session, self.who) if "walk" in self.moves else None
        is_area = power is not None and self._fight.board and power.aiming.is_area
        area = outline(power.aiming.hexes(power.at)) if power and is_area else ""
        return public_map(self._player.session.fight, self._rows, lang, going=going, area=area)

    def _ways(self, word: str) -> Iterator[tuple[list[object], str]]:
        for command in filter(is_listed, self._offers.legal(word)):
            others = self._other_directions(command) if isinstance(command, Move) else []
            for way in () if self._player.obstacle(command) else (command, *others):
                yield list(self._told_apart(way)), self._session.spell(way)

    def _other_directions(self, move: Move) -> list[Move]:
        """Than toward the nearest enemy. On the line, one name does for all who stand together."""
        enemies = (f for f in self._fight.enemies(self.fighter) if self._player.sees(f.name))
        by_place: dict[int, str] = {}
        for enemy in sorted(enemies, key=lambda enemy: self._meters(enemy.name)):
            by_place.setdefault(enemy.place, enemy.name)
        farther = [] if self._fight.board else list(by_place.values())[1:]
        toward = (replace(move, toward=name) for name in farther if self._meters(name) > 1)
        return [*toward, replace(move, away=True)]

    def _meters(self, name: str) -> int:
        return gap(self.fighter, self._fight.fighters[name])

    def _told_apart(self, command: Command) -> Iterator[object]:
        if isinstance(command, Move) and command.toward:
            yield msg("toward: {who} ({n} m)", who=command.toward, n=self._meters(command.toward))
        elif isinstance(command, Move):
            yield msg("away from the enemy") if command.away else msg("toward the enemy")
        if isinstance(command, Drink) and command.potion is None:
            yield msg("one not on the sheet; the GM enters its effect")
        if weapon := getattr(command, "weapon", None):
            yield self._fight.world.weapon_catalog.find(weapon).name
        for key in ("flask", "target", "activity", "grip", "potion"):
            if (value := getattr(command, key, None)) is not None:
                yield value

    def _own(self, form: VerbForm, fields: Sequence[Field]) -> tuple[Field, ...]:
        allowed = ALLOWED[form.verb.command]
        names = {slot.name for slot in form.verb.form_slots if slot.field in allowed}
        return tuple(f for f in fields if f.name in names and f.name not in _IN_OWN_CONTROLS)

    def _marks(self, names: Sequence[str], chosen: Sequence[str]) -> list[Mark]:
        rows, fighters = {row.name: row for row in self._rows}, self._fight.fighters
        return [
            Mark(
                name=name,
                health=rows[name].health,
                meters=None if rows[name].fighter.invisible else self._meters(name),
                is_down=not fighters[name].on_feet,
                is_chosen=name in chosen,
            )
            for name in names
        ]

    def _hex(self, text: str) -> Hex | None:
        try:
            at: Hex = Coordinates().read(self._session.language.cursor(text, self._fight))
        except InputError:
            return None
        return at
