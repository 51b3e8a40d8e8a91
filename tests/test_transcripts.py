"""Whole fights, worked out from the rules: each step is a command and the state that follows."""

import json
import tomllib
from pathlib import Path

import pytest

import souboj

TRANSCRIPTS = sorted((Path(__file__).parent / "transcripts").glob("*.toml"))


@pytest.mark.parametrize("lang", ["en", "cs"])
@pytest.mark.parametrize("path", TRANSCRIPTS, ids=lambda path: path.stem)
def test_transcript(path, lang):
    transcript = tomllib.loads(path.read_text(encoding="utf-8"))
    session = souboj.Session(souboj.loads(json.dumps(transcript["encounter"])), seed=0, lang=lang)
    for step in transcript["steps"]:
        command, before = step.pop("say"), session.state()
        if step.pop("refused", False):
            with pytest.raises(souboj.SoubojError):
                session.do(command)
            assert session.state() == before
            continue
        session.do(command)
        state = session.state()
        for key, expected in step.items():
            if key in state["fighters"]:
                assert {k: state["fighters"][key][k] for k in expected} == expected, command
            else:
                assert state[key] == expected, command
