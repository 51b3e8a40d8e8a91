"""The rules of Zbíral's article and of the DrD+ primer, in Czech and without the command bar."""

import pytest

from tests.helpers import PLUS, hero, hound, knight, orc

MU = hero(name="Mu", attacks_per_round=2, potions=1)
LETOMOR = hero(name="Letomor", life=35, constitution=14, level=6)


@pytest.fixture
def table(serve, open_tab):
    def start(*fighters, **rules):
        server = serve(*fighters, **rules)
        return server, open_tab(server.told["url"], "cs")

    return start


def start_round(gm, *rolls, **declared):
    """`declared` maps a fighter's name to the activity or the actions."""
    for who, actions in declared.items():
        for index, action in enumerate(actions.split()):
            gm.page.get_by_label(f"{who}: oznámení").nth(index).select_option(action)
    gm.fill("#panel", **{f"roll.{row}": roll for row, roll in enumerate(rolls)})
    gm.click("Začít kolo")


def unfold(gm, title):
    gm.page.locator("#panel summary", has_text=title).click()
    return gm


def strike(gm, attack, defense, answer="", **circumstances):
    """The dice come last, since the form asks only for those that the blow needs."""
    rolls = {key: circumstances.pop(key) for key in list(circumstances) if key.endswith("_roll")}
    if answer:
        gm.page.locator(f"#panel label:has([name=defense][value={answer}])").click()
    unfold(gm.settle(), "Okolnosti").fill("#panel", **circumstances)
    gm.fill("#panel", attack_roll=attack, defense_roll=defense, **rolls)
    gm.click("Zaútočit")


def use(gm, button, **values):
    gm.click(f"{button}…").fill("#panel", **values).click(button, within="#panel form")


def test_mu_attacks_twice_changes_activity_and_drinks(table):
    server, gm = table(MU, orc())
    start_round(gm, 4, 1)
    strike(gm, 1, 5, "none")
    strike(gm, 1, 5, "none")
    use(gm.select("Mu"), "Změnit činnost", activity="drink")
    assert (server["Mu"]["initiative"], server["Mu"]["actions_left"]) == (4, 1)
    use(gm.click("Další tah"), "Vypít lektvar", potion="cold_waters")
    assert "chladné vody" in gm.text('[data-name="Mu"]')


def test_a_staff_is_cut_by_a_typed_percent_roll(table):
    server, gm = table(hero(weapon="plain_staff"), orc())
    start_round(gm, 1, 6)
    strike(gm, 1, 5, "parry", break_roll=70, chance=70)
    assert server["Hero"]["weapon"] == "unarmed"
    assert "přesekává" in gm.text(".log")


def test_the_dying_get_half_a_potion_all_of_a_transfer_and_bleed(table):
    server, gm = table(MU, LETOMOR, orc())
    gm.select("Letomor").fill("#panel", amount=62).click("Zranit")
    start_round(gm, 4, 1, Mu="drink")
    use(gm, "Podat lektvar", healing_roll=6)
    assert server["Letomor"]["life"] == -27 + 8 // 2
    use(unfold(gm.select("Letomor"), "Vše ostatní"), "Vyléčit", amount=5, **{"from": "Mu"})
    gm.select("Letomor").fill("#panel", amount=9, remedy="bandage").click("Vyléčit")
    gm.click("Ukončit kolo")
    assert server["Letomor"]["life"] == -27 + 4 + 5 - 10


def test_a_runner_has_no_bonus_and_is_motionless(table):
    server, gm = table(MU, orc(), top={"distance": 10})
    start_round(gm, 4, 1, Mu="run")
    use(gm, "Běžet", meters=9)
    strike(gm, 1, 5)
    assert server["Mu"]["initiative"] == 4
    assert server["Mu"]["life"] == 60 - ((1 + 4) - (5 + 1 - 5 - 3) - 1)


def test_a_loaded_weapon_shoots_at_once_and_reloads_in_one_action(table):
    server, gm = table(hero(weapon="short_bow", loaded=True), orc())
    start_round(gm, 6, 1)
    strike(gm, 1, 5, distance=15, cover=2)
    assert "kryt 2" in gm.text(".log")
    gm.click("Další tah").click("Nabít")
    assert (server["Hero"]["loaded"], server["Hero"]["actions_left"]) == (True, 0)


def test_actions_combine_and_a_blow_is_aimed_and_of_an_agreed_type(table):
    _, gm = table(knight(), hound(), top=PLUS)
    start_round(gm, "5+6", "1+2", Knight="headless_attack move")
    strike(gm, "5+6", "1+2", damage_roll=1, aim="head", type="stab")
    exposure, power = (11 + 4 + 2) - (3 + 4), 1 + 5 + 2 + 2
    assert f"odkrytím {exposure} (hlava, bodné): síla zranění {power}" in gm.text(".log")


def test_the_second_weapon_is_picked_from_a_list(table):
    _, gm = table(knight(shield=None, second_weapon="dagger"), hound(), top=PLUS)
    start_round(gm, "5+6", "1+2")
    assert unfold(gm, "Okolnosti").page.locator("select[name=with]").count() == 1
    gm.fill("#panel", **{"with": "dýka"}).click("Zaútočit")
    assert "Knight útočí (dýka)" in gm.text(".log")


def test_a_shield_blocks_twice_and_a_weapon_parries_once(table):
    server, gm = table(knight(), *(hound(name=name) for name in "ABCD"), top=PLUS)
    start_round(gm, "1+2", "5+6", "4+6", "4+5", "3+5")
    for answer in ("block", "block", "parry"):
        strike(gm, "1+2", "5+6", answer)
    assert (server["Knight"]["blocks_left"], server["Knight"]["parries_left"]) == (0, 0)
    assert gm.page.locator("[name=defense]:is([value=block], [value=parry])").count() == 0


def test_a_shield_covers_against_an_unseen_shot(table):
    archer = knight(name="Archer", side="foes", weapon="short_bow", shield=None)
    _, gm = table(knight(), archer, top=PLUS)
    start_round(gm, "1+2", "5+6")
    strike(gm, "3+4", "3+4", distance=20, unaware=True)
    assert "(krátký luk, 20 m) a Knight má před sebou štít" in gm.text(".log")


def test_the_grip_is_changed_and_wounds_are_treated(table):
    server, gm = table(knight(), hound(), top=PLUS)
    gm.select("Knight").fill("#panel", amount=6).click("Zranit")
    start_round(gm, "5+6", "1+2", Knight="swap_weapons")
    use(gm, "Vyměnit zbraň", weapon="long_sword", grip="two_hands")
    assert server["Knight"]["grip"] == "two_hands"
    start_round(gm.click("Ukončit kolo"), "5+6", "1+2", Knight="attack")
    use(gm, "Ošetřit", power=-2)
    assert server["Knight"]["wounds"] == 6 - 5
