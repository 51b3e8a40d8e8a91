"""The types of a fight in either edition: they show only what both editions have."""

from collections.abc import Callable
from typing import TypeVar

from souboj.abilities.bearer import AnyBearer
from souboj.abilities.lore import Lore
from souboj.core.draft import Draft
from souboj.core.edition import Edition
from souboj.core.effects import Effect
from souboj.core.fight import Fight
from souboj.core.history import History, Step

AnyFight = Fight[AnyBearer, Lore]
AnyDraft = Draft[AnyBearer, Lore]
AnyEdition = Edition[AnyBearer, Lore]
AnyHistory = History[AnyBearer, Lore]
AnyStep = Step[AnyBearer, Lore]

B = TypeVar("B", bound=AnyBearer)
L = TypeVar("L", bound=Lore)
OnEffect = Callable[[Draft[B, L], str, Effect], None]
"""How an edition begins or ends an effect on a fighter."""
