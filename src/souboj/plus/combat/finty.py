"""What a declared finta adds to an attack: the advantage that it needs, and its aftermath."""

from collections.abc import Iterator

from souboj.abilities import on_draft
from souboj.abilities.lore import slots_with
from souboj.abilities.program import Program
from souboj.abilities.record import Trigger
from souboj.messages import msg
from souboj.plus.fighter import Draft
from souboj.plus.magic.bound import ABILITIES
from souboj.plus.magic.primitives import Stage
from souboj.plus.round import turns
from souboj.plus.sheet.gear import Weapon


def _declared(w: Stage, who: str, weapon: Weapon) -> Iterator[Program]:
    for slot, program in enumerate(w.repertoire(who)):
        is_declared = program.when == Trigger.DECLARED and ABILITIES.interpreter.is_in_force(
            w, who, slot
        )
        if is_declared and slots_with((program,), [weapon]):
            yield program


def require_advantage(draft: Draft, who: str, target: str, weapon: Weapon) -> None:
    lead = turns.advantage(draft[who], draft[target])
    for program in _declared(Stage(draft), who, weapon):
        least = draft.fight.world.least_advantage(program)
        cause = msg(
            "{ability} needs an advantage of {least}, and {who} has {n}, so there is no attack.",
            ability=program.name,
            least=least,
            who=who,
            n=lead,
        )
        draft.require(lead >= least, cause)


def follow_through(draft: Draft, who: str, target: str, weapon: Weapon) -> None:
    w = Stage(draft)
    for program in _declared(w, who, weapon):
        aftermath = draft.fight.world.aftermath_of(program)
        if (
            aftermath
            and draft[who].on_feet
            and ABILITIES.interpreter.suits(w, program, who, target)
        ):
            on_draft.announce_effect(w, who, aftermath)
            w.targets = (who,)
            ABILITIES.interpreter.affect(w, aftermath, who)
