"""How the party tends its wounded between two fights. It serves both engines."""

from collections.abc import Callable
from enum import IntEnum
from typing import Protocol

from souboj.abilities.interpreter import Interpreter
from souboj.abilities.primitives import Amount, Engine, Rules, W_contra, Who, Who_contra, World
from souboj.abilities.program import ENDLESS, NONE, Program
from souboj.abilities.triggers import Triggers
from souboj.core.tactics import When, is_time

MOST_CURES = 100
"""The limit between two fights. A free cure that fails could otherwise be tried forever."""


class Care(IntEnum):
    """Whom spells and potions are spent on."""

    NONE = 0
    HALF = 1
    FULL = 2


class Means(Protocol[W_contra, Who_contra]):
    """What an edition has to heal with."""

    def give_first_aid(self, w: W_contra, /) -> None: ...
    def is_cure(self, w: W_contra, who: Who_contra, slot: int, /) -> bool: ...
    def mends(self, w: W_contra, program: Program, patient: Who_contra, /) -> bool: ...
    def use_cure(self, w: W_contra, who: Who_contra, slot: int, /) -> None:
        """Use the cure on the targets in `w.use`."""

    def has_potion_for(self, w: W_contra, who: Who_contra, patient: Who_contra, /) -> bool:
        """Whether `who` has a plain potion, not an ability, that would heal the patient."""

    def pour(self, w: W_contra, who: Who_contra, patient: Who_contra, /) -> None: ...


def is_in_need(care: int, life: int, full_life: int) -> bool:
    return life < full_life if care == Care.FULL else is_time(When.HALF, life, full_life)


def bind(  # noqa: C901 - a factory, whose functions are each simple
    engine: Engine[World, Who, Amount],
    rules: Rules[World, Who, Amount],
    interpreter: Interpreter[World, Who, Amount],
    triggers: Triggers[World, Who, Amount],
    means: Means[World, Who],
    can_help: Callable[[World, Who], bool],
) -> Callable[[World, int], None]:
    nobody, gather, holds = engine.NOBODY, interpreter.gather, interpreter.holds
    is_ready, price_of = triggers.is_ready, triggers.price_of

    def would_help(w: World, who: Who, slot: int, patient: Who) -> bool:
        """Whether the cure would help. If so, `w.use` has its targets.

        A potion can be given to anyone, even from the pack of one who has fallen.
        """
        program = engine.program_of(w, who, slot)
        user = patient if program.is_consumed else who
        if not (means.is_cure(w, who, slot) and is_ready(w, who, slot)):
            return False
        is_at_hand = rules.at_hand(w, who) >> slot & 1 != 0 and holds(w, program, who)
        if not (program.is_consumed or (is_at_hand and can_help(w, who))):
            return False
        if not gather(w, program, user, patient, True) or w.use.targets[0] != patient:
            return False
        mana = rules.mana_of(w, who)
        return (
            (mana == NONE or not program.is_spell or price_of(w, program, who, 1) <= mana)
            and not engine.is_under(w, patient, program.mark)
            and rules.worth_of(w, program, who, patient) > 0
            and means.mends(w, program, patient)
        )

    def remedy_for(w: World, patient: Who) -> tuple[Who, int]:
        """The owner of the best cure, and its slot, or NONE for a plain potion.

        Cures that a night renews come before those used up, the one that costs the most mana first.
        """
        owner, chosen, best = nobody, NONE, -ENDLESS
        for who in engine.everyone(w):
            for slot in range(engine.slots_of(w, who)):
                program = engine.program_of(w, who, slot)
                rank = -1 if program.is_consumed else program.mana
                if rank > best and would_help(w, who, slot, patient):
                    owner, chosen, best = who, slot, rank
        for who in engine.everyone(w):
            if owner == nobody and means.has_potion_for(w, who, patient):
                owner = who
        return owner, chosen

    def cure_one(w: World, care: int) -> bool:
        """Cure the weakest of those who can be helped. Returns whether there was anyone."""
        patient, owner, slot, least, is_attended = nobody, nobody, NONE, ENDLESS, False
        for each in engine.everyone(w):
            is_attended = is_attended or can_help(w, each)
            life = rules.life_of(w, each)
            is_next = life < least and not engine.is_dead(w, each)
            if is_next and is_in_need(care, life, rules.full_life_of(w, each)):
                whose, which = remedy_for(w, each)
                if whose != nobody:
                    patient, owner, slot, least = each, whose, which, life
        if patient == nobody or not is_attended:
            return False
        if slot == NONE:
            means.pour(w, owner, patient)
        elif would_help(w, owner, slot, patient):  # asked again, to set its targets
            means.use_cure(w, owner, slot)
        return True

    def tend(w: World, care: int) -> None:
        if care != Care.NONE:
            means.give_first_aid(w)
            for _ in range(MOST_CURES):
                if not cure_one(w, care):
                    break

    return tend
