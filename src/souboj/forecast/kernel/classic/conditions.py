"""What the states that conditions bring do when they begin and when they end."""

from souboj.classic.round.shares import share
from souboj.classic.sheet.attributes import divide_up
from souboj.core.effects import State
from souboj.forecast.kernel import effects
from souboj.forecast.kernel.classic.state import Battle, Fighter
from souboj.forecast.kernel.classic.wounds import hurt_seldom, refresh_seldom
from souboj.forecast.kernel.inlining import not_inlined
from souboj.forecast.kernel.state import Status, at

_HASTED, _SLOWED = 1 << State.HASTED, 1 << State.SLOWED


def begin(battle: Battle, fighter: Fighter, row: int, rounds: int, source: int) -> None:
    new = battle.lore.rows[at(row)].states & ~fighter.states
    effects.add(battle, fighter, row, rounds, source)
    if new & _HASTED and fighter.allotment and not fighter.hastened:
        fighter.hastened, fighter.allotment = True, 2 * fighter.allotment
        _set_actions(fighter, 2 * fighter.actions)
    if new & _SLOWED and fighter.allotment:
        _set_actions(fighter, fighter.actions // 2)
    refresh_seldom(battle, fighter)


def _set_actions(fighter: Fighter, actions: int) -> None:
    fighter.actions, fighter.share = actions, share(fighter.allotment)
    fighter.left = actions * fighter.share


@not_inlined
def end(battle: Battle, fighter: Fighter, families: int) -> None:
    if not families & fighter.families:
        return
    wakes = effects.causing(battle, fighter, State.STUNNED) & families
    effects.keep(battle, fighter, fighter.families & ~families)
    if wakes:
        real, fighter.subdual = divide_up(fighter.subdual, battle.rules.subdual_divisor), 0
        if fighter.status != Status.DEAD:
            hurt_seldom(battle, fighter, real)
    refresh_seldom(battle, fighter)


def end_on_attack(battle: Battle, fighter: Fighter) -> None:
    end(battle, fighter, battle.lore.ended_by_attack)
