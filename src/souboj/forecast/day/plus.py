"""A DrD+ party between fights, in the readable engine: its `Means`, and what it counts."""

from souboj.abilities.carrying import can_help
from souboj.abilities.program import Program
from souboj.abilities.tactics import cures_of
from souboj.forecast.day.results import Stock
from souboj.messages import Name, Word
from souboj.plus.commands import Rest, Treat
from souboj.plus.fighter import Draft, Fight, Fighter
from souboj.plus.harm import afflictions, healing, resting
from souboj.plus.harm.wound_grid import Wounds
from souboj.plus.magic import bound, casting
from souboj.plus.magic.primitives import Stage
from souboj.plus.magic.records import record_of

ABILITIES = bound.ABILITIES
use_cure = casting.release


def stock_of(fighter: Fighter) -> tuple[Stock, Stock, Stock]:
    """Mana, potions (not counted, since here they are abilities), and shots for the weapon."""
    return (
        Stock("mana", Word(fighter.supply), fighter.mana),
        Stock("potions", Word("potions"), None),
        Stock("ammunition", Word("ammunition"), fighter.shots_left),
    )


def breakable(_fight: Fight, fighter: Fighter) -> list[Name]:
    """What shoots or is thrown may break when it parries. Tactics never draw such a weapon."""
    return [weapon.name for weapon in fighter.hands.everything if weapon.ranged]


def sleep(draft: Draft, who: str) -> None:
    if not draft[who].dead:
        resting.rest(draft, Rest(who=who))


def give_first_aid(w: Stage) -> None:
    """The most skilled member treats every fresh wound, and a master lowers every poison."""
    draft = w.draft
    ranks = {
        who: w[who].profile.skills.first_aid if can_help(w[who]) else 0
        for who in draft.fight.fighters
    }
    healer = max(ranks, key=ranks.__getitem__)
    for patient in (who for who in ranks if ranks[healer] and not w[who].dead):
        while _is_fresh(w[patient].wounds):
            healing.treat(draft, Treat(who=healer, target=patient))
        if ranks[healer] >= afflictions.ANTIDOTE_RANK:
            afflictions.draw_poisons(draft, patient)


def _is_fresh(wounds: Wounds) -> bool:
    return bool(wounds.fresh) or any(wound.fresh for wound in wounds.serious)


def is_cure(w: Stage, who: str, slot: int) -> bool:
    return slot in cures_of(w.repertoire(who))


def mends(w: Stage, program: Program, patient: str) -> bool:
    wounds: Wounds = w[patient].wounds
    return wounds.minus(1, record_of(program).heals) != wounds


def has_potion_for(_w: Stage, _who: str, _patient: str) -> bool:
    return False


def pour(_w: Stage, _who: str, _patient: str) -> None:
    """Never called, since in DrD+ every potion is an ability."""
