"""What a spell, a potion or a flame does when its moment comes."""

from souboj.abilities import on_draft
from souboj.classic.commands import Ignite
from souboj.classic.events import Luck, SpellTested
from souboj.classic.fighter import Casting, Draft, Drinking
from souboj.classic.magic.bound import ABILITIES
from souboj.classic.magic.primitives import Stage
from souboj.classic.magic.spells import is_fatal_failure, is_total_success
from souboj.dice.expression import PERCENT
from souboj.messages import msg


def take_hold(draft: Draft, caster: str, casting: Casting) -> None:
    if casting.percent is not None and not _succeeds(draft, caster, casting.percent):
        return
    w, program = Stage(draft), draft.fight.world.program(casting.spell)
    if program.chance < 100 and not on_draft.tries(w, caster, program):
        return
    w.targets = tuple(name for name in casting.targets if name in draft.fight.fighters)
    w.use.power, w.is_from_behind = casting.power, casting.rear
    ABILITIES.interpreter.unleash(w, program, caster)
    on_draft.remind(w, caster, program)


def _succeeds(draft: Draft, caster: str, percent: int) -> bool:
    roll = draft.roll("success", caster, PERCENT).value
    if roll <= percent:
        is_total = is_total_success(roll, percent, draft[caster].build.level)
        luck = Luck.TOTAL if is_total else Luck.SUCCESS
    else:
        luck = Luck.FATAL if is_fatal_failure(roll, percent) else Luck.FAILURE
    draft.emit(SpellTested(roll, percent, luck))
    return roll <= percent


def swallow(draft: Draft, drinking: Drinking) -> None:
    if (who := drinking.patient) in draft.fight.fighters:
        ABILITIES.apply(draft, draft.fight.world.item(drinking.potion), who, who)


def ignite(draft: Draft, command: Ignite) -> None:
    who, w, (flame,) = command.who, Stage(draft), draft.fight.world.item("flame")
    draft.require(draft[who].effect(flame.under), msg("{who} is not covered in oil.", who=who))
    w.targets = (who,)
    ABILITIES.interpreter.affect(w, flame, who)
