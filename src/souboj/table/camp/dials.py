"""The numbers of a member's present state, each of which is edited in its place."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from souboj.abilities.either import AnyFight
from souboj.core.encounter import Profile
from souboj.core.present import Dial, Now, name_and_count
from souboj.editions.between import fresh_from, rules_of
from souboj.errors import InputError
from souboj.language.values import key_word, read_table
from souboj.language.writing import write_table
from souboj.messages import Message, msg
from souboj.text import plain, whole_number

_SUPPLY, _WEAPON = "left:", "weapon:"


def dials_of(fight: AnyFight, sheet: Profile) -> list[Dial]:
    """The numbers that can be edited in camp, for the fighter with this sheet."""
    camp, fighter = rules_of(fight).camp, fight.fighters[sheet.name]
    fresh = fresh_from(fight, sheet)
    now = camp.now_of(fight, fighter, fresh)
    full = {supply.id: supply.left for supply in camp.supplies(fight, fresh)}
    supplies = (
        Dial(
            _SUPPLY + each.id, each.caption, each.left, full.get(each.id), is_rare=each.left is None
        )
        for each in camp.supplies(fight, fighter)
    )
    losses = (
        Dial(f"lowered.{key}", msg("{what} lost", what=key_word(key)), n, is_rare=not n)
        for key, n in vars(now.lowered or camp.losses()).items()
    )
    weapons = (
        Dial(_WEAPON + key, name, n - now.lost.count(key), n, is_weapon=True)
        for (key, name), n in Counter((each.id, each.name) for each in camp.weapons(fresh)).items()
    )
    return [*camp.dials(fighter, fresh), *supplies, *weapons, *losses, *_experience(fight, sheet)]


def experience_of(fight: AnyFight, sheet: Profile) -> int:
    """The character's experience: the least for the level, until some is typed or earned."""
    typed: int | None = (sheet.now or Now()).experience
    least = rules_of(fight).camp.experience_for(fight.fighters[sheet.name], 0)
    return least or 0 if typed is None else typed


def _experience(fight: AnyFight, sheet: Profile) -> Iterator[Dial]:
    listed = rules_of(fight).camp.experience_for(fight.fighters[sheet.name], 1)
    typed = (sheet.now or Now()).next_level_at
    yield Dial("experience", key_word("experience"), experience_of(fight, sheet), typed or listed)
    if typed or not listed:
        yield Dial("next_level_at", key_word("next_level_at"), typed, is_rare=True)


def changes(who: str, before: list[Dial], after: list[Dial]) -> Message | None:
    old, new = ({dial.key: dial for dial in dials} for dials in (before, after))
    told = tuple(
        msg("{what} {before} → {after}", what=dial.caption, before=was, after=now)
        if key in old
        else msg("{what} {after} (new)", what=dial.caption, after=now)
        for key, dial in (old | new).items()
        if (was := _shown(old.get(key))) != (now := _shown(new.get(key)))
    )
    return msg("{who}: {what}", who=who, what=told) if told else None


def _shown(dial: Dial | None) -> object:
    return "–" if dial is None or dial.value is None else dial.value


def value_in(text: str, dial: Dial) -> int | None:
    """The number that typing `text` gives.

    `+5` and `−5` are changes, but `−5` sets a number that is a penalty or negative. `=−5` always
    sets it.
    """
    typed = plain(text).strip()
    if not typed:
        return None
    is_negative = dial.is_penalty or (dial.value or 0) < 0
    is_change = typed.startswith("+") or (typed.startswith("-") and not is_negative)
    number = whole_number(typed.removeprefix("="))
    return (dial.value or 0) + number if is_change else number


def turned(now: Now, dials: list[Dial], dial: Dial, value: int | None) -> Now:
    """The state with the dial set to `value`. None brings back the sheet's number."""
    data = write_table(replace(now, dead=now.dead and not dial.is_vital))
    if dial.is_weapon:
        name, full = dial.key.removeprefix(_WEAPON), dial.of or 0
        lost = 0 if value is None else min(full - value, full)
        data["lost"] = [*(each for each in now.lost if each != name), *[name] * lost]
    elif dial.key.startswith(_SUPPLY):
        if value is not None and value < 0:
            raise InputError(msg("The rules would make that {n}.", n=0))
        name = dial.key.removeprefix(_SUPPLY)
        others = [text for text in now.left if name_and_count(text)[0] != name]
        data["left"] = others if value is None else [*others, f"{name} {value}"]
    else:
        # A table of the state takes the place of the sheet's whole, so its other numbers go along.
        table = dial.key.partition(".")[0]
        for other in (each for each in dials if each.key.startswith(f"{table}.")):
            _put(data, other.key, other.value)
        _put(data, dial.key, value)
    return read_table(data, type(now))


def _put(data: Any, path: str, value: int | None) -> None:
    *steps, last = path.split(".")
    for step in steps:
        data = data[int(step)] if isinstance(data, list) else data.setdefault(step, {})
    data[last] = value
