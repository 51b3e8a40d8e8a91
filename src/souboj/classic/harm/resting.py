"""Longer times than a round: a night's rest, and the weeks between adventures."""

from souboj.abilities.carrying import renew_uses, require_nothing_pending, run_down
from souboj.abilities.events import Regained
from souboj.abilities.record import Ending
from souboj.classic.commands import Rest
from souboj.classic.events import Rested
from souboj.classic.fighter import Draft
from souboj.classic.harm import conditions
from souboj.classic.harm.healing import restore
from souboj.classic.harm.wounds import refresh
from souboj.classic.options import Options
from souboj.classic.sheet.attributes import bonus, divide_up
from souboj.classic.sheet.build import Build
from souboj.classic.sheet.features import Feature
from souboj.classic.sheet.gear import NO_ARMOR, SUPPLIES
from souboj.core.explained import Explained
from souboj.core.present import ROUNDS_IN_DAY
from souboj.messages import msg

_REST_HEALS = 2


def rest_hours(constitution_bonus: int, armored: bool) -> int:
    half = divide_up(abs(constitution_bonus), 2)
    return max(1, 8 - half if constitution_bonus > 0 else 8 + half) * (1 + int(armored))


def healed_by_rest(build: Build) -> Explained:
    """The life that a night's rest gives, with a warrior's care for their own wounds."""
    care = 2 * (build.level - 1) if build.has(Feature.SELF_CARE) else 0
    return Explained.of("rest", _REST_HEALS).plus("self_care", care)


def mana_after_rest(build: Build, rules: Options) -> int | None:
    """The mana after a night, which replaces what was left. None if a rest does not change it."""
    return build.mana if rules.alchemists_meditate or not build.has(Feature.ALCHEMY) else None


def elapse(draft: Draft, who: str, rounds: int) -> None:
    run_down(draft, who, rounds, conditions.end)


def rest(draft: Draft, command: Rest) -> None:
    who, build = command.who, draft[command.who].build
    draft.require(
        not draft.fight.round_open, msg("Nobody rests in the middle of a round; end it first.")
    )
    draft.require(draft[who].life > 0, msg("Rest does not help the dying or the dead."))
    require_nothing_pending(draft, who)
    hours = rest_hours(bonus(build.constitution or 11), build.armor != NO_ARMOR)
    for _ in range(command.days):
        draft.emit(Rested(who, hours))
        conditions.end_on(draft, who, Ending.REST)
        elapse(draft, who, ROUNDS_IN_DAY)
        draft.note(who, subdual=0)
        if draft[who].life <= 0 and not command.ruling:  # the bruises were too much
            return
        if draft[who].life < draft[who].max_life:
            restore(draft, who, healed_by_rest(build), None)
        _renew(draft, who)


def _renew(draft: Draft, who: str) -> None:
    """Restore the uses of abilities, mana, and the rings that have mana of their own."""
    renew_uses(draft, who)
    fighter = draft[who]
    full = {(item.id, item.name): item.stock for item in fighter.build.items if item.mana}
    if mana := mana_after_rest(fighter.build, draft.fight.world.rules):
        full["mana", SUPPLIES["mana"].name] = mana
    for (supply, name), left in full.items():
        if fighter.stock.get(supply) != left:
            draft.note(who, stock={**draft[who].stock, supply: left})
            draft.emit(Regained(who, name, left))


def recover(draft: Draft, who: str) -> None:
    draft.note(who, life=draft[who].max_life, subdual=0)
    _renew(draft, who)
    refresh(draft, who)
