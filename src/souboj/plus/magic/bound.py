"""The interpreter of abilities, bound to DrD+ at the table."""

from souboj.abilities.at_table import Abilities
from souboj.plus.magic import primitives

ABILITIES = Abilities(primitives)
