"""What the sheets of a classic fight come to: their models, their weapons and their spells."""

from dataclasses import replace
from itertools import product

from souboj.classic import fighter as readable
from souboj.classic.combat.defense import fixed_response
from souboj.classic.commands import Pace
from souboj.classic.fighter import Fight, Fighter
from souboj.classic.harm.mortal_wounds import can_linger
from souboj.classic.harm.saving_throws import saving_bonus
from souboj.classic.magic import spells
from souboj.classic.magic.spell_effects import REBOUNDS, REDUCED_BY
from souboj.classic.moving.movement import can_run, running_distance
from souboj.classic.roster import life_dice
from souboj.classic.round.basic_system import first_strike_in_melee
from souboj.classic.round.initiative import activity_terms, bonuses_only, standing_terms
from souboj.classic.sheet.attack_rate import attack_rate
from souboj.classic.sheet.gear import SHIELD_BONUS, UNARMED, Trait, Weapon, WeaponKind
from souboj.classic.sheet.numbers import uses_shield
from souboj.classic.sheet.vulnerability import Harm
from souboj.classic.tactics import on_line
from souboj.core.explained import Explained
from souboj.forecast.kernel.classic.state import (
    MOST_ARMS,
    Arm,
    Bonus,
    Model,
    Reception,
    Spell,
    Tables,
)
from souboj.forecast.kernel.line import LAST_KEY
from souboj.forecast.kernel.packing import lacks, or_none, pack_dice
from souboj.forecast.kernel.records import too_varied
from souboj.forecast.kernel.state import NONE
from souboj.forecast.matchups import Matchup, at_rest, matchup

_PERISHABLE = frozenset({Trait.BRITTLE, Trait.CUTTABLE, Trait.BURNING})


class TableMaker:
    """Hands out the numbers of models, arms and spells, and at last makes their tables."""

    def __init__(self, fight: Fight, *, is_new: bool) -> None:
        self._fight, self._rules, self._is_new = fight, fight.world.rules, is_new
        self._known: dict[object, tuple[int, int, int]] = {}
        self._models: list[tuple[Fighter, Model]] = []
        self._arms: list[tuple[Fighter, Arm]] = []
        self._spells: list[tuple[Fighter, spells.Spell]] = []

    def enlist(self, fighter: Fighter) -> tuple[int, int, int]:
        """The fighter's model, the arm of the weapon in hand, and that of the first sidearm."""
        key = (fighter.profile, fighter.weapon, fighter.spare, fighter.natural)
        if key not in self._known:
            model = at_rest(fighter)
            weapon = self._add_arm(model, model.weapon)
            can_change = model.weapon.id == UNARMED.id or _can_be_lost(model.weapon)
            sidearm = self._add_sidearms(model) if can_change else NONE
            bare_hands = self._add_arm(model, UNARMED) if can_change else NONE
            self._known[key] = len(self._models), weapon, sidearm
            self._models.append((model, self._model(model, bare_hands)))
        return self._known[key]

    def add_spell(self, caster: Fighter, spell: spells.Spell) -> int:
        if spell.effect:
            raise lacks(caster.name, spell.name)
        self._spells.append((caster, spell))
        return len(self._spells) - 1

    def tables(self) -> Tables:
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
            spells=[self._spell(caster, spell) for caster, spell in self._spells],
            pairs=pairs,
            matchups=list(matchups),
        )

    def _add_sidearms(self, model: Fighter) -> int:
        """In the order in which tactics would draw them."""
        best = on_line.best_sidearm(model)
        if best is None:
            return NONE
        spare = list(model.spare)
        weapon = spare.pop([carried.id for carried in spare].index(best.id))
        first = self._add_arm(model, weapon)
        if weapon.id == UNARMED.id or _can_be_lost(weapon):
            following = self._add_sidearms(replace(model, spare=tuple(spare)))
            self._arms[first][1].next_sidearm = following
        return first

    def _add_arm(self, model: Fighter, weapon: Weapon) -> int:
        first, holder = len(self._arms), replace(model, weapon=weapon)
        rotation = len(holder.natural) * holder.fights_naturally
        for blows in range(rotation or 1):
            wielder = replace(holder, blows=blows)
            self._arms.append((wielder, self._arm(wielder, rotation)))
        if len(self._arms) > MOST_ARMS:
            raise too_varied()
        return first

    def _arm(self, wielder: Fighter, rotation: int) -> Arm:
        rules, held = self._rules, wielder.wielded
        return Arm(
            rotation=rotation,
            next_sidearm=NONE,
            reach=held.reach[-1],
            short_range=held.reach[0],
            medium_range=held.reach[1],
            rate=attack_rate(wielder.build, held),
            shield=SHIELD_BONUS * uses_shield(wielder.build, wielder.weapon),
            first_strike=first_strike_in_melee(wielder),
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
        known = [spell for spell, _ in on_line.castable(replace(model, stock={}))]
        first_attack_spell = len(self._spells)
        for spell in known:
            if spell.damage and profile.tactics.casting:
                self.add_spell(model, spell)
        first_cure = len(self._spells)
        for spell in sorted(known, key=lambda spell: -spell.mana):
            if spell.healing:
                self.add_spell(model, spell)

        rolls_life = self._is_new and build.life is None
        follows_life = profile.knockout_threshold is None and build.constitution is not None
        may_fail = rules.spell_success and build.is_a("wizard")
        runs = rules.running and can_run(model, Pace.RUN)
        fire_times, fire_per = build.vulnerability.factor(Harm.FIRE)
        return Model(
            size=build.size,
            constitution=build.constitution or 0,
            threshold=NONE if follows_life else profile.knockout_threshold or 0,
            life_dice=pack_dice(life_dice(build, rules) if rolls_life else None),
            first_life=LAST_KEY if profile.current_life is None else profile.current_life,
            fire_times=fire_times,
            fire_per=fire_per,
            morale=or_none(profile.morale),
            first_strike=profile.first_strike,
            meters_per_round=running_distance(model, Pace.RUN) if runs else NONE,
            bare_hands=bare_hands,
            first_attack_spell=first_attack_spell,
            first_cure=first_cure,
            end_of_spells=len(self._spells),
            spell_percent=spells.success_percent(profile.intelligence, 0) if may_fail else NONE,
            parrying=profile.tactics.parrying,
            drinking=profile.tactics.drinking,
            rolls_life=rolls_life,
            lingers=can_linger(build, rules),
            feels_wounds=rules.wound_penalties and build.constitution is not None,
        )

    def _spell(self, caster: Fighter, spell: spells.Spell) -> Spell:
        on_success = spell.save.on_success if spell.save else ""
        return Spell(
            mana=spell.mana,
            mana_further=spell.mana_further,
            rounds=spell.casting_rounds,
            range=LAST_KEY if spell.range is None else max(1, spell.range),
            hit_percent=or_none(spell.hit_percent),
            damage=pack_dice(spell.damage),
            dice_per_bolt=on_line.dice_per_bolt(spell.damage) if spell.damage else 1,
            healing=pack_dice(spell.healing),
            danger=spell.save.danger if spell.save else NONE,
            saved_divisor=REDUCED_BY.get(on_success, int(on_success == REBOUNDS)),
            receptions=[_reception(caster, spell, target) for target, _ in self._models],
            hurts=spell.damage is not None,
            heals=spell.healing is not None,
            rebounds=on_success == REBOUNDS,
            concentration=spell.concentration,
        )


def _can_be_lost(weapon: Weapon) -> bool:
    return weapon.ranged or not _PERISHABLE.isdisjoint(weapon.traits)


def _bonus(terms: Explained) -> Bonus:
    return Bonus(terms.value, bonuses_only(terms).value)


def _reception(caster: Fighter, spell: spells.Spell, target: Fighter) -> Reception:
    times, per = target.build.vulnerability.factor(spell.harm) if spell.harm else (1, 1)
    bonus = saving_bonus(target.build, spell.save, caster.build.level).value if spell.save else 0
    return Reception(times=times, per=per, saving_bonus=bonus)
