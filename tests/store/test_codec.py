import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from souboj.core.history import History, Record
from souboj.store import codec
from souboj.store.fights import written
from souboj.table.vetting import vetted_fight
from tests.engine.playing import every_edition, random_play


@every_edition
@settings(max_examples=12)
@given(data=st.data())
def test_any_fight_comes_back_the_same(edition, data):
    *_, (session, _, _) = random_play(data, edition)
    history = session.history
    records = [Record(*codec.loads(written(record))) for record in history.records]
    assert records == list(history.records)
    assert History(codec.loads(codec.dumps(history.start)), records).fight == history.fight
    texts = list(map(written, records))
    assert vetted_fight(codec.dumps(history.start), texts) == history.fight


@pytest.mark.parametrize(
    "text",
    [
        '{"$": "os.system"}',
        '{"$": "core.Path"}',
        '{"$": "core.Undo", "more": 1}',
        '{"no": "tag"}',
        "[" * 100_000,
    ],
    ids=range(5),
)
def test_nothing_else_is_ever_made(text):
    with pytest.raises(ValueError, match="not a stored value"):
        codec.loads(text)
