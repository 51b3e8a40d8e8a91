"""One player's commands: from the fight as it is known into the real one, and refusals back."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any

from souboj.abilities.program import Program
from souboj.classic.commands import Switch
from souboj.core.commands import (
    Aimed,
    Answer,
    Command,
    EndRound,
    Given,
    Move,
    Set,
    Targeted,
    Use,
    Walk,
)
from souboj.core.decide import check_answer, decide, is_legal
from souboj.core.foresight import Throw, throws
from souboj.core.ground import gap, nearest_enemy, open_ground
from souboj.core.hexmap.scene import Scene, pose_of
from souboj.dice.typed import typed_roll
from souboj.errors import IllegalError, InputError, SoubojError, located
from souboj.language.commands.arguments import Choice, Coordinates, Number, Roll
from souboj.messages import Message, msg
from souboj.table.players import allowed
from souboj.table.players.declaring import DECLARING, is_played_out
from souboj.table.players.known import Known, known_to
from souboj.table.players.questions import questions_for
from souboj.table.players.shortcuts import (
    is_idle_switch,
    is_out_of_reach,
    skips_a_turn,
    with_a_step,
)
from souboj.table.saved import SavedSession

_PLAIN = (Roll, Number, Choice, Coordinates)
"""Arguments that name nobody and nothing in the fight."""


class Player:
    """One player's access to the fight, valid for one request."""

    def __init__(
        self,
        session: SavedSession,
        own: Collection[str],
        version: int | None,
        *,
        takes_turns: bool,
        once: Callable[[Hashable, Callable[[], Known]], Known],
    ) -> None:
        """`version` is the one that the player saw. If that is stale, nothing else is looked at.

        `once` caches the known fight, so that it is built once for all players.
        """
        self._once = once
        self.session, self.own, self.version, self.takes_turns = session, own, version, takes_turns
        self._edition, self._seen = session.edition, session.history.as_seen(version)

    @cached_property
    def known(self) -> Known:
        session, history = self.session, self.session.history
        hidden = tuple(name for name in self.own if session.fight.fighters[name].profile.hidden)
        key = "known", history.id, history.version, self.version, session.speaker.lang, hidden
        common = self._once(key, lambda: known_to(hidden, session, self._seen))
        return common.asked(questions_for(self._seen, self.own))

    def parse(self, text: str) -> Command:
        """Parse a typed command.

        In a declaration or a setting, a side or a part of a name means the own characters.
        """
        known = self.known.fight
        alone = replace(known, fighters={n: known.fighters[n] for n in self.own}, turn=None)
        with suppress(SoubojError):
            if isinstance(command := self.session.language.parse(text, alone), (Set, *DECLARING)):
                return command
        try:
            return self.session.language.parse(text, known)
        except SoubojError:
            raise allowed.denied() from None

    def fill(self, word: str, texts: Mapping[str, list[str]]) -> Command:
        """The command from a form.

        A mistake in dice or a number is explained; one in a name is not.
        """
        known = self.known.session
        try:
            verb = known.language.verb_of(word, known.fight)
            return known.language.fill(verb, lambda name: texts.get(name, ()), known.fight)
        except InputError as error:
            slots = (slot for v in known.language.verbs if v.word == word for slot in v.slots)
            if any(s.name == error.field and isinstance(s.argument, _PLAIN) for s in slots):
                raise
            raise allowed.denied() from None

    def check(self, command: Command) -> None:
        allowed.check(command, self.known.fight, self.own, takes_turns=self.takes_turns)
        if skips_a_turn(self.known.fight, command):
            raise IllegalError(msg("In the middle of a fight this takes your turn."))
        if cause := self.obstacle(command):
            raise IllegalError(cause)

    def obstacle(self, command: Command) -> Message | None:
        """Why a player may not give a command that the rules let the game master give."""
        if isinstance(command, Switch) and is_idle_switch(self._edition, self.known.fight, command):
            return msg("{who} has no action left in this round.", who=command.who)
        return self._too_far(command) if isinstance(command, Targeted) else None

    def _too_far(self, command: Targeted) -> Message | None:
        """Why the character has to move first, if it has to."""
        if not self._is_out_of_reach(with_a_step(command)):
            return None
        fighters = self.known.fight.fighters
        meters = gap(fighters[command.who], fighters[command.target])
        return msg("{who} is {n} m away. Move closer first.", who=command.target, n=meters)

    def open_ground(self, who: str) -> int | None:
        """Meters to the nearest enemy in sight, if there is no map and no contact yet."""
        fight = self.known.fight
        visible = {name: f for name, f in fight.fighters.items() if self.sees(name)}
        return open_ground(replace(fight, fighters=visible), fight.fighters[who])

    def sees(self, name: str) -> bool:
        """Players know of the invisible, but not where they stand."""
        return not self._seen.fighters[self.known.true_names[name]].invisible

    def _is_out_of_reach(self, command: Targeted) -> bool:
        fight = self.known.fight
        return self.sees(command.target) and is_out_of_reach(self._edition, fight, command)

    def is_early(self, command: Command) -> bool:
        """Whether it is a declaration for the round that follows the open one."""
        if self.session.fight.waiting or not is_played_out(self.session.fight):
            return False
        if isinstance(command, Use) and command == Use(who=command.who, ability=command.ability):
            return self._program(command).record.is_declared
        return isinstance(command, DECLARING)

    def objection_to_early(self, commands: Iterable[Command]) -> SoubojError | None:
        own = (c for c in commands if set(allowed.actors(c, self.known.fight)) <= set(self.own))
        return self._objection((EndRound(), *own))

    def meant(self, command: Command) -> Command:
        """Translate a command from the fight that the player knows to the real one."""
        if isinstance(command, Aimed):
            command = self._aimed(command)
        if isinstance(command, Targeted) and self._is_out_of_reach(command):
            command = with_a_step(command)
        if command.rolls:
            command = replace(command, rolls=self._own_rolls(command))
        return self._under_true_names(self._past_the_unseen(command))

    def refusal(self, commands: Sequence[Command]) -> SoubojError:
        """Why the rules refused these commands, as far as the player may know."""
        fight, unexplained = self.session.fight, _not_now()
        if fight.waiting and not all(isinstance(command, Answer) for command in commands):
            return IllegalError(msg("The table is waiting for an answer. Try again after it."))
        if fight.turn and not (self.known.fight.turn or fight.waiting):
            return unexplained
        aimed = (self._aimed(c) if isinstance(c, Aimed) else c for c in commands)
        return self._objection(aimed) or unexplained

    def _objection(self, commands: Iterable[Command]) -> SoubojError | None:
        fight = self.known.fight
        questions = {question.id: question for question in questions_for(fight)}
        try:
            for command in commands:
                if isinstance(command, Answer):
                    with located(questions[command.question].topic.who):
                        check_answer(questions[command.question], command.value)
                    continue
                if command.rolls:
                    self._own_rolls(command)
                _, fight = decide(self._edition, fight, command)
        except (InputError, IllegalError) as error:
            # Only the cause: the whole error would advise a ruling, or list the GM's own gear.
            told = IllegalError(error.cause, got=error.got)
            told.place = error.place
            return told
        return None

    def _aimed(self, command: Aimed) -> Aimed:
        """Aim an area at the named target's hex, since on a map an area finds its own victims."""
        fight, program = self.known.fight, self._program(command)
        if not (fight.board and command.targets and (program.radius or program.cone)):
            return command
        if command.at or len(command.targets) > 1 or not (program.is_thrown or program.cone):
            raise allowed.denied()
        return replace(command, targets=(), at=pose_of(fight.fighters[command.targets[0]]).at)

    def _program(self, command: Any) -> Program:
        world, bearer = self.known.fight.world, self.known.fight.fighters[command.who]
        program: Program = (
            next(p for p in world.repertoire(bearer) if p.record.is_called(command.ability))
            if isinstance(command, Use)
            else world.spell(command.spell)
        )
        return program

    def _own_rolls(self, command: Any) -> tuple[Given, ...]:
        """The typed rolls with their rollers' names, so that no enemy can take one.

        They are reversed, since the rules take one fighter's named rolls from the last.
        """
        fight = self.known.fight
        foreseen = throws(self._edition, fight, command)
        named: list[Given] = []
        for given in command.rolls:
            alike = [throw for throw in foreseen if throw.purpose == given.purpose]
            ours = [throw for throw in alike if fight.fighters[throw.who].side == fight.party]
            if alike and not ours:
                raise allowed.denied()
            _check_faces(given, ours)
            nth = sum(other.purpose == given.purpose for other in named)
            named.append(given._replace(who=ours[nth].who if nth < len(ours) else command.who))
        return tuple(reversed(named))

    def _past_the_unseen(self, command: Command) -> Command:
        """A move heads where the player means it to, and stops short of whoever is in the way."""
        known, real = self.known.fight, self.session.fight
        if not isinstance(command, Move | Walk) or len(known.fighters) == len(real.fighters):
            return command
        who = command.who
        if not known.board:
            enemy = nearest_enemy(known, known.fighters[who])
            if isinstance(command, Move) and enemy and not command.toward:
                return replace(command, toward=enemy.name)
            return command
        _, after = decide(self._edition, known, command)
        way = Scene(known, who).routes.to(pose_of(after.fighters[who]).at)
        tried = (replace(command, to=at) for at in (command.to, *reversed(way)) if at)
        for move in tried:
            if is_legal(self._edition, real, self._under_true_names(move)):
                return move
        raise _not_now()

    def _under_true_names(self, command: Any) -> Command:
        true, changes = self.known.true_names, dict[str, object]()
        for key in ("target", "toward"):
            if name := getattr(command, key, None):
                changes[key] = true[name]
        if isinstance(command, Aimed):
            changes["targets"] = tuple(true[name] for name in command.targets)
        renamed: Command = replace(command, **changes)
        return renamed


def _not_now() -> IllegalError:
    return IllegalError(msg("That cannot be done now. Ask the game master."))


def _check_faces(given: Given, fitting: Sequence[Throw]) -> None:
    """Refuse an impossible die up front. Refused later, it would reveal whether the blow lands."""
    errors = []
    for dice in (dice for throw in fitting for dice in throw.dice):
        try:
            if given.typed.numbers and not given.typed.finished:
                typed_roll(dice, given.typed)
        except InputError as error:
            errors.append(error)
        else:
            return
    if errors:
        raise errors[0]
