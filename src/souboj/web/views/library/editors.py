"""What an editor shows of an entry: the usual keys in sight, and the rare ones folded away."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain, count
from typing import Any, NamedTuple

from souboj.abilities.lore import Lore
from souboj.abilities.record import Ability, Condition
from souboj.core.catalog import Catalog
from souboj.core.settings import types_of
from souboj.language.clauses import paths_in
from souboj.language.descriptions import describe
from souboj.language.speaker import Speaker
from souboj.messages import Message, Name, msg
from souboj.store.entries import Entry
from souboj.table.library import FIGHTERS, Library
from souboj.table.patterns import begin_from
from souboj.text import fold
from souboj.web.editions import LAYOUTS
from souboj.web.views.fields import Field, FieldMaker, keys_of, nested
from souboj.web.views.library.sentences import Sentences, sentences
from souboj.web.visit import Form

_OF_ONE_ENCOUNTER = ("side", "count", "surprised", "at", "facing", "situation", "now")
_APART = ("abilities", "notes")


class Block(NamedTuple):
    style: str
    fields: tuple[Field, ...]


class Named(NamedTuple):
    """One of the library's abilities."""

    field: Field
    about: str


class _Title(NamedTuple):
    id: str
    name: Name


@dataclass
class Editor:
    blocks: list[Block] = field(default_factory=list)
    folded: list[tuple[Message, tuple[Field, ...]]] = field(default_factory=list)
    record: Sentences | None = None
    abilities: list[Sentences | Named] | None = None
    """The last is blank, to name the next in."""
    notes: Field | None = None

    @property
    def fields(self) -> Iterator[Field]:
        for _, own in (*self.blocks, *self.folded):
            yield from own
        for each in (self.record, *(self.abilities or ())):
            if each:
                yield from each.fields if isinstance(each, Sentences) else (each.field,)
        yield from filter(None, [self.notes])


def class_of(library: Library, entry: Entry) -> Any:
    return library.sheets.profile if entry.kind in FIGHTERS else library.gear_kinds[entry.kind]


def editor_of(library: Library, entry: Entry, data: Mapping[str, Any], speaker: Speaker) -> Editor:
    """The fields hold `data`. A rare key is in sight if the entry was saved with it."""
    layout, world, kind = LAYOUTS[library.edition], library.world(), class_of(library, entry)
    attacks = _attacks(data) or list(world.weapon_catalog.rows.values())
    catalogs = {**layout.catalogs(world), "with": Catalog(msg("weapon"), attacks)}
    maker = FieldMaker(catalogs, speaker, {**layout.examples, "with": msg("with anything")})
    if issubclass(kind, Ability | Condition):
        return Editor(record=sentences(maker, kind, data))

    keys = [key for key in types_of(kind) if key not in (*_APART, *_OF_ONE_ENCOUNTER)]
    editor = Editor()
    if entry.kind in FIGHTERS:
        _lay_out(editor, maker, kind, data, entry, keys)
        (editor.notes,) = maker.of(kind, data, ["notes"])
    else:
        editor.blocks = [Block("gear", maker.of(kind, data, keys))]
    if "abilities" in types_of(kind):
        editor.abilities = list(_abilities(maker, library, world, data.get("abilities") or ()))
    return editor


def _lay_out(
    editor: Editor,
    maker: FieldMaker,
    kind: type,
    data: Mapping[str, Any],
    entry: Entry,
    keys: list[str],
) -> None:
    layout, saved = LAYOUTS[entry.edition], paths_in(entry.data)

    def take(wanted: Iterable[str]) -> tuple[Field, ...]:
        own = [key for key in wanted if key in keys]
        keys[:] = [key for key in keys if key not in own]
        made = maker.of(kind, data, own) if own else ()
        return tuple(part for f in made for part in (f.parts if f.widget == "table" else (f,)))

    usual = layout.creature if entry.kind == "creature" else layout.character
    editor.blocks = [Block(style, take(own.split())) for style, own in usual]
    used: list[Field] = []
    for heading, own in (*layout.sections, (msg("Others"), " ".join(keys))):
        rare = take(own.split())
        used += (field for field in rare if field.name in saved)
        if rest := tuple(field for field in rare if field.name not in saved):
            editor.folded.append((heading, rest))
    editor.blocks.append(Block("also", tuple(used)))


def _attacks(data: Mapping[str, Any]) -> list[Any]:
    rows = (row for row in data.get("attacks") or () if isinstance(row, dict))
    return [_Title(name, Name(name, name)) for row in rows if (name := str(row.get("name") or ""))]


def _abilities(
    maker: FieldMaker, library: Library, world: Lore, entries: Iterable[Any]
) -> Iterator[Sentences | Named]:
    known = {} if library.flaw() else world.ability_catalog.by_spelling
    for index, entry in enumerate([*filter(None, entries), ""]):
        if isinstance(entry, dict):
            yield sentences(maker, library.gear_kinds["abilities"], entry, f"abilities.{index}.")
        else:
            program = known.get(fold(str(entry)))
            named = maker.one(f"abilities.{index}", "abilities", str, entry)
            about = describe(program, world, maker.speaker) if program else ""
            yield Named(replace(named, placeholder=msg("one from the library")), about)


def typed_into(library: Library, entry: Entry, form: Form, lang: str) -> dict[str, Any]:
    """What the form holds, after whatever its pressed button adds or removes."""
    kind = class_of(library, entry)
    added = [(path, _first_value(library, kind, path)) for path in form.getlist("more") if path]
    sent = (item for item in form.multi_items() if not _is_within(item[0], form.get("remove")))
    data = nested([*added, *sent])
    if (name := form.get("pattern")) is not None:
        pattern = begin_from(library, name, lang)
        if issubclass(kind, Ability):
            return {**pattern, "name": data.get("name") or pattern["name"]}
        own = list(filter(None, data["abilities"] if type(data.get("abilities")) is list else ()))
        data["abilities"] = [*own, {**pattern, "name": _free_name(pattern["name"], own)}]
    keys = {key.removesuffix("_") for key in types_of(kind)}
    return {key: value for key, value in data.items() if key in keys}


def with_spells_apart(library: Library, typed: dict[str, Any]) -> dict[str, Any]:
    """One box may hold several, with commas between, as a paper sheet lists them."""
    boxes = typed.get("spells")
    if not isinstance(boxes, list) or not all(isinstance(box, str) for box in boxes):
        return typed
    own = {fold(spell.name) for spell in library.of("spells")}
    parts = ([box] if fold(box) in own else box.split(",") for box in boxes)
    return {**typed, "spells": [name.strip() for name in chain(*parts)]}


def _free_name(name: str, abilities: Iterable[Any]) -> str:
    """A command could not tell namesakes apart."""
    taken = {fold(str(own.get("name", "") if isinstance(own, dict) else own)) for own in abilities}
    numbered = chain([name], (f"{name} {n}" for n in count(2)))
    return name and next(each for each in numbered if fold(each) not in taken)


def _first_value(library: Library, kind: type, path: str) -> str:
    """What a newly added clause starts with: ticked if it has nothing to fill in, else blank."""
    if path.startswith("abilities."):
        kind, path = library.gear_kinds["abilities"], path.split(".", 2)[-1]
    own = keys_of(kind).get(re.sub(r"[0-9]+", "0", path))
    return "yes" if own and own.type is bool else ""


def _is_within(name: str, prefix: str | None) -> bool:
    return bool(prefix) and f"{name}.".startswith(f"{prefix}.")
