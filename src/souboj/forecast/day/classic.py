"""A classic party between fights, in the readable engine: its `Means`, and what it counts."""

from souboj.abilities.program import Program
from souboj.classic.bookkeeping import use
from souboj.classic.carrying import weapons
from souboj.classic.commands import Cast, Rest
from souboj.classic.fighter import Draft, Drinking, Fight, Fighter, Potion
from souboj.classic.harm import resting
from souboj.classic.magic import casting, taking_effect
from souboj.classic.magic.bound import ABILITIES
from souboj.classic.magic.primitives import Stage
from souboj.classic.sheet.gear import SUPPLIES, Trait
from souboj.classic.tactics.on_line import cures_of, potion_bar
from souboj.core.effects import State
from souboj.forecast.day.results import Stock
from souboj.messages import Name


def stock_of(fighter: Fighter) -> tuple[Stock, Stock, Stock]:
    """Mana, potions, and shots for the weapon in hand."""
    stock, weapon = fighter.stock, fighter.weapon
    return (
        Stock("mana", SUPPLIES["mana"].name, stock.get("mana")),
        Stock("potions", SUPPLIES["potions"].name, stock.get("potions")),
        Stock(
            "ammunition", (SUPPLIES.get(weapon.missile) or weapon).name, stock.get(weapon.missile)
        ),
    )


def breakable(fight: Fight, fighter: Fighter) -> list[Name]:
    fragile = {Trait.BRITTLE, Trait.CUTTABLE} if fight.world.rules.weapon_breaking else set()
    return [weapon.name for weapon in weapons(fighter) if weapon.traits & {*fragile, Trait.BURNING}]


def sleep(draft: Draft, who: str) -> None:
    if draft[who].life > 0:
        resting.rest(draft, Rest(who=who))


def give_first_aid(_w: Stage) -> None:
    """Classic DrD has none. A warrior's care for their own wounds is a part of the night."""


def is_cure(w: Stage, who: str, slot: int) -> bool:
    is_jammed = w.repertoire(who)[slot].is_spell and w[who].has(State.JAMMED)
    return slot in cures_of(w.draft.fight.world, w[who]) and not is_jammed


def mends(_w: Stage, _program: Program, _patient: str) -> bool:
    return True


def use_cure(w: Stage, who: str, slot: int) -> None:
    program = w.repertoire(who)[slot]
    if program.is_spell:
        casting.cast(w.draft, Cast(who=who, spell=program.id, targets=w.targets))
    else:
        ABILITIES.triggers.use_now(w, who, slot)


def has_potion_for(w: Stage, who: str, patient: str) -> bool:
    has_any = w[who].stock.get("potions", 0) > 0
    return has_any and not w[patient].effect(potion_bar(w.draft.fight.world))


def pour(w: Stage, who: str, patient: str) -> None:
    use(w.draft, who, "potions")
    taking_effect.swallow(w.draft, Drinking(Potion.HEALING, patient))
