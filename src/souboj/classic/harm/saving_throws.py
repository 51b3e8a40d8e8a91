"""Saving throws (pasti): a k10 and bonuses against a danger, where a tie succeeds."""

from fractions import Fraction

from souboj.abilities.events import Fate, Saved
from souboj.abilities.saves import dice_in
from souboj.classic.commands import Save
from souboj.classic.events import Cause
from souboj.classic.fighter import Draft
from souboj.classic.harm.wounds import hurt, through_vulnerability
from souboj.classic.sheet.attributes import bonus, doubled_bonus
from souboj.classic.sheet.build import Build
from souboj.classic.sheet.features import Feature
from souboj.classic.sheet.vulnerability import Harm
from souboj.core.effects import Scope
from souboj.core.events import Did
from souboj.core.explained import Explained, Term
from souboj.dice.exact import distribution
from souboj.dice.expression import D10
from souboj.dice.traps import Trap
from souboj.errors import IllegalError
from souboj.messages import Word, msg


def viability_bonus(level: int) -> int:
    return (level + 2) // 5


def saving_bonus(
    build: Build, trap: Trap, source_level: int, harm: Harm | None = None
) -> Explained:
    profile = build.profile
    constitution = build.constitution_bonus
    values = {
        "strength": bonus(profile.strength) - build.fatigue,
        "dexterity": bonus(profile.dexterity) - build.fatigue,
        "constitution": doubled_bonus(constitution)
        if harm is Harm.POISON and build.has(Feature.ALCHEMY)
        else constitution,
        "intelligence": bonus(profile.intelligence),
        "charisma": bonus(profile.charisma),
        "level_difference": build.level - source_level,
        "viability": viability_bonus(build.level),
        "armor": build.armor_quality,
    }
    added = (Term(key, values[key]) for key in trap.attributes)
    terms = Explained((*added, *(Term(key, -values[key]) for key in trap.subtracted)))
    if harm is Harm.MIND_SPELL:
        return terms.plus("mage", build.rank(Feature.MIND_MAGIC)).plus(
            "fighter", build.rank(Feature.FIRM_MIND)
        )
    return terms.plus(
        "fighter", build.rank(Feature.STRONG_BODY), when=trap.attributes == ("strength",)
    )


def saving_chance(trap: Trap, total_bonus: int) -> Fraction:
    return distribution(D10).at_least(trap.danger - total_bonus)


def saves(draft: Draft, who: str, trap: Trap, terms: Explained) -> bool:
    """Roll a saving throw. `terms` are the `saving_bonus` and what the danger's source adds."""
    roll = draft.roll("save", who, D10, terms + draft.modifiers(who, Scope.SAVE))
    success = roll.value >= trap.danger
    draft.emit(Saved(who, trap, roll, success))
    return success


def save(draft: Draft, command: Save) -> None:
    """An outcome written as dice or as a number is damage, and is dealt."""
    who, trap = command.who, command.trap
    if command.level is None and trap.needs_level:
        raise IllegalError(
            msg("Roz needs the level of the source. Give it as “{slot}”.", slot=Word("level"))
        )
    if command.poison and draft[who].build.constitution is None:
        draft.emit(Did(who, Fate.UNAFFECTED))
        return
    harm = Harm.POISON if command.poison else None
    success = saves(
        draft, who, trap, saving_bonus(draft[who].build, trap, command.level or 0, harm)
    )
    if dice := dice_in(trap.on_success if success else trap.on_failure):
        hurt(
            draft,
            who,
            through_vulnerability(draft.roll("damage", who, dice), draft[who], harm),
            Cause.TRAP,
        )
