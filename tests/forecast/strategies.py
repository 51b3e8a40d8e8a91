"""The random encounters of the engine's tests, with all else that tactics can make use of."""

import json
from dataclasses import fields
from typing import get_args

from hypothesis import given, settings
from hypothesis import strategies as st

import souboj
from souboj.classic.options import Options as ClassicOptions
from souboj.core.schema import Between
from souboj.language.values import options_of
from souboj.plus.options import Options as PlusOptions
from tests.engine.lore import with_lore
from tests.engine.strategies import ONE_HANDED, WHEN, encounters, one_of, some

SPELLS = [
    {"name": "blast", "mana": 2, "damage": "2k6+1", "save": "Obr ~ 6 ~ 1/2", "type": "K"},
    {"name": "mirror", "mana": 1, "damage": "1k6+", "save": "Roz ~ 6 ~ !", "range": 5},
    {"name": "chant", "mana": 3, "time": 2, "damage": "1-3", "concentration": True},
    {"name": "venom", "mana": 1, "damage": "1k6", "save": "Odl ~ 6 ~ 1k6/2k6"},
    {"name": "mend", "mana": 2, "healing": "2k6± - 1k6"},
]
CLASSIC_FIGHTER = some(
    weapon=one_of("torch", "smallsword", "plain_staff", "sabre", "light_crossbow", "sling"),
    life=st.none(),
    count=one_of(2, 7),
    dexterity=st.integers(3, 21),
    spells=st.lists(one_of("blast", "mirror", "chant", "venom", "mend", "heal_light"), max_size=2),
    partner=one_of("A", "C"),
    stance=one_of("offensive", "defensive"),
    first_strike=one_of("never", "always"),
    initiative_bonus=st.integers(-6, 9),
    attacks_per_round=one_of("1/2", "3/2", "3"),
    knockout_threshold=st.integers(0, 3),
    encumbrance=st.just("heavy"),
    current_life=one_of(-1, 1),
)
PLUS_FIGHTER = some(
    {"toughness": st.integers(-8, 3)},
    will=st.integers(-3, 6),
    size=st.integers(-4, 6),
    animal=st.booleans(),
    spare_weapons=st.lists(ONE_HANDED, max_size=2),
    ammunition=st.integers(1, 4),
    skills=some({"first_aid": st.integers(1, 3)}, zoology=st.integers(0, 3)),
    tactics=some(
        target=one_of("strongest", "first", "spread"),
        defending=st.just("strongest"),
        healing=WHEN,
        fleeing=WHEN,
    ),
)
OPTIONS = {"basic": ClassicOptions, "extended": ClassicOptions, "plus": PlusOptions}


def values_of(kind):
    """Those of an annotation, as a file has them. Of numbers: both ends, and some near the low."""
    if choices := options_of(kind):
        return [c if isinstance(c, bool) else c.name.lower() for c in choices]
    if isinstance(kind, Between):
        return sorted({kind.high, *range(kind.low, min(kind.high, kind.low + 3))})
    return [value for part in get_args(kind) for value in values_of(part)]


def options_of_rules(system):
    """House rules are drawn with the abilities."""
    return [f for f in fields(OPTIONS[system]) if f.name != "house_rules"]


def random_rules(system, chooser):
    """Every option that there is. A new one of a type without values fails here."""
    rules = {f.name: chooser.choice(values_of(f.type)) for f in options_of_rules(system)}
    return rules if system == "plus" else {**rules, "system": system}


@st.composite
def _files(draw, system):
    is_plus = system == "plus"
    data = draw(encounters("plus" if is_plus else "classic"))
    data["distance"] = draw(one_of(0, 0, 2, 7, 25, 90))
    for fighter in data["fighters"]:
        fighter.update(draw(PLUS_FIGHTER if is_plus else CLASSIC_FIGHTER))
        if not is_plus and fighter["life"] is None:
            fighter["viability"] = draw(one_of("1-4", "2", "3+2"))
    return data if is_plus else {**data, "spells": SPELLS}


def battles(system, count, chooser, *, has_lore=False, edit=dict):
    """`system` is `basic`, `extended` or `plus`. `edit` has the last word on each file."""
    files = []

    @settings(max_examples=2 * count)
    @given(_files(system))
    def draw(data):
        files.append(data)

    draw()
    found = []
    while len(found) < count:  # from the last, since the first examples are the plainest
        try:
            data = {**files.pop(), "rules": random_rules(system, chooser)}
            data = with_lore(data, chooser) if has_lore else data
            found.append(souboj.loads(json.dumps(edit(data))))
        except souboj.InputError as error:
            if "Too heavy" not in str(error):
                raise
    return found
