"""The limits that docs/encounters.md states, with everyone at one address as behind a proxy."""

from contextlib import ExitStack

import pytest

from souboj.web.allowances import Allowances, Guest, Player, Stranger

PROXY = "127.0.0.1"
MU, STRANGER, GUEST = Player("Mu"), Stranger(PROXY), Guest(PROXY, "tv")


@pytest.fixture
def allowances():
    return Allowances(lambda: 0)


def granted(allowances, clients):
    return sum(map(allowances.may_ask, clients))


@pytest.mark.parametrize("client", [MU, STRANGER, GUEST])
def test_an_allowance_grows_back(client):
    now = 0
    allowances = Allowances(lambda: now)
    assert granted(allowances, [client] * 500) == 100
    now = 2
    assert granted(allowances, [client] * 500) == 40


@pytest.mark.parametrize("greedy", [Player("Letomor"), STRANGER, Guest(PROXY, "greedy")])
def test_one_who_asks_too_much_takes_nothing_from_the_others(allowances, greedy):
    granted(allowances, [greedy] * 5_000)
    assert granted(allowances, [MU] * 500) == granted(allowances, [GUEST] * 500) == 100


def test_a_new_seat_for_each_request_gains_nothing(allowances):
    assert allowances.may_ask(GUEST)
    assert granted(allowances, (Guest(PROXY, str(n)) for n in range(5_000))) == 99
    assert granted(allowances, [GUEST] * 500) == 99


def test_many_seats_share_one_allowance_which_is_not_the_players(allowances):
    assert granted(allowances, (Guest(PROXY, str(n % 50)) for n in range(5_000))) == 300
    assert granted(allowances, [MU] * 500) == 100
    assert allowances.may_ask(Guest("192.168.0.7", "on the Wi-Fi"))


def test_listeners_are_limited_for_each_for_the_guests_and_for_all(allowances):
    def listen(clients):
        allowed = filter(allowances.may_listen, clients)
        return len([stack.enter_context(allowances.listening(client)) for client in allowed])

    with ExitStack() as stack:
        assert listen([GUEST] * 200) == 10
        assert listen(Guest(PROXY, str(n)) for n in range(200)) == 40
        assert listen([MU] * 200) == 10
        assert listen(Player(str(n)) for n in range(200)) == 40
    assert allowances.may_listen(MU)
    assert allowances.may_listen(GUEST)
