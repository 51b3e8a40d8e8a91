import pytest


@pytest.fixture
def compiler(monkeypatch):
    """For a test that needs the compiled kernel."""
    pytest.importorskip("numba")
    monkeypatch.delenv("NUMBA_DISABLE_JIT", raising=False)
