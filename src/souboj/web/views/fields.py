"""Form fields made from a dataclass's annotations, and a filled form back as plain data."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import MISSING, dataclass, fields, is_dataclass, replace
from dataclasses import Field as Key
from enum import Enum
from types import NoneType
from typing import Any, NamedTuple, get_args

from souboj.classic.sheet.vulnerability import kind_named
from souboj.core.catalog import Catalog, Named
from souboj.core.schema import Between
from souboj.dice.expression import Dice
from souboj.errors import InputError
from souboj.language.speaker import Speaker
from souboj.language.values import is_written_as_text, item_type, key_word, options_of, read_value
from souboj.limits import ITEMS_IN_LIST
from souboj.messages import Word
from souboj.text import fold, is_whole_number, plain
from souboj.web.captions import EXAMPLES
from souboj.web.editions import Catalogs

_MAGIC_SHIELDS = ("+1", "+2", "+3")
_FIGURE_AFTER = re.compile(r" \+?[0-9]{1,3}$")
_WORD = re.compile(r"[^\W\d]{2,}")
_PATH = re.compile(r"[a-z_]+(?:\.[0-9]{1,3})?(?:\.[a-z_]+(?:\.[0-9]{1,3})?){0,3}")


class Option(NamedTuple):
    value: str
    caption: object
    is_usual: bool = True


@dataclass(frozen=True)
class Field:
    name: str
    caption: object
    widget: str = "text"
    """`text`, `prose`, `number`, `roll`, `select`, `check`; or, made of `parts`, `list`, `table`
    or `rows`."""
    value: str = ""
    options: tuple[Option, ...] = ()
    """What a `select` allows, or what a `text` suggests."""
    placeholder: object = ""
    required: bool = False
    parts: tuple["Field", ...] = ()
    key: str = ""
    """What the element's id is made from, where the name would not do."""
    dice: tuple[Dice, ...] = ()
    whose: str = ""
    owner: str = ""
    """The fighter whose name is sent along with a `roll`."""
    what: object = ""
    spec: str = ""
    """The dice of a `roll`, as its script reads them."""

    def __hash__(self) -> int:
        """Leaves out the caption, which may be a message and so have no hash."""
        return hash((self.name, self.widget, self.value))


def value_of(member: object) -> str:
    if isinstance(member, bool):
        return "yes" if member else "no"
    return member.name.lower() if isinstance(member, Enum) else str(member)


def named_options(names: Iterable[object], speaker: Speaker) -> tuple[Option, ...]:
    """Options for names. Browsers search captions too, so those are the names without accents."""
    said = sorted(set(map(speaker.say, names)), key=plain)
    return tuple(Option(n, "" if plain(n) == n.lower() else plain(n)) for n in said)


@dataclass(frozen=True)
class FieldMaker:
    catalogs: Catalogs
    speaker: Speaker
    examples: Mapping[str, object] | None = None

    def of(
        self, kind: type, data: Mapping[str, Any], keys: Iterable[str] = (), prefix: str = ""
    ) -> tuple[Field, ...]:
        """The fields for the given keys of a dataclass, or for all its keys."""
        known = {field.name.removesuffix("_"): field for field in fields(kind)}
        return tuple(
            self.one(prefix + key, key, known[key].type, data.get(key), known[key].default)
            for key in keys or known
        )

    def one(self, name: str, key: str, kind: Any, value: Any, default: Any = None) -> Field:
        field = Field(name, key_word(key), required=default is MISSING and "." not in name)
        if record := _record_in(kind):
            parts = self.of(record, value if isinstance(value, dict) else {}, prefix=f"{name}.")
            return replace(field, widget="table", parts=parts)
        if key in ("notes", "unsettled"):
            return replace(field, widget="prose", value=str(value or ""))
        if item := _items_of(kind):
            widget = "rows" if is_dataclass(item) else "list"
            return replace(field, widget=widget, parts=tuple(self._items(name, key, item, value)))
        if isinstance(value, list):
            value = ", ".join(map(str, value))
        field = replace(field, value="" if value is None else value_of(value))
        if key == "shield" and default is False:
            return _shield(field)
        if isinstance(default, bool):
            ticked = _as_option(field.value, bool) if field.value else value_of(default)
            return replace(field, widget="check", value=ticked)
        if (
            not is_written_as_text(kind)
            and item_type(_unwrapped(kind)) is None
            and (choices := options_of(kind))
        ):
            blank = () if default is not None else (Option("", "–"),)
            options = (*blank, *(Option(value_of(choice), choice) for choice in choices))
            usual = "" if default is None else value_of(default)
            chosen = _as_option(field.value, kind) if field.value else usual
            return replace(field, widget="select", options=options, value=chosen)
        return self._typed(field, key, kind, default)

    def _typed(self, field: Field, key: str, kind: Any, default: object) -> Field:
        if any(isinstance(mark, Between) for mark in get_args(_unwrapped(kind))):
            return replace(
                field, widget="number", placeholder=default if type(default) is int else ""
            )
        example = (self.examples or EXAMPLES).get(key, "")
        if catalog := self.catalogs.get(key):
            options = named_options((row.name for row in catalog.rows.values()), self.speaker)
            value = self._named(field.value, catalog)
            return replace(field, value=value, options=options, placeholder=example)
        value = self._kinds_worded(field.value) if key == "vulnerability" else field.value
        return replace(field, value=value, placeholder=example)

    def _named(self, text: str, catalog: Catalog[Named]) -> str:
        """The text with its name in the reader's language, even if a bonus or a count follows."""
        for name in (text, _FIGURE_AFTER.sub("", text)):
            if row := catalog.by_spelling.get(fold(name)):
                return self.speaker.say(row.name) + text.removeprefix(name)
        return text

    def _kinds_worded(self, text: str) -> str:
        return _WORD.sub(lambda word: self.speaker.say(kind_named(word[0]) or word[0]), text)

    def _items(self, name: str, key: str, item: Any, values: Any) -> Iterator[Field]:
        """A field for each item of a list, and an empty one at the end to type the next into."""
        values = values if isinstance(values, list) else ([values] if values else [])
        for index, value in enumerate(
            [*values, None] if not values or _is_filled(values[-1]) else values
        ):
            yield self.one(f"{name}.{index}", key, item, value)


def _shield(field: Field) -> Field:
    """The field of a classic shield as a drop-down list: no, yes, or a magic bonus."""
    chosen = _as_option(field.value or "no", bool)
    bonuses = dict.fromkeys((*_MAGIC_SHIELDS, chosen))
    options = (Option(value, value) for value in bonuses if value not in ("no", "yes"))
    plain_ones = (Option("no", Word("no")), Option("yes", Word("yes")))
    return replace(field, widget="select", options=(*plain_ones, *options), value=chosen)


def _as_option(text: str, kind: Any) -> str:
    """The value spelled as its drop-down list has it, whichever spelling was stored."""
    try:
        return value_of(read_value(text, kind))
    except InputError:
        return text


def _unwrapped(kind: Any) -> Any:
    """`X | None` as `X`."""
    return get_args(kind)[0] if NoneType in get_args(kind) else kind


def _record_in(kind: Any) -> type | None:
    inner = _unwrapped(kind)
    return inner if isinstance(inner, type) and is_dataclass(inner) else None


def keys_of(kind: type, prefix: str = "", rows: int = 1) -> dict[str, Key[Any]]:
    """A dataclass's fields by their paths, with those of its tables, and of so many of a list's."""
    found: dict[str, Key[Any]] = {}
    for field in fields(kind):
        path, table = prefix + field.name.removesuffix("_"), _record_in(field.type)
        if row := _record_in(_items_of(field.type)):
            for index in range(rows):
                found |= keys_of(row, f"{path}.{index}.")
        else:
            found |= keys_of(table, f"{path}.") if table else {path: field}
    return found


def _items_of(kind: Any) -> Any:
    """The item type of a list of any length.

    None for a fixed length, which is typed on one line.
    """
    inner = _unwrapped(kind)
    return item_type(inner) if Ellipsis in get_args(inner) else None


def nested(form: Iterable[tuple[str, str]]) -> dict[str, Any]:
    """The form as nested data, from paths such as `attacks.0.name`. A later value wins."""
    data: dict[str, Any] = {}
    for path, value in form:
        steps = path.split(".") if _PATH.fullmatch(path) else []
        if steps and all(int(step) <= ITEMS_IN_LIST for step in steps if step.isdigit()):
            _put(data, steps, value)
    return data


def _put(holder: Any, steps: list[str], value: str) -> Any:
    """Set the value at that path. Returns the holder, or a new one if it was of the wrong kind."""
    if not steps:
        return value
    if steps[0].isdigit():
        items, index = holder if isinstance(holder, list) else [], int(steps[0])
        items += [None] * (index + 1 - len(items))
        items[index] = _put(items[index], steps[1:], value)
        return items
    table = holder if isinstance(holder, dict) else {}
    table[steps[0]] = _put(table.get(steps[0]), steps[1:], value)
    return table


def without_blanks(data: Mapping[str, Any]) -> dict[str, Any]:
    """The data without the empty rows and tables that the form keeps for typing into."""
    kept = {key: _pruned(key, value) for key, value in data.items()}
    is_blank = all(value in ("", "no", [], {}) for value in kept.values())
    return {key: value for key, value in kept.items() if not is_blank and value not in ([], {})}


def _pruned(key: str, value: Any) -> Any:
    if isinstance(value, list):
        # An ability that is written out stays until it is removed, even while it has no name.
        kept = (i for i in value if _is_filled(i) or (key == "abilities" and isinstance(i, dict)))
        return [_pruned(key, item) for item in kept]
    return without_blanks(value) if isinstance(value, dict) else value


def _is_filled(item: object) -> bool:
    """Whether a row is filled in. Drop-down lists always have a value, so they do not count."""
    if isinstance(item, dict):
        return bool(item.get("name") or any(is_whole_number(str(v)) for v in item.values()))
    return bool(item and str(item).strip())


def as_sent(shown: Iterable[Field]) -> Iterator[tuple[str, str]]:
    """What a browser sends for fields that nobody has touched."""
    for field in shown:
        if field.parts:
            yield from as_sent(field.parts)
        elif field.widget == "select" and field.options:
            values = [
                option.value for option in sorted(field.options, key=lambda o: not o.is_usual)
            ]
            yield field.name, field.value if field.value in values else values[0]
        elif field.widget != "check" or field.value:
            yield field.name, field.value
