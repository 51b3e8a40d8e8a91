"""What the members can do for one another in camp, as far as the rules allow it now."""

from collections.abc import Iterator
from typing import NamedTuple

from souboj.abilities.bearer import AnyBearer
from souboj.abilities.program import Op, Program
from souboj.abilities.record import Trigger
from souboj.abilities.using import is_hostile
from souboj.classic import commands as classic_commands
from souboj.classic import fighter as classic
from souboj.core.commands import Command, Use
from souboj.language.speaker import Speaker
from souboj.messages import msg
from souboj.plus import commands as plus_commands
from souboj.plus import fighter as plus
from souboj.table.camp.campsite import Camp
from souboj.web.views.fields import Option


class _Deed(NamedTuple):
    command: Command
    what: object
    heals: bool


def help_for(camp: Camp, patient: str, speaker: Speaker) -> list[Option]:
    """What the party can do for the patient, with commands as values. Healing is the usual."""
    left, full = camp.fight.fighters[patient].vitality
    return [
        Option(
            camp.language.spell(deed.command, camp.fight, speaker),
            msg("{who}: {what}", who=helper.name, what=deed.what),
            deed.heals,
        )
        for helper in sorted(camp.fight.fighters.values(), key=lambda f: _rank(f, patient))
        for deed in _deeds(camp, helper, patient)
        if (left < full or not deed.heals) and camp.allows(deed.command)
    ]


def _rank(helper: AnyBearer, patient: str) -> tuple[int, bool]:
    """A sort key for helpers: the best at first aid first, and among equals the patient."""
    skill = helper.profile.skills.first_aid if isinstance(helper, plus.Fighter) else 0
    return -skill, helper.name != patient


def _deeds(camp: Camp, helper: AnyBearer, patient: str) -> Iterator[_Deed]:
    if isinstance(helper, classic.Fighter):
        yield from _classic(camp, helper, patient)
    elif isinstance(treated := camp.fight.fighters[patient], plus.Fighter):
        yield from _first_aid(helper.name, treated)
    for program in filter(_is_friendly, camp.fight.world.repertoire(helper)):
        if not (program.is_spell or program.is_item):
            command = Use(who=helper.name, ability=program.id, targets=(patient,))
            yield _Deed(command, _priced(program), _heals(program))


def _classic(camp: Camp, helper: classic.Fighter, patient: str) -> Iterator[_Deed]:
    who, world, c = helper.name, camp.fight.world, classic_commands
    healing = classic.Potion.HEALING
    potion = c.Drink(who=who, potion=healing) if who == patient else c.Pour(who=who, target=patient)
    if "potions" in helper.stock:
        yield _Deed(potion, msg("healing potion"), True)
    for program in filter(_is_friendly, (p for p in world.repertoire(helper) if p.is_spell)):
        cast = c.Cast(who=who, spell=program.id, targets=(patient,))
        yield _Deed(cast, _priced(program), _heals(program))
    for item in helper.build.items:
        for program in filter(_is_friendly, map(world.spell_catalog.find, item.spells)):
            cast = c.Cast(who=who, spell=program.id, targets=(patient,), item=True)
            what = msg("{what} ({n})", what=program.name, n=item.name) if item.mana else item.name
            yield _Deed(cast, what, _heals(program))


def _first_aid(who: str, patient: plus.Fighter) -> Iterator[_Deed]:
    yield _Deed(plus_commands.Treat(who=who, target=patient.name), msg("first aid"), True)
    wounds = patient.wounds
    if wounds.fresh and not wounds.bleeding and any(wound.fresh for wound in wounds.serious):
        command = plus_commands.Treat(who=who, target=patient.name, serious=True)
        yield _Deed(command, msg("first aid for a serious wound"), True)


def _is_friendly(program: Program) -> bool:
    return program.when == Trigger.USED and not is_hostile(program)


def _heals(program: Program) -> bool:
    return any(step.op is Op.HEAL for step in program.steps)


def _priced(program: Program) -> object:
    if not program.mana:
        return program.name
    return msg("{what} (mana {n})", what=program.name, n=program.mana)
