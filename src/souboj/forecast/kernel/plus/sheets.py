"""What the sheets of a DrD+ fight come to: models of fighter, and what they may hold."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import fields, replace
from functools import cache

from souboj.abilities.lore import Repertoire, slots_with
from souboj.abilities.program import Program
from souboj.abilities.record import Trigger
from souboj.core.commands import Command
from souboj.core.explained import Explained
from souboj.errors import SoubojError
from souboj.forecast.kernel.line import LAST_KEY
from souboj.forecast.kernel.lore import Reception
from souboj.forecast.kernel.lore_packing import LoreMaker
from souboj.forecast.kernel.plus.arts import ArtMaker
from souboj.forecast.kernel.plus.state import (
    FARTHEST_BONUS,
    MOST_STANCES,
    ActionTerms,
    Guards,
    Hand,
    Model,
    Stance,
    Strike,
    Tables,
    action_bits,
    grip_bits,
)
from souboj.forecast.kernel.records import lacks, too_varied
from souboj.forecast.kernel.state import NONE
from souboj.messages import msg
from souboj.plus.combat import equipment
from souboj.plus.combat.attacks import weapon_for
from souboj.plus.commands import Attack, Equip
from souboj.plus.fighter import Draft, Fight, Fighter, Tempo
from souboj.plus.harm.saving_throws import saving_bonus
from souboj.plus.magic import estimates
from souboj.plus.moving.movement import meters_in_round
from souboj.plus.round.actions import SPELLS, Action, action_terms, forbidding
from souboj.plus.sheet import numbers, ranges
from souboj.plus.sheet.gear import HAND
from souboj.plus.sheet.hands import Held, reach
from souboj.plus.sheet.missing_strength import MOST_MISSING
from souboj.plus.sheet.profile import Aiming, Situation
from souboj.plus.sheet.scales import distance_bonus
from souboj.plus.sheet.wound_types import INTANGIBLE, WoundType
from souboj.plus.tactics import on_line
from souboj.plus.world import World

_CALM = Situation()
_CASTING = Situation(actions=(Action.QUICK_SPELL,))
_FROM_BEHIND = Situation(actions=(Action.ATTACKED_FROM_BEHIND,))


class TableMaker:
    """Hands out the numbers of models and stances, and at last makes their tables."""

    def __init__(self, fight: Fight, lore: LoreMaker) -> None:
        self.art_maker = ArtMaker(fight, lore)
        self._between_rounds = replace(fight, fighters={}, round_open=False)
        self._world, self._lore = fight.world, lore
        self._numbers: dict[object, int] = {}
        self._models: list[Fighter] = []
        self._stances: dict[object, tuple[int, Stance]] = {}

    def model(self, fighter: Fighter) -> int:
        if (key := (fighter.profile, fighter.borne)) not in self._numbers:
            arts = on_line.arts_of(self._world, fighter)
            self._numbers[key] = self.art_maker.add_model(fighter, arts)
            self._models.append(fighter)
        return self._numbers[key]

    def stance(self, fighter: Fighter, model: int) -> int:
        """The number of the fighter's stance. Adds all that a fight may lead to from it."""
        key = (model, fighter.hands, fighter.spare, fighter.natural)
        if key not in self._stances:
            if len(self._stances) >= MOST_STANCES:
                raise too_varied()
            calm, owner = replace(fighter, tempo=Tempo(), effects=()), self._models[model]
            worth = self._lore.add_blow(owner, lambda t: estimates.blow_worth(calm, t.build))
            stance = _stance(calm, self._world.repertoire(owner), worth)
            self._stances[key] = len(self._stances), stance
            if stance.ranged:
                stance.after_loss = self._after(calm, model, _lose_weapon)
            if stance.ranged or (stance.empty and stance.has_sidearm):
                stance.after_swap = self._after(calm, model, _draw_sidearm)
        return self._stances[key][0]

    def tables(self) -> Tables:
        afflictions = self.art_maker.afflictions()
        return Tables(
            actions=[
                ActionTerms(*(action_terms([action], f.name).value for f in fields(ActionTerms)))
                for action in Action
            ],
            farthest=list(map(_farthest, range(FARTHEST_BONUS + 1))),
            models=list(map(_model, self._models)),
            stances=[stance for _, stance in self._stances.values()],
            arts=self.art_maker.arts(),
            affliction_count=len(afflictions),
            afflictions=afflictions,
            has_long_work=any(program.time > 1 for program in self._lore.programs),
        )

    def _after(self, fighter: Fighter, model: int, change: Callable[[Draft, Fighter], None]) -> int:
        draft = Draft(self._between_rounds.with_fighter(fighter), Command(), None)
        try:
            change(draft, fighter)
        except SoubojError:
            return NONE
        return self.stance(draft[fighter.name], model)


def reception(world: World, program: Program, owner: Fighter, target: Fighter) -> Reception:
    save, is_weighed = program.record.save, program.when == Trigger.USED and program.purpose
    return Reception(
        saving_bonus=saving_bonus(target.build, save).value if save else 0,
        worth=estimates.worth_of(world, program, owner.build, target.build) if is_weighed else 0,
        is_of_sort=estimates.is_of_sort(program, target.build),
        is_immune=estimates.is_immune(program, target.build),
    )


def _lose_weapon(draft: Draft, fighter: Fighter) -> None:
    equipment.lose(draft, fighter.name, fighter.hands.main)


def _draw_sidearm(draft: Draft, fighter: Fighter) -> None:
    weapon = on_line.best_sidearm(fighter) or HAND
    equipment.equip(draft, Equip(who=fighter.name, weapon=weapon.id))


@cache
def _farthest(bonus: int) -> int:
    if bonus >= FARTHEST_BONUS:
        return LAST_KEY
    return bisect_right(range(2**30), bonus, key=lambda meters: distance_bonus(100 * meters)) - 1


@cache
def _forbidden_by(attack_kind: str) -> int:
    return action_bits(action for action in Action if forbidding([action], attack_kind))


def _by_quarry(number: Callable[..., Explained], *arguments: object) -> list[int]:
    situations = (_CALM, Situation(target_is_animal=True))
    return [number(*arguments, situation).value for situation in situations]


def _model(fighter: Fighter) -> Model:
    profile = fighter.profile
    return Model(
        will=profile.will,
        casting=profile.casting,
        toughness=fighter.build.toughness,
        size_modifier=numbers.size_modifier(fighter.build.size),
        body_protection=fighter.build.protection(),
        head_protection=fighter.build.protection(on_head=True),
        immunities=list(map(profile.immunities.to, WoundType)),
        meters_moving=meters_in_round(fighter, Action.MOVE),
        meters_running=meters_in_round(fighter, Action.RUN),
        first_aid=profile.skills.first_aid,
        defending=profile.tactics.defending,
        quarry=int(profile.animal),
        surrounds=profile.surrounds if profile.swarm else 1,
        swarm=profile.swarm,
        flying=profile.flying,
        aims=profile.tactics.aiming is Aiming.BEST,
    )


def _stance(fighter: Fighter, repertoire: Repertoire, blow_worth: int) -> Stance:
    build, hands, main = fighter.build, fighter.hands, fighter.hands.main
    if hands.second and hands.second.weapon.ranged:
        raise lacks(fighter.name, msg("a ranged weapon as the second weapon"))
    if any(held.lack(fighter.profile.strength) > MOST_MISSING for held in hands.weapons):
        raise lacks(fighter.name, msg("a weapon too heavy to use"))
    named = on_line.best_attack(fighter)
    strikes = (
        [weapon_for(fighter, Attack(who="", target="", weapon=named))] if named else hands.weapons
    )
    dodge = _by_quarry(numbers.dodge, build, hands)
    block = _by_quarry(numbers.block, build, hands) if hands.blocker else dodge
    against_shots = _by_quarry(numbers.against_shooting, build, hands)
    return Stance(
        fight_number=numbers.fight_number(build, hands, _CALM).value,
        with_spell=numbers.fight_number(build, hands, _CASTING).value,
        reach=reach(main.weapon.length),
        hand_count=len(hands.weapons),
        hands=[_hand(fighter, held) for held in hands.weapons],
        strike_count=len(strikes),
        strikes=[_strike(fighter, repertoire, held) for held in strikes],
        in_melee=Guards(dodge=dodge, block=block),
        under_fire=Guards(dodge=dodge, block=against_shots)
        if hands.shield
        else Guards(dodge=against_shots, block=block),
        passive=_by_quarry(numbers.passive_cover, build, hands),
        evasion=against_shots,
        at_hand=slots_with(repertoire, fighter.in_hand),
        blow_worth=blow_worth,
        defenseless=numbers.dodge(build, hands, _FROM_BEHIND).value,
        encounter_range=ranges.encounter_range(build, main),
        maximal_range=_farthest(ranges.maximal_range(build, main)),
        loading_rounds=ranges.loading_rounds(build, main),
        after_swap=NONE,
        after_loss=NONE,
        blocks=hands.blocker is not None,
        covers_passively=hands.shield is not None and build.rules.passive_shield,
        ranged=main.weapon.ranged,
        thrown=not main.weapon.projectile_kind,
        empty=main.weapon == HAND,
        has_sidearm=on_line.best_sidearm(fighter) is not None,
    )


def _hand(fighter: Fighter, held: Held) -> Hand:
    return Hand(
        grip=grip_bits([held.grip]),
        forbidden_by=_forbidden_by(held.weapon.attack_kind) & ~action_bits(SPELLS),
        parry=_by_quarry(numbers.parry, fighter.build, fighter.hands, held),
        natural=held.weapon.natural,
        ranged=held.weapon.ranged,
        is_blocker=held is fighter.hands.blocker,
    )


def _strike(fighter: Fighter, repertoire: Repertoire, held: Held) -> Strike:
    wound_type = fighter.build.loaded(held.weapon).wound_type
    return Strike(
        grip=grip_bits([held.grip]),
        forbidden_by=_forbidden_by(held.weapon.attack_kind),
        reach=reach(held.weapon.length),
        wound_type=list(WoundType).index(wound_type),
        is_tangible=wound_type not in INTANGIBLE,
        slots=slots_with(repertoire, [held.weapon]),
        attack_number=_by_quarry(numbers.attack_number, fighter.build, held),
        base_of_wounds=_by_quarry(numbers.base_of_wounds, fighter.build, held),
        ranged=held.weapon.ranged,
    )
