"""What the members can do for one another in camp, as far as the rules allow it now."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from souboj.abilities.bearer import AnyBearer
from souboj.abilities.either import AnyFight
from souboj.abilities.program import Op, Program
from souboj.abilities.record import Trigger
from souboj.abilities.using import is_hostile, is_potion
from souboj.classic import commands as classic_commands
from souboj.classic import fighter as classic
from souboj.core.commands import Aimed, FighterCommand, Targeted, Use
from souboj.language.speaker import Speaker
from souboj.messages import msg
from souboj.plus import commands as plus_commands
from souboj.plus import fighter as plus
from souboj.table.camp.campsite import Camp
from souboj.web.views.fields import Option

_HELPERS_OFFERED = 8
"""For one kind of help, beside the patient. In an army, the others' is typed as a command."""


class _Means(NamedTuple):
    command: Aimed | Targeted
    """It has no target yet."""
    what: object
    heals: bool


class Help:
    def __init__(self, camp: Camp, speaker: Speaker) -> None:
        self._camp, self._speaker = camp, speaker
        helpers = sorted(camp.fight.fighters.values(), key=_first_aid, reverse=True)
        self._own = {helper.name: list(_means_of(camp.fight, helper)) for helper in helpers}
        self._common, kinds = [], Counter[str]()
        for means in chain.from_iterable(self._own.values()):
            kinds[kind := speaker.say(means.what)] += 1
            if kinds[kind] <= _HELPERS_OFFERED:
                self._common.append(means)

    def offers(self, patient: str) -> list[Option]:
        """The values are commands. The best at first aid come first, then the patient."""
        camp, fighters = self._camp, self._camp.fight.fighters
        others = (means for means in self._common if means.command.who != patient)
        every = [*self._own[patient], *others]
        every.sort(key=lambda means: _first_aid(fighters[means.command.who]), reverse=True)
        return [
            Option(
                camp.language.spell(command, camp.fight, self._speaker),
                msg("{who}: {what}", who=command.who, what=means.what),
                means.heals,
            )
            for means in every
            if _is_needed(means, fighters[patient])
            and camp.allows(command := _aimed(means.command, patient), patient)
        ]


def _first_aid(helper: AnyBearer) -> int:
    return helper.profile.skills.first_aid if isinstance(helper, plus.Fighter) else 0


def _is_needed(means: _Means, patient: AnyBearer) -> bool:
    if isinstance(patient, plus.Fighter) and getattr(means.command, "serious", False):
        wounds = patient.wounds  # otherwise plain first aid goes to that wound anyway
        return bool(wounds.fresh and not wounds.bleeding and any(w.fresh for w in wounds.serious))
    left, full = patient.vitality
    return left < full or not means.heals


def _aimed(command: Aimed | Targeted, patient: str) -> FighterCommand:
    if isinstance(command, Aimed):
        return replace(command, targets=(patient,))
    if isinstance(command, classic_commands.Pour) and command.who == patient:
        return classic_commands.Drink(who=patient, potion=command.potion)
    return replace(command, target=patient)


def _means_of(fight: AnyFight, helper: AnyBearer) -> Iterator[_Means]:
    """Of the fallen, only what can be taken from their pack."""
    who, able = helper.name, helper.able
    if isinstance(helper, classic.Fighter):
        if helper.stock.get("potions"):
            yield _Means(classic_commands.Pour(who=who, target=""), msg("healing potion"), True)
        yield from _spells(fight, helper) if able else ()
    elif able:
        treat = plus_commands.Treat(who=who, target="")
        yield _Means(treat, msg("first aid"), True)
        yield _Means(replace(treat, serious=True), msg("first aid for a serious wound"), True)
    for program in filter(_is_friendly, fight.world.repertoire(helper)):
        if not (program.is_spell or program.is_item) and (able or is_potion(program)):
            yield _Means(Use(who=who, ability=program.id), _priced(program), _heals(program))


def _spells(fight: AnyFight, helper: classic.Fighter) -> Iterator[_Means]:
    who, world = helper.name, fight.world
    for program in filter(_is_friendly, (p for p in world.repertoire(helper) if p.is_spell)):
        cast = classic_commands.Cast(who=who, spell=program.id)
        yield _Means(cast, _priced(program), _heals(program))
    for item in helper.build.items:
        for program in filter(_is_friendly, map(world.spell, item.spells)):
            cast = classic_commands.Cast(who=who, spell=program.id, item=True)
            what = msg("{what} ({n})", what=program.name, n=item.name) if item.mana else item.name
            yield _Means(cast, what, _heals(program))


def _is_friendly(program: Program) -> bool:
    return program.when == Trigger.USED and not is_hostile(program)


def _heals(program: Program) -> bool:
    return any(step.op is Op.HEAL for step in program.steps)


def _priced(program: Program) -> object:
    if not program.mana:
        return program.name
    return msg("{what} (mana {n})", what=program.name, n=program.mana)
