"""How the target of a blow stands, and whether it parries."""

from souboj.classic.combat.defense import wants_to_parry
from souboj.classic.harm.knockout import is_badly_wounded
from souboj.core.effects import State
from souboj.forecast.kernel.classic.acting import parries_left, pay
from souboj.forecast.kernel.classic.state import (
    Activity,
    Battle,
    Fighter,
    Work,
    arm_of,
    model_of,
)
from souboj.forecast.kernel.effects import has
from souboj.forecast.kernel.field import is_able, is_fighting
from souboj.forecast.kernel.state import NONE


def is_shielded(one: Fighter, other: Fighter) -> bool:
    return has(one, State.SHIELDED) | has(other, State.SHIELDED)


def is_motionless(battle: Battle, target: Fighter) -> bool:
    """Whether the target is motionless or helpless. One who is only knocked down is neither."""
    means_to_cast = battle.rules.basic and target.activity == Activity.CAST and battle.round_open
    is_held = not is_able(target) and (not is_fighting(target) or has(target, State.MOTIONLESS))
    return target.task.work == Work.CASTING or means_to_cast or target.running or is_held


def is_fleeing(battle: Battle, target: Fighter) -> bool:
    return battle.rules.basic and (target.gone_after != NONE or target.activity == Activity.FLEE)


def parries(battle: Battle, target: Fighter) -> bool:
    """Decide whether the target parries, and pay for it."""
    left, basic = parries_left(battle, target), battle.rules.basic
    if (
        left <= 0
        or not arm_of(battle, target).can_parry
        or target.task.work != Work.NOTHING
        or is_motionless(battle, target)
        or not is_able(target)
        or is_fleeing(battle, target)
    ):
        return False
    is_last = not basic and left == 1 and target.attacks == 0
    is_wounded = is_badly_wounded(target.life, target.max_life)
    if not wants_to_parry(model_of(battle, target).parrying, is_last, is_wounded):
        return False
    if basic:
        target.parries += 1
    else:
        pay(target)
        target.aimed = 0
    return True
