"""A forecast refuses what it does not know, so a rule that only the table has makes none wrong."""

from dataclasses import field, make_dataclass, replace
from enum import Enum, StrEnum
from typing import get_args, get_origin, get_type_hints

import pytest

import souboj
from souboj.classic import fighter as classic
from souboj.classic.magic.records import Condition as ClassicCondition
from souboj.classic.magic.records import Item
from souboj.classic.sheet.profile import Profile as ClassicProfile
from souboj.forecast.known import classic as classic_roles
from souboj.forecast.known import plus as plus_roles
from souboj.forecast.known.roles import Role
from souboj.forecast.known.search import defaults_of, roles_of
from souboj.forecast.settings import Settings
from souboj.forecast.simulate import simulate
from souboj.plus import fighter as plus
from souboj.plus.magic.records import Ability as PlusAbility
from souboj.plus.magic.records import Condition as PlusCondition
from souboj.plus.sheet.profile import Profile as PlusProfile
from tests.helpers import PLUS, Game, encounter, hero, hound, knight, orc


def types_in(kind, edition, found):
    """All records and enums that a field which is not irrelevant can hold."""
    own = get_origin(kind) or kind
    if isinstance(own, type) and own not in found:
        if issubclass(own, Enum):
            found[own] = {member.name.lower() for member in own}
        elif defaults_of(own):
            found[own], hints = set(defaults_of(own)), get_type_hints(own)
            for name, role in roles_of(edition, own).items():
                if role in (Role.PLAYED, Role.SOLVED):
                    types_in(hints.get(name), edition, found)
    for argument in get_args(kind):
        types_in(argument, edition, found)
    return found


@pytest.mark.parametrize(
    ("edition", "roots", "declared"),
    [
        (
            "classic",
            classic.Fight | ClassicProfile | Item | ClassicCondition,
            classic_roles.DECLARED,
        ),
        ("plus", plus.Fight | PlusProfile | PlusAbility | PlusCondition, plus_roles.DECLARED),
    ],
    ids=["classic", "plus"],
)
def test_every_field_and_choice_has_a_role_and_nothing_else_has(edition, roots, declared):
    """If this fails, declare the name in `forecast/known`."""
    found = types_in(roots, edition, {})
    wrong = {
        f"{kind.__module__}.{kind.__name__}.{name}"
        for kind, names in found.items()
        for name in names ^ set(roles_of(edition, kind))
    }
    assert wrong == set()
    assert set(declared) <= {base for kind in found for base in kind.__mro__}


def with_new_field(record, value, default=False):
    """As if someone had added a field to its class, for the readable rules alone."""
    added = [("two_sixes", object, field(default=default))]
    kind = make_dataclass("Newer", added, bases=(type(record),), frozen=True, kw_only=True)
    own = {name: getattr(record, name) for name in record.__dataclass_fields__}
    return kind(**own, two_sixes=value)


def with_rules(fight, change):
    return replace(fight, world=replace(fight.world, rules=change(fight.world.rules)))


def notes_of(fight):
    result = souboj.simulate(fight, 1, seed=1, lang="en")
    return [note for note in result["notes"] if "slow engine" in note]


DUEL = encounter(hero(life=9), orc(life=9), system="basic")


@pytest.mark.parametrize("fight", [DUEL, encounter(knight(), hound(), top=PLUS)])
@pytest.mark.parametrize(
    ("value", "default", "is_refused"),
    [(True, False, True), (True, True, True), (False, True, True), (False, False, False)],
)
def test_an_unknown_option_in_use_is_left_to_the_readable_engine(fight, value, default, is_refused):
    notes = notes_of(with_rules(fight, lambda rules: with_new_field(rules, value, default)))
    assert ["two_sixes (rules)" in note for note in notes] == [True] * is_refused


def test_so_is_an_unknown_choice_of_a_known_option():
    always = StrEnum("MoraleChecks", ["always"]).always
    (note,) = notes_of(with_rules(DUEL, lambda rules: replace(rules, morale_checks=always)))
    assert "always (rules)" in note


@pytest.mark.parametrize("part", ["profile", "weapon", "tempo", "spell"])
def test_so_is_an_unknown_field_of_a_fighter_a_weapon_or_a_spell(part):
    fight = Game(hero(life=9, spells=["heal_light"]), orc(life=9)).session.fight
    own = fight.fighters["Hero"]
    if part == "spell":
        spells = (with_new_field(own.build.spells[0], 2),)
        changed = fight.change("Hero", build=replace(own.build, spells=spells))
    else:
        changed = fight.change("Hero", **{part: with_new_field(getattr(own, part), 2)})
    assert simulate(fight, Settings(n=1)).fallback is None
    assert "two_sixes (Hero)" in str(simulate(changed, Settings(n=1)).fallback)


def test_a_duel_with_an_unknown_option_is_not_called_exact():
    fight = with_rules(DUEL, lambda rules: with_new_field(rules, True))
    result = souboj.duel(fight, "Hero", "Orc", n=1, lang="en")
    assert (result["exact"], "two_sixes (rules)" in result["notes"][0]) == (False, True)


def test_nor_with_one_that_only_the_kernel_plays(monkeypatch):
    monkeypatch.setitem(roles_of("classic", type(DUEL.world.rules)), "tie_hits", Role.PLAYED)
    fight = with_rules(DUEL, lambda rules: replace(rules, tie_hits=True))
    assert souboj.duel(DUEL, "Hero", "Orc")["exact"]
    assert (souboj.duel(fight, "Hero", "Orc", n=1)["exact"], notes_of(fight)) == (False, [])
