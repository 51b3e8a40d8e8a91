"""Classic DrD as the core sees it: which rule answers which command."""

from functools import partial

from souboj.abilities.gm_effects import add_effect, clear_effect
from souboj.classic import carrying, experience, reports, roster
from souboj.classic import commands as c
from souboj.classic.combat import melee, missiles
from souboj.classic.harm import conditions, healing, morale, resting, saving_throws, wounds
from souboj.classic.magic import casting, taking_effect
from souboj.classic.magic.bound import ABILITIES
from souboj.classic.magic.using import USING
from souboj.classic.moving import hex_movement, movement
from souboj.classic.round import acting, course, long_actions
from souboj.classic.sheet.now import Losses, Now
from souboj.classic.tactics import offers, on_map
from souboj.core.commands import (
    Abandon,
    AddEffect,
    Aim,
    ClearEffect,
    EndRound,
    EndTurn,
    Flee,
    Grant,
    Reload,
    Revoke,
    StartRound,
    Step,
    Surprise,
    Use,
    Wait,
    Walk,
)
from souboj.core.edition import Camp, Edition
from souboj.core.rules import surprise

EDITION = Edition(
    handlers={
        c.Declare: course.declare,
        Surprise: surprise,
        StartRound: course.start_round,
        c.Attack: melee.attack,
        c.Feint: melee.feint,
        c.Circle: melee.circle,
        c.Shoot: missiles.shoot,
        Reload: missiles.reload,
        Aim: missiles.aim,
        c.Throw: missiles.throw,
        c.Cast: casting.cast,
        c.Drink: long_actions.drink,
        c.Pour: long_actions.drink,
        c.Equip: long_actions.equip,
        c.Intimidate: long_actions.intimidate,
        c.Continue: long_actions.go_on,
        Abandon: long_actions.abandon,
        c.Switch: course.switch,
        Wait: acting.wait,
        Step: movement.step,
        c.DoubleStep: movement.step,
        Walk: movement.walk,
        c.Sidestep: hex_movement.sidestep,
        c.Turn: movement.turn,
        c.Run: movement.run,
        Flee: movement.flee,
        EndTurn: course.end_turn,
        EndRound: course.end_round,
        c.Damage: wounds.damage,
        c.Heal: healing.heal,
        c.Rest: resting.rest,
        c.Save: saving_throws.save,
        c.CheckMorale: morale.check_morale,
        c.Berserk: conditions.berserk,
        c.Ignite: taking_effect.ignite,
        Use: USING.use,
        AddEffect: partial(add_effect, conditions.begin),
        ClearEffect: partial(clear_effect, conditions.end),
        Grant: USING.grant,
        Revoke: USING.revoke,
    },
    settle=course.settle,
    look_ahead=long_actions.look_ahead,
    bring_forward=course.bring_forward,
    spawn=roster.spawn,
    settings=roster.SETTINGS,
    set=roster.set_value,
    is_unsettled=ABILITIES.is_unsettled,
    end_effect=conditions.end,
    candidates=offers.candidates,
    strike=offers.strike,
    at_hand=offers.at_hand,
    range=movement.range_of,
    preferences=on_map.preferences,
    state=reports.state,
    numbers=reports.numbers,
    sheet=reports.sheet,
    status_rows=reports.status_rows,
    summary=reports.summary,
    camp=Camp(
        now=Now,
        losses=Losses,
        now_of=carrying.now_of,
        dials=carrying.dials,
        sheet_keys=carrying.SHEET_KEYS,
        weapons=carrying.weapons,
        supplies=carrying.supplies,
        supply_called=carrying.SUPPLIES.called,
        on_sale=carrying.on_sale,
        delayed=carrying.delayed_in,
        afflicting=lambda _: (),
        is_hurting=lambda _fight, _fighter: False,
        elapse=resting.elapse,
        recover=resting.recover,
        earned=experience.awards,
        experience_for=experience.total_for,
    ),
)
