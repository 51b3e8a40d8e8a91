"""A fighter as a stat block: numbers, attacks, abilities in sentences, supplies and notes."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from souboj.abilities.bearer import AnyBearer
from souboj.abilities.either import AnyFight
from souboj.abilities.lore import Lore
from souboj.abilities.program import Program
from souboj.core.decide import begin
from souboj.core.encounter import Encounter, Profile
from souboj.core.views import Row, Sheet
from souboj.editions.registry import EDITIONS
from souboj.language.descriptions import describe, describe_condition
from souboj.language.speaker import Speaker
from souboj.messages import Message, Name
from souboj.web.editions import LAYOUTS
from souboj.web.views.abilities import abilities_of, readiness

_RESISTANCE = ("vulnerability", "immunities")


class Entry(NamedTuple):
    name: object
    text: str
    state: tuple[Message, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Card:
    sheet: Sheet
    numbers: Row
    """The fighter's numbers with what is in hand, and their working."""
    resistance: Row
    traits: Row
    supplies: dict[object, object]
    abilities: list[Entry]
    spells: list[Entry]
    house_rules: list[Name]
    conditions: list[Entry]


def card_of(fight: AnyFight, fighter: AnyBearer, speaker: Speaker) -> Card:
    edition, world = EDITIONS[fight.encounter.edition].rules, fight.world

    def entry(program: Program) -> Entry:
        state = tuple(readiness(fight, fighter, program))
        return Entry(program.name, describe(program, world, speaker), state)

    own = abilities_of(fight, fighter)
    cast = [program for program in own if program.record.is_cast]
    spells = [*(program for program in world.repertoire(fighter) if program.is_spell), *cast]
    layout = LAYOUTS[fight.encounter.edition]
    traits = layout.traits(fighter)
    listed = {program.id for program in world.repertoire(fighter)}  # with their uses
    counted = (s for s in edition.camp.supplies(fight, fighter) if s.id not in listed)
    return Card(
        sheet=edition.sheet(fight, fighter),
        numbers=edition.numbers(fight, fighter),
        resistance={key: value for key, value in traits.items() if key in _RESISTANCE},
        traits={key: value for key, value in traits.items() if key not in _RESISTANCE},
        supplies={
            **{speaker.say(supply.caption): supply.left for supply in counted},
            **layout.reserves(fighter),
        },
        abilities=[entry(program) for program in own if program not in (*world.house_rules, *cast)],
        spells=list(map(entry, spells)),
        house_rules=[program.name for program in own if program in world.house_rules],
        conditions=list(_conditions(fight, fighter, speaker)),
    )


def card_at_rest(edition: str, profile: Profile, world: Lore, speaker: Speaker) -> Card:
    """The card of a fighter outside a fight, as it would enter one."""
    alone = replace(profile, count=1, at=None, facing=None)
    encounter = Encounter(edition=edition, name="", world=world, profiles=(alone,))
    fight = begin(EDITIONS[edition].rules, encounter, 0)
    card = card_of(fight, fight.fighters[profile.name], speaker)
    return replace(
        card,
        sheet=EDITIONS[edition].sheets.sheet(profile, world),  # with no life rolled
        abilities=[entry._replace(state=()) for entry in card.abilities],
        spells=[entry._replace(state=()) for entry in card.spells],
    )


def _conditions(fight: AnyFight, fighter: AnyBearer, speaker: Speaker) -> Iterator[Entry]:
    rows = fight.world.condition_catalog.rows
    for row in (rows[e.name] for e in fighter.effects if e.known and e.name in rows):
        if text := describe_condition(row.record, fight.world, speaker):
            yield Entry(row.name, text)
