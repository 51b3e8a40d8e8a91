"""The interpreter of abilities, bound to the DrD+ kernel."""

from souboj.forecast.kernel.bound import bind
from souboj.forecast.kernel.plus import primitives

ABILITIES = bind(primitives)
