"""A classic fight as rows: the public state, the status table, and the final reckoning."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from souboj.abilities import at_table
from souboj.classic.events import Used, Wounded
from souboj.classic.experience import awards, dealt_in
from souboj.classic.fighter import Fight, Fighter
from souboj.classic.harm.knockout import threshold_of
from souboj.classic.harm.morale import may_avoid_fight
from souboj.classic.harm.mortal_wounds import bleeding, can_linger, death_limit, rounds_to_live
from souboj.classic.harm.wounds import penalty_of
from souboj.classic.options import Options
from souboj.classic.round import acting
from souboj.classic.sheet.features import Feature
from souboj.classic.sheet.gear import SUPPLIES, WeaponKind
from souboj.classic.sheet.numbers import attack_number, defense_number, parry_number
from souboj.classic.sheet.written import sheet_of
from souboj.core.events import Event
from souboj.core.fight import Status
from souboj.core.ground import open_ground
from souboj.core.views import Gauge, Price, Row, Sheet
from souboj.messages import Message, msg, msg_n


def state(fight: Fight, fighter: Fighter) -> Row:
    return {
        "weapon": fighter.wielded.id,
        "life": fighter.life,
        "max_life": fighter.max_life,
        "subdual": fighter.subdual,
        "initiative": fighter.tempo.initiative,
        "actions_left": acting.system(fight).actions_left(fight, fighter),
        "activity": fighter.tempo.activity,
        "loaded": fighter.loaded and fighter.weapon.ranged,
        "stock": {
            supply: left for supply, left in fighter.stock.items() if is_shown(fighter, supply)
        },
        **at_table.state(fight, fighter),
    }


def numbers(fight: Fight, fighter: Fighter) -> Row:
    own, weapon = fighter.build, fighter.wielded
    return {
        "attack_number": attack_number(own, weapon),
        "damage_bonus": weapon.damage_bonus,
        "defense_number": defense_number(own),
        "parry": None if fighter.fights_naturally else parry_number(own, weapon),
        "knockout_threshold": threshold_of(own, fighter.max_life, fight.world.rules),
    }


def sheet(fight: Fight, fighter: Fighter) -> Sheet:
    own = replace(
        fighter.build, weapon=fighter.weapon, spare=fighter.spare, natural=fighter.natural
    )
    return sheet_of(own, fighter.max_life, fight.world)


def is_shown(fighter: Fighter, supply: str) -> bool:
    """Mana matters only to one who knows spells or was given some."""
    has_magic = fighter.build.spells or fighter.profile.mana or fighter.build.has(Feature.WIZARDRY)
    return supply != "mana" or bool(has_magic) or fighter.stock[supply] != fighter.build.mana


def status_rows(fight: Fight) -> list[Row]:
    system = acting.system(fight)
    ordered = {
        fighter.name: fighter for fighter in (*system.in_order(fight), *fight.fighters.values())
    }
    return [
        {
            "name": fighter.name,
            "side": fighter.side,
            "life": Gauge(fighter.life, fighter.max_life),
            "initiative": fighter.tempo.initiative,
            "actions": system.actions_left(fight, fighter)
            if fighter.tempo.initiative is not None
            else None,
            "activity": fighter.tempo.activity if fighter.able else None,
            "gap": open_ground(fight, fighter),
            "weapon": fighter.wielded.name,
            "notes": (
                *_condition(fight, fighter),
                *(_readiness(fight, fighter) if fighter.on_feet else ()),
            ),
        }
        for fighter in ordered.values()
    ]


def _condition(fight: Fight, fighter: Fighter) -> Iterator[object]:
    rules = fight.world.rules
    if fighter.status is Status.DYING and can_linger(fighter.build, rules):
        rounds = rounds_to_live(
            fighter.life, death_limit(fighter.max_life, True), fighter.rounds_bled
        )
        yield msg_n(
            "dying: −{loss} at the round's end, which is fatal",
            "dying: −{loss} at the round's end, dead in {n} rounds",
            rounds,
            loss=bleeding(fighter.rounds_bled),
        )
    elif not fighter.fighting:
        yield fighter.status
    elif penalty := penalty_of(fighter, rules):
        yield msg("wounds {n}", n=penalty)
    if fighter.status is not Status.DEAD:
        yield from fighter.effects
        yield from at_table.notes(fight, fighter)
        if fighter.profile.maneuverability and fighter.fighting:
            yield from _in_the_air(fighter, rules)
        if fighter.subdual:
            yield msg("subdual {n}", n=fighter.subdual)


def _in_the_air(flier: Fighter, rules: Options) -> Iterator[Message]:
    """What a wounded flying mount does while it is still above its knockout threshold."""
    threshold = threshold_of(flier.build, flier.max_life, rules)
    if flier.life <= 2 * threshold:
        yield msg("as a flying mount, it lands")
    elif flier.life <= 3 * threshold:
        yield msg("as a flying mount, it flees")


def _readiness(fight: Fight, fighter: Fighter) -> Iterator[object]:
    rules = fight.world.rules
    if task := fighter.task:
        yield msg(
            "{activity} {done}/{length}", activity=task.activity, done=task.done, length=task.length
        )
    if fighter.windup:
        yield fighter.windup.kind
    if may_avoid_fight(fight, fighter):
        yield msg("morale {n}: may not fight at all", n=fighter.profile.morale)
    if fighter.running:
        yield msg("running")
    if fighter.surprised or fighter.tempo.surprised:
        yield msg("surprised")
    if rules.basic and fight.round_open and not fighter.fights_naturally:
        yield msg("parries {n}", n=acting.system(fight).parries_left(fight, fighter))
    if fighter.weapon.kind is WeaponKind.LAUNCHER and rules.reloading and not rules.basic:
        yield msg("loaded") if fighter.loaded else msg("not loaded")
    for supply, left in fighter.stock.items():
        if is_shown(fighter, supply):
            yield msg("{supply} {n}", supply=fighter.name_of(supply), n=left)


def summary(fight: Fight, events: Iterable[Event]) -> list[Row]:
    events = list(events)
    dealt, experience = dealt_in(events), awards(fight, events)
    taken: Counter[str] = Counter()
    used: defaultdict[str, list[Used]] = defaultdict(list)
    for event in events:
        if isinstance(event, Wounded):
            taken[event.who] += event.damage.value
        elif isinstance(event, Used):
            used[event.who].append(event)
    return [
        {
            "name": name,
            "status": fighter.status,
            "life": Gauge(fighter.life, fighter.max_life),
            "dealt": dealt[name].total(),
            "taken": taken[name],
            "experience": experience[name] or None,
            "spent": tuple(_spending(used[name])),
        }
        for name, fighter in fight.fighters.items()
    ]


def _spending(events: list[Used]) -> Iterator[Message]:
    for supply in dict.fromkeys(event.supply for event in events):
        uses = [event for event in events if event.supply == supply]
        amount, found = sum(use.amount for use in uses), sum(use.recoverable for use in uses)
        line = msg("{supply} {n}", supply=uses[0].name, n=amount)
        if supply in SUPPLIES and SUPPLIES[supply].price:
            line = msg(
                "{spent} for {price}", spent=line, price=Price(amount * SUPPLIES[supply].price)
            )
        yield msg("{spent} ({n} can be collected)", spent=line, n=found) if found else line
