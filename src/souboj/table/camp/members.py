"""A party's members as they are now: each sheet with the state that is kept beside it."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from souboj.abilities.bearer import AnyBearer
from souboj.abilities.either import AnyFight
from souboj.core.catalog import Catalog, Named
from souboj.core.encounter import Profile
from souboj.core.present import Lasting, Now, name_and_count
from souboj.editions.between import fresh_from, now_of, pitch, rules_of
from souboj.editions.registry import EDITIONS
from souboj.errors import InputError, SoubojError, located
from souboj.language.values import read_table
from souboj.language.writing import write_table
from souboj.messages import msg
from souboj.store.entries import Entry, fresh_id
from souboj.store.states import member_key, state_of
from souboj.table.camp.journal import Journal
from souboj.table.library import FIGHTERS, Library
from souboj.text import fold

Data = dict[str, Any]
_FIGHTS_REMEMBERED = 200


@dataclass(frozen=True)
class Member:
    key: str
    entry: Entry
    sheet: Profile
    """The profile of this one fighter, with its present state."""
    stored: Data | None

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def fights(self) -> list[int]:
        """The dice keys of the fights that have been carried over into this member's state."""
        return list((self.stored or {}).get("fights", ()))

    def holding(self, now: Now, *fights: int, is_new_revision: bool = False) -> Data:
        """What to store for that state. A fight and a rest each begin a new revision."""
        written = write_table(now)
        with located(self.name):  # past a limit it is refused now, or it could never be opened
            read_table(written, type(now))
        return {
            "name": self.name,
            "now": written,
            "sheet": write_table(replace(self.sheet, now=None)),
            "fights": [*self.fights, *fights][-_FIGHTS_REMEMBERED:],
            "revision": fresh_id() if is_new_revision else revision_of(self.stored),
        }


def revision_of(stored: Data | None) -> str:
    return str((stored or {}).get("revision", ""))


def cast_of(library: Library, party: Entry) -> tuple[tuple[str, str, str], ...]:
    named = (pair for entry in entries_in(library, party) for pair in names_in(entry).items())
    return tuple((name, key, revision_of(state_of(library.entries, key))) for key, name in named)


def save_sheet(library: Library, entry: Entry) -> Entry:
    """What the edit takes from a state is gone for good, and the camp's log says so."""
    saved = library.save(entry)
    with suppress(SoubojError):
        for member in members_of(library, saved) if saved.kind in FIGHTERS else ():
            now = member.sheet.now or EDITIONS[library.edition].rules.camp.now()
            if member.stored and member.stored.get("now") != write_table(now):
                title = msg("{who}: the edited sheet holds", who=member.name)
                journal = Journal(library.database, library.edition)
                journal.record({member.key: member.holding(now)}, title)
    return saved


def entries_in(library: Library, party: Entry) -> list[Entry]:
    return list(map(library.entries.get, party.data.get("members", ())))


def names_in(entry: Entry) -> dict[str, str]:
    """The name of each member that a sheet stands for, by key, without computing the sheet."""
    count = entry.data.get("count", 1)
    names = Profile(name=entry.name, count=count if isinstance(count, int) else 1).names()
    return {member_key(entry.id, copy): name for copy, name in enumerate(names)}


def members_of(library: Library, entry: Entry) -> list[Member]:
    return [_member(library, entry, key, name) for key, name in names_in(entry).items()]


def member_of(library: Library, entry: Entry, key: str) -> Member:
    return _member(library, entry, key, names_in(entry)[key])


def _member(library: Library, entry: Entry, key: str, name: str) -> Member:
    state, now = state_of(library.entries, key), None
    with located(msg("fighter {name}", name=entry.name)):
        sheet = replace(read_table(entry.data, library.sheets.profile), name=name, count=1)
        if state:
            world = library.world_for([entry.data, state])
            now = _now_in(pitch(library.edition, world, [sheet]), state)
    return Member(key, entry, replace(sheet, now=now), state)


def tables_of(library: Library, entry: Entry) -> list[Data]:
    """The entry's members as an encounter file's tables.

    Copies stay one group until one has a state.
    """
    if not any(state_of(library.entries, key) for key in names_in(entry)):
        return [entry.data]
    return [write_table(member.sheet) for member in members_of(library, entry)]


def _now_in(alone: AnyFight, state: Data) -> Now | None:
    """Read a stored state. `alone` is a fight of just this member, fresh from today's sheet."""
    (sheet,), camp = alone.encounter.profiles, rules_of(alone).camp
    try:
        then = replace(read_table(state["sheet"], type(sheet)), name=sheet.name, count=1)
        if then != sheet:
            fresh_from(alone, then)
    except SoubojError:  # it names gear that is gone
        then = sheet
    if "carried" in state:
        now = from_format_1(alone, then, state["carried"])
    else:
        now = read_table(state["now"], camp.now)
    now = playable(alone, after_edits(alone, now, then))
    return None if now == camp.now() else now


def after_edits(alone: AnyFight, now: Now, then: Profile) -> Now:
    """The state without the numbers edited on the sheet since `then`: the later edit wins."""
    (sheet,), camp = alone.encounter.profiles, rules_of(alone).camp
    if then == sheet:
        return now
    old, new = fresh_from(alone, then), alone.fighters[sheet.name]
    edited: dict[str, Any] = {
        key: None for key, on in camp.sheet_keys.items() if getattr(then, on) != getattr(sheet, on)
    }
    if now.lowered:
        same = {k: n for k, n in vars(now.lowered).items() if getattr(then, k) == getattr(sheet, k)}
        edited["lowered"] = type(now.lowered)(**same) if any(same.values()) else None
    was, is_ = _counts(alone, old), _counts(alone, new)
    names = ((text, name_and_count(text)[0]) for text in now.left)
    left = tuple(text for text, name in names if was.get(name, 0) == is_.get(name, 0))
    had, has = (Counter(weapon.id for weapon in camp.weapons(each)) for each in (old, new))
    lost = tuple(name for name in now.lost if had[name] == has[name])
    return replace(now, left=left, lost=lost, **edited)


def _counts(alone: AnyFight, fighter: AnyBearer) -> dict[str, int | None]:
    return {supply.id: supply.left for supply in rules_of(alone).camp.supplies(alone, fighter)}


def playable(alone: AnyFight, now: Now) -> Now:
    """The state without what the library no longer has. A deleted condition keeps its name."""
    (fresh,), camp, world = alone.fighters.values(), rules_of(alone).camp, alone.world

    def has_supply(text: str) -> bool:
        return _is_found(camp.supply_called, alone, fresh, name_and_count(text)[0])

    def named(condition: str | Lasting) -> object:
        table = {"name": condition} if isinstance(condition, str) else write_table(condition)
        if table.get("custom") or fold(table["name"]) in world.condition_catalog.by_spelling:
            return condition
        return read_table({"conditions": [table | {"custom": True}]}, camp.now).conditions[0]

    return replace(
        now,
        left=tuple(filter(has_supply, now.left)),
        lost=_among(now.lost, list(camp.weapons(fresh))),
        pending=tuple(p for p in now.pending if _is_found(camp.delayed, world, Now(pending=(p,)))),
        conditions=tuple(map(named, now.conditions)),
    )


def _is_found(find: Callable[..., object], *arguments: object) -> bool:
    try:
        find(*arguments)
    except InputError:
        return False
    return True


def _among(names: Iterable[str], weapons: list[Named]) -> tuple[str, ...]:
    """The ids of those of the weapons that are named, each as often as there is one."""
    known = Catalog(msg("weapon"), weapons).by_spelling
    named = Counter(known[fold(name)].id for name in names if fold(name) in known)
    return tuple((named & Counter(weapon.id for weapon in weapons)).elements())


def from_format_1(alone: AnyFight, sheet: Profile, carried: Mapping[str, Any]) -> Now:
    """Convert a format 1 state, which held overrides of sheet keys and counts of `used` items."""
    numbers = {key: n for key, n in carried.items() if hasattr(sheet, key)}
    if "current_life" in numbers:  # the full life may have been edited since
        numbers["current_life"] = min(numbers["current_life"], fresh_from(alone, sheet).vitality[1])
    left = pitch(alone.encounter.edition, alone.world, [replace(sheet, **numbers)])
    now, counts = now_of(left, sheet.name, sheet), _counts(alone, fresh_from(alone, sheet))
    if rolled := getattr(now, "max_life", None):  # it was rolled anew for each fight
        life = carried.get("current_life", rolled)
        grown: Data = {"max_life": life, "life": None} if life > rolled else {}
        now = replace(now, **grown)
    used = ((key, n, counts.get(key)) for key, n in carried.get("used", {}).items())
    return replace(now, left=(*now.left, *(f"{k} {max(0, of - n)}" for k, n, of in used if of)))
