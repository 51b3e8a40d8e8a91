"""A classic fight, at any moment, as the kernel's records."""

from bisect import bisect_left
from dataclasses import fields, replace
from typing import cast

from souboj.abilities.lore import Repertoire
from souboj.abilities.record import Trigger, Whom
from souboj.classic import fighter as readable
from souboj.classic.fighter import Casting, Drinking, Equipping, Potion, Preparing
from souboj.classic.harm.knockout import threshold_of
from souboj.classic.harm.morale import MORALE_DICE, may_avoid_fight, may_lose_heart
from souboj.classic.harm.resting import healed_by_rest, mana_after_rest
from souboj.classic.harm.wounds import penalty_of
from souboj.classic.moving.movement import step_length
from souboj.classic.options import Options, Rounding, Switching
from souboj.classic.round.initiative import precedence
from souboj.classic.round.shares import left_of, share
from souboj.classic.sheet.features import Feature
from souboj.classic.sheet.gear import UNARMED
from souboj.classic.sheet.vulnerability import Harm
from souboj.classic.tactics.on_line import best_sidearm
from souboj.core.effects import State
from souboj.forecast.kernel.classic.sheets import TableMaker
from souboj.forecast.kernel.classic.state import (
    BITS_IN_WORD,
    CROWD_WORDS,
    Activity,
    Battle,
    Fighter,
    Rules,
    Task,
    Work,
)
from souboj.forecast.kernel.day.state import Sleeper
from souboj.forecast.kernel.lore_packing import LoreMaker, pack_dice
from souboj.forecast.kernel.packing import Roster, or_none
from souboj.forecast.kernel.records import lacks
from souboj.forecast.kernel.state import NONE
from souboj.forecast.matchups import at_rest
from souboj.forecast.readable import Start
from souboj.messages import msg
from souboj.text import fold

_BEFORE_WOUNDS, _AFTER_WOUNDS = slice(1, 3), slice(4, None)
"""The parts of `precedence` that no blow changes."""
_NO_SHOT_YET = -2


def lore_of(fight: readable.Fight) -> LoreMaker:
    return LoreMaker(fight, list(Harm), (State.MOTIONLESS, State.DOWNED))


def sleeper_of(fight: readable.Fight, member: readable.Fighter) -> Sleeper:
    mana = mana_after_rest(member.build, fight.world.rules)
    return Sleeper(healing=healed_by_rest(member.build).value, mana=mana or NONE)


def afflicting(_: Battle) -> int:
    """Only DrD+ has afflictions."""
    return 0


def pack(start: Start, fight: readable.Fight, lore: LoreMaker) -> Battle:
    roster = Roster(start, fight, lore)
    packer = _Packer(roster, TableMaker(fight, roster.lore, is_new=roster.is_new))
    fighters = list(map(packer.fighter, fight.fighters.values()))
    up = sorted(
        (fighter for fighter in fight.fighters.values() if fighter.tempo.up),
        key=lambda f: (not f.tempo.begun, _activity(f.tempo.activity or readable.Activity.OTHER)),
    )
    order = [fighter.name for fighter in up] if fight.world.rules.basic else fight.queue
    lives = [(fighter, fighter.life) for fighter in fighters]
    return Battle(
        tables=packer.maker.tables(),  # first, since it adds to the lore
        **roster.battle_fields(order, lives, packer.maker.reception),
        aims=packer.aims,
        rules=_rules(fight.world.rules),
        fighters=fighters,
    )


def _rules(rules: Options) -> Rules:
    return Rules(
        **{f.name: getattr(rules, f.name) for f in fields(Rules) if hasattr(rules, f.name)},
        step_length=step_length(rules),
        morale=pack_dice(MORALE_DICE),
        switching=rules.switch_activity is not Switching.OFF,
        switching_as_printed=rules.switch_activity is Switching.PRINTED,
        rounds_to_nearest=rules.knockout_rounding is Rounding.NEAREST,
    )


def _activity(activity: readable.Activity | None) -> Activity:
    return Activity[activity.name] if activity else Activity.UNDECLARED


def _place_in_crowd(index: int) -> tuple[int, int]:
    return index // BITS_IN_WORD, 1 << index % BITS_IN_WORD


class _Packer:
    def __init__(self, roster: Roster, maker: TableMaker) -> None:
        self.roster, self.maker = roster, maker
        self.fight = cast(readable.Fight, roster.fight)
        everyone = self.fight.fighters.values()
        ties = [precedence(at_rest(fighter)) for fighter in everyone]
        self._before_wounds = sorted(tie[_BEFORE_WOUNDS] for tie in ties)
        self._after_wounds = sorted(tie[_AFTER_WOUNDS] for tie in ties)
        self._groups: dict[object, int] = {}
        self.aims: list[int] = []
        allies = {(fighter.side, fold(fighter.name)): fighter.name for fighter in everyone}
        named = {f.name: allies.get((f.side, fold(f.profile.partner or ""))) for f in everyone}
        self._partners = {who: other for who, other in named.items() if other and other != who}

    def fighter(self, fighter: readable.Fighter) -> Fighter:
        if not self.fight.round_open:  # a new round keeps nothing but the declaration
            fighter = replace(fighter, tempo=readable.Tempo(activity=fighter.tempo.activity))
        rules, tempo, who = self.fight.world.rules, fighter.tempo, fighter.name
        model, weapon, sidearm = self.maker.enlist(fighter)
        rotation = len(fighter.natural) if fighter.fights_naturally else 1
        group = (fighter.side, fighter.profile.name) if rules.group_initiative else who
        is_paired = who in self._partners or who in self._partners.values()
        tie, programs = precedence(fighter), self.fight.world.repertoire(fighter)
        crowd_word, crowd_bit = _place_in_crowd(self.roster.index(fighter.name))
        return Fighter(
            **self.roster.fighter_fields(fighter),
            model=model,
            life=fighter.life,
            subdual=fighter.subdual,
            max_life=fighter.max_life,
            threshold=threshold_of(fighter.build, fighter.max_life, rules),
            penalty=penalty_of(replace(fighter, tempo=readable.Tempo()), rules),
            clash_penalty=penalty_of(fighter, rules),
            has_means=fighter.stock.get("potions", 0) > 0
            or any(p.when == Trigger.USED for p in programs),
            rounds_bled=fighter.rounds_bled,
            weapon=weapon,
            arm=weapon + fighter.blows % rotation,
            sidearm=sidearm,
            blows=fighter.blows,
            shots=or_none(fighter.stock.get(fighter.weapon.missile)),
            potions=fighter.stock.get("potions", 0),
            mana=or_none(fighter.stock.get("mana")),
            loaded=fighter.loaded,
            aimed=fighter.prepared(Preparing.AIM),
            running=fighter.running,
            has_carry=fighter.carry is not None,
            carry=fighter.carry or 0,
            target=self.roster.index(fighter.target),
            partner=self.roster.index(self._partners.get(who)),
            has_partner=is_paired and fighter.build.has(Feature.TEAMWORK),
            shot_round=_NO_SHOT_YET if fighter.shot_round is None else fighter.shot_round,
            moved_rounds=fighter.moved_rounds,
            gone_after=or_none(fighter.gone_after),
            has_met=not may_avoid_fight(self.fight, fighter),
            has_wavered=fighter.has_wavered or not may_lose_heart(rules, fighter),
            group=self._groups.setdefault(group, self.roster.index(who)),
            before_wounds=bisect_left(self._before_wounds, tie[_BEFORE_WOUNDS]),
            after_wounds=bisect_left(self._after_wounds, tie[_AFTER_WOUNDS]),
            task=self._task(fighter, fighter.task) if fighter.task else Task(),
            first_aim=self._room_for_aims(fighter, programs),
            activity=_activity(tempo.activity),
            begun=tempo.begun,
            attacks=tempo.attacks,
            attackers=len(tempo.attackers),
            crowd=self._crowd(tempo.attackers),
            activity_bonus=tempo.activity_bonus,
            carried=tempo.carried,
            allotment=tempo.allotment,
            share=share(tempo.allotment),
            actions=left_of(tempo),
            left=tempo.left,
            spent=tempo.spent,
            hastened=tempo.hastened,
            turn_actions=tempo.turn_actions,
            strayed=tempo.strayed,
            rank=tempo.rank,
            crowd_word=crowd_word,
            crowd_bit=crowd_bit,
            parries=tempo.parries,
            disturbed=tempo.disturbed,
            clash_life=tempo.clash_life or 0,
            broken=tempo.broken,
        )

    def _room_for_aims(self, fighter: readable.Fighter, programs: Repertoire) -> int:
        """Reserve room in `aims` for the fighter's spell targets, and return where it starts."""
        work, size = fighter.task and fighter.task.work, len(self.fight.fighters)
        aims = self._aims_of(work) if isinstance(work, Casting) else []
        spells = (p for p in programs if p.is_spell)
        needs = (min(p.most, size) if p.spreads or p.whom >= Whom.ENEMIES else 1 for p in spells)
        first = len(self.aims)
        self.aims += aims + [NONE] * (max(needs, default=0) - len(aims))
        return first

    def _aims_of(self, casting: Casting) -> list[int]:
        return [index for index in map(self.roster.index, casting.targets) if index != NONE]

    def _crowd(self, names: tuple[str, ...]) -> list[int]:
        words = [0] * CROWD_WORDS
        for index in map(self.roster.index, names):
            if index != NONE:
                word, bit = _place_in_crowd(index)
                words[word] |= bit
        return words

    def _task(self, fighter: readable.Fighter, task: readable.Task) -> Task:
        begun = Task(
            activity=_activity(task.activity),
            length=task.length,
            works_after=task.works_after,
            done=task.done,
        )
        match task.work:
            case _ if task.rolls and task.done < task.works_after:
                raise lacks(fighter.name, msg("dice typed in for an unfinished action"))
            case Casting(spell=spell, rear=False) as casting:
                is_spent = task.done >= task.works_after  # only the gestures are left
                program = self.fight.world.program(spell)
                return replace(
                    begun,
                    work=Work.CASTING,
                    aim_count=len(self._aims_of(casting)),
                    spell=self.roster.lore.add(program, fighter, is_idle=is_spent),
                    power=casting.power,
                    percent=or_none(casting.percent),
                )
            case Drinking(potion, patient):
                target_index, heals = self.roster.index(patient), potion is Potion.HEALING
                return replace(begun, work=Work.DRINKING, target=target_index, power=heals)
            case Equipping(weapon) if weapon == (best_sidearm(fighter) or UNARMED) and (
                fighter.weapon.ranged or fighter.weapon == UNARMED
            ):
                return replace(begun, work=Work.EQUIPPING)
        raise lacks(fighter.name, msg("this unfinished action"))
