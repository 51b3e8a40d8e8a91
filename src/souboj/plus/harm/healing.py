"""First aid, healing of a given power, and the game master's direct entry."""

from dataclasses import replace

from souboj.core.events import Did
from souboj.core.explained import Explained
from souboj.core.rules import close_in, require_on_feet
from souboj.errors import IllegalError
from souboj.messages import msg
from souboj.plus.commands import Heal, Treat
from souboj.plus.events import Deed, Healed
from souboj.plus.fighter import Draft, Fighter
from souboj.plus.harm import afflictions
from souboj.plus.harm.wound_grid import Serious, Wounds
from souboj.plus.harm.wounds import look_up, refresh, roll_pain
from souboj.plus.round import turns

# By rank: the power, the points that it leaves, and how much it lowers bleeding.
FIRST_AID = ((-20, 5, 0), (-6, 3, 0), (-4, 2, 1), (-2, 1, 2))


def treated_points(size: int, strength: int, leaves: int) -> int:
    return max(0, min(strength, size - leaves))


def stems_bleeding(fighter: Fighter) -> bool:
    _power, _leaves, stems = FIRST_AID[fighter.profile.skills.first_aid]
    return stems > 0


def mend(draft: Draft, who: str, points: Explained, wounds: Wounds) -> None:
    fighter = draft[who]
    limit, before = fighter.build.wound_limit, fighter.wounds.total
    points = points.then("no_more_to_heal", before - wounds.total)
    draft.emit(Healed(who=who, points=points, wounds=wounds, limit=limit))
    refresh(draft, who)
    if points.value:
        # One who comes round has no pain yet to ease, so the roll stands.
        roll_pain(draft, who, eases=bool(fighter.pain) or fighter.to_fall > 0)


def require_alive(draft: Draft, who: str) -> None:
    draft.require(not draft[who].dead, msg("{who} is dead.", who=who))


def heal(draft: Draft, command: Heal) -> None:
    require_alive(draft, command.who)
    points = draft.roll("healing", command.who, command.amount)
    mend(draft, command.who, points, draft[command.who].wounds.minus(max(0, points.value)))


def treat(draft: Draft, command: Treat) -> None:
    """Treat all fresh ordinary wounds, or one serious wound. A master also lowers poisons."""
    who, patient = command.who, draft[command.target]
    wounds, rank = patient.wounds, draft[who].profile.skills.first_aid
    fresh = [wound for wound in wounds.serious if wound.fresh]
    wound = max(fresh, key=lambda wound: wound.bleeding is not None, default=None)
    is_ordinary = wounds.fresh and not command.serious and (not wound or wound.bleeding is None)
    is_master = rank >= afflictions.ANTIDOTE_RANK and command.power is None
    draws_poison = is_master and afflictions.untreated_poisons(draft.fight, patient)
    if not (is_ordinary or wound or draws_poison):
        raise IllegalError(msg("{who} has no fresh wound to treat.", who=patient.name))
    require_on_feet(draft, who)
    require_alive(draft, patient.name)
    turns.use_turn(draft, who, anytime=True)
    close_in(draft, who, patient.name, 1)
    draft.emit(Did(who, Deed.TREATED, patient.name))
    if is_ordinary or wound:
        _dress(draft, command, None if is_ordinary else wound)
    if draws_poison:
        afflictions.draw_poisons(draft, patient.name)


def _dress(draft: Draft, command: Treat, wound: Serious | None) -> None:
    """Treat that serious wound, or with None the ordinary ones."""
    who, patient = command.who, draft[command.target]
    wounds, rank = patient.wounds, draft[who].profile.skills.first_aid
    power, leaves, stems = FIRST_AID[rank] if command.power is None else (command.power, 0, 0)
    points = look_up(draft, who, power + patient.build.toughness)
    size = wound.points if wound else wounds.fresh
    left = size - treated_points(size, points.value, leaves)
    if wound is None:
        wounds = replace(wounds, fresh=0, old=wounds.old + left)
    else:
        bleeding = (
            None if wound.bleeding is None or wound.bleeding < stems else wound.bleeding - stems
        )
        serious = list(wounds.serious)
        serious[serious.index(wound)] = wound._replace(points=left, fresh=False, bleeding=bleeding)
        wounds = replace(wounds, serious=tuple(wound for wound in serious if wound.points))
    mend(draft, patient.name, points, wounds)
