"""First aid, healing of a given power, natural healing, and the game master's direct entry."""

from dataclasses import replace

from souboj.core.events import Did
from souboj.core.explained import Explained
from souboj.errors import IllegalError
from souboj.messages import msg
from souboj.plus import rounds
from souboj.plus.commands import Heal, Rest, Treat
from souboj.plus.events import Deed, Healed
from souboj.plus.fighter import Draft
from souboj.plus.wound_grid import Serious, Wounds, is_unconscious
from souboj.plus.wounds import OPEN_2D6, look_up, refresh, roll_pain

# By the rank of first aid
_POWER = (-20, -6, -4, -2)
_LEAVES = (5, 3, 2, 1)
_STEMS = (0, 0, 1, 2)
_REGENERATION = 4


def treated_points(size: int, strength: int, leaves: int) -> int:
    return max(0, min(strength, size - leaves))


def _mend(draft: Draft, who: str, points: Explained, wounds: Wounds) -> None:
    fighter = draft[who]
    draft.require(not fighter.dead, msg("{who} is dead.", who=who))
    limit, before = fighter.build.wound_limit, fighter.wounds.total
    points = points.then("no_more_to_heal", before - wounds.total)
    draft.emit(Healed(who=who, points=points, wounds=wounds, limit=limit))
    refresh(draft, who)
    if points.value:
        # One who comes round has no pain yet to ease, so the roll stands.
        roll_pain(draft, who, eases=bool(fighter.pain) or not is_unconscious(before, limit))


def heal(draft: Draft, command: Heal) -> None:
    points = draft.roll("healing", command.who, command.amount)
    _mend(draft, command.who, points, draft[command.who].wounds.minus(max(0, points.value)))


def treat(draft: Draft, command: Treat) -> None:
    """All fresh ordinary wounds together, or one serious wound. Each is treated only once."""
    who, patient = command.who, draft[command.target]
    wounds, rank = patient.wounds, draft[who].profile.skills.first_aid
    index = next((n for n, wound in enumerate(wounds.serious) if wound.fresh), None)
    is_ordinary = wounds.fresh > 0 and not command.serious
    if index is None and not is_ordinary:
        raise IllegalError(msg("{who} has no fresh wound to treat.", who=patient.name))
    rounds.use_turn(draft, who, anytime=True)
    draft.emit(Did(who, Deed.TREATED, patient.name))

    is_first_aid = command.power is None
    points = look_up(
        draft,
        who,
        (_POWER[rank] if command.power is None else command.power) + patient.build.toughness,
    )
    size = wounds.fresh if is_ordinary or index is None else wounds.serious[index].points
    left = size - treated_points(size, points.value, _LEAVES[rank] * is_first_aid)
    if is_ordinary or index is None:
        wounds = replace(wounds, fresh=0, old=wounds.old + left)
    else:
        rest = (Serious(left, fresh=False),) if left else ()
        wounds = replace(
            wounds, serious=(*wounds.serious[:index], *rest, *wounds.serious[index + 1 :])
        )
    stemmed = (size - _STEMS[rank] * is_first_aid for size in wounds.bleeding)
    _mend(
        draft,
        patient.name,
        points,
        replace(wounds, bleeding=tuple(size for size in stemmed if size >= 0 and wounds.serious)),
    )


def rest(draft: Draft, command: Rest) -> None:
    """Natural healing, after which no wound is fresh or bleeds."""
    who, build = command.who, draft[command.who].build
    draft.require(
        not draft.fight.round_open, msg("Nobody rests in the middle of a round; end it first.")
    )
    draft.emit(Did(who, Deed.RESTED))
    regeneration = _REGENERATION * build.race.regeneration if build.race else 0
    power = (
        draft.roll("healing", who, OPEN_2D6).value
        - 7
        + command.exertion
        + command.conditions
        + regeneration
    )
    points = look_up(draft, who, power + build.toughness)
    left = draft[who].wounds.minus(points.value)
    _mend(
        draft,
        who,
        points,
        Wounds(
            0, left.fresh + left.old, tuple(Serious(w.points, fresh=False) for w in left.serious)
        ),
    )
