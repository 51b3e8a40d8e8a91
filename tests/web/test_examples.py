"""Zbíral's examples and a DrD+ fight, through the page alone. The transcripts have the sums."""

import tomllib

import pytest

from tests.helpers import ROOT
from tests.web.serving import PHONE


@pytest.fixture
def table(serve, open_tab):
    def start(transcript, player):
        text = (ROOT / "tests" / "transcripts" / f"{transcript}.toml").read_text(encoding="utf-8")
        top = tomllib.loads(text)["encounter"]
        server = serve(*top.pop("fighters"), top=top)
        phone = open_tab(server.player_url, viewport=PHONE, has_touch=True).click(player)
        return server, open_tab(server.told["url"]), phone

    return start


def row(name):
    return f'.fighter[data-name="{name}"]'


def test_letomor_dies_or_is_saved(table):
    server, gm, phone = table("letomor", "Letomor")
    gm.select("Letomor").press(30, "Enter").select("Letomor").press(2, "Enter")
    gm.press(2, 5, "Enter")
    gm.select("Shaman").click("Attack in melee").click("Letomor", "radio").press(3, 2, "Enter")
    phone.sees("−27/35", row("Letomor"))
    assert "dying" in gm.text(row("Letomor"))

    gm.press(1, 6, 5, 1, "Enter").click("end this round")
    assert (server["Letomor"]["life"], server["Letomor"]["status"]) == (-37, "dead")
    phone.sees("dead", row("Letomor"))

    gm.click("Undo").select("Letomor").press(28).fill("#panel", remedy="spell").click("Heal")
    assert (server["Letomor"]["life"], server["Letomor"]["status"]) == (1, "out")
    phone.sees("1/35", row("Letomor"))


def test_mu_switches_to_a_potion(table):
    server, gm, phone = table("mu_switches_to_a_potion", "Mu")
    phone.fill(declare="melee").click("Declare")
    gm.sees("Mu ✓").press("Tab", "Tab", 1, "Enter")
    phone.sees("A question for you").page.get_by_label("Mu: initiative").fill("4")
    phone.click("Answer").sees("Your turn!")
    assert (server["Mu"]["initiative"], server["Mu"]["actions_left"]) == (10, 4)

    for _ in range(2):
        gm.sees("Mu: attack").click("none", "radio").press(1, 3, 2, "Enter")
    assert (server["Orc"]["life"], server.state["turn"]) == (48, "Orc")

    gm.select("Mu").click("Change activity").fill("#panel", activity="drink").press("Enter")
    assert (server["Mu"]["initiative"], server["Mu"]["actions_left"]) == (4, 1)
    gm.click("Wait").sees("Mu", "#panel h2")
    assert server.state["turn"] == "Mu"


def test_a_knight_and_a_wolf_in_drd_plus(table):
    server, gm, phone = table("plus_wounds_and_pain", "Knight")
    gm.press(9, "24", "Enter")
    gm.press(1, 8, "Enter")
    phone.sees("A question for you").click("block")
    phone.page.get_by_label("Knight: defense").fill("7")
    phone.click("Answer")
    assert (server["Knight"]["wounds"], server.state["turn"]) == (0, "Knight")

    gm.sees("Knight: attack").press(1, "56", "14", 4, "Enter")
    assert (server["Wolf"]["wounds"], server["Wolf"]["serious_wounds"]) == (8, 1)
    gm.click("end this round").press("56", "12", "Enter").press(1, 9, "13", 1, 9, "Enter")
    assert (server["Wolf"]["wounds"], server["Wolf"]["pain"]) == (13, -3)
    phone.sees("badly hurt", row("Wolf"))

    gm.select("Wolf").press(9, "Enter").sees("The winner: party.", "#panel")
    phone.sees("The winner: party.")
