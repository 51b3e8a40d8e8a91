"""What no source settles about a map, in either edition. docs/map.md explains each."""

from dataclasses import dataclass

from souboj.core.schema import option
from souboj.messages import msg

_MAP = msg("On a map")


@dataclass(frozen=True, kw_only=True)
class MapOptions:
    flank_is_rear: bool = option(
        False,
        _MAP,
        "zboku jako zezadu",
        msg(
            "A blow from the flank counts as from behind, as it always does in the extended system."
        ),
    )
    fallen_block: bool = option(
        False,
        _MAP,
        "padlí překážejí",
        msg("The fallen fill their hex, and block the way and the line of fire."),
    )
    terrain_cover: bool = option(
        True, _MAP, "kryt terénu", msg("Painted cover adds to the defense against shots.")
    )
