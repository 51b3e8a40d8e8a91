"""The group's library: fighters, own gear and rule options, checked before they are saved."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import count
from typing import Any

from souboj.abilities.lore import Lore
from souboj.core.encounter import Profile
from souboj.core.views import Sheet
from souboj.editions.registry import EDITIONS
from souboj.errors import IllegalError, InputError, SoubojError, located
from souboj.language.values import read_table, read_value
from souboj.language.writing import write_table
from souboj.limits import NAME_CHARACTERS
from souboj.messages import Word, msg
from souboj.store.database import Database
from souboj.store.entries import Entries, Entry, fresh_id
from souboj.store.soundness import FIGHTERS as FIGHTERS  # noqa: PLC0414 - for our importers
from souboj.store.soundness import PLANS as PLANS  # noqa: PLC0414
from souboj.store.soundness import STATE, gear_kinds
from souboj.store.states import forget, set_apart
from souboj.table.camp.journal import Journal
from souboj.table.gear_names import (
    OTHER_NAMES,
    Data,
    GearName,
    gear_in_use,
    gear_named_by,
    names_of_gear,
    with_gear_renamed,
)
from souboj.table.stock import is_up_to_date, take_due
from souboj.text import clean_name, fold


class Names:
    """The names in use. Characters and creatures share theirs; each other kind has its own."""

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
        """The entry under a free name with a letter. A number would suggest one of a group."""
        stem = entry.name[: NAME_CHARACTERS - 8]
        # Under its other names it would still pass for the original.
        own = {key: value for key, value in entry.data.items() if key not in OTHER_NAMES}
        named = ({**own, "name": f"{stem} ({_letters(n)})"} for n in count(2))
        return next(e for data in named if not self.has_namesake(e := replace(entry, data=data)))

    @staticmethod
    def _key(entry: Entry) -> tuple[str, str, str]:
        return entry.edition, "" if entry.kind in FIGHTERS else entry.kind, fold(entry.name)


class Library:
    """The group's saved fighters, gear, parties, encounters and rule options for one edition."""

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
        """The saved rule options; None until the group has begun with this edition."""
        rules: dict[str, Any] | None = self.database.setting(f"rules.{self.edition}")
        return rules

    def stock(self, lang: str | None) -> None:
        """Put in the ready entries that are new or improved. None puts none in."""
        if is_up_to_date(self.database, self.edition):
            return
        with self.database.transaction():
            due = take_due(self.database, self.edition, lang) if lang else []
            names = self._names_beside(due)
            for entry in due:
                if not names.has_namesake(entry):
                    self.entries.put(entry)
                elif entry.kind not in self.gear_kinds:  # the group's own gear serves instead
                    self.entries.put(names.lettered(entry))
            self.database.set(f"stocked.{self.edition}", True)

    def options(self, raw: Mapping[str, Any]) -> Any:
        return read_table({"rules": raw}, self.sheets.world).rules

    def set_rules(self, raw: Mapping[str, Any]) -> None:
        self.database.set(f"rules.{self.edition}", write_table(self.options(raw)))
        self.database.notices.pop(f"rules.{self.edition}", None)  # they are damaged no more

    def add_house_rule(self, name: str) -> None:
        rules = self.rules or {}
        self.set_rules({**rules, "house_rules": [*rules.get("house_rules", ()), name]})

    def world_data(self) -> dict[str, Any]:
        gear = {kind: [entry.data for entry in self.of(kind)] for kind in self.gear_kinds}
        return {"rules": self.rules or {}, **gear}

    def world(self) -> Lore:
        world: Lore = read_table(self.world_data(), self.sheets.world)
        return world

    def world_data_for(self, users: Iterable[Data], rules: Data | None = None) -> dict[str, Any]:
        """All of it, so that anything can be granted or picked up.

        A flaw should stop only what it concerns, so then there is just what the users name.
        """
        world = self.world_data()
        flaw = self._flaw_in(world)
        world["rules"] = world["rules"] if rules is None else rules
        if flaw:
            world |= gear_in_use(self.edition, world, [*users, world["rules"]])
        return world

    def world_for(self, users: Iterable[Data]) -> Lore:
        return _world_in(self.edition, json.dumps(self.world_data_for(users)))

    def flaw(self) -> SoubojError | None:
        """What is wrong with the rules and gear as a whole, such as a damaged entry being named."""
        return self._flaw_in(self.world_data())

    def _flaw_in(self, world: Data) -> SoubojError | None:
        try:
            _world_in(self.edition, json.dumps(world)).check()
        except SoubojError as error:
            return error
        return None

    def check_gear(self, entry: Entry) -> None:
        """Raise if this piece of gear, or anything that it names, is not valid."""
        data, world = self.cleaned(entry).data, self.world_data()
        world[entry.kind] = [*(e.data for e in self.of(entry.kind) if e.id != entry.id), data]
        used = gear_in_use(self.edition, world, [data])
        # The rest are there by name alone, to be suggested for one that is mistyped.
        for kind in ("abilities", "conditions"):
            used[kind] = [p if p in used[kind] else {"name": p["name"]} for p in world[kind]]
        others = (piece for piece in used[entry.kind] if piece["name"] != data["name"])
        read_value(used | {entry.kind: [*others, data]}, self.sheets.world)

    def compute(self, raw: Mapping[str, Any], world: Lore | None = None) -> tuple[Profile, Sheet]:
        profile = read_table(raw, self.sheets.profile)
        return profile, self.sheets.sheet(profile, world or self.world())

    def save(self, entry: Entry) -> Entry:
        """Clean and save the entry, unless that would break a fighter who works now."""
        entry = self.cleaned(entry)
        self.put_all([entry])
        return entry

    def cleaned(self, entry: Entry, world: Lore | None = None) -> Entry:
        """The entry as it would be saved. Given the world, this reads no saved data."""
        if entry.kind in FIGHTERS:
            data = write_table(self.compute(entry.data, world)[0])
        elif entry.kind in self.gear_kinds:
            data = write_table(read_value(entry.data, self.gear_kinds[entry.kind]))
            read_table({entry.kind: [data]}, self.sheets.world)
        else:
            data = {**entry.data, "name": clean_name(entry.name)}
        return replace(entry, data=data)

    def put_all(self, cleaned: Sequence[Entry]) -> None:
        """Save all the entries or none. Whatever names a renamed piece of gear is updated."""
        gear = [entry for entry in cleaned if entry.kind in self.gear_kinds]
        with self.database.transaction():
            names = self._names_beside(cleaned)
            earlier = {new.id: old for new in gear if (old := self.entries.find(new.id))}
            working = self._working(self._users_of([*gear, *earlier.values()], *FIGHTERS))
            was_sound = bool(gear) and self.flaw() is None
            for entry in cleaned:
                if names.has_namesake(entry):
                    raise InputError(msg("The library has a “{name}” already.", name=entry.name))
                names.take(entry)
                for part in set_apart(entry):
                    self.entries.put(part)
            if renamed := _renamed(earlier, gear):
                self._follow(renamed)
            for entry in () if was_sound else gear:
                self.check_gear(self.entries.get(entry.id))
            if gear:
                self._check_still_working(working, was_sound=was_sound)

    def _follow(self, renamed: Mapping[GearName, str]) -> None:
        followed = partial(with_gear_renamed, self.edition, names=renamed)
        for entry in self.of(*FIGHTERS, STATE, *self.gear_kinds):
            if (data := followed(entry.data)) != entry.data:
                self.entries.put(replace(entry, data=data))
        Journal(self.database, self.edition).rewrite(followed)
        if self.rules:
            self.set_rules(with_gear_renamed(self.edition, self.rules, renamed))

    def copy(self, entry: Entry) -> Entry:
        return self.save(self._names_beside([entry]).lettered(replace(entry, id=fresh_id())))

    def has_namesake(self, entry: Entry) -> bool:
        return self._names_beside([entry]).has_namesake(entry)

    def delete(self, entry: Entry) -> None:
        if users := [plan.name for plan in self.of(*PLANS) if entry.id in _references(plan)]:
            raise _still_used(entry, users)
        if entry.kind in self.gear_kinds:
            self._delete_gear(entry)
        else:
            with self.database.transaction():
                self.entries.delete(entry.id)
                forget(self.entries, entry)

    def _delete_gear(self, gear: Entry) -> None:
        """Delete gear unless that breaks its users. A listed piece of that name may take over."""
        users = [u for u in self._users_of([gear], *FIGHTERS, *self.gear_kinds) if u.id != gear.id]
        is_house_rule = _names_of(gear) & gear_named_by(self.edition, self.rules or {})
        with self.database.transaction():
            working = self._working([user for user in users if user.kind in FIGHTERS])
            was_sound = self.flaw() is None
            self.entries.delete(gear.id)
            try:
                self._check_still_working(working, was_sound=was_sound)
            except InputError:
                rules = [Word("house_rules")] if is_house_rule else []
                if not (users or rules):
                    raise
                raise _still_used(gear, [*(user.name for user in users), *rules]) from None

    def _names_beside(self, entries: Iterable[Entry]) -> Names:
        kinds = {kind for e in entries for kind in (FIGHTERS if e.kind in FIGHTERS else (e.kind,))}
        return Names(self.of(*kinds))

    def _users_of(self, gear: Iterable[Entry], *kinds: str) -> list[Entry]:
        names = {name for piece in gear for name in _names_of(piece)}
        entries = self.of(*kinds) if names else ()
        return [entry for entry in entries if names & gear_named_by(self.edition, entry.data)]

    def _working(self, fighters: Sequence[Entry]) -> list[str]:
        if not fighters:
            return []
        world = self.world()
        return [entry.id for entry in fighters if self.sheet_of(entry, world)]

    def sheet_of(self, entry: Entry, world: Lore) -> Sheet | None:
        """The fighter's sheet; None if it cannot be computed under the present rules."""
        try:
            return self.compute(entry.data, world)[1]
        except SoubojError:
            return None

    def _check_still_working(self, fighters: Iterable[str], *, was_sound: bool) -> None:
        """A flaw that was there before holds up no other change, or two could never be mended."""
        world = self.world()
        if was_sound:
            world.check()
        for entry in map(self.entries.get, fighters):
            with located(msg("fighter {name}", name=entry.name)):
                self.compute(entry.data, world)


@lru_cache(maxsize=4)
def _world_in(edition: str, text: str) -> Lore:
    """The world in this JSON. It is cached, since a world keeps what it has compiled."""
    world: Lore = read_table(json.loads(text), EDITIONS[edition].sheets.world)
    return world


def _names_of(gear: Entry) -> set[GearName]:
    return names_of_gear(gear.edition, gear.kind, gear.data)


def _renamed(earlier: Mapping[str, Entry], gear: Iterable[Entry]) -> dict[GearName, str]:
    pairs = ((earlier[new.id], new) for new in gear if new.id in earlier)
    return {name: new.name for old, new in pairs for name in _names_of(old) - _names_of(new)}


def _still_used(entry: Entry, users: Iterable[object]) -> IllegalError:
    cause = msg("{name} is still used in: {users}.", name=entry.name, users=tuple(users))
    return IllegalError(cause)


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
