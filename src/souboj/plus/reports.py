"""A DrD+ fight as rows: the public state, the status table, and the final reckoning."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from souboj.abilities import at_table
from souboj.abilities.events import Invoked, Means
from souboj.core.events import Event
from souboj.core.ground import open_ground
from souboj.core.views import Grid, Row, Sheet
from souboj.messages import Name, Word, msg
from souboj.plus.combat.defense import blocks_left, parry_obstacle
from souboj.plus.events import Loosed, ManaSpent, Wounded
from souboj.plus.fighter import Fight, Fighter
from souboj.plus.round import turns
from souboj.plus.sheet.build import Kit
from souboj.plus.sheet.gear import HAND
from souboj.plus.sheet.numbers import (
    attack_number,
    base_of_wounds,
    block,
    dodge,
    fight_number,
    parry,
)
from souboj.plus.sheet.written import NOT_FOR_SWARMS, sheet_of


def _parries_left(fighter: Fighter) -> int:
    return sum(not parry_obstacle(fighter, held) for held in fighter.hands.weapons)


def state(fight: Fight, fighter: Fighter) -> Row:
    main = fighter.hands.main
    return {
        "weapon": "unarmed" if main.weapon.id == HAND.id else main.weapon.id,
        "grip": main.grip,
        "wounds": fighter.wounds.total,
        "wound_limit": fighter.build.wound_limit,
        "serious_wounds": len(fighter.wounds.serious),
        "pain": min(fighter.pain, fighter.ache),
        "bleeding": fighter.wounds.bleeding,
        "afflictions": {course.name: course.size for course in fighter.afflictions},
        "fatigue": fighter.fatigue,
        "fatigue_limit": fighter.build.fatigue_limit,
        "fatigue_penalty": fighter.fatigue_penalty,
        "mana": fighter.mana,
        "initiative": fighter.tempo.initiative,
        "actions": fighter.actions,
        "parries_left": _parries_left(fighter),
        "blocks_left": blocks_left(fighter),
        "ammunition": fighter.shots_left,
        **at_table.state(fight, fighter),
    }


def numbers(_: Fight, fighter: Fighter) -> Row:
    own, hands, situation = fighter.build, fighter.hands, fighter.situation()
    main = hands.main
    row = {
        "fight_number": fight_number(own, hands, situation),
        "attack_number": attack_number(own, main, situation),
        "base_of_wounds": base_of_wounds(own, main, situation),
        "defense_number": dodge(own, hands, situation),
        "defense_number_with_weapon": None
        if main.weapon.natural
        else parry(own, hands, main, situation),
        "defense_number_with_shield": hands.blocker and block(own, hands, situation),
        "protection": own.protection(),
    }
    return {**row, **dict.fromkeys(NOT_FOR_SWARMS)} if fighter.profile.swarm else row


def sheet(_: Fight, fighter: Fighter) -> Sheet:
    return sheet_of(fighter.build, Kit(fighter.hands, fighter.spare, fighter.natural))


def _grid(fighter: Fighter) -> Grid:
    return Grid(fighter.wounds.total, fighter.build.wound_limit)


def status_rows(fight: Fight) -> list[Row]:
    ordered = {f.name: f for f in (*turns.in_order(fight), *fight.fighters.values())}
    return [
        {
            "name": fighter.name,
            "side": fighter.side,
            "wounds": _grid(fighter),
            "initiative": fighter.tempo.initiative,
            "actions": int(turns.is_pending(fighter)) if fight.round_open else None,
            "gap": open_ground(fight, fighter),
            "weapon": fighter.hands.main.weapon.name,
            "notes": tuple(_notes(fight, fighter)),
        }
        for fighter in ordered.values()
    ]


def _notes(fight: Fight, fighter: Fighter) -> Iterator[object]:
    if not fighter.fighting:
        yield fighter.status
    if not fighter.present:
        return
    counts = (
        (msg("serious {n}", n=len(fighter.wounds.serious)), fighter.wounds.serious),
        (msg("bleeding"), fighter.wounds.bleeding),
        (msg("pain {n}", n=fighter.felt_pain), fighter.felt_pain),
        (
            msg("fatigue {grid}", grid=Grid(fighter.fatigue, fighter.build.fatigue_limit)),
            fighter.fatigue,
        ),
        (msg("tired {n}", n=fighter.fatigue_penalty), fighter.fatigue_penalty),
        (
            msg("{supply} {n}", supply=Word(fighter.supply), n=fighter.mana),
            fighter.mana is not None,
        ),
        (msg("surprised"), fighter.surprised or fighter.tempo.surprised),
        (
            msg("parries {n}", n=_parries_left(fighter)),
            fight.round_open and fighter.able and not fighter.hands.main.weapon.natural,
        ),
        (
            msg("blocks {n}", n=blocks_left(fighter)),
            fight.round_open and fighter.able and fighter.hands.blocker,
        ),
        (msg("shots {n}", n=fighter.shots_left), fighter.shots_left is not None),
        (
            msg("not loaded"),
            fighter.ready_round.get(fighter.hands.main.weapon.id, 0)
            > fight.round + (not fight.round_open),
        ),
    )
    yield from (note for note, applies in counts if applies)
    yield from fighter.tempo.actions
    for effect in fighter.effects:
        yield effect
        if course := fighter.course_of(effect.name):
            yield msg("of size {n}", n=course.size)
    yield from at_table.notes(fight, fighter)


def summary(fight: Fight, events: Iterable[Event]) -> list[Row]:
    dealt: Counter[str | None] = Counter()
    taken: Counter[str] = Counter()
    spent: defaultdict[str, Counter[Name | Word]] = defaultdict(Counter)
    for event in events:
        if isinstance(event, Wounded):
            dealt[event.by] += event.points.value
            taken[event.who] += event.points.value
        elif isinstance(event, Loosed):
            spent[event.who][event.missile] += 1
        elif isinstance(event, ManaSpent):
            spent[event.who][Word(event.supply)] += event.mana
        elif isinstance(event, Invoked) and event.means is Means.ITEM:
            spent[event.who][event.ability] += 1
    return [
        {
            "name": name,
            "status": fighter.status,
            "wounds": _grid(fighter),
            "dealt": dealt[name],
            "taken": taken[name],
            "spent": tuple(
                msg("{supply} {n}", supply=supply, n=n) for supply, n in spent[name].items()
            ),
        }
        for name, fighter in fight.fighters.items()
    ]
