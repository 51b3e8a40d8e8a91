"""Every page of a fight can be drawn, whatever has happened in it."""

import asyncio
import json
import tempfile
from contextlib import closing, suppress
from dataclasses import fields, replace
from itertools import product
from pathlib import Path

import httpx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from souboj.editions.registry import EDITIONS
from souboj.errors import SoubojError
from souboj.language.commands.parser import CommandLanguage
from souboj.language.speaker import Speaker
from souboj.store.database import Database
from souboj.store.entries import Entry
from souboj.table.backup import export_fight
from souboj.table.live import Table
from souboj.table.saved import SavedHistory
from souboj.table.secrecy import public_state
from souboj.web.app import create_app
from souboj.web.captions import VERBS
from souboj.web.sharing import Sharing
from souboj.web.views.fight.offers import Offers
from souboj.web.views.fight.powers import usable
from souboj.web.views.library.editors import class_of, editor_of
from souboj.web.views.library.rules import rule_help
from tests import lore
from tests.engine.playing import every_edition, random_play
from tests.helpers import beast, encounter, hero, hound, knight
from tests.table.backups import restore

OF_ONE_ENCOUNTER = {"side", "count", "surprised", "at", "facing", "situation"}
NOT_EDITED = {
    **dict.fromkeys(("character", "creature"), OF_ONE_ENCOUNTER | {"now"}),  # it is the camp's
    "spells": {"when", "roll_at_least", "roll_at_most", "wound_at_least", "extra", "multiply"},
}
ALLOWING_ALL = {"classic": {}, "plus": {"abilities": {"when": "declared", "difficulty": 9}}}
MEDDLING = [
    *[()] * 6,
    ('remove "{who}"',),
    ('remove "{who}"', "undo"),
    ('add "Zorblax B"',),
    ('add 2 "Zorblax B"', "undo", "redo"),
    ('set "{who}" name Zorblax the {n}th',),
    ("map room",),
]


@every_edition
@settings(max_examples=6)
@given(data=st.data())
def test_the_pages_follow_random_play(edition, data):
    with tempfile.TemporaryDirectory() as folder, closing(Database(Path(folder))) as database:
        asyncio.run(follow(Table(database), data, edition))


def client_of(table, token):
    return httpx.AsyncClient(
        transport=httpx.ASGITransport(create_app(table, Sharing(table, 80, None), "cs")),
        base_url="http://localhost",
        headers={"authorization": f"Bearer {token}"},
    )


def starting_at(table, change=lambda encounter: encounter):
    def start(encounter, seed, lang, **_):
        table.show(SavedHistory.create(table.fights, change(encounter), "", seed=seed).id)
        return table.session(None, lang)

    return start


async def follow(table, data, edition):
    async with client_of(table, table.gm_token) as client:
        for session, _, _ in random_play(data, edition, starting_at(table)):
            table.announce()
            who = data.draw(st.sampled_from(["", *session.fight.fighters]))
            opened = data.draw(st.just("") | st.sampled_from(list(VERBS)))
            for address in ("/fights/1/table", "/play/table"):
                answer = await client.get(address, params={"selected": who, "opened": opened})
                assert answer.status_code == 200
            for verb, picked in usable(Offers(session, who)) if who else ():
                look = {"selected": who, "opened": verb, "picked": picked}
                assert (await client.get("/fights/1/table", params=look)).status_code == 200
        assert (await client.get("/fights/1/summary")).status_code == 200


@every_edition
@settings(max_examples=6)
@given(data=st.data())
def test_no_byte_for_the_players_tells_a_secret_of_random_play(edition, data):
    with tempfile.TemporaryDirectory() as folder, closing(Database(Path(folder))) as database:
        asyncio.run(spy(Table(database), data, edition))


async def spy(table, data, edition):
    """Every enemy is a Zorblax, disguised from the start or after the first few commands."""
    disguise = data.draw(st.sampled_from(["hidden yes", "alias Stín"]))
    since = data.draw(st.integers(0, 12))

    def with_zorblaxes(encounter):
        party = encounter.profiles[0].side
        profiles = (
            p if p.side == party else replace(p, name=f"Zorblax {p.name}", side=f"Zorblax {p.side}")
            for p in encounter.profiles
        )
        return replace(encounter, profiles=tuple(profiles))

    is_secret = False
    async with client_of(table, table.gm_token) as screen:
        play = random_play(data, edition, starting_at(table, with_zorblaxes))
        for step, (session, _, _) in enumerate(play):
            fight = session.fight
            enemies = [name for name, f in fight.fighters.items() if f.side != fight.party]
            has_left = any(f.side != fight.party for f in fight.departed)
            if not (is_secret or fight.waiting or has_left) and step >= since:
                is_secret = [session.do(f'set "{name}" {disguise}') for name in enemies]
            elif is_secret and enemies and not fight.waiting:
                for command in data.draw(st.sampled_from(MEDDLING)):
                    with suppress(SoubojError):
                        session.do(command.format(who=data.draw(st.sampled_from(enemies)), n=step))
                    if session.fight is fight:
                        break
            if is_secret:
                table.announce()
                pages = [await screen.get(address) for address in ("/play", "/play/tv")]
                sent = [json.dumps(public_state(session)), *(page.text for page in pages)]
                assert {page.status_code for page in pages} == {200}
                assert "zorblax" not in " ".join(sent).lower()


@pytest.mark.parametrize("layout", [(), ("map room",)])
@pytest.mark.parametrize(
    ("ours", "theirs", "top"), [(hero, beast, lore.CLASSIC), (knight, hound, lore.PLUS)]
)
def test_the_pages_follow_a_fight_of_abilities_which_a_backup_brings_back(
    tmp_path, ours, theirs, top, layout
):
    names = [ability["name"] for ability in top["abilities"]]
    start = encounter(ours(abilities=names), theirs(abilities=names, count=2), top=top)

    async def play(table):
        session = starting_at(table)(start, 1, "cs")
        async with client_of(table, table.gm_token) as client:
            for command in (*layout, *["initiative", "auto", "auto", "end"] * 2):
                with suppress(SoubojError), session.history.saving():
                    session.do(command)
                for who, verb in product(session.fight.fighters, ("", "use", "grant", "revoke")):
                    look = {"selected": who, "opened": verb}
                    assert (await client.get("/fights/1/table", params=look)).status_code == 200
            for address in ("/fights/1/summary", "/play/table"):
                assert (await client.get(address)).status_code == 200
        return session.fight

    with closing(Database(tmp_path)) as database, closing(Database(tmp_path / "new")) as new:
        fight = asyncio.run(play(table := Table(database)))
        restore(new, export_fight(table.fights, 1))
        assert any(fighter.usage for fighter in fight.fighters.values())
        assert Table(new).session(1, "cs").fight == fight


@every_edition
def test_every_verb_key_and_option_has_a_control(edition, tmp_path):
    entry = EDITIONS[edition]
    of_their_own = {
        "all",
        "answer",
        "declare",
        "end",
        "initiative",
        "next",
        "redo",
        "reroll",
        "undo",
    }
    verbs = {verb.word for verb in CommandLanguage(entry.rules).verbs}
    on_the_map = {"map", "paint", "place", "sidestep", "walk"}
    assert verbs - VERBS.keys() - on_the_map == of_their_own

    library = Table(Database(tmp_path)).library(edition, "en")
    for kind in ("character", "creature", *library.gear_kinds):
        blank = Entry(edition, kind, {})
        editor = editor_of(library, blank, ALLOWING_ALL[edition].get(kind, {}), Speaker("en"))
        menu = editor.record.menu if editor.record else ()
        offered = (*(f.name for f in editor.fields), *(o.value for _, own in menu for o in own))
        keys = {field.name.removesuffix("_") for field in fields(class_of(library, blank))}
        assert keys - {path.partition(".")[0] for path in offered} <= NOT_EDITED.get(kind, set())
    library.database.close()

    explained = {key for _, options in rule_help(edition) for key in options}
    assert {field.name for field in fields(entry.sheets.world().rules)} - explained == {"preset"}
