"""The present state of the library's fighters, kept beside their sheets by identity.

An entry's data has `now`, the `sheet` as it was when that was written, and the `fights` that have
been carried into it. One that an earlier release has left has `carried` in the place of `now`.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from souboj.store.entries import Entries, Entry
from souboj.store.soundness import FIGHTERS, STATE

_SUFFIX = ".now"


def state_id(member: str) -> str:
    return member + _SUFFIX


def member_key(entry_id: str, copy: int) -> str:
    """The key of one copy among those who share a sheet. The first is copy 0."""
    return f"{entry_id}.{copy}" if copy else entry_id


def state_of(entries: Entries, member: str) -> dict[str, Any] | None:
    entry = entries.find(state_id(member))
    return entry.data if entry else None


def put_state(entries: Entries, edition: str, member: str, data: dict[str, Any] | None) -> None:
    if data is None:
        entries.delete(state_id(member))
    else:
        entries.put(Entry(edition, STATE, data, state_id(member)))


def forget(entries: Entries, fighter: Entry) -> None:
    for state in entries.of(fighter.edition, STATE):
        if state.id.startswith(f"{fighter.id}."):
            entries.delete(state.id)


def set_apart(entry: Entry) -> list[Entry]:
    """Split a fighter that came with a present state into an entry for each: sheet and state."""
    if entry.kind not in FIGHTERS or "now" not in entry.data:
        return [entry]
    sheet = {key: value for key, value in entry.data.items() if key != "now"}
    state = {"name": entry.name, "now": entry.data["now"], "sheet": sheet}
    return [replace(entry, data=sheet), Entry(entry.edition, STATE, state, state_id(entry.id))]


def moved_from_parties(entries: Iterable[Entry]) -> Iterator[Entry]:
    """Format 1 kept a few numbers in the party. Gives the parties without them, and the states.

    For a character in two parties, the later party's numbers come last.
    """
    by_id = {entry.id: entry for entry in entries}
    for party in (e for e in by_id.values() if e.kind == "party" and "carried" in e.data):
        yield replace(party, data={k: v for k, v in party.data.items() if k != "carried"})
        for key, carried in party.data["carried"].items():
            if member := by_id.get(key):
                state = {"name": member.name, "carried": carried, "sheet": member.data}
                yield Entry(party.edition, STATE, state, state_id(key))
