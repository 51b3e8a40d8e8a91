"""The interpreter of abilities, bound to the classic kernel."""

from souboj.forecast.kernel.bound import bind
from souboj.forecast.kernel.classic import primitives

ABILITIES = bind(primitives)
