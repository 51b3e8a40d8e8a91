import pytest

from souboj.forecast.kernel.shelf import shelf_of


@pytest.fixture
def compiler(monkeypatch):
    """For a test that needs numba."""
    monkeypatch.delenv("NUMBA_DISABLE_JIT", raising=False)  # first, since importing reads it
    pytest.importorskip("numba")


@pytest.fixture
def compiled_classic(compiler):  # noqa: ARG001
    """The one kernel that the usual run of the tests compiles."""
    shelf_of("classic").load()
