"""The game master puts an effect on a fighter, or takes it off. An edition says how it begins."""

from dataclasses import replace

from souboj.abilities.either import B, L, OnEffect
from souboj.core.commands import AddEffect, ClearEffect
from souboj.core.draft import Draft
from souboj.core.effects import Effect
from souboj.core.events import EffectEnded
from souboj.errors import IllegalError
from souboj.messages import Word, msg
from souboj.text import fold


def add_effect(begin: OnEffect[B, L], draft: Draft[B, L], command: AddEffect) -> None:
    row = draft.fight.world.condition_catalog.rows.get(command.name)
    usual = row.record.effect if row else Effect(command.name)
    given = dict(command.modifiers)
    modifiers = (*(pair for pair in usual.modifiers if pair[0] not in given), *command.modifiers)
    effect = replace(usual, rounds=command.rounds, modifiers=modifiers, secret=command.secret)
    begin(draft, command.who, effect)


def clear_effect(end: OnEffect[B, L], draft: Draft[B, L], command: ClearEffect) -> None:
    effects = draft[command.who].effects
    named = [effect for effect in effects if fold(effect.name) == fold(command.name)]
    waiting = draft[command.who].delayed
    kept = tuple(each for each in waiting if not each.ability.is_called(command.name))
    if kept != waiting:
        draft.note(command.who, delayed=kept)
        draft.emit(EffectEnded(command.who, Effect(command.name, 0)))
    elif not named:
        raise IllegalError(
            msg("{who} is under no such effect.", who=command.who),
            got=command.name,
            choices=(Word(effect.name) if effect.known else effect.name for effect in effects),
        )
    for effect in named:
        end(draft, command.who, effect)
