"""The spells, conditions and items that every classic game has."""

from souboj.abilities.rows import condition_rows, record_of
from souboj.classic.magic.records import Condition, Item, Spell
from souboj.core.catalog import read_toml

CONDITIONS = condition_rows("classic", Condition)
SPELLS = {
    name: record_of({"name": name, **row}, Spell)
    for name, row in read_toml("classic", "spells").items()
}
ITEMS = {
    name: tuple(record_of({"name": name, **row}, Item) for row in rows)
    for name, rows in read_toml("classic", "items").items()
}
