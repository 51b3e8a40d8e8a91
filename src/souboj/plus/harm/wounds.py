"""Taking wounds: the grid, pain, bleeding, and the state that they leave a fighter in."""

from dataclasses import replace

from souboj.abilities.on_draft import note_harm
from souboj.core.effects import State
from souboj.core.events import StatusChanged
from souboj.core.explained import Explained
from souboj.core.fight import Status
from souboj.dice.expression import D6, Style, simple
from souboj.plus.commands import Damage
from souboj.plus.events import PainRolled, Wounded
from souboj.plus.fighter import Draft, Fighter
from souboj.plus.harm import wound_grid as grid
from souboj.plus.sheet.build import Build
from souboj.plus.sheet.scales import half, needs_die, wounds_of
from souboj.plus.sheet.wound_types import INTANGIBLE, PHYSICAL, WoundType

OPEN_2D6 = simple(2, 6, style=Style.TWO_WAY)


def after_immunity(points: int, halves: int) -> int:
    return half(points * halves)


def blood_lost(size: int) -> int:
    """The wounds that bleeding of this size causes in a round."""
    return wounds_of(size - 6, 1)


def status_of(fighter: Fighter) -> Status:
    wounds, limit = fighter.wounds, fighter.build.wound_limit
    rows_tired = fighter.fatigue // fighter.build.fatigue_limit
    if grid.is_dead(wounds.total, len(wounds.serious), limit) or rows_tired >= grid.ROWS:
        return Status.DEAD
    if fighter.status is Status.FLED:
        return Status.FLED
    is_out = fighter.to_fall <= 0 or rows_tired >= 2 or fighter.has(State.HELPLESS)
    return Status.OUT if is_out else Status.FIGHTING


def refresh(draft: Draft, who: str) -> None:
    fighter = draft[who]
    if (status := status_of(fighter)) is not fighter.status:
        draft.emit(StatusChanged(who, status))
    if not grid.is_in_pain(fighter.wounds.total, fighter.build.wound_limit):
        draft.note(who, pain=0)


def look_up(draft: Draft, who: str, bonus: int) -> Explained:
    """The table of wounds, which for the weakest blows takes a die."""
    die = draft.roll("scratch", who, D6).value if needs_die(bonus) else 0
    return Explained.of("table", wounds_of(bonus, die), str(bonus))


def through_immunity(
    points: Explained, fighter: Fighter, wound_type: WoundType | None
) -> Explained:
    halves = fighter.profile.immunities.to(wound_type)
    return points.then(
        "immunity", after_immunity(points.value, halves), "1/2" if halves == 1 else str(halves // 2)
    )


def hurt(
    draft: Draft,
    who: str,
    points: Explained,
    by: str | None = None,
    wound_type: WoundType | None = None,
    *,
    bled: bool = False,
) -> None:
    fighter, limit = draft[who], draft[who].build.wound_limit
    points = points.then("minimum", max(0, points.value))
    serious = not bled and grid.is_serious(points.value, limit)
    wounds = fighter.wounds
    if serious:
        wound = _serious(fighter.build, points.value, wound_type)
        wounds = replace(wounds, serious=(*wounds.serious, wound))
    elif bled:  # lost blood is nothing that a bandage brings back
        wounds = replace(wounds, old=wounds.old + points.value)
    else:
        wounds = replace(wounds, fresh=wounds.fresh + points.value)
    draft.emit(
        Wounded(
            who=who, points=points, wounds=wounds, limit=limit, serious=serious, bled=bled, by=by
        )
    )
    refresh(draft, who)
    if points.value:
        roll_pain(draft, who, eases=False)


def _serious(build: Build, points: int, wound_type: WoundType | None) -> grid.Serious:
    rules, limit = build.rules, build.wound_limit
    cracks = rules.cracked_bones and wound_type is WoundType.CRUSH
    bleeds = rules.bleeding and not cracks and wound_type not in INTANGIBLE
    return grid.Serious(
        points,
        bleeding=grid.bleeding_size(points, limit) if bleeds else None,
        cracked=grid.crack_size(points, limit) if cracks else 0,
        physical=wound_type is None or wound_type in PHYSICAL,
    )


def roll_pain(draft: Draft, who: str, *, eases: bool) -> None:
    """A wound keeps the worse of the old and the new penalty, and healing the better."""
    fighter = draft[who]
    total, limit = fighter.wounds.total, fighter.build.wound_limit
    if grid.is_in_pain(total, limit) and fighter.to_fall > 0 and fighter.status is not Status.DEAD:
        roll = draft.roll("pain", who, OPEN_2D6, Explained.of("will", fighter.profile.will))
        draft.emit(
            PainRolled(who, roll, (max if eases else min)(fighter.pain, grid.pain_of(roll.value)))
        )


def bleed(draft: Draft, who: str) -> None:
    """Deal a round's bleeding. Bleeding of size 0 then stops by itself."""
    if draft[who].wounds.bleeding and draft[who].status is not Status.DEAD:
        points = sum(map(blood_lost, draft[who].wounds.bleeding))
        hurt(draft, who, Explained.of("given", points), bled=True)
        wounds = draft[who].wounds
        serious = tuple(w._replace(bleeding=w.bleeding or None) for w in wounds.serious)
        draft.note(who, wounds=replace(wounds, serious=serious))


def damage(draft: Draft, command: Damage) -> None:
    points = draft.roll("damage", command.who, command.amount)
    points = through_immunity(points, draft[command.who], command.wound_type)
    hurt(draft, command.who, points, command.by, command.wound_type)
    if points.value > 0:
        note_harm(draft, command.who, command.wound_type)
