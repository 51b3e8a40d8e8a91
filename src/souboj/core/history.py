"""The record of a fight: it only ever grows, and undo is one more line in it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar, cast, overload

from souboj.core.commands import Answer, Command, Redo, Reroll, Undo
from souboj.core.decide import Events, apply, decide
from souboj.core.edition import Edition
from souboj.core.encounter import W
from souboj.core.events import Event, Rerolled
from souboj.core.fight import F, Fight
from souboj.errors import IllegalError
from souboj.messages import msg

T = TypeVar("T")
C = TypeVar("C", bound=Command)


@dataclass(frozen=True, slots=True)
class Record:
    command: Command
    events: Events = ()


@dataclass(frozen=True, slots=True, eq=False)
class Step(Generic[F, W]):
    """One command with its answers, which is what undo takes back."""

    command: Command
    events: Events
    after: Fight[F, W]


def amends(record: Record) -> bool:
    """Whether it changes the last step, rather than making another."""
    return isinstance(record.command, Answer | Reroll)


def step_of(
    record: Record,
    before: Fight[F, W],
    amended: Step[F, W] | None,
    after: Fight[F, W] | None = None,
) -> Step[F, W]:
    """The step that a record makes or amends.

    `before` is the fight before the whole step. Passing `after` saves folding the events again.
    """
    events = record.events
    if amended is None:
        return Step(record.command, events, after or apply(before, events))
    if isinstance(record.command, Reroll):
        return Step(amended.command, events, after or apply(before, events))
    return Step(amended.command, amended.events + events, after or apply(amended.after, events))


class Line(Protocol[F, W]):
    """The records, and the steps that they leave: those done, and then those that can be redone."""

    def __len__(self) -> int:
        """The number of steps."""

    @property
    def version(self) -> int: ...

    def record(self, index: int) -> Record: ...

    def step(self, index: int) -> Step[F, W]: ...

    def command(self, index: int) -> Command:
        """The command of that step."""

    def kind(self, index: int) -> type:
        """The type of that step's command, which is much cheaper to get than the command."""

    def add(self, record: Record) -> None: ...

    def put(self, index: int, step: Step[F, W]) -> None:
        """Store the step that the last record made or amended, and drop all later steps."""

    def mark(self) -> Callable[[], None]:
        """Returns a function that restores the line to how it is now."""


class _InMemory(Generic[F, W]):
    def __init__(self) -> None:
        self._records: list[Record] = []
        self._steps: list[Step[F, W]] = []

    def __len__(self) -> int:
        return len(self._steps)

    @property
    def version(self) -> int:
        return len(self._records)

    def record(self, index: int) -> Record:
        return self._records[index]

    def step(self, index: int) -> Step[F, W]:
        return self._steps[index]

    def command(self, index: int) -> Command:
        return self._steps[index].command

    def kind(self, index: int) -> type:
        return type(self.command(index))

    def add(self, record: Record) -> None:
        self._records.append(record)

    def put(self, index: int, step: Step[F, W]) -> None:
        self._steps[index:] = [step]

    def mark(self) -> Callable[[], None]:
        version, steps = self.version, list(self._steps)

        def go_back() -> None:
            del self._records[version:]
            self._steps = steps

        return go_back


class _Fetched(Sequence[T]):
    """Each item is fetched only when it is asked for."""

    def __init__(self, fetch: Callable[[int], T], places: range) -> None:
        self._fetch, self._places = fetch, places

    def __len__(self) -> int:
        return len(self._places)

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> list[T]: ...
    def __getitem__(self, index: int | slice) -> T | list[T]:
        if isinstance(index, slice):
            return list(map(self._fetch, self._places[index]))
        return self._fetch(self._places[index])

    def __iter__(self) -> Iterator[T]:
        return map(self._fetch, self._places)


class History(Generic[F, W]):
    def __init__(self, start: Fight[F, W], records: Iterable[Record] = ()) -> None:
        """Replays the records, consulting no rule."""
        self.start = self.fight = start
        self._line: Line[F, W] = _InMemory()
        self._done = 0
        for record in records:
            self.append(record)

    @property
    def version(self) -> int:
        return self._line.version

    @property
    def records(self) -> Sequence[Record]:
        return _Fetched(self._line.record, range(self.version))

    @property
    def steps(self) -> Sequence[Step[F, W]]:
        return _Fetched(self._line.step, range(self._done))

    @property
    def undone(self) -> Sequence[Step[F, W]]:
        """The steps that were taken back. The last is the next to be redone."""
        return _Fetched(self._line.step, range(self._done, len(self._line))[::-1])

    def events(self) -> Iterator[Event]:
        """Everything that has happened and was not taken back."""
        return (event for step in self.steps for event in step.events)

    def latest(self, *kinds: type[C]) -> Iterator[C]:
        """The commands of those kinds that are not undone, latest first. No other is fetched."""
        return (cast(C, self._line.command(index)) for index in self._places_of(kinds))

    def steps_where(
        self, kinds: tuple[type, ...], test: Callable[[Command], bool]
    ) -> list[Step[F, W]]:
        """The steps whose command is of these kinds and passes the test. No other is fetched."""
        places = [i for i in self._places_of(kinds) if test(self._line.command(i))]
        return [self._line.step(index) for index in reversed(places)]

    def steps_through(self, *kinds: type[Command]) -> int:
        """The number of steps up to and including the last command of those kinds."""
        return next(self._places_of(kinds), -1) + 1

    def _places_of(self, kinds: tuple[type, ...]) -> Iterator[int]:
        return (i for i in reversed(range(self._done)) if issubclass(self._line.kind(i), kinds))

    def before(self, index: int) -> Fight[F, W]:
        """The fight as it was before that step."""
        return self._line.step(index - 1).after if index else self.start

    @contextmanager
    def atomic(self) -> Iterator[None]:
        """If anything is raised inside, all that was done there is forgotten."""
        go_back, done, fight = self._line.mark(), self._done, self.fight
        try:
            yield
        except BaseException:
            go_back()
            self._done, self.fight = done, fight
            raise

    def do(self, edition: Edition[F, W], command: Command, *, ask: bool = False) -> Record:
        after = None
        if isinstance(command, Undo | Reroll) and not self.steps:
            raise IllegalError(msg("There is nothing to take back."))
        if isinstance(command, Redo) and not self.undone:
            raise IllegalError(msg("There is nothing to redo."))
        if isinstance(command, Undo | Redo):
            events: Events = ()
        elif isinstance(command, Reroll):
            events = self._reroll(edition, ask=ask)
        else:
            events, after = decide(edition, self.fight, command, ask=ask)
        record = Record(command, events)
        self.append(record, after)
        return record

    def append(self, record: Record, after: Fight[F, W] | None = None) -> None:
        """Add a decided record. Passing `after` saves folding its events again."""
        if isinstance(record.command, Undo | Redo):
            done = self._done + (1 if isinstance(record.command, Redo) else -1)
            if not 0 <= done <= len(self._line):
                raise IndexError(done)
            self._done, self.fight = done, self.before(done)
            self._line.add(record)
            return
        amended = self.steps[-1] if amends(record) else None
        index = self._done - (amended is not None)
        step = step_of(record, self.before(index) if amended else self.fight, amended, after)
        self._line.add(record)
        self._line.put(index, step)
        self._done, self.fight = index + 1, step.after

    def _reroll(self, edition: Edition[F, W], *, ask: bool) -> Events:
        before = self.before(len(self.steps) - 1)
        if before.dice_drawn == self.fight.dice_drawn:
            raise IllegalError(msg("The last command rolled no dice of its own."))
        skip = Rerolled(self.fight.dice_drawn)
        events, _ = decide(edition, skip.apply(before), self.steps[-1].command, ask=ask)
        return (skip, *events)
