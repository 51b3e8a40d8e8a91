"""How much anyone but the game master may ask of the table.

Behind a proxy all come from one address, and whoever has the players' link can make up any number
of seats. What nobody can make up is a claimed character, so that is what a player is known by.
"""

import time
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from souboj.limits import (
    GUESTS_LISTENING,
    GUESTS_SHARE,
    LISTENERS_OF_PLAYER,
    PLAYERS_LISTENING,
    REQUESTS_AT_ONCE,
    REQUESTS_PER_SECOND,
)

_CLIENTS_REMEMBERED = 1_000


class RateLimit:
    """A token bucket for each client, of so many `times` the usual size."""

    def __init__(self, clock: Callable[[], float] = time.monotonic, times: int = 1) -> None:
        self._clock = clock
        self._most, self._growth = times * REQUESTS_AT_ONCE, times * REQUESTS_PER_SECOND
        self._buckets: dict[Hashable, tuple[float, float]] = {}

    def __contains__(self, client: Hashable) -> bool:
        return client in self._buckets

    def allows(self, client: Hashable) -> bool:
        now = self._clock()
        level, since = self._buckets.pop(client, (self._most, now))
        level = min(self._most, level + (now - since) * self._growth)
        self._buckets[client] = (level - (level >= 1), now)
        if len(self._buckets) > _CLIENTS_REMEMBERED:
            del self._buckets[next(iter(self._buckets))]
        return level >= 1


@dataclass(frozen=True)
class Stranger:
    """A client with no token."""

    address: str


@dataclass(frozen=True)
class Guest:
    """A client with the players' token but no character: a newcomer, a spectator or a TV."""

    address: str
    seat: str


@dataclass(frozen=True)
class Player:
    character: str


Client = Stranger | Guest | Player


class Allowances:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._strangers, self._players = RateLimit(clock), RateLimit(clock)
        self._arrivals, self._guests = RateLimit(clock), RateLimit(clock)
        self._all_guests = RateLimit(clock, GUESTS_SHARE)
        self._listening: Counter[Client] = Counter()

    def may_ask(self, client: Client) -> bool:
        match client:
            case Stranger():
                return self._strangers.allows(client)
            case Player():
                return self._players.allows(client)
            case Guest(address):
                # In this order, so that what one guest is refused costs the others nothing.
                return (
                    (client in self._guests or self._arrivals.allows(address))
                    and self._guests.allows(client)
                    and self._all_guests.allows(address)
                )

    def may_listen(self, client: Client) -> bool:
        guests = sum(n for other, n in self._listening.items() if isinstance(other, Guest))
        return (
            self._listening[client] < LISTENERS_OF_PLAYER
            and self._listening.total() < PLAYERS_LISTENING
            and (guests < GUESTS_LISTENING or not isinstance(client, Guest))
        )

    @contextmanager
    def listening(self, client: Client) -> Iterator[None]:
        self._listening[client] += 1
        try:
            yield
        finally:
            self._listening -= Counter([client])
