"""The one place that knows which editions there are. Each part is loaded when first needed."""

from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING

from souboj.dice.expression import Style

if TYPE_CHECKING:
    from souboj.abilities.either import AnyEdition
    from souboj.abilities.lore import Lore
    from souboj.core.encounter import Profile
    from souboj.core.views import Sheets


@dataclass(frozen=True)
class Entry:
    package: str
    open_pair: Style
    """What `2k6+` means."""

    @property
    def sheets(self) -> "Sheets[Profile, Lore]":
        sheets: Sheets[Profile, Lore] = import_module(f"souboj.{self.package}.sheet.written").SHEETS
        return sheets

    @property
    def rules(self) -> "AnyEdition":
        edition: AnyEdition = import_module(f"souboj.{self.package}.edition").EDITION
        return edition


EDITIONS = {
    "classic": Entry("classic", Style.EXPLODING),
    "plus": Entry("plus", Style.TWO_WAY),
}
DEFAULT_EDITION = "classic"
