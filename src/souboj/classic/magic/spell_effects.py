"""What a spell does when it takes hold.

Dice are drawn in this order: success; then for each target its hit, saving throw and amount.
"""

from dataclasses import replace

from souboj.classic.combat.defense import is_magically_shielded
from souboj.classic.events import BoltAimed, Cause, Deed, Luck, SpellTested
from souboj.classic.fighter import Casting, Condition, Draft, Fighter
from souboj.classic.harm import conditions, healing, saving_throws, wounds
from souboj.classic.magic.spells import Spell, bolt_percent, is_fatal_failure, is_total_success
from souboj.classic.sheet.vulnerability import Harm, scaled
from souboj.core.commands import Remedy
from souboj.core.events import Did
from souboj.core.explained import Explained
from souboj.dice.expression import PERCENT

REDUCED_BY = {"½": 2, "¼": 4}
REBOUNDS = "!"


def take_hold(draft: Draft, caster: str, casting: Casting) -> None:
    if casting.percent is not None and not _succeeds(draft, caster, casting.percent):
        return
    for name in casting.targets:
        target = draft.fight.fighters.get(name)
        if target is None:
            continue
        if _is_immune(target, casting.spell):
            draft.emit(Did(name, Deed.UNAFFECTED))
        elif _reaches(draft, caster, name, casting):
            _against_save(draft, caster, name, casting)


def _succeeds(draft: Draft, caster: str, percent: int) -> bool:
    roll = draft.roll("success", caster, PERCENT).value
    if roll <= percent:
        luck = (
            Luck.TOTAL
            if is_total_success(roll, percent, draft[caster].build.level)
            else Luck.SUCCESS
        )
    else:
        luck = Luck.FATAL if is_fatal_failure(roll, percent) else Luck.FAILURE
    draft.emit(SpellTested(roll, percent, luck))
    return roll <= percent


def _is_immune(target: Fighter, spell: Spell) -> bool:
    if not target.present:
        return True
    if spell.harm is Harm.MIND_SPELL and target.has(Condition.BERSERK):
        return True
    return spell.harm is not None and not target.build.vulnerability.affected_by(spell.harm)


def _reaches(draft: Draft, caster: str, target: str, casting: Casting) -> bool:
    if casting.spell.hit_percent is None:
        return True
    shielded = is_magically_shielded(draft[caster], draft[target], rear=casting.rear)
    percent = bolt_percent(casting.spell.hit_percent, len(casting.targets), shielded)
    if percent >= 100:
        return True
    roll = draft.roll("hit", caster, PERCENT).value
    draft.emit(BoltAimed(target, roll, percent, roll <= percent))
    return roll <= percent


def _against_save(draft: Draft, caster: str, target: str, casting: Casting) -> None:
    trap = casting.spell.save
    if trap is None or not saving_throws.saves(draft, target, trap, draft[caster].build.level):
        _affect(draft, caster, target, casting, 1)
    elif trap.on_success in REDUCED_BY:
        _affect(draft, caster, target, casting, REDUCED_BY[trap.on_success])
    elif trap.on_success == REBOUNDS:
        draft.emit(Did(caster, Deed.REBOUNDED))
        _affect(draft, caster, caster, casting, 1)


def _affect(draft: Draft, caster: str, target: str, casting: Casting, divisor: int) -> None:
    spell = casting.spell

    def reduced(amount: Explained) -> Explained:
        return amount.then("saved", scaled(amount.value, 1, divisor), str(divisor))

    if spell.damage:
        damage = reduced(draft.roll("amount", caster, spell.damage.times(casting.power)))
        wounds.hurt(
            draft,
            target,
            wounds.through_vulnerability(damage, draft[target], spell.harm),
            Cause.SPELL,
            caster,
        )
    if spell.healing and not draft[target].dead:
        healing.restore(
            draft, target, reduced(draft.roll("amount", caster, spell.healing)), Remedy.SPELL
        )
    if spell.effect:
        rounds = casting.power if spell.mana_further else None
        if spell.duration:
            rounds = max(1, reduced(draft.roll("amount", caster, spell.duration)).value)
        if rounds is not None and not draft.fight.world.rules.casting_round_counts:
            rounds += 1
        conditions.begin(draft, target, replace(spell.effect, rounds=rounds))
