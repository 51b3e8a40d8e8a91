"""Using an ability, casting a spell and drinking a potion, and the turns that they take."""

from collections.abc import Callable
from dataclasses import replace

from souboj.abilities import using
from souboj.abilities.program import Program
from souboj.abilities.record import Ending
from souboj.core.catalog import Catalog
from souboj.core.commands import Use
from souboj.core.rules import require_able, require_on_feet
from souboj.messages import msg
from souboj.plus import roster
from souboj.plus.commands import Declare, Drink
from souboj.plus.fighter import Draft
from souboj.plus.harm import conditions
from souboj.plus.magic import casting
from souboj.plus.magic.bound import ABILITIES
from souboj.plus.magic.primitives import Stage
from souboj.plus.magic.records import record_of
from souboj.plus.round import course, turns
from souboj.plus.round.actions import SPELLS


def use(draft: Draft, command: Use) -> None:
    """Use an ability. Before initiative, naming a spell and nothing else declares it."""
    who, w = command.who, Stage(draft)
    spells = (
        (n, record_of(p).action)
        for n, p in enumerate(w.repertoire(who))
        if p.record.is_called(command.ability)
    )
    slot, action = next(spells, (0, None))
    if action is None or command.ruling or draft.at_leisure:
        USING.use(draft, command)
    elif not draft.fight.round_open and command == Use(who=who, ability=command.ability):
        using.check_ready(ABILITIES, w, who, slot)
        _require_free(draft, who)
        kept = (other for other in draft[who].tempo.actions if other not in SPELLS)
        course.declare(draft, Declare(declarations=((who, (*kept, action)),)))
    elif slot in casting.underway(draft, who) and not casting.keeps_concentration(draft, who):
        _take_turn(draft, who, w.repertoire(who)[slot])
        casting.break_off(draft, who, slot)
    else:
        # The roll for concentration is made in any round, and the rest only in the last.
        others = tuple(given for given in command.rolls if given.purpose != "save")
        USING.use(
            draft,
            replace(command, rolls=others) if slot in casting.underway(draft, who) else command,
        )


def drink(draft: Draft, command: Drink) -> None:
    if command.potion is None:
        course.gesture(draft, command)
        return
    carried = (p for p in draft.fight.world.repertoire(draft[command.who]) if record_of(p).consumed)
    potion = Catalog(msg("potion"), carried).find(command.potion)
    USING.use(draft, Use(who=command.who, ability=potion.id, rolls=command.rolls))


def _require_free(draft: Draft, who: str) -> None:
    """Require a fighter who can act, whether or not a round is open."""
    require_on_feet(draft, who)
    draft.require(draft[who].able, msg("{who} cannot move.", who=who))


def _take_turn(draft: Draft, who: str, program: Program) -> None:
    """Spend the turn on an ability, in place of the attack. A potion needs only the turn."""
    record, is_free = record_of(program), turns.may_attack(draft[who])
    if record.action:
        turns.require_declared(draft, who, record.action)
    _require_free(draft, who)
    turns.use_turn(draft, who, anytime=record.consumed)
    draft.require(is_free or record.consumed, msg("{who} has no attack in this round.", who=who))
    conditions.end_on(draft, who, Ending.ATTACK)


def _take_time(draft: Draft, who: str, program: Program, work_on: Callable[[int], int]) -> int:
    if program.time == 0:
        require_able(draft, who)
        return 0
    _take_turn(draft, who, program)
    if left := work_on(max(1, program.time)):
        draft.note(who, wounds_at_work=draft[who].wounds.total)
    return left


USING = using.Using(ABILITIES, _take_time, roster.set_value, casting.release)
