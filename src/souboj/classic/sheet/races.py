"""The races, as far as a fight needs them."""

from dataclasses import dataclass

from souboj.classic.sheet.size import Size
from souboj.core.catalog import Catalog, name_of, read_rows
from souboj.messages import Name, msg


@dataclass(frozen=True, slots=True)
class Race:
    id: str
    name: Name
    size: Size
    mobility: int
    ancestral_weapon: str


RACES = Catalog(
    msg("race"),
    (
        Race(
            row["id"],
            name_of(row),
            Size[row["size"]],
            int(row["mobility"]),
            row["ancestral_weapon"],
        )
        for row in read_rows("classic", "races")
    ),
)
