"""Our own random dice: SplitMix64, addressed by position, so that undo can rewind it."""

import os
from dataclasses import dataclass

_MASK = 2**64 - 1
GOLDEN_GAMMA = 0x9E3779B97F4A7C15
MIXERS = (0xBF58476D1CE4E5B9, 0x94D049BB133111EB)


def splitmix(key: int, position: int) -> int:
    """Output number `position`, counted from 0, of the SplitMix64 stream seeded with `key`."""
    z = (key + (position + 1) * GOLDEN_GAMMA) & _MASK
    z = ((z ^ (z >> 30)) * MIXERS[0]) & _MASK
    z = ((z ^ (z >> 27)) * MIXERS[1]) & _MASK
    return z ^ (z >> 31)


def fresh_seed() -> int:
    """A random seed, short enough to note down and type again."""
    return int.from_bytes(os.urandom(8)) % 10**9


def seed_or_fresh(seed: int | None) -> int:
    return fresh_seed() if seed is None else seed


def stream_key(seed: int, fight_number: int = 0) -> int:
    """Each fight of a seed has its own stream, so any one of them can be played alone."""
    return splitmix(seed & _MASK, fight_number)


def face(key: int, position: int, sides: int) -> int:
    # The remainder of 53 bits has a bias below 1e-13 on any real die.
    return (splitmix(key, position) >> 11) % sides + 1


@dataclass(slots=True)
class Generator:
    """Draws one die for each position of a stream."""

    key: int
    position: int = 0

    def __call__(self, sides: int) -> int:
        self.position += 1
        return face(self.key, self.position - 1, sides)
