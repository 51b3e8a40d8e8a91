"""An edition's rule options as switches, and where the book differs from our defaults."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from souboj.classic.world import EXTRA_WEAPONS, World
from souboj.core.hexmap.options import MapOptions
from souboj.core.schema import option_of
from souboj.core.settings import types_of
from souboj.editions.registry import EDITIONS
from souboj.errors import InputError
from souboj.language.speaker import Speaker
from souboj.language.values import key_word, read_table
from souboj.language.writing import write_value
from souboj.messages import Message
from souboj.store.entries import Entry
from souboj.table.gear_names import gear_named_by, names_of_gear
from souboj.table.library import FIGHTERS, Library
from souboj.web.views.fields import Field, FieldMaker, nested, value_of
from souboj.web.views.library.summaries import summary_of
from souboj.web.views.screen import id_of


class Difference(NamedTuple):
    key: str
    about: Message
    ours: object
    book: object


def options_for(edition: str, raw: object) -> Any:
    return read_table({"rules": raw}, EDITIONS[edition].sheets.world).rules


def rule_help(edition: str) -> list[tuple[Message, dict[str, Message]]]:
    """Each option's help under its heading, in the order of declaration but the map's last."""
    rules = type(options_for(edition, {}))
    topics: dict[str, tuple[Message, dict[str, Message]]] = {}
    for key in sorted(types_of(rules), key=types_of(MapOptions).__contains__):
        if option := option_of(rules, key):
            _, helps = topics.setdefault(option.heading.text, (option.heading, {}))
            helps[key] = option.about
    return list(topics.values())


def differences(edition: str) -> list[Difference]:
    ours, book = (vars(options_for(edition, {"preset": p})) for p in ("default", "book"))
    keys = ((key, about) for _, options in rule_help(edition) for key, about in options.items())
    return [
        Difference(key, about, ours[key], book[key])
        for key, about in keys
        if ours[key] != book[key]
    ]


def _extra_weapons(key: str, existing: frozenset[str]) -> Field:
    """A box for each, since not all need exist in every world."""
    boxes = (
        Field(f"{key}.{index}", weapon.name, "check", value_of(weapon.id in existing))
        for index, weapon in enumerate(EXTRA_WEAPONS.rows.values())
    )
    return Field(key, key_word(key), "list", parts=tuple(boxes))


def house_rule_boxes(library: Library) -> dict[str, Field]:
    """A checkbox for each ability, by name. Those in force come first, in their firing order."""
    world = library.world()
    in_force = [
        next((a.name for a in world.abilities if a.is_called(name)), name)
        for name in world.rules.house_rules
    ]
    titles = {ability.name: ability.title for ability in world.abilities}
    return {
        name: Field(
            f"house-{id_of(name)}", titles.get(name, name), "check", value_of(name in in_force)
        )
        for name in (*in_force, *titles)
    }


class HouseRule(NamedTuple):
    name: str
    box: Field
    entry: Entry | None
    """The library's entry; None if it is damaged."""
    about: str
    is_borne: bool
    """Whether a fighter or a weapon has it, so that it is hardly meant as a rule."""


def house_rules(library: Library, speaker: Speaker) -> list[HouseRule]:
    world, entries = library.world(), {entry.name: entry for entry in library.of("abilities")}
    users = library.of(*FIGHTERS, *library.gear_kinds)
    borne = {name for user in users for name in gear_named_by(library.edition, user.data)}
    rules = []
    for name, box in house_rule_boxes(library).items():
        entry = entries.get(name)
        is_borne = entry and borne & names_of_gear(library.edition, entry.kind, entry.data)
        about = summary_of(library, entry, world, speaker) if entry else ""
        rules.append(HouseRule(name, box, entry, about, bool(is_borne) and box.value != "yes"))
    return rules


def rules_from(form: Sequence[tuple[str, str]], house_rules: Mapping[str, Field]) -> dict[str, Any]:
    rules, sent = nested(form), dict(form)
    rules["house_rules"] = [
        name for name, box in house_rules.items() if sent.get(box.name, box.value) == "yes"
    ]
    if isinstance(boxes := rules.get("extra_weapons"), list):
        ticked = [id_ for id_, box in zip(EXTRA_WEAPONS.rows, boxes, strict=False) if box == "yes"]
        rules["extra_weapons"] = len(ticked) == len(EXTRA_WEAPONS.rows) or ticked or False
    return rules


def sifted(
    edition: str, saved: object, sent: Mapping[str, Any]
) -> tuple[dict[str, Any], list[InputError]]:
    """The rules that were sent, with the saved value in place of each that cannot be read."""
    before = options_for(edition, saved)
    rules, problems = {"preset": write_value(before.preset), **sent}, []
    for key, value in sent.items():
        try:
            read_table({key: value}, type(before))
        except InputError as error:
            problems.append(error)
            rules[key] = write_value(getattr(before, key, None))
    return rules, problems


def switches(
    edition: str, raw: object, speaker: Speaker
) -> Iterator[tuple[Message, list[tuple[Field, Message]]]]:
    options, maker = options_for(edition, raw), FieldMaker({}, speaker)
    kinds = types_of(type(options))

    def switch(key: str) -> Field:
        value = getattr(options, key)
        if key == "extra_weapons":
            return _extra_weapons(key, World(rules=options).extra_weapons)
        return maker.one(
            key,
            key,
            kinds[key],
            None if value is None else value_of(value),
            getattr(type(options), key),
        )

    for heading, helps in rule_help(edition):
        if own := [(switch(key), about) for key, about in helps.items() if key != "house_rules"]:
            yield heading, own
