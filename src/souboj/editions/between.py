"""What happens between fights: one ends, time passes, and the party's state is read off."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from souboj.abilities.at_table import ending_on
from souboj.abilities.bearer import AnyBearer
from souboj.abilities.carrying import run_down, running
from souboj.abilities.either import AnyDraft, AnyEdition, AnyFight
from souboj.abilities.lore import Lore
from souboj.abilities.record import Ending
from souboj.core.commands import Command, EndRound
from souboj.core.decide import begin, carry_out
from souboj.core.draft import Draft
from souboj.core.effects import Effect, State
from souboj.core.encounter import Encounter, Profile
from souboj.core.present import ROUNDS_IN_MINUTE, Now
from souboj.editions.registry import EDITIONS
from souboj.limits import ROUNDS_IN_CAMP


def rules_of(fight: AnyFight) -> AnyEdition:
    return EDITIONS[fight.encounter.edition].rules


def leave(draft: AnyDraft, who: str) -> None:
    """What belongs to the fight ends with it, and a pause follows. The pause heals nothing.

    What still acts from round to round loses no time, since only playing it tells how it ends.
    """
    fight, end = draft.fight, rules_of(draft.fight).end_effect
    fighter: AnyBearer = draft[who]
    held_up = (e for e in fighter.effects if State.LINGERING in e.states)
    kept = (*running(fight, fighter), *held_up, *rules_of(fight).camp.afflicting(fighter))
    run_down(draft, who, fight.world.rules.pause_minutes * ROUNDS_IN_MINUTE, end, kept)
    for effect in _of_the_fight(draft.fight, who):
        end(draft, who, effect)


def _of_the_fight(fight: AnyFight, who: str) -> list[Effect]:
    once = (effect for effect in fight.fighters[who].effects if effect.once)
    return [*once, *ending_on(fight, who, Ending.FIGHT)]


def fresh_from(fight: AnyFight, sheet: Profile) -> AnyBearer:
    """The fighter of that sheet, with no present state."""
    draft: AnyDraft = Draft(replace(fight, dice_key=0, dice_drawn=0), Command(), None)
    fresh: AnyBearer = rules_of(fight).spawn(draft, replace(sheet, now=None), sheet.name)
    return fresh


def now_of(fight: AnyFight, who: str, sheet: Profile) -> Now:
    """How the fighter differs from that sheet. The experience stays as the sheet's state has it."""
    now = rules_of(fight).camp.now_of(fight, fight.fighters[who], fresh_from(fight, sheet))
    before = sheet.now or Now()
    return replace(now, experience=before.experience, next_level_at=before.next_level_at)


def pitch(edition: str, world: Lore, party: Iterable[Profile]) -> AnyFight:
    """A camp is a fight with no enemy, in which the same rules hold."""
    together = tuple(replace(profile, at=None, facing=None) for profile in party)
    encounter = Encounter(edition=edition, name="", world=world, profiles=together)
    return begin(EDITIONS[edition].rules, encounter, 0)


def is_urgent(fight: AnyFight, fighter: AnyBearer) -> bool:
    """Whether every round still counts, as for the dying, bleeding, burning or poisoned."""
    is_hurting = rules_of(fight).camp.is_hurting(fight, fighter)
    is_due = fighter.fading or fighter.delayed or running(fight, fighter)
    return not fighter.dead and bool(is_hurting or is_due)


def wait(draft: AnyDraft, rounds: int) -> int:
    """Let rounds pass, and return how many did. Time stops when someone begins to die."""
    played, is_calm = play_until_calm(draft, rounds)
    if not is_calm:
        return played
    for who in draft.fight.fighters:
        rules_of(draft.fight).camp.elapse(draft, who, rounds - played)
    return rounds


def play_until_calm(draft: AnyDraft, most: int = ROUNDS_IN_CAMP) -> tuple[int, bool]:
    """Play rounds while something happens in them, such as bleeding or regeneration.

    Returns how many were played, and whether all is calm after them.
    """
    dying, played = _dying(draft.fight), 0
    while played < min(most, ROUNDS_IN_CAMP) and _dying(draft.fight) <= dying:
        before, played = _health(draft.fight), played + 1
        carry_out(rules_of(draft.fight), draft, EndRound())
        is_calm = not any(is_urgent(draft.fight, f) for f in draft.fight.fighters.values())
        if is_calm and _health(draft.fight) == before:
            return played, True
    return played, False


def calm_down(draft: AnyDraft) -> None:
    """Before a rest, what heals by the round does its work, unless every round still counts."""
    if not any(is_urgent(draft.fight, fighter) for fighter in draft.fight.fighters.values()):
        play_until_calm(draft)


def _dying(fight: AnyFight) -> set[str]:
    return {who for who, fighter in fight.fighters.items() if fighter.fading}


def _health(fight: AnyFight) -> Sequence[tuple[int, int]]:
    return [fighter.vitality for fighter in fight.fighters.values()]


def recover(draft: AnyDraft, who: str) -> None:
    """Between adventures the living heal fully. What is used up, lost or cursed stays so."""
    rules = rules_of(draft.fight)
    if draft[who].dead:
        return
    rules.camp.recover(draft, who)
    timed = (effect for effect in draft[who].effects if effect.rounds is not None)
    for effect in dict.fromkeys((*timed, *ending_on(draft.fight, who, Ending.REST))):
        rules.end_effect(draft, who, effect)
    draft.note(who, delayed=())
