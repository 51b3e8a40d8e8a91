"""What a field or a choice can be to a forecast, and the declarations that the editions share."""

from enum import Enum, IntEnum

from souboj.core.effects import Effect, Scope
from souboj.core.fight import Encounter, Fight, Fighter, Profile, Status
from souboj.core.hexmap.options import MapOptions
from souboj.core.tactics import Targeting, When


class Role(IntEnum):
    LACKING = 0
    """The readable engine must play a fight in which the field has left its default."""
    PLAYED = 1
    """By the kernel, or by the readable rules when they sum up a sheet for it."""
    SOLVED = 2
    """Played, and the exact duel too counts it, or finds for itself when it cannot."""
    IRRELEVANT = 3
    """It changes no fight that tactics play on a line, or only through another field."""


Declared = dict[type, dict[str, Role]]


def roles(
    *, solved: str = "", played: str = "", lacking: str = "", irrelevant: str = ""
) -> dict[str, Role]:
    named = zip(Role, (lacking, played, solved, irrelevant), strict=True)
    return {name: role for role, names in named for name in names.split()}


def rows_of_tables(*kinds: type[Enum]) -> Declared:
    """Enums that only pick numbers for a sheet, so that a new member needs nothing new."""
    return {kind: roles(solved=" ".join(kind.__members__).lower()) for kind in kinds}


COMMON: Declared = {
    Fight: roles(
        solved="encounter fighters",
        played="round round_open turn queue",
        irrelevant="dice_key dice_drawn removed departed waiting questions_asked",
    ),
    Encounter: roles(
        solved="edition world distance", lacking="board", irrelevant="name profiles warnings"
    ),
    Fighter: roles(
        solved="name profile status place",
        played="effects surprised",
        lacking="pose",
        irrelevant="former_names",
    ),
    Profile: roles(
        solved="name side",
        played="surprised",
        irrelevant="count hidden alias shown_health shown_defense dice at facing",
    ),
    Effect: roles(played="name rounds modifiers once known", lacking="memo", irrelevant="secret"),
    MapOptions: roles(irrelevant="flank_is_rear fallen_block terrain_cover"),
    Status: roles(solved="fighting out dying dead", played="fled"),
    Scope: roles(played="attack defense damage initiative save"),
    Targeting: roles(solved="weakest strongest first spread"),
    When: roles(solved="never dying third half"),
}
