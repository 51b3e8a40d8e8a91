from functools import partial

import pytest

from tests.abilities.arena import Arena


@pytest.fixture(params=["classic", "plus"])
def edition(request):
    return request.param


@pytest.fixture
def arena(edition):
    return partial(Arena, edition)


@pytest.fixture
def fire(edition):
    return "fire" if edition == "classic" else "element"
