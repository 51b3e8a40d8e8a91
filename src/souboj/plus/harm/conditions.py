"""Beginning and ending an effect, with the affliction that it may be."""

from souboj.abilities.at_table import ending_on
from souboj.abilities.events import Fate
from souboj.abilities.record import Ending
from souboj.core.effects import Effect
from souboj.core.events import Did, EffectBegan, EffectEnded
from souboj.errors import IllegalError
from souboj.messages import msg
from souboj.plus.commands import Afflict
from souboj.plus.fighter import Draft
from souboj.plus.harm import afflictions
from souboj.plus.harm.wounds import refresh
from souboj.plus.sheet.profile import EffectOf


def begin_effect(draft: Draft, who: str, effect: Effect, size: int | None = None) -> None:
    """Begin an effect. For an affliction, `size` replaces its usual size."""
    affliction = draft.fight.world.afflictions.get(effect.name) if effect.known else None
    if affliction and draft[who].profile.immunities.to(affliction.type) is EffectOf.NONE:
        draft.emit(Did(who, Fate.UNAFFECTED))
        return
    draft.emit(EffectBegan(who, effect))
    refresh(draft, who)
    if affliction:
        afflictions.catch(draft, who, effect.name, affliction.size if size is None else size)


def end_effect(draft: Draft, who: str, effect: Effect) -> None:
    draft.emit(EffectEnded(who, effect))
    afflictions.cure(draft, who, effect.name)
    refresh(draft, who)


def end_on(draft: Draft, who: str, ending: Ending) -> None:
    for effect in ending_on(draft.fight, who, ending):
        end_effect(draft, who, effect)


def afflict(draft: Draft, command: Afflict) -> None:
    """Begin an affliction, or set its size as given, even if that is lower than it was."""
    world, who = draft.fight.world, command.who
    row = world.condition_catalog.find(command.name)
    if row.id not in world.afflictions:
        names = (world.condition_catalog.rows[name].name for name in world.afflictions)
        raise IllegalError(msg("This is no affliction: {name}.", name=row.name), choices=names)
    if command.size is not None and draft[who].course_of(row.id):
        afflictions.resize(draft, who, row.id, command.size)
    else:
        begin_effect(draft, who, row.record.effect, command.size)
