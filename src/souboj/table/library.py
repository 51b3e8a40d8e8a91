"""The group's library: fighters, own gear and rule options, checked before they are saved."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from souboj.core.fight import Profile
from souboj.core.views import Sheet
from souboj.editions.registry import EDITIONS
from souboj.errors import IllegalError, InputError, SoubojError, located
from souboj.language.values import read_table
from souboj.language.writing import write_table
from souboj.limits import NAME_CHARACTERS
from souboj.messages import msg
from souboj.store.database import Database
from souboj.store.entries import Entries, Entry, fresh_id
from souboj.store.soundness import FIGHTERS as FIGHTERS  # noqa: PLC0414 - for our importers
from souboj.store.soundness import PLANS as PLANS  # noqa: PLC0414
from souboj.store.soundness import gear_kinds
from souboj.table.gear_names import gear_named_by, name_of_gear, with_gear_renamed
from souboj.table.stock import stock_entries
from souboj.text import clean_name, fold


class Names:
    """Those that are taken. Characters and creatures share theirs; each other kind has its own."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self._of = {entry.id: self._key(entry) for entry in entries}
        self._bearers = Counter(self._of.values())

    def has_namesake(self, entry: Entry) -> bool:
        key = self._key(entry)
        return self._bearers[key] > (self._of.get(entry.id) == key)

    def take(self, entry: Entry) -> None:
        if entry.id in self._of:
            self._bearers[self._of[entry.id]] -= 1
        self._of[entry.id] = self._key(entry)
        self._bearers[self._of[entry.id]] += 1

    def lettered(self, entry: Entry) -> Entry:
        """Under a free name with a letter, since a number would be taken for one of a group."""
        stem = entry.name[: NAME_CHARACTERS - 8]
        named = ({**entry.data, "name": f"{stem} ({_letters(n)})"} for n in count(2))
        return next(e for data in named if not self.has_namesake(e := replace(entry, data=data)))

    @staticmethod
    def _key(entry: Entry) -> tuple[str, str, str]:
        return entry.edition, "" if entry.kind in FIGHTERS else entry.kind, fold(entry.name)


class Library:
    """Of one edition."""

    def __init__(self, database: Database, edition: str) -> None:
        self.database = database
        self.edition = edition
        self.entries = Entries(database)
        self.sheets = EDITIONS[edition].sheets
        self.gear_kinds = gear_kinds(edition)

    @property
    def kinds(self) -> tuple[str, ...]:
        return (*FIGHTERS, *PLANS, *self.gear_kinds)

    def of(self, *kinds: str) -> list[Entry]:
        return self.entries.of(self.edition, *kinds)

    def search(self, text: str, *kinds: str) -> list[Entry]:
        return [entry for entry in self.of(*kinds) if fold(text) in fold(entry.name)]

    @property
    def rules(self) -> dict[str, Any] | None:
        """None until the group has begun with this edition."""
        rules: dict[str, Any] | None = self.database.setting(f"rules.{self.edition}")
        return rules

    def stock(self, lang: str | None) -> None:
        """Put the ready entries in, once, so that those deleted stay away. None puts none in."""
        key = f"stocked.{self.edition}"
        if not self.database.setting(key):
            with self.database.transaction():
                for entry in stock_entries(self.edition, lang) if lang else ():
                    if self.entries.find(entry.id) is None:
                        self.entries.put(entry)
                self.database.set(key, True)

    def options(self, raw: Mapping[str, Any]) -> Any:
        return read_table({"rules": raw}, self.sheets.world).rules

    def set_rules(self, raw: Mapping[str, Any]) -> None:
        self.database.set(f"rules.{self.edition}", write_table(self.options(raw)))
        self.database.notices.pop(f"rules.{self.edition}", None)  # they are damaged no more

    def world_data(self) -> dict[str, Any]:
        gear = {kind: [entry.data for entry in self.of(kind)] for kind in self.gear_kinds}
        return {"rules": self.rules or {}, **gear}

    def world(self) -> Any:
        return read_table(self.world_data(), self.sheets.world)

    def compute(self, raw: Mapping[str, Any], world: Any = None) -> tuple[Profile, Sheet]:
        profile = read_table(raw, self.sheets.profile)
        return profile, self.sheets.sheet(profile, world or self.world())

    def save(self, entry: Entry) -> Entry:
        """Nothing is saved that would break a fighter who works now."""
        entry = self.cleaned(entry)
        self.put_all([entry])
        return entry

    def cleaned(self, entry: Entry, world: Any = None) -> Entry:
        """As it would be saved. Given the world, this reads no saved data."""
        if entry.kind in FIGHTERS:
            data = write_table(self.compute(entry.data, world)[0])
        elif entry.kind in self.gear_kinds:
            data = write_table(read_table(entry.data, self.gear_kinds[entry.kind]))
            read_table({entry.kind: [data]}, self.sheets.world)
        else:
            data = {**entry.data, "name": clean_name(entry.name)}
        return replace(entry, data=data)

    def put_all(self, cleaned: Sequence[Entry]) -> None:
        """All or none. Fighters follow their gear to its new name."""
        gear = [entry for entry in cleaned if entry.kind in self.gear_kinds]
        with self.database.transaction():
            names = self._names_beside(cleaned)
            earlier = {new.id: old for new in gear if (old := self.entries.find(new.id))}
            users = self._users_of([*gear, *earlier.values()])
            working = self._working(users)
            renamed = {
                name_of_gear(old): new.name
                for new in gear
                if (old := earlier.get(new.id)) and old.name != new.name
            }
            users = [with_gear_renamed(user, renamed) for user in users]
            for user in users if renamed else ():
                self.entries.put(user)
            for entry in cleaned:
                if names.has_namesake(entry):
                    raise InputError(msg("The library has a “{name}” already.", name=entry.name))
                names.take(entry)
                self.entries.put(entry)
            if gear:
                self._check_still_working(self.entries.get(key) for key in working)

    def copy(self, entry: Entry) -> Entry:
        return self.save(self._names_beside([entry]).lettered(replace(entry, id=fresh_id())))

    def has_namesake(self, entry: Entry) -> bool:
        return self._names_beside([entry]).has_namesake(entry)

    def delete(self, entry: Entry) -> None:
        users = [plan.name for plan in self.of(*PLANS) if entry.id in _references(plan)]
        if users:
            cause = msg("{name} is still used in: {users}.", name=entry.name, users=tuple(users))
            raise IllegalError(cause)
        with self.database.transaction():
            working = self._working(self._users_of([entry] * (entry.kind in self.gear_kinds)))
            self.entries.delete(entry.id)
            self._check_still_working(map(self.entries.get, working))

    def _names_beside(self, entries: Iterable[Entry]) -> Names:
        kinds = {kind for e in entries for kind in (FIGHTERS if e.kind in FIGHTERS else (e.kind,))}
        return Names(self.of(*kinds))

    def _users_of(self, gear: Iterable[Entry]) -> list[Entry]:
        names = set(map(name_of_gear, gear))
        return [f for f in self.of(*FIGHTERS) if names & gear_named_by(f)] if names else []

    def _working(self, fighters: Sequence[Entry]) -> list[str]:
        world = self.world() if fighters else None
        return [entry.id for entry in fighters if self.sheet_of(entry, world)]

    def sheet_of(self, entry: Entry, world: Any) -> Sheet | None:
        """None for a fighter who cannot be computed under the present rules."""
        try:
            return self.compute(entry.data, world)[1]
        except SoubojError:
            return None

    def _check_still_working(self, fighters: Iterable[Entry]) -> None:
        world = self.world()
        for entry in fighters:
            with located(msg("fighter {name}", name=entry.name)):
                self.compute(entry.data, world)


def _references(plan: Entry) -> list[str]:
    enemies = (row["id"] for row in plan.data.get("enemies", ()))
    return [plan.data.get("party", ""), *plan.data.get("members", ()), *enemies]


def naming_only(plan: Entry, exists: Callable[[str], bool]) -> Entry:
    """The party or encounter without those who are gone, whom its editor could not show."""
    data = {key: value for key, value in plan.data.items() if key != "party" or exists(value)}
    if "members" in data:
        data["members"] = list(filter(exists, data["members"]))
    if "enemies" in data:
        data["enemies"] = [row for row in data["enemies"] if exists(row["id"])]
    return replace(plan, data=data)


def _letters(n: int) -> str:
    return (_letters((n - 1) // 26) if n > 26 else "") + chr(ord("A") + (n - 1) % 26)
