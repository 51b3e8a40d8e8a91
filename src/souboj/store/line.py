"""A saved fight's steps, of which only those lately looked at are in memory."""

from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress
from typing import cast

from souboj.abilities.either import AnyFight, AnyStep
from souboj.core.commands import Command
from souboj.core.history import Record, amends, step_of
from souboj.errors import StoreError
from souboj.store.fights import Fights, reading
from souboj.store.snapshots import Snapshots, kinds

STEPS_BETWEEN_SNAPSHOTS = 64
STEPS_IN_MEMORY = 1_000


class StoredLine:
    """A saved fight's steps, as of its last outline. Its history adds the later records."""

    def __init__(self, fights: Fights, number: int, start: AnyFight) -> None:
        self._fights, self._number, self._start = fights, number, start
        self._snapshots = Snapshots(fights.database, number)
        self._outline, self.version, self.done_at_first = self._snapshots.outline(
            fights.version(number)
        )
        self._outlined = self.version
        self._unsaved: dict[int, Record] = {}
        self._steps: OrderedDict[int, AnyStep] = OrderedDict()
        """Cached steps, by the version of each one's last record."""
        self._due: dict[int, tuple[int, AnyFight]] = {}
        """The snapshots to be made, by step."""

    def __len__(self) -> int:
        return len(self._outline.ends)

    def record(self, index: int) -> Record:
        return self._unsaved.get(index) or self._fights.record(self._number, index + 1)

    def step(self, index: int) -> AnyStep:
        if step := self._recalled(index):
            return step
        first = index
        with reading():
            while (before := self._known_before(first)) is None:
                first -= 1
            for place in range(first, index + 1):
                step = None
                for version in self._outline.of(place):
                    step = step_of(self.record(version - 1), before, step)
                assert step is not None
                self._remember(place, step)
                before = step.after
        return cast(AnyStep, step)

    def command(self, index: int) -> Command:
        return (self._recalled(index) or self.record(self._outline.of(index)[0] - 1)).command

    def kind(self, index: int) -> type:
        return kinds()[self._outline.kinds[index]]

    def add(self, record: Record) -> None:
        self._unsaved[self.version] = record
        self.version += 1

    def put(self, index: int, step: AnyStep) -> None:
        is_amended = amends(self.record(self.version - 1))
        self._outline.put(index, self.version, type(step.command), amends=is_amended)
        self._remember(index, step)

    def mark(self) -> Callable[[], None]:
        then = self.version, self._outline.copy(), dict(self._unsaved), dict(self._due)

        def go_back() -> None:
            self.version, self._outline, self._unsaved, self._due = then

        return go_back

    def saved(self) -> None:
        """Note that every record is now on the disk."""
        self._unsaved.clear()

    def keep_snapshots(self, done: int) -> None:
        """Write the snapshots that are due, once their records are saved. A failure is ignored."""
        is_outline_old = self.version - self._outlined >= STEPS_BETWEEN_SNAPSHOTS
        if self._due or is_outline_old:
            due, self._due, self._outlined = self._due, {}, self.version
            with suppress(StoreError), self._fights.database.transaction():
                for index, (version, fight) in due.items():
                    self._snapshots.keep_fight(index, version, fight)
                self._snapshots.keep_outline(self._outline, self.version, done)

    def _recalled(self, index: int) -> AnyStep | None:
        key = self._outline.last_of(index)
        if step := self._steps.get(key):
            self._steps.move_to_end(key)
        return step

    def _remember(self, index: int, step: AnyStep) -> None:
        key = self._outline.last_of(index)
        self._steps[key] = step
        self._steps.move_to_end(key)
        if len(self._steps) > STEPS_IN_MEMORY:
            self._steps.popitem(last=False)
        if (index + 1) % STEPS_BETWEEN_SNAPSHOTS == 0 and not step.after.waiting:
            self._due[index] = key, step.after

    def _known_before(self, index: int) -> AnyFight | None:
        if index == 0:
            return self._start
        if step := self._recalled(index - 1):
            return step.after
        if index % STEPS_BETWEEN_SNAPSHOTS:
            return None
        return self._snapshots.fight(index - 1, self._outline.last_of(index - 1))
