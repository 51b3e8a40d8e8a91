"""Random legal play, for tests of what must hold in every fight."""

import json
import random
from contextlib import suppress

import pytest
from hypothesis import strategies as st

import souboj
from souboj.core.commands import EndRound
from souboj.core.decide import legal
from souboj.table.session import Session
from tests.engine.lore import with_lore
from tests.engine.strategies import EDITIONS, LORE_RULINGS, encounters

STEPS = 40
every_edition = pytest.mark.parametrize("edition", EDITIONS)


def random_encounter(data, edition, seed):
    """Every other one has abilities, conditions and house rules."""
    drawn = data.draw(encounters(edition))
    has_lore = random.Random(json.dumps(drawn)).random() < 0.5
    return souboj.loads(json.dumps(with_lore(drawn, random.Random(seed)) if has_lore else drawn))


def random_play(data, edition, start=Session.begin):
    """The session after each command: mostly legal ones, and now and then a ruling."""
    seed = data.draw(st.integers(0, 2**32))
    encounter = random_encounter(data, edition, seed)
    rulings = EDITIONS[edition][2] + (LORE_RULINGS if encounter.world.abilities else [])
    session = start(encounter, seed=seed, lang=data.draw(st.sampled_from(["cs", "en"])), ask=True)
    chooser = random.Random(seed)
    for _ in range(STEPS):
        before = session.fight
        if chooser.random() < 0.15 and before.fighters:
            text = chooser.choice(rulings).format(f'"{chooser.choice(list(before.fighters))}"')
            with suppress(souboj.SoubojError):
                yield session, before, session.submit(session.language.parse(text, before))
            continue
        by_kind = {}
        for command in legal(session.edition, before):
            by_kind.setdefault(type(command), []).append(command)
        if len(by_kind) > 1 and before.turn and chooser.random() < 0.8:
            del by_kind[EndRound]
        command = chooser.choice(chooser.choice(list(by_kind.values())))
        assert session.language.parse(session.spell(command), before) == command
        yield session, before, session.submit(command)
