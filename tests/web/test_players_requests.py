"""Nothing that a player can send is answered with a secret, and nothing legal is refused."""

import asyncio
import html
import json
import re
import tempfile
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from souboj.core.commands import Aimed
from souboj.core.decide import legal
from souboj.errors import SoubojError
from souboj.store.database import Database
from souboj.table.live import Table
from souboj.web.allowances import RateLimit
from tests import lore
from tests.engine.playing import every_edition, random_play
from tests.helpers import encounter, hero, hound, knight, orc
from tests.web.test_any_fight import client_of, starting_at

API = "/api/fights/open"
LIVE = {"hx-request": "true"}


@pytest.fixture(autouse=True, scope="module")
def no_limit_on_requests():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(RateLimit, "allows", lambda *_: True)
        yield


def phone_at(table):
    return client_of(table, f"{table.player_token}.one")


def do(table, *lines):
    session = table.session(None, "cs")
    for line in lines:
        table.submit(session, [session.language.parse(line, session.fight)], None)


def classic_fight(is_other, place):
    secrets = {"life": 87, "defense_number": 9, "abilities": ["venom", "breath"]}
    foe = orc(name="Foe", **place(3, 3), **(secrets if is_other else {}))
    gear = {"mana": 30, "spells": ["blue_bolts", "fireball"], "potions": 1, "holy_water": 1}
    own = hero(name="Ours", abilities=["web", "fury"], spare_weapons=["dagger"], **gear)
    return own | place(2, 3), foe, orc, lore.CLASSIC


def plus_fight(is_other, place):
    secrets = {"strength": 9, "defense_number": 12, "fight_number": 6, "abilities": ["sting"]}
    foe = hound(name="Foe", **place(3, 3), **(secrets if is_other else {}))
    return knight(name="Ours", abilities=["blast", "fury"], **place(2, 3)), foe, hound, lore.PLUS


NAMES = ("", "Foe", "Zorblax", "Zo", "Zorblux", "Zorblaxes", "Shadow", "Grimble")
ENDINGS = {
    "use": ("web {}", "blast {}", "venom {}", "sting {}", "breath {}", "fury", "Zorblax gift"),
    "cast": ("blue_bolts {}", "fireball {}", "fireball at 8,5", "blue_bolts {} power 99"),
    "throw": ("{} holy_water", "{} oil"),
    "drink": ("", "healing", "Zorblax_gift", "Zorblax_gifd"),
    "equip": ("dagger", "Zorblax blade", "Zorblax blad"),
    "attack": ("{}", "{} 5", "{} 6", "{} 5 vs 1", "{} 7 damage 9", "{} with Zorblax blade"),
    **dict.fromkeys(("step", "run", "turn"), ("", "toward {}", "away")),
    "walk": ("8,5", "3,3", "99,99"),
    "declare": ("attack", "melee", "venom", "sting"),
}


def requests(verbs):
    """Every verb at every kind of name, as text and as a form, and every view that a phone has."""
    for word in verbs:
        for text in dict.fromkeys(e.format(n) for e in ENDINGS.get(word, ("{}",)) for n in NAMES):
            yield "POST", f"{API}/commands", {"json": {"text": f"{word} Ours {text}"}}
        for name in NAMES[:3]:
            yield "POST", "/play/commands", {"data": {"text": f"{word} {name}"}}
            fields = dict.fromkeys(("target", "targets", "toward", "fighters", "weapon"), name)
            form = {"verb": word, "who": "Ours", "spell": "blue_bolts", "ability": "web", **fields}
            yield "POST", "/play/commands", {"data": form}
    for name in NAMES:
        yield "POST", f"{API}/claims", {"json": {"name": name}}
    picks = ("web", "blast", "fireball", "venom")
    for who, word, picked in product(("Ours", "Foe", "Zorblax"), ("use", "cast", "shoot"), picks):
        yield "GET", "/play/table", {"params": {"selected": who, "opened": word, "picked": picked}}


async def answers_in(table):
    """What follows from a move that is made is no secret, so it is only noted and taken back."""
    session, found = table.session(None, "cs"), {}
    async with phone_at(table) as phone:
        await phone.post(f"{API}/claims", json={"name": "Ours"})
        for method, address, how in requests([verb.word for verb in session.language.verbs]):
            key, version = (address, json.dumps(how)), session.history.version
            for body in (how[kind] for kind in ("json", "data") if kind in how):
                body["version"] = version
            answer = await phone.request(method, address, headers=LIVE, **how)
            is_done = session.history.version > version
            found[key] = answer.status_code, "" if is_done else answer.text.split("<header")[-1]
            assert "grimble" not in answer.text.lower() or "Grimble" in key[1]
            do(table, *["undo"] * is_done)
    return found


@pytest.mark.parametrize("has_map", [False, True])
@pytest.mark.parametrize("fight", [classic_fight, plus_fight])
def test_a_player_cannot_tell_apart_two_fights_that_differ_in_secrets(tmp_path, fight, has_map):
    def place(*at):
        return {"at": at} if has_map else {}

    def answers(is_other):
        own, foe, kind, top = fight(is_other, place)
        masked = kind(name="Grimble" if is_other else "Imp", alias="Shadow", **place(6, 1))
        hidden = kind(name="Zorblax", side="Zorblaxes", hidden=True, **place(8, 5))
        gift = {"name": "Zorblax gift", "when": "always", "attack": 1}
        top = top | {"map": {"width": 12, "height": 8}} if has_map else dict(top)
        if is_other:
            top |= {"abilities": [*top["abilities"], gift]}
            top |= {"weapons": [{"name": "Zorblax blade", "like": "dagger"}]}
        with closing(Database(tmp_path / str(is_other))) as database:
            table = Table(database)
            table.start(encounter(own, foe, masked, *[hidden] * is_other, top=top), "")
            table.claim(table.session(None, "cs"), "one", "Ours")
            do(table, "effect Ours doom attack -2 secret" if is_other else "set Foe notes none")
            rolls = f"Ours =30 {foe['side']} ={4 if is_other else 2} {'Zorblax =1' * is_other}"
            do(table, f"initiative {rolls}", "wait Ours" if "life" in own else "set Foe notes no")
            return asyncio.run(answers_in(table))

    one, other = answers(is_other=False), answers(is_other=True)
    assert [key for key in one if one[key] != other[key]] == []
    assert {status for status, _ in one.values()} == {200, 403, 422}


@every_edition
@settings(max_examples=3)
@given(data=st.data())
def test_a_phone_in_random_play(edition, data):
    with tempfile.TemporaryDirectory() as folder, closing(Database(Path(folder))) as database:
        asyncio.run(play_along(Table(database), data, edition))


async def play_along(table, data, edition):
    """It holds the whole party. Every enemy is a Zorblax, hidden or under an alias."""
    disguises = data.draw(st.lists(st.sampled_from(["hidden", "alias"]), min_size=1, max_size=2))
    has_map = data.draw(st.booleans())

    def disguised(fight):
        party, profiles = fight.profiles[0].side, []
        for n, p in enumerate(fight.profiles):
            is_hidden = disguises[n % len(disguises)] == "hidden"
            mask = {"name": f"Zorblax {p.name}", "hidden": is_hidden, "alias": "Stín"}
            profiles.append(p if p.side == party else replace(p, **mask))
        return replace(fight, profiles=tuple(profiles))

    async with phone_at(table) as phone:
        for session, _, _ in random_play(data, edition, starting_at(table, disguised)):
            if has_map and not session.fight.board:
                with suppress(SoubojError):
                    session.do("map room")
            for name in table.seats.free(session.fight):
                table.seats.claim("one", name, session.fight)
            table.announce()
            if all(f.profile.alias for f in session.fight.fighters.values() if "Zorb" in f.name):
                await press_everything(phone, session)
            try_what_is_legal(table, session, data)


async def press_everything(phone, session):
    page = await phone.get("/play/table")
    opened = [
        await phone.get(html.unescape(url)) for url in re.findall('hx-get="(.*?)"', page.text)
    ]
    for answer in (page, *opened):
        assert (answer.status_code, "zorblax" in answer.text.lower()) == (200, False)
    for values in re.findall(r'hx-vals="(\{&#34;text.*?)"', page.text):
        form = {**json.loads(html.unescape(values)), "version": session.history.version}
        with taken_back(session):
            answer = await phone.post("/play/commands", data=form, headers=LIVE)
        assert answer.status_code == 200 or "Pána jeskyně" in answer.text, (form, answer.text)
        assert "zorblax" not in answer.text.lower()


class _UndoneError(Exception):
    pass


@contextmanager
def taken_back(session):
    with suppress(_UndoneError), session.history.saving():
        yield
        raise _UndoneError


def try_what_is_legal(table, session, data):
    """The library's `legal` is the reference. Of an area on a map it lists the victims."""
    player = table.player(session, "one")
    shown = {true: name for name, true in player.known.true_names.items()}
    own = [c for c in legal(session.edition, session.fight) if getattr(c, "who", "") in player.own]
    for command in data.draw(st.permutations(own))[:4]:
        named = [getattr(command, "target", command.who), *getattr(command, "targets", ())]
        is_area = session.fight.board and isinstance(command, Aimed)
        if is_area or len(shown) < len(session.fight.fighters):
            continue
        public = {"target": shown[named[0]], "targets": tuple(map(shown.get, named[1:]))}
        own_fields = {key: value for key, value in public.items() if hasattr(command, key)}
        with taken_back(session):
            table.play(table.player(session, "one"), [replace(command, **own_fields)])


def test_the_page_refuses_what_the_api_does(serve):
    server = serve(hero(), hero(name="Friend"), orc(dice="typed"))
    phone = server.player()
    phone.post("/play/claims", data={"name": "Hero"})
    server.do("initiative Hero 6 Friend 2 Orc 1")

    def status(**form):
        sent = {"version": server.state["version"], **form}
        return phone.post("/play/commands", data=sent).status_code

    blow = {"verb": "attack", "who": "Hero", "target": "Orc", "attack_roll": "5"}
    others = {"ruling": "", "who": "Friend", "rear": "yes", "bonus": "2", "defense": "none"}
    others |= {"defense_roll": "1", "attack_roll_of": "Orc", "target": "Nobody"}
    assert {status(**blow | {key: value}) for key, value in others.items()} == {403}
    assert status(verb="damage", who="Hero", amount="1") == status(text="!attack Orc") == 403
    assert (status(**blow | {"attack_roll": "x"}), status(**blow)) == (422, 200)
    (theirs,) = server.state["questions"]
    assert (theirs["who"], status(verb="answers", **{f"answer.{theirs['id']}": "1"})) == (
        "Orc",
        403,
    )
