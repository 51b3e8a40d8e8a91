"""After any fight, carrying over changes nothing that the rules would keep."""

import json
from collections import Counter
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

import souboj
from souboj.abilities.at_table import uses_left
from souboj.core.commands import Command
from souboj.core.decide import begin
from souboj.core.draft import Draft
from souboj.editions import between
from souboj.formats.encounter import to_data
from tests.engine.playing import every_edition, random_play

OF_THE_FIGHT = {"held", "frightened", "routed", "downed", "prone", "berserk", "entangled"}
BODY = "life max_life subdual rounds_bled wounds pain ache afflictions fatigue fatigue_penalty mana"
SCORES = "strength dexterity intelligence charisma agility knack will"


def kept_of(fight, fighter):
    """Read off the fighter itself, and not by the code that carries."""
    effects = (e for e in fighter.effects if not (e.once or (e.known and e.name in OF_THE_FIGHT)))
    return {
        **{key: getattr(fighter, key, None) for key in BODY.split()},
        **{key: getattr(fighter.profile, key, None) for key in SCORES.split()},
        **{key: getattr(fighter.build, key, None) for key in ("level", "constitution")},
        "stock": getattr(fighter, "stock", None) or getattr(fighter, "ammunition", None),
        "uses": {program.id: left for program, left in uses_left(fight, fighter)},
        "effects": {
            e.name: (e.rounds, dict(e.modifiers), e.states, e.secret, e.memo) for e in effects
        },
        "delayed": [replace(each, source="") for each in fighter.delayed],
        "is_dead": fighter.status == "dead",
    }


def weapons_of(fighter):
    """Except those for throwing, which go by their count."""
    if hasattr(fighter, "hands"):
        carried = (w for w in (*fighter.hands.everything, *fighter.spare) if not w.natural)
        return Counter(w.id for w in carried if w.attack_kind != "throwing" and w.id != "hand")
    carried = (*(() if fighter.tempo.broken else (fighter.weapon,)), *fighter.spare)
    return Counter(w.id for w in carried if w.kind != "thrown" and w.id != "unarmed")


def next_fight(fight, sheet):
    """By way of a file."""
    alone = replace(fight.encounter, profiles=(replace(sheet, at=None),), board=None)
    encounter = souboj.loads(json.dumps(to_data(alone)))
    return begin(between.rules_of(fight), encounter, 1)


@every_edition
@settings(max_examples=60)
@given(data=st.data())
def test_with_no_pause_all_is_kept(edition, data):
    fights = [session.fight for session, _, _ in random_play(data, edition)]
    for fight in (fights[len(fights) // 2], fights[-1]):
        world = replace(fight.world, rules=replace(fight.world.rules, pause_minutes=0))
        ended = replace(fight, encounter=replace(fight.encounter, world=world))
        for profile in fight.encounter.profiles:
            for who in profile.names() & fight.fighters.keys():
                check(ended, who, replace(profile, name=who, count=1))


def carried(fight, who, sheet):
    """The sheet with the state in which the fighter leaves that fight."""
    draft = Draft(fight, Command(), None)
    between.leave(draft, who)
    return replace(sheet, now=between.now_of(draft.fight, who, sheet))


def check(fight, who, sheet):
    fighter, left = fight.fighters[who], carried(fight, who, sheet)
    later = next_fight(fight, left)
    before, after = kept_of(fight, fighter), kept_of(later, later.fighters[who])
    if fighter.effect("berserk") and fighter.life <= 0:  # only the rage held him up
        assert later.fighters[who].status in ("dying", "dead")
        return
    assert after == before
    on_sheet = weapons_of(next_fight(fight, sheet).fighters[who])
    assert weapons_of(later.fighters[who]) == weapons_of(fighter) & on_sheet
    assert carried(later, who, left) == left
