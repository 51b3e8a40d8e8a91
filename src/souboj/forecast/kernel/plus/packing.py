"""A DrD+ fight, at any moment, as the kernel's records."""

from dataclasses import fields
from functools import partial
from typing import Any

from souboj.core.effects import State
from souboj.forecast.kernel.day.state import Sleeper
from souboj.forecast.kernel.lore_packing import LoreMaker, bits
from souboj.forecast.kernel.packing import Roster, or_none
from souboj.forecast.kernel.plus.course import rank
from souboj.forecast.kernel.plus.sheets import TableMaker, reception
from souboj.forecast.kernel.plus.state import (
    Battle,
    Fighter,
    Rules,
    Serious,
    action_bits,
    grip_bits,
)
from souboj.forecast.kernel.plus.wounds import to_fall
from souboj.forecast.kernel.records import lacks
from souboj.forecast.readable import Start
from souboj.messages import Word, msg
from souboj.plus import fighter as readable
from souboj.plus.commands import Rest
from souboj.plus.harm.healing import stems_bleeding
from souboj.plus.harm.resting import healing_power, refreshing_power
from souboj.plus.harm.wound_grid import FATAL_SERIOUS_WOUNDS
from souboj.plus.options import Defenseless, Options
from souboj.plus.round import turns
from souboj.plus.round.actions import conflict
from souboj.plus.sheet.wound_types import WoundType


def lore_of(fight: readable.Fight) -> LoreMaker:
    return LoreMaker(fight, list(WoundType), (State.MOTIONLESS,))


def sleeper_of(_: readable.Fight, member: readable.Fighter) -> Sleeper:
    night = Rest(who=member.name)
    return Sleeper(
        healing=healing_power(member.build, night),
        mana=or_none(member.profile.mana),
        endurance=refreshing_power(member.build, night),
        fatigue_limit=member.build.fatigue_limit,
    )


def afflicting(battle: Battle) -> int:
    """A bit for each family that is an affliction."""
    return bits(affliction.family for affliction in battle.tables.afflictions)


def pack(start: Start, fight: readable.Fight, lore: LoreMaker) -> Battle:
    roster = Roster(start, fight, lore)
    maker = TableMaker(fight, roster.lore)
    rules = fight.world.rules
    fighters = [_fighter(roster, maker, rules, fighter) for fighter in fight.fighters.values()]
    acting = [fighter.index for fighter in fighters if fighter.up]
    order = (fighter.name for fighter in turns.in_order(fight))
    tables, receive = maker.tables(), partial(reception, fight.world)
    return Battle(
        **roster.battle_fields(order, [(f, to_fall(f)) for f in fighters], receive),
        acting_count=len(acting),
        acting=acting,
        rules=_rules(rules),
        courses=maker.art_maker.courses(),
        tables=tables,
        fighters=fighters,
    )


def _rules(options: Options) -> Rules:
    own: dict[str, Any] = {
        **vars(options),
        "defenseless_have_nothing": options.defenseless is Defenseless.ZERO,
        "concentration_roll": or_none(options.concentration_roll),
    }
    return Rules(**{field.name: own[field.name] for field in fields(Rules)})


def _fighter(
    roster: Roster, maker: TableMaker, rules: Options, fighter: readable.Fighter
) -> Fighter:
    tempo, wounds = fighter.tempo, fighter.wounds
    if conflict(tempo.actions):
        raise lacks(fighter.name, msg("actions that do not go together"))
    if fighter.fatigue >= 2 * fighter.build.fatigue_limit:
        raise lacks(fighter.name, Word("fatigue"))
    serious = [
        Serious(
            points=wound.points,
            bleeding=or_none(wound.bleeding),
            cracked=wound.cracked,
            fresh=wound.fresh,
            physical=wound.physical,
        )
        for wound in wounds.serious[-FATAL_SERIOUS_WOUNDS:]
    ]
    model = maker.model(fighter)
    return Fighter(
        **roster.fighter_fields(fighter),
        model=model,
        stance=maker.stance(fighter, model),
        limit=fighter.build.wound_limit,
        falls_at=fighter.build.falls_at,
        wounds=wounds.total,
        fresh=wounds.fresh,
        pain=fighter.pain,
        fatigue=fighter.fatigue,
        fatigue_penalty=fighter.fatigue_penalty,
        mana=or_none(fighter.mana),
        wounds_at_work=fighter.wounds_at_work,
        shots=or_none(fighter.shots_left),
        ready_round=fighter.ready_round.get(fighter.hands.main.weapon.id, 0),
        has_kept_roll=fighter.kept_roll is not None,
        kept_roll=fighter.kept_roll or 0,
        gives_first_aid=rules.bleeding and stems_bleeding(fighter),
        serious_count=len(serious),
        serious=serious,
        declared=action_bits(tempo.actions),
        rank=rank(*turns.rank(fighter)),
        moved=tempo.moved,
        struck_with=grip_bits([tempo.struck_with]),
        parried_with=grip_bits(tempo.parried_with),
        forfeited=grip_bits(tempo.forfeited),
        blocks=tempo.blocks,
        attackers=tempo.attackers,
        clash_pain=tempo.clash_pain or 0,
    )
