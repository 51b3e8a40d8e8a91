"""The workspace of one command: its events so far, its dice and its questions."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

from souboj.core.commands import Command, Given
from souboj.core.effects import Effect, Scope, aged, modifiers
from souboj.core.encounter import BaseWorld, DiceMode, W_co
from souboj.core.events import EffectEnded, EffectsAged, Event, Noted
from souboj.core.explained import NOTHING, Explained
from souboj.core.fight import AnyFighter, F_co, Fight
from souboj.core.questions import Answers, Question, Topic
from souboj.dice.expression import Dice, Roll, roll
from souboj.dice.generator import Generator
from souboj.dice.typed import Typed, typed_roll
from souboj.errors import ForbiddenError, located
from souboj.messages import Message

Option = TypeVar("Option", bound=str)


class Unanswered(Exception):  # noqa: N818 - a pause, not an error
    def __init__(self, questions: Sequence[Question]) -> None:
        self.questions = tuple(questions)


class Draft(Generic[F_co, W_co]):
    """Thrown away whole if the command is refused, so a refusal changes and draws nothing.

    With `answers` of None nobody is there to ask: the generator and tactics answer instead.
    """

    def __init__(
        self,
        fight: Fight[F_co, W_co],
        command: Command,
        answers: Answers | None,
        *,
        at_leisure: bool = False,
    ) -> None:
        self.at_leisure = at_leisure
        """In camp, where nothing waits for a round or a turn."""
        self.fight = fight
        self.events: list[Event] = []
        self.generator = Generator(fight.dice_key, fight.dice_drawn)
        self.overruled = False
        self._ruling = command.ruling
        self._given = list(command.rolls)
        self._answers = None if answers is None else dict(answers)
        self._asked: Counter[tuple[str, str]] = Counter()
        self._open: list[Question] = []
        self._gathering = False
        self._shared: dict[str, dict[Dice, Explained]] = {}
        self._group_rolls: dict[tuple[str, str], Explained] = {}

    def __getitem__(self, name: str) -> F_co:
        return self.fight.fighters[name]

    def trial(self) -> "Draft[F_co, W_co]":
        """A copy to try a command on, in which nobody is asked and no rule is overruled."""
        return Draft(self.fight, Command(), None)

    def emit(self, *events: Event) -> None:
        for event in events:
            self.fight = event.apply(self.fight)
            self.events.append(event)

    def note(self, who: str, **changes: object) -> None:
        for field, value in changes.items():
            if getattr(self[who], field) != value:
                self.emit(Noted(who, field, value))

    def require(self, allowed: object, reason: Message) -> None:
        """Refuse what the rules forbid, unless this is the game master's ruling."""
        if not allowed:
            if not self._ruling:
                raise ForbiddenError(reason)
            self.overruled = True

    def forbid(self, reason: Message | None) -> None:
        """`require`, for a rule that gives its own reason, or None if it has no objection."""
        if reason:
            self.require(False, reason)

    def give(self, rolls: Iterable[Given]) -> None:
        """Offer rolls that were typed earlier, when a long action began."""
        self._given.extend(rolls)

    @contextmanager
    def lending(self, rolls: Iterable[Given]) -> Iterator[None]:
        """Offer these rolls, and no others, to what is done inside."""
        own, self._given = self._given, list(rolls)
        yield
        self._given = own

    def has_roll(self, purpose: str, who: str) -> bool:
        return any(given.purpose == purpose and given.who == who for given in self._given)

    def roll(self, purpose: str, who: str, dice: Dice, plus: Explained = NOTHING) -> Explained:
        """Roll the dice and add `plus`. A finished total that was called out stands for both."""
        if not dice.pools:
            return Explained.of("given", dice.constant) + plus
        if (shared := self._shared.get(purpose)) is None:
            return self._roll(purpose, who, dice, plus)
        if dice not in shared:
            shared[dice] = self._roll(purpose, who, dice, plus)
        return shared[dice]

    def _roll(self, purpose: str, who: str, dice: Dice, plus: Explained) -> Explained:
        typed = self._take(purpose, who)
        if typed is None:
            fighter = self.fight.fighters.get(who)
            asks = fighter is not None and fighter.profile.dice is DiceMode.TYPED
            typed = self._answer(purpose, who, dice=dice) if asks else None
        if typed and typed.finished:
            return Explained.of("called", typed.numbers[0])
        with located(who):
            result = (
                typed_roll(dice, typed)
                if typed and typed.numbers
                else self._throw(purpose, who, dice)
            )
        faces = ("+" if sum(result.faces) == result.shown else ", ").join(map(str, result.faces))
        return Explained.of("roll", result.shown, faces).plus("constant", dice.constant) + plus

    def roll_initiative(
        self, who: str, dice: Dice, plus: Explained = NOTHING, *, shared: bool
    ) -> Explained:
        """With `shared`, a group's first roll serves each member who was given none."""
        if not shared or self.has_roll("initiative", who):
            return self.roll("initiative", who, dice, plus)
        group = self[who].group
        if group not in self._group_rolls:
            self._group_rolls[group] = self.roll("initiative", who, dice)
        shown = self._group_rolls[group]
        return shown if shown.is_called else shown + plus

    def choose(self, purpose: str, who: str, options: Sequence[Option], default: Option) -> Option:
        """Ask `who` to choose; `default` is the answer when nobody can be asked."""
        answer = self._answer(purpose, who, options=tuple(options))
        return next((option for option in options if option == answer), default)

    @contextmanager
    def together(self) -> Iterator[None]:
        """Put all questions that arise inside at once. None may depend on another's answer."""
        self.gather()
        yield
        self.ask()

    def gather(self) -> None:
        self._gathering = True

    def ask(self) -> None:
        self._gathering = False
        if self._open:
            raise Unanswered(self._open)

    @contextmanager
    def sharing(self, *purposes: str) -> Iterator[None]:
        """Inside the block, the same dice are rolled only once for each of these purposes."""
        self._shared = {purpose: {} for purpose in purposes}
        yield
        self._shared = {}

    def modifiers(self, who: str, scope: Scope) -> Explained:
        """The fighter's effects on a roll, which uses up the one-off ones."""
        effects = self[who].effects
        for effect in effects:
            if effect.once and scope in dict(effect.modifiers):
                self.emit(EffectEnded(who, effect))
        return modifiers(effects, scope)

    def age_effects(self, who: str) -> list[Effect]:
        """Age the effects by a round. Returns those that are over, for the edition to end."""
        effects = aged(self[who].effects)
        if effects != self[who].effects:
            self.emit(EffectsAged(who, effects))
        return [effect for effect in effects if effect.rounds == 0]

    def _throw(self, _purpose: str, _who: str, dice: Dice) -> Roll:
        return roll(dice, self.generator)

    def _take(self, purpose: str, who: str) -> Typed | None:
        """Unnamed rolls are taken in order. Of two named for one fighter, the later holds."""
        fitting = [given for given in self._given if given.purpose == purpose]
        named = (given for given in reversed(fitting) if given.who == who)
        given = next(named, None) or next((g for g in fitting if g.who is None), None)
        if given:
            self._given.remove(given)
        return given.typed if given else None

    def _answer(
        self, purpose: str, who: str, dice: Dice | None = None, options: tuple[str, ...] = ()
    ) -> Any:
        if self._answers is None:
            return None
        topic = Topic(purpose, who, self._asked[purpose, who])
        self._asked[purpose, who] += 1
        if topic in self._answers:
            return self._answers[topic]
        number = self.fight.questions_asked + len(self._open) + 1
        self._open.append(Question(number, topic, dice, options))
        if not self._gathering:
            raise Unanswered(self._open)
        return None


BaseDraft = Draft[AnyFighter, BaseWorld]
