"""The interpreter of abilities, bound to classic DrD at the table."""

from souboj.abilities.at_table import Abilities
from souboj.classic.magic import primitives

ABILITIES = Abilities(primitives)
