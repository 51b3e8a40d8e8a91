"""The numbers of a member's present state, each of which is edited in its place."""

from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from typing import Any

from souboj.abilities.bearer import AnyBearer
from souboj.classic import fighter as classic
from souboj.classic.reports import is_shown
from souboj.classic.sheet.now import Losses
from souboj.core.present import Supply, name_and_count
from souboj.editions.between import fresh_from
from souboj.errors import InputError, in_field
from souboj.language.values import key_word, read_table
from souboj.language.writing import write_table
from souboj.messages import Word, msg
from souboj.plus import fighter as plus
from souboj.plus.carrying import grid_of
from souboj.plus.magic.records import Lowering
from souboj.table.camp.campsite import Camp
from souboj.table.camp.members import Member
from souboj.text import whole_number

_SUPPLY = "left:"
_OF_LIFE = ("life", "wounds", "fatigue")
"""An edit of these decides anew whether the member is dead."""


@dataclass(frozen=True)
class Dial:
    key: str
    """The path in the state's table, or a supply's id after `left:`."""
    caption: object
    value: int | None
    of: int | None = None
    is_rare: bool = False
    """It is folded away, since it stands where it usually does."""


def dials_of(camp: Camp, member: Member) -> list[Dial]:
    fight, fighter, now = camp.fight, camp.fight.fighters[member.name], camp.now_of(member)
    fresh = fresh_from(fight, member.sheet)
    full = {supply.id: supply.left for supply in camp.rules.camp.supplies(fight, fresh)}
    supplies = (_supply(each, full) for each in camp.rules.camp.supplies(fight, fighter))
    body: Any = _classic if isinstance(fighter, classic.Fighter) else _plus
    losses = Losses if isinstance(fighter, classic.Fighter) else Lowering
    lost = {field.name: getattr(now.lowered, field.name, 0) for field in fields(losses)}
    return [
        *body(fighter, fresh),
        *supplies,
        *(
            Dial(f"lowered.{key}", msg("{what} lost", what=key_word(key)), n, is_rare=not n)
            for key, n in lost.items()
        ),
        *_experience(camp, member, fighter),
    ]


def _supply(supply: Supply, full: dict[str, int | None]) -> Dial:
    of = full.get(supply.id)
    return Dial(_SUPPLY + supply.id, supply.name, supply.left, of, is_rare=supply.left is None)


def _classic(own: classic.Fighter, fresh: classic.Fighter) -> Iterator[Dial]:
    yield Dial("life", key_word("life"), own.life, own.max_life)
    if "mana" in own.stock:
        is_rare = not is_shown(own, "mana")
        yield Dial("mana", key_word("mana"), own.stock["mana"], own.build.mana, is_rare)
    yield Dial("subdual", key_word("subdual"), own.subdual, is_rare=not own.subdual)
    is_usual = own.max_life == fresh.max_life or fresh.build.life is None
    yield Dial("max_life", msg("full life"), own.max_life, fresh.build.life, is_usual)


def _plus(own: plus.Fighter, fresh: plus.Fighter) -> Iterator[Dial]:
    yield Dial("wounds.fresh", msg("fresh wounds"), own.wounds.fresh)
    yield Dial("wounds.old", msg("old wounds"), own.wounds.old)
    for n, wound in enumerate(own.wounds.serious):
        caption = msg("serious wound") if wound.fresh else msg("serious wound, treated")
        yield Dial(f"wounds.serious.{n}.points", caption, wound.points)
        if wound.bleeding is not None:
            yield Dial(f"wounds.serious.{n}.bleeding", msg("its bleeding"), wound.bleeding)
    yield Dial("pain", key_word("pain"), own.pain, is_rare=not own.pain)
    yield Dial("fatigue", key_word("fatigue"), own.fatigue, is_rare=not own.fatigue)
    penalty = own.fatigue_penalty
    yield Dial("fatigue_penalty", key_word("fatigue_penalty"), penalty, is_rare=not penalty)
    if own.mana is not None:
        yield Dial("mana", Word(own.supply), own.mana, fresh.mana)


def _experience(camp: Camp, member: Member, fighter: AnyBearer) -> Iterator[Dial]:
    now, table = camp.now_of(member), camp.rules.camp.experience_for
    total = table(fighter, 0) or 0 if now.experience is None else now.experience
    yield Dial("experience", key_word("experience"), total, now.next_level_at or table(fighter, 1))
    if table(fighter, 1) is None or now.next_level_at:
        yield Dial("next_level_at", key_word("next_level_at"), now.next_level_at, is_rare=True)


def turn(camp: Camp, member: Member, key: str, text: str) -> None:
    """An empty field goes back to the sheet. A number that would not stay as typed is refused."""
    dial = next((dial for dial in dials_of(camp, member) if dial.key == key), None)
    if dial is None:
        raise InputError(msg("That is gone by now. Open the page anew."))
    with in_field("value"), camp.library.database.transaction():
        value = whole_number(text) if text.strip() else None
        change = msg(
            "{who}: {what} {before} → {after}",
            who=member.name,
            what=dial.caption,
            before=_or_dash(dial.value),
            after=_or_dash(value),
        )
        camp.edit(member, _turned(camp, member, key, value), change)
        after = camp.anew()
        shown = {dial.key: dial.value for dial in dials_of(after, after.member(member.key))}
        if value and shown.get(key) not in (value, None):
            raise InputError(msg("The rules would make that {n}.", n=shown[key]))


def _or_dash(value: int | None) -> object:
    return "–" if value is None else value


def _turned(camp: Camp, member: Member, key: str, value: int | None) -> Any:
    data = write_table(camp.now_of(member))
    if key.startswith(_SUPPLY):
        if value is not None and value < 0:
            raise InputError(msg("The rules would make that {n}.", n=0))
        name = key.removeprefix(_SUPPLY)
        others = [text for text in data.get("left", ()) if name_and_count(text)[0] != name]
        data["left"] = others if value is None else [*others, f"{name} {value}"]
        return read_table(data, camp.rules.camp.now)
    first, *path = key.split(".")
    if first in _OF_LIFE:
        data.pop("dead", None)
    if first == "wounds":
        data[first] = _grid(camp.fight.fighters[member.name], path, value)
    else:
        data[first] = {**data.get(first, {}), path[0]: value} if path else value
    return read_table(data, camp.rules.camp.now)


def _grid(fighter: plus.Fighter, path: list[str], value: int | None) -> dict[str, Any]:
    grid = write_table(grid_of(fighter.wounds))
    match path:
        case ["serious", nth, "points"] if not value:
            del grid["serious"][int(nth)]
        case ["serious", nth, key]:
            grid["serious"][int(nth)][key] = value
        case [key]:
            grid[key] = value
    return grid


def acquire(camp: Camp, member: Member, thing: str, count: int) -> None:
    """On top of what the member has of it."""
    now, fighter = camp.now_of(member), camp.fight.fighters[member.name]
    had = {supply.id: supply.left for supply in camp.rules.camp.supplies(camp.fight, fighter)}
    with in_field("thing"):
        found = camp.supply_called(member, thing)
    more = replace(now, left=(*now.left, f"{found.id} {(had.get(found.id) or 0) + count}"))
    change = msg("{who}: {what} +{n}", who=member.name, what=found.name, n=count)
    camp.edit(member, read_table(write_table(more), type(now)), change)
