"""Skills, whose three ranks only take penalties away."""

from dataclasses import dataclass
from typing import Annotated

from souboj.core.schema import Between

Rank = Annotated[int, Between(0, 3)]

# By rank
FIGHT_NUMBER = ATTACK_NUMBER = (-3, -2, -1, 0)
COVER = SHIELD_COVER = (-2, -1, -1, 0)
BASE_OF_WOUNDS = (-1, -1, 0, 0)
RIDING = (-6, -4, -2, 0)


@dataclass(frozen=True, kw_only=True)
class Skills:
    unarmed: Rank = 0
    knives_and_daggers: Rank = 0
    axes: Rank = 0
    sabers_and_bowie_knives: Rank = 0
    swords: Rank = 0
    maces_and_clubs: Rank = 0
    morningstars_and_morgensterns: Rank = 0
    staffs_and_spears: Rank = 0
    voulges_and_tridents: Rank = 0
    bows: Rank = 0
    crossbows: Rank = 0
    throwing_weapons: Rank = 0
    shield: Rank = 0
    shield_bash: Rank = 0
    armor: Rank = 0
    two_weapons: Rank = 0
    riding: Rank = 0
    zoology: Rank = 0
    first_aid: Rank = 0

    def rank(self, skill: str) -> int:
        rank: int = getattr(self, skill)
        return rank


def restriction(of_gear: int, rank: int) -> int:
    return min(0, of_gear + rank)


UNSKILLED = Skills()
