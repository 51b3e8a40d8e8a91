"""What a field or a choice can be to a forecast, and the declarations that the editions share."""

from enum import Enum, IntEnum

from souboj.abilities import record
from souboj.abilities.bearer import Bearer, Delayed, Usage
from souboj.core.effects import Effect, Scope, State
from souboj.core.encounter import Encounter, Profile
from souboj.core.fight import Fight, Fighter, Status
from souboj.core.hexmap.options import MapOptions
from souboj.core.present import CampOptions, Now
from souboj.core.tactics import Targeting, When
from souboj.dice.expression import Dice, Pool, Style
from souboj.dice.traps import Trap


class Role(IntEnum):
    LACKING = 0
    """The readable engine must play a fight in which the field has left its default."""
    PLAYED = 1
    """The kernel plays it, or the readable rules count it when they sum up a sheet for it."""
    SOLVED = 2
    """The kernel plays it, and the exact duel counts it too or knows when it cannot."""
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
        solved="edition world distance",
        lacking="board",
        irrelevant="name notes profiles warnings cast",
    ),
    Fighter: roles(
        solved="name profile status place",
        played="effects surprised",
        lacking="pose",
        irrelevant="former_names",
    ),
    Profile: roles(
        solved="name side companion now",
        played="surprised",
        irrelevant="count hidden alias shown_health shown_defense dice at facing notes unsettled",
    ),
    # Most of the present state counts through the fighter that is made from it.
    Now: roles(
        played="dead",
        lacking="lowered",
        irrelevant="mana left lost conditions pending experience next_level_at",
    ),
    Effect: roles(
        played="name rounds modifiers once known states source", lacking="memo", irrelevant="secret"
    ),
    State: roles(
        played="""motionless helpless fleeing downed routed hasted slowed shielded stunned
        breathproof""",
        lacking="invisible unseen raging lingering fireproof weaponproof warded screened jammed",
    ),
    Bearer: roles(
        played="usage delayed hurt_by ran_in", solved="has_fallen", irrelevant="last_wound"
    ),
    Usage: roles(played="times round work worked_in"),
    Delayed: roles(played="ability rounds source is_saved divisor power"),
    # These are searched when a fight is packed, and only those that can come into play.
    record.Outcome: roles(
        played="""damage healing type drain condition ends rounds delay lower attack defense
        initiative protection"""
    ),
    record.Ability: roles(
        played="""name when with_ roll_at_least roll_at_most wound_at_least against under
        unless_under charging chance unless_hurt_by when_down target most range radius cone uses
        every time save attack_number on_success extra multiply worth prefers""",
        irrelevant="name_en name_cs",
    ),
    record.Condition: roles(
        played="name state each_round shake_off ends_on attack defense initiative protection"
    ),
    record.Trigger: roles(
        played="used hits misses wounded falls round_start round_end declared always"
    ),
    record.Whom: roles(played="self other enemies allies everyone"),
    record.Worth: roles(played="never dying third half always once"),
    record.Pick: roles(played="weakest strongest first spread self"),
    record.Ending: roles(played="attack rest fight"),
    Trap: roles(played="attributes danger on_success on_failure subtracted"),
    Dice: roles(solved="pools constant"),
    Pool: roles(solved="count sides style factor"),
    Style: roles(solved="plain exploding two_way halved"),
    MapOptions: roles(irrelevant="flank_is_rear fallen_block terrain_cover"),
    CampOptions: roles(solved="pause_minutes"),
    Status: roles(solved="fighting out dying dead", played="fled"),
    Scope: roles(played="attack defense damage initiative save protection"),
    Targeting: roles(solved="weakest strongest first spread"),
    When: roles(solved="never dying third half"),
}
