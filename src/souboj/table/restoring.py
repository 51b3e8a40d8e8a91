"""Merging a backup into the saved data: first what that would change, and then the change."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from souboj.editions.registry import EDITIONS
from souboj.errors import StoreError
from souboj.language.speaker import LANGUAGES
from souboj.messages import msg
from souboj.store.database import Database
from souboj.store.entries import Entries, Entry, fresh_id
from souboj.store.fights import Fights, Heading, is_damage
from souboj.store.soundness import STATE
from souboj.store.states import state_id
from souboj.table.backup import BackedFight, Backup
from souboj.table.camp.journal import Journal
from souboj.table.camp.members import names_in
from souboj.table.camp.reminder import dismiss
from souboj.table.gear_names import GearName, names_of_gear, with_gear_renamed
from souboj.table.library import FIGHTERS, PLANS, Library, Names, naming_only
from souboj.table.stock import stock_entries


@dataclass
class Changes:
    """What a restore would change, by name, as the game master is told."""

    edition: tuple[str, str] | None = None
    """The group's edition, and the backup's that replaces it."""
    rules: dict[str, list[str]] = field(default_factory=dict)
    """The rule options that change, by edition."""
    replaced: list[tuple[str, str]] = field(default_factory=list)
    """Entries of ours that give way, each with the name under which it is kept, if it is."""
    continued: list[str] = field(default_factory=list)
    """Fights of ours that have gone on in the backup."""
    states: list[str] = field(default_factory=list)
    """The characters whose present state is replaced by the backup's."""
    new_entries: list[str] = field(default_factory=list)
    new_fights: list[str] = field(default_factory=list)
    unchanged: int = 0
    damaged: list[str] = field(default_factory=list)

    @property
    def losses(self) -> tuple[object, ...]:
        """What the game master has to agree to."""
        kinds = (self.edition, self.rules, self.replaced, self.states, self.continued)
        return tuple(filter(None, kinds))


class Restoration:
    """Making one changes nothing. It holds only until the saved data changes."""

    def __init__(self, database: Database, backup: Backup) -> None:
        self.changes = Changes(damaged=backup.damaged)
        self._database, self._backup, self._fights = database, backup, Fights(database)
        self._compare_settings()
        self._renamed: dict[GearName, str] = {}
        self._entries = self._merged_entries() if backup.entries else []
        self._states = self._compare_states()
        self._homes = self._find_fights()

    def carry_out(self) -> list[int]:
        """Restore all or nothing. Returns the numbers of the backup's fights."""
        database, backup = self._database, self._backup
        with database.transaction():
            for edition in {entry.edition for entry in backup.entries}:
                Library(database, edition).stock(None)
            for entry in self._entries:
                Entries(database).put(entry)
            for edition, states in self._states.items():
                Journal(database, edition).record(states, msg("From a backup"))
            if backup.edition:
                database.set("edition", backup.edition)
            for edition in EDITIONS:
                library = Library(database, edition)
                if edition in backup.rules:
                    library.set_rules(backup.rules[edition])
                elif library.rules and self._renamed:
                    library.set_rules(with_gear_renamed(edition, library.rules, self._renamed))
            return [self._store(n, fight) for n, fight in enumerate(backup.fights)]

    def _compare_settings(self) -> None:
        ours, theirs = self._database.setting("edition"), self._backup.edition
        if ours and theirs and ours != theirs:
            self.changes.edition = ours, theirs
        for edition, rules in self._backup.rules.items():
            library = Library(self._database, edition)
            if library.rules is not None:
                old, new = vars(library.options(library.rules)), vars(library.options(rules))
                if keys := [key for key in old if old[key] != new[key]]:
                    self.changes.rules[edition] = keys

    def _compare_states(self) -> dict[str, dict[str, dict[str, Any] | None]]:
        """The states that change, by edition and member. None where the backup has no state."""
        own = {e.id: e for name in EDITIONS for e in Entries(self._database).of(name, STATE)}
        theirs = {entry.id: entry for entry in self._backup.entries}
        states: dict[str, dict[str, dict[str, Any] | None]] = defaultdict(dict)
        for fighter in (entry for entry in theirs.values() if entry.kind in FIGHTERS):
            for key, name in names_in(fighter).items():
                old, new = own.get(state_id(key)), theirs.get(state_id(key))
                if old != new:
                    states[fighter.edition][key] = new.data if new else None
                    self.changes.states += [name] if old else []
        return states

    def _merged_entries(self) -> list[Entry]:
        """The entries to write.

        One that is displaced is kept under a lettered name, not deleted.
        """
        own = {e.id: e for e in Entries(self._database).all() if e.kind != STATE}
        ids = Entries(self._database).ids() | {entry.id for entry in self._backup.entries}
        theirs = {
            entry.id: naming_only(entry, ids.__contains__) if entry.kind in PLANS else entry
            for entry in self._backup.entries
            if entry.kind != STATE
        }
        ready = [e for name in EDITIONS for lang in LANGUAGES for e in stock_entries(name, lang)]
        incoming = [entry for entry in theirs.values() if own.get(entry.id) != entry]
        self.changes.unchanged += len(theirs) - len(incoming)
        their_names, names = Names(theirs.values()), Names((own | theirs).values())
        kept: dict[str, Entry] = {}
        renamed = self._renamed
        for entry in own.values():
            successor = theirs.get(entry.id)
            if successor == entry or not (successor or their_names.has_namesake(entry)):
                continue
            if successor and entry in ready:
                self.changes.replaced.append((entry.name, ""))
                continue
            spare = names.lettered(replace(entry, id=fresh_id()) if successor else entry)
            names.take(spare)
            kept[spare.id] = spare
            self.changes.replaced.append((entry.name, spare.name))
            if entry.kind not in (*FIGHTERS, *PLANS):
                known = names_of_gear(entry.edition, entry.kind, entry.data)
                renamed |= dict.fromkeys(known, (successor or spare).name)
        # What is ours follows our gear, or it would take up a stranger of the same name.
        for key, entry in (own | kept).items() if renamed else ():
            if key not in theirs and entry.kind not in PLANS:
                data = with_gear_renamed(entry.edition, entry.data, renamed)
                kept[key] = replace(entry, data=data)
        self.changes.new_entries = [entry.name for entry in incoming if entry.id not in own]
        return [*incoming, *kept.values()]

    def _find_fights(self) -> dict[int, tuple[int, int]]:
        """The number and version of each fight that we have too, by its place in the backup."""
        by_seed: dict[str, list[Heading]] = defaultdict(list)
        for heading in self._fights.headings():
            by_seed[heading.seed].append(heading)
        matches = [
            (abs(version - len(fight.records)), n, number, version)
            for n, fight in enumerate(self._backup.fights)
            for number, version in self._alike(fight, by_seed[fight.heading.seed])
        ]
        homes: dict[int, tuple[int, int]] = {}
        taken = set()
        for _, n, number, version in sorted(matches):
            if n not in homes and number not in taken:
                homes[n] = number, version
                taken.add(number)
        for n, fight in enumerate(self._backup.fights):
            if n not in homes:
                self.changes.new_fights.append(fight.heading.name)
            elif homes[n][1] < len(fight.records):
                self.changes.continued.append(fight.heading.name)
            else:
                self.changes.unchanged += 1
        return homes

    def _alike(self, fight: BackedFight, ours: list[Heading]) -> Iterator[tuple[int, int]]:
        """The number and version of each of our fights that is this one.

        A history only grows, so two are the same fight if either begins with the other.
        """
        for heading in ours:
            try:
                pairs = zip(self._fights.record_texts(heading.id), fight.records, strict=False)
                if self._fights.start_text(heading.id) == fight.start and all(
                    own == other for own, other in pairs
                ):
                    yield heading.id, self._fights.version(heading.id)
            except StoreError as error:
                if not is_damage(error):
                    raise

    def _store(self, n: int, fight: BackedFight) -> int:
        number, version = self._homes.get(n) or (self._fights.add(fight.heading, fight.start), 0)
        if version < len(fight.records):
            self._fights.extend(replace(fight.heading, id=number), version, fight.records[version:])
            dismiss(self._fights, fight.heading)  # a backup does not say which were dismissed
        return number
