"""What compiled code has in place of the few functions that lean on Python's endless ints."""

from collections.abc import Callable
from typing import Any

import numpy as np

from souboj.dice import generator
from souboj.forecast.kernel.state import at

_GAMMA, _FIRST_MIXER, _SECOND_MIXER = map(np.uint64, (generator.GOLDEN_GAMMA, *generator.MIXERS))


def _splitmix(key: int, position: int) -> np.uint64:
    z = np.uint64(key) + np.uint64(position + 1) * _GAMMA
    z = (z ^ (z >> np.uint64(30))) * _FIRST_MIXER
    z = (z ^ (z >> np.uint64(27))) * _SECOND_MIXER
    return z ^ (z >> np.uint64(31))


def _face(key: int, position: int, sides: int) -> np.int64:
    return np.int64((_splitmix(key, position) >> np.uint64(11)) % np.uint64(sides) + np.uint64(1))


def _at(index: int) -> np.uint64:
    return np.uint64(index)


TWINS: dict[Any, Callable[..., Any]] = {
    generator.splitmix: _splitmix,
    generator.face: _face,
    at: _at,
}
