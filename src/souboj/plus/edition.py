"""DrD+ as the core sees it: which rule answers which command."""

from functools import partial

from souboj.abilities.gm_effects import add_effect, clear_effect
from souboj.core import commands as common
from souboj.core.edition import Camp, Edition
from souboj.core.rules import surprise
from souboj.plus import carrying, reports, roster
from souboj.plus import commands as c
from souboj.plus.combat import attacks, equipment
from souboj.plus.harm import (
    afflictions,
    conditions,
    fatigue,
    healing,
    resting,
    saving_throws,
    wounds,
)
from souboj.plus.magic import using
from souboj.plus.magic.records import Lowering
from souboj.plus.magic.using import USING
from souboj.plus.moving import movement
from souboj.plus.round import course, turns
from souboj.plus.sheet.now import Now
from souboj.plus.tactics import offers, on_map

EDITION = Edition(
    handlers={
        c.Declare: course.declare,
        common.Surprise: surprise,
        common.StartRound: course.start_round,
        c.Attack: attacks.strike,
        c.Shoot: attacks.strike,
        c.KnockDown: movement.knock_down,
        common.Step: movement.step,
        common.Walk: movement.walk,
        c.Run: movement.run,
        common.Flee: movement.flee,
        c.Equip: equipment.equip,
        **dict.fromkeys((common.Wait, common.Reload, common.Aim), course.gesture),
        c.Drink: using.drink,
        common.Abandon: course.abandon,
        common.EndTurn: course.end_turn,
        common.EndRound: course.end_round,
        c.Save: saving_throws.save,
        c.Damage: wounds.damage,
        c.Heal: healing.heal,
        c.Treat: healing.treat,
        c.Rest: resting.rest,
        c.Spend: resting.spend,
        c.Tire: fatigue.tire,
        c.Afflict: conditions.afflict,
        common.Use: using.use,
        common.AddEffect: partial(add_effect, conditions.begin_effect),
        common.ClearEffect: partial(clear_effect, conditions.end_effect),
        common.Grant: USING.grant,
        common.Revoke: USING.revoke,
    },
    settle=course.settle,
    bring_forward=turns.bring_forward,
    spawn=roster.spawn,
    settings=roster.SETTINGS,
    set=roster.set_value,
    is_unsettled=course.is_unsettled,
    end_effect=conditions.end_effect,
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
        losses=Lowering,
        now_of=carrying.now_of,
        dials=carrying.dials,
        sheet_keys=carrying.SHEET_KEYS,
        weapons=equipment.carried,
        supplies=carrying.supplies,
        supply_called=carrying.SUPPLIES.called,
        on_sale=carrying.on_sale,
        delayed=carrying.delayed_in,
        afflicting=afflictions.effects_of,
        is_hurting=resting.is_hurting,
        elapse=resting.elapse,
        recover=resting.recover,
        # The known rules of DrD+ say nothing of experience.
        earned=lambda _fight, _events: {},
        experience_for=lambda _fighter, _levels: None,
    ),
)
