"""Conditions and modifiers. A set of families or of states is a number with a bit for each."""

from souboj.forecast.kernel.inlining import not_inlined
from souboj.forecast.kernel.lore import Row
from souboj.forecast.kernel.state import Battle, Fighter, Lasting, Scope, Status, at

_SCOPES = len(Scope)


def has(fighter: Fighter, state: int) -> bool:
    return fighter.states >> state & 1 != 0


def is_under(fighter: Fighter, family: int) -> bool:
    return fighter.families >> family & 1 != 0


def lasting_of(battle: Battle, fighter: Fighter, family: int) -> Lasting:
    return battle.lastings[at(family * battle.size + fighter.index)]


def _row_of(battle: Battle, fighter: Fighter, family: int) -> Row:
    return battle.lore.rows[at(lasting_of(battle, fighter, family).row)]


@not_inlined
def add(battle: Battle, fighter: Fighter, row: int, rounds: int, source: int) -> None:
    family = battle.lore.rows[at(row)].family
    lasting = lasting_of(battle, fighter, family)
    lasting.row, lasting.rounds, lasting.source = row, rounds, source
    keep(battle, fighter, fighter.families | 1 << family)


@not_inlined
def keep(battle: Battle, fighter: Fighter, families: int) -> None:
    """Leave the fighter under exactly these families, and sum up their effects anew."""
    fighter.families, fighter.states, fighter.one_off_scopes = families, 0, 0
    for scope in range(_SCOPES):
        fighter.modifiers[scope] = 0
    for family in range(battle.lore.family_count):
        if is_under(fighter, family):
            row = _row_of(battle, fighter, family)
            fighter.states |= row.states
            fighter.one_off_scopes |= row.scopes * row.once
            for scope in range(_SCOPES):
                fighter.modifiers[scope] += row.values[scope]
    fighter.is_held = fighter.states & battle.lore.holding != 0
    fighter.is_free = fighter.status == Status.FIGHTING and not fighter.is_held


@not_inlined
def causing(battle: Battle, fighter: Fighter, state: int) -> int:
    families = 0
    for family in range(battle.lore.family_count):
        if is_under(fighter, family):
            families |= (_row_of(battle, fighter, family).states >> state & 1) << family
    return families


def modifiers(battle: Battle, fighter: Fighter, scope: int) -> int:
    """The fighter's effects on a roll, which uses up the one-off ones."""
    total = fighter.modifiers[scope]
    if fighter.one_off_scopes:
        _use_up(battle, fighter, scope)
    return total


@not_inlined
def _use_up(battle: Battle, fighter: Fighter, scope: int) -> None:
    kept = fighter.families
    for family in range(battle.lore.family_count):
        if is_under(fighter, family):
            row = _row_of(battle, fighter, family)
            kept -= (row.scopes >> scope & row.once) << family
    keep(battle, fighter, kept)


@not_inlined
def age(battle: Battle, fighter: Fighter) -> int:
    """Age the effects by a round. Returns the families that are over, for the edition to end."""
    over = 0
    for family in range(battle.lore.family_count):
        lasting = lasting_of(battle, fighter, family)
        if is_under(fighter, family) and lasting.rounds > 0:
            lasting.rounds -= 1
            over |= int(lasting.rounds == 0) << family
    return over
