"""What the sheets of a classic fight come to: their models, their weapons and their lore."""

from dataclasses import replace
from itertools import product

from souboj.abilities.lore import slots_with
from souboj.abilities.program import Op, Program
from souboj.abilities.record import Trigger
from souboj.classic import fighter as readable
from souboj.classic.combat.defense import defense_terms, fixed_response
from souboj.classic.combat.situation import Situation
from souboj.classic.commands import Pace
from souboj.classic.events import Response
from souboj.classic.fighter import Fight, Fighter, Potion
from souboj.classic.harm.morale import may_lose_heart
from souboj.classic.harm.mortal_wounds import can_linger
from souboj.classic.magic import estimates
from souboj.classic.magic.primitives import MISSILE
from souboj.classic.moving.movement import can_run, running_distance
from souboj.classic.roster import life_dice
from souboj.classic.round.basic_system import first_strike_in_melee
from souboj.classic.round.initiative import activity_terms, bonuses_only, standing_terms
from souboj.classic.sheet.attack_rate import attack_rate
from souboj.classic.sheet.gear import UNARMED, Trait, Weapon, WeaponKind
from souboj.classic.sheet.now import Now
from souboj.classic.sheet.numbers import defense_number, shield_bonus
from souboj.classic.sheet.vulnerability import Harm
from souboj.classic.tactics import on_line
from souboj.core.explained import Explained
from souboj.forecast.kernel.classic.state import (
    MOST_ARMS,
    Arm,
    Bonus,
    Factor,
    Model,
    Tables,
)
from souboj.forecast.kernel.line import LAST_KEY
from souboj.forecast.kernel.lore import NO_FAMILY, Reception
from souboj.forecast.kernel.lore_packing import LoreMaker, pack_dice
from souboj.forecast.kernel.packing import or_none
from souboj.forecast.kernel.records import lacks, too_varied
from souboj.forecast.kernel.state import NONE
from souboj.forecast.matchups import Matchup, at_rest, given_life, matchup
from souboj.messages import Word, msg

_PERISHABLE = frozenset({Trait.BRITTLE, Trait.CUTTABLE, Trait.BURNING})


class TableMaker:
    """Hands out the numbers of models and arms, and at last makes their tables."""

    def __init__(self, fight: Fight, lore: LoreMaker, *, is_new: bool) -> None:
        self._fight, self._rules, self._is_new = fight, fight.world.rules, is_new
        self._lore = lore
        self._known: dict[object, tuple[int, int, int]] = {}
        self._models: list[tuple[Fighter, Model]] = []
        self._arms: list[tuple[Fighter, Arm]] = []

    def enlist(self, fighter: Fighter) -> tuple[int, int, int]:
        """The fighter's model, the arm of the weapon in hand, and that of the first sidearm."""
        key = (fighter.profile, fighter.weapon, fighter.spare, fighter.natural)
        if key not in self._known:
            model, world = at_rest(fighter), self._fight.world
            self._lore.add_model(
                model, on_line.cures_of(world, model), on_line.arts_of(world, model)
            )
            weapon = self._add_arm(model, model.weapon)
            can_change = model.weapon.id == UNARMED.id or _can_be_lost(model.weapon)
            sidearm = self._add_sidearms(model, model) if can_change else NONE
            bare_hands = self._add_arm(model, UNARMED) if can_change else NONE
            self._known[key] = len(self._models), weapon, sidearm
            self._models.append((model, self._model(model, bare_hands)))
        return self._known[key]

    def tables(self) -> Tables:
        world, lore, everyone = self._fight.world, self._lore, self._fight.fighters.values()
        drinker = next((f for f in everyone if f.stock.get("potions") or f.task), None)
        potion = [lore.add(part, drinker) for part in world.item(Potion.HEALING)] if drinker else []
        may_waver = any(may_lose_heart(self._rules, fighter) for fighter in everyone)
        is_bruised = lore.has_inherited or any(fighter.subdual for fighter in everyone)
        matchups: dict[Matchup, int] = {}
        pairs = [
            matchups.setdefault(matchup(self._fight, one, other), len(matchups))
            if one.side != other.side
            else NONE
            for (one, _), (other, _) in product(self._arms, repeat=2)
        ]
        return Tables(
            arm_count=len(self._arms),
            all_hurt=all(numbers.times > 0 for numbers in matchups),
            models=[model for _, model in self._models],
            arms=[arm for _, arm in self._arms],
            routed=self._row("routed") if may_waver else NONE,
            stunned=self._row("stunned") if is_bruised or lore.has_step(Op.SUBDUE) else NONE,
            first_potion=min(potion, default=0),
            past_last_potion=max(potion, default=-1) + 1,
            potion_bar=lore.family(on_line.potion_bar(world)) if potion else NO_FAMILY,
            pairs=pairs,
            matchups=list(matchups),
        )

    def _add_sidearms(self, model: Fighter, left: Fighter) -> int:
        """Add the sidearms in the order in which tactics draw them. Returns the first's arm."""
        best = on_line.best_sidearm(left)
        if best is None:
            return NONE
        spare = list(left.spare)
        weapon = spare.pop([carried.id for carried in spare].index(best.id))
        first = self._add_arm(model, weapon)
        if weapon.id == UNARMED.id or _can_be_lost(weapon):
            following = self._add_sidearms(model, replace(model, spare=tuple(spare)))
            self._arms[first][1].next_sidearm = following
        return first

    def _add_arm(self, model: Fighter, weapon: Weapon) -> int:
        first, holder = len(self._arms), replace(model, weapon=weapon)
        rotation = len(holder.natural) * holder.fights_naturally
        for blows in range(rotation or 1):
            wielder = replace(holder, blows=blows)
            self._arms.append((wielder, self._arm(model, wielder, rotation)))
        if len(self._arms) > MOST_ARMS:
            raise too_varied()
        return first

    def _arm(self, model: Fighter, wielder: Fighter, rotation: int) -> Arm:
        rules, held, repertoire = self._rules, wielder.wielded, self._fight.world.repertoire(model)
        return Arm(
            rotation=rotation,
            next_sidearm=NONE,
            reach=held.reach[-1],
            short_range=held.reach[0],
            medium_range=held.reach[1],
            rate=attack_rate(wielder.build, held),
            shield=shield_bonus(wielder.build, wielder.weapon),
            first_strike=first_strike_in_melee(wielder),
            harm=self._lore.harm(held.harm),
            slots=slots_with(repertoire, [held]),
            at_hand=slots_with(repertoire, wielder.in_hand),
            blow_worth=self._lore.add_blow(model, lambda t: estimates.blow_worth(wielder, t.build)),
            standing=_bonus(standing_terms(wielder, rules)),
            activities=[
                _bonus(activity_terms(wielder, doing, rules)) for doing in readable.Activity
            ],
            ranged=held.ranged,
            thrown=held.kind is WeaponKind.THROWN,
            empty=held.id == UNARMED.id,
            can_parry=fixed_response(rules, wielder) is None,
            holds_back=on_line.defends_for_free(rules, wielder),
            edged=Trait.EDGED in held.traits,
            burning=Trait.BURNING in held.traits,
            brittle=Trait.BRITTLE in held.traits,
            cuttable=Trait.CUTTABLE in held.traits,
        )

    def _model(self, model: Fighter, bare_hands: int) -> Model:
        rules, build, profile = self._rules, model.build, model.profile
        now = profile.now or Now()
        rolls_life = self._is_new and build.life is None and now.max_life is None
        first_life = given_life(profile)
        is_down = now.dead or (now.life is not None and now.life <= 0)
        if rolls_life and (is_down or now.subdual or now.lowered):
            raise lacks(model.name, msg("such harm to one whose full life is not rolled yet"))
        follows_life = profile.knockout_threshold is None and build.constitution is not None
        runs = rules.running and can_run(model, Pace.RUN)
        return Model(
            size=build.size,
            constitution=build.constitution or 0,
            threshold=NONE if follows_life else profile.knockout_threshold or 0,
            life_dice=pack_dice(life_dice(build, rules) if rolls_life else None),
            first_life=LAST_KEY if first_life is None else first_life,
            level=build.level,
            defense_number=defense_number(build).value,
            factors=[Factor(*build.vulnerability.factor(harm)) for harm in Harm],
            morale=or_none(profile.morale),
            first_strike=profile.first_strike,
            meters_per_round=running_distance(model, Pace.RUN) if runs else NONE,
            bare_hands=bare_hands,
            spell_percent=or_none(estimates.spell_percent(rules, build)),
            parrying=profile.tactics.parrying,
            drinking=profile.tactics.drinking,
            rolls_life=rolls_life,
            lingers=can_linger(build, rules),
            feels_wounds=rules.wound_penalties and build.constitution is not None,
        )

    def _row(self, condition: str) -> int:
        return self._lore.row(self._fight.world.condition(condition).effect, Word(condition))

    def reception(self, program: Program, owner: Fighter, target: Fighter) -> Reception:
        own, save, alone = owner.build, program.record.save, replace(self._fight, fighters={})

        def evasion(response: Response) -> int:
            if not program.is_shot:
                return 0
            return defense_terms(
                alone, at_rest(owner), target, MISSILE, Situation(), response
            ).value

        is_weighed = program.when == Trigger.USED and program.purpose and not program.is_item
        times, per = estimates.scaling_of(program, target.build)
        return Reception(
            times=times,
            per=per,
            saving_bonus=estimates.bonus_against(program, save, own, target.build).value
            if save
            else 0,
            worth=estimates.worth_of(self._fight, program, own, target.build) if is_weighed else 0,
            evasion=evasion(Response.DOWNED),
            evasion_motionless=evasion(Response.MOTIONLESS),
            is_of_sort=estimates.is_of_sort(program, target.build),
            is_immune=estimates.is_immune(program, target.build),
        )


def _can_be_lost(weapon: Weapon) -> bool:
    return weapon.ranged or not _PERISHABLE.isdisjoint(weapon.traits)


def _bonus(terms: Explained) -> Bonus:
    return Bonus(terms.value, bonuses_only(terms).value)
