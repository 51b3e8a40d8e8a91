"""The interpreter of abilities, bound to the kernel and to one edition's rules."""

from collections.abc import Callable
from types import ModuleType
from typing import Any

from souboj.abilities import interpreter, tactics, triggers
from souboj.forecast.kernel import on_battle
from souboj.forecast.kernel.field import is_able, note_contest
from souboj.forecast.kernel.inlining import not_inlined
from souboj.forecast.kernel.lore import Program
from souboj.forecast.kernel.state import NONE, Battle, at


class Abilities(ModuleType):
    """The functions of `Interpreter`, `Triggers` and `Tactics`; a module, as numba wants it."""

    suits: Callable[[Battle, Program, int, int], bool]
    standing: Callable[[Battle, int, int, int, int], int]
    gather: Callable[[Battle, Program, int, int, bool], bool]
    sift: Callable[[Battle, Program, int], None]
    affect: Callable[[Battle, Program, int], None]
    unleash: Callable[[Battle, Program, int], None]
    price_of: Callable[[Battle, Program, int, int], int]
    work_on: Callable[[Battle, int, int, int], int]
    use_now: Callable[[Battle, int, int], None]
    amend: Callable[[Battle, int, int, int, int], int]
    after_blow: Callable[[Battle, int, int, int, bool], None]
    start_round: Callable[[Battle], None]
    end_round: Callable[[Battle], None]
    take_hold: Callable[[Battle], None]
    settle_falls: Callable[[Battle], None]
    is_unsettled: Callable[[Battle], bool]
    wishes: Callable[[Battle, int, int], bool]
    take_stance: Callable[[Battle], bool]


def bind(rules: Any) -> Abilities:
    engine: Any = on_battle  # the kernel's records stand in for the types that the protocols name
    running = interpreter.bind(engine, rules)
    firing = triggers.bind(engine, rules, running)
    choosing = tactics.bind(engine, rules, running, firing)
    stance_of, use_now = choosing.stance_of, firing.use_now

    def take_stance(battle: Battle) -> bool:
        """Between rounds, one declaration. Returns whether anyone had one to make."""
        for who in range(battle.size):
            slot = stance_of(battle, who) if is_able(battle.fighters[at(who)]) else NONE
            if slot != NONE:
                note_contest(battle)
                battle.use.count, battle.use.targets[0] = 1, who
                use_now(battle, who, slot)
                return True
        return False

    functions = vars(running) | vars(firing) | vars(choosing) | {"take_stance": take_stance}
    abilities = Abilities(f"{rules.__name__}.bound")
    vars(abilities).update({name: not_inlined(function) for name, function in functions.items()})
    return abilities
