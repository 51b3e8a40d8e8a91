"""From the first start to a fight and back, with no file."""

import pytest


@pytest.mark.parametrize("edition", ["Classic DrD", "DrD+"])
def test_a_ready_fight_is_one_click_from_the_first_start(begun, edition):
    server, gm = begun(edition)
    gm.follow("Start the fight").press("Enter")
    fighters = server.state["fighters"]
    assert (server.state["round"], len({f["side"] for f in fighters.values()})) == (1, 2)

    gm.follow("Souboj", "link").follow("Start the fight")
    assert server.state["fighters"] == fighters, "starting again resumes"


def test_the_book_is_offered_with_its_differences(serve, open_tab):
    gm = open_tab(serve().told["url"])
    assert "Mortal wounds" in gm.text()
    gm.click("The printed book", "radio").follow("Begin").follow("Rules", "link")
    assert not gm.page.get_by_role("checkbox", name="mortal wounds").is_checked()


def test_a_rule_switched_off_holds_for_the_next_fight(begun):
    server, gm = begun()
    gm.follow("Rules", "link").fill(mortal_wounds=False).sees("Saved.")
    gm.follow("Encounters", "link").follow("Start the fight")
    assert server.do("damage Radovan 42")["fighters"]["Radovan"]["status"] == "dead"


def test_each_extra_weapon_may_be_absent_from_the_world(begun):
    _, gm = begun()
    gm.follow("Rules", "link").click("smallsword", "checkbox").sees("Saved.")
    gm.page.reload()
    ticked = gm.page.locator(".boxes label:has(:checked)").all_inner_texts()
    assert [name.strip() for name in ticked] == ["mace", "plain staff", "sling with spiked shot"]


def test_from_paper_to_a_fight_and_the_wounds_back_to_the_party(begun):
    server, gm = begun()
    gm.follow("Library", "link").page.locator("#paper-name").focus()
    gm.press("Bára", "Tab", 24, "Tab", 4, "Tab", 7, "Tab", 1, "Tab", 5, "Enter")
    assert "Bára life 24 attack number 7 damage bonus 1 defense number 5" in gm.text("#found")

    gm.follow("New party", "link").fill(name="Ours").click("Bára", "checkbox").follow("Save")
    gm.follow("Encounters", "link").follow("New encounter", "link")
    gm.fill(name="Cellar", adding="gob").click("Add").fill(**{"enemies.0.count": 2})
    gm.follow("Save and fight")
    assert list(server.state["fighters"]) == ["Bára", "Goblin 1", "Goblin 2"]

    gm.select("Bára").press(9, "Enter").follow("Summary", "link").follow("Carry over")
    server.do("damage Goblin 1 99", "damage Goblin 2 99")
    gm.follow("Library", "link")
    assert "Bára life 24" in gm.text("#found"), "the template is untouched"
    gm.follow("Encounters", "link").follow("Start the fight", within="li:has(h2:text('Cellar'))")
    assert (server["Bára"]["life"], server["Bára"]["max_life"]) == (15, 24)


def test_the_editor_computes_as_one_types(begun):
    _, gm = begun()
    gm.follow("Library", "link").follow("New character", "link")
    gm.fill(name="Ota", life=20, weapon="siroky mec", strength=17).sees("attack number 8", ".sheet")
    assert "weapon 5 + Str 3" in gm.text(".sheet")
    gm.fill(weapon="broadsord").sees("broadsword", ".sheet .warning")
    gm.fill(weapon="broadsword", **{"spare_weapons.0": "dagger"}).sees("dagger", ".sheet")
    assert "Ota life 20 attack number 8" in gm.follow("Save").text("#found")


def test_own_gear_is_made_and_used(begun):
    _, gm = begun()
    gm.follow("Library", "link").follow("New weapon", "link")
    gm.fill(name="Sting", like="dagger", strength=9).follow("Save")
    gm.follow("New character", "link").fill(name="Ota", life=9, weapon="sting")
    gm.sees("attack number 9", ".sheet")


def test_a_creature_is_found_without_diacritics_copied_and_strengthened(begun):
    _, gm = begun("Klasické", "cs")
    gm.follow("Knihovna", "link").fill(search="skret")
    assert "Goblin" not in gm.text("#found")
    gm.follow("Kopírovat").fill(name="Skřetí král", defense_number=11).follow("Uložit")
    assert "OČ 11" in gm.text("li:has(a:text-is('Skřetí král'))")
    assert "OČ 11" not in gm.text("li:has(a:text-is('Skřet'))")


def test_a_fight_and_the_library_move_to_another_laptop(begun, serve, open_tab, tmp_path):
    old, gm = begun()
    gm.follow("Library", "link").fill(name="Bára", life=24).click("Save")
    gm.follow("Encounters", "link").follow("Start the fight").press("Enter", "a", "a")
    new = serve()
    there = open_tab(new.told["url"])
    for address in ("/library/export", "/fights/1/export"):
        (tmp_path / "export.json").write_bytes(old.gm.get(address).content)
        with there.page.expect_navigation():
            there.page.locator("[type=file][accept='.json']").set_input_files(
                tmp_path / "export.json"
            )
        there.settle()
    assert new.state == old.state
    assert "Bára" in new.gm.get("/library").text
    assert new.do("undo") == old.do("undo")


def test_the_wait_for_a_forecast_replaces_the_call_for_enemies(begun):
    _, gm = begun()
    gm.follow("New encounter", "link").sees("enemies", "#forecast")
    pending = {"status": 202, "body": '<p class="note">Compiling</p>'}
    gm.page.route("**/forecast", lambda route: route.fulfill(**pending))
    gm.fill(adding="Goblin").click("Add").sees("Compiling", "#forecast")


def test_an_archer_of_drd_plus_is_one_row(begun):
    _, gm = begun("DrD+")
    numbers = {"wound_limit": 10, "attack_number": 4, "strength": 5}
    gm.follow("Library", "link").fill("#paper", name="Lída", weapon="long bow", **numbers)
    gm.click("Save", within="#paper").follow("Lída", "link").sees("long bow", ".sheet")


def test_a_veteran_of_drd_plus_comes_with_her_shield_and_potions(begun):
    server, gm = begun("DrD+")
    numbers = {"wound_limit": 22, "attack_number": 6, "defense_number_with_shield": 9}
    gm.follow("Library", "link").fill("#paper", name="Runa", profession="elfka kněžka", **numbers)
    assert "“two”" in gm.fill("#paper", potions="two").press("Enter").refusal("potions")
    gm.fill("#paper", potions=3).press("Enter").sees("elf, priest", "#found li:has-text('Runa')")
    assert server.nows()["Runa"] == {"left": ["healing potion 3"]}
    assert server.entries()["Runa"]["data"]["defense_number_with_shield"] == 9

    gm.follow("Runa", "link").click("+ miracle of healing").page.locator(".title :focus").wait_for()
    gm.press("Light").follow("Save")
    assert server.entries()["Runa"]["data"]["abilities"][0]["name"] == "Light"

    gm.fill("#paper", name="Ota", **numbers).press("Enter").sees("Ota", "#found")
    gm.follow("New party", "link").fill(name="Ours")
    gm.click("Ota", "checkbox").click("Runa", "checkbox").follow("Save").sees("Runa, Ota", "#found")
    gm.follow("Ours", "link").follow("Camp", "link", within="#party")
    assert gm.page.get_by_label("healing potion").first.input_value() == "3"


def test_a_veteran_is_copied_whole_and_fights_an_encounter_with_no_name(begun):
    server, gm = begun()
    numbers = {"life": 30, "attack_number": "4/-1", "defense_number": 3, "dexterity": 17}
    more = {"profession": "čaroděj", "level": 8, "mana": 40, "potions": 2, "experience": 51000}
    gm.follow("Library", "link").fill("#paper", name="Ada", **numbers, **more)
    gm.fill("#paper", intelligence=19, spells="ohnivá koule, rychlost").press("Enter")
    gm.sees("Ada life 30 attack number 4 damage bonus −1 defense number 3", "#found")
    stored = server.entries()["Ada"]["data"]
    assert (stored["level"], stored["potions"], len(stored["spells"])) == (8, 2, 2)
    assert stored["intelligence"] == 19, "most saves against magic need it"
    assert "experience" not in stored, "that is what an enemy would earn for her"
    assert server.nows()["Ada"] == {"experience": 51000}

    gm.follow("Ada", "link").fill(**{"spells.2": "modré blesky, hyperprostor"}).follow("Save")
    assert len(server.entries()["Ada"]["data"]["spells"]) == 4

    gm.follow("New party", "link").fill(name="Ours").click("Ada", "checkbox").follow("Save")
    for name in ("Goblin", "Goblin (2)"):
        gm.follow("Souboj", "link").follow("New encounter", "link").fill(adding="2 goblins")
        gm.follow("Save and fight").sees(name, "header")
    gm.visit(f"{server.root}/camp")
    dials = (gm.page.get_by_label(key, exact=True) for key in ("mana", "experience"))
    assert [dial.input_value() for dial in dials] == ["40", "51000"]


def test_a_house_rule_that_is_not_saved_yet_is_not_left_without_a_question(begun):
    _, gm = begun()
    gm.follow("Rules", "link").click("+ critical hit").sees("Save", "#editor")
    gm.follow("Library", "link")
    assert len(gm.questions) == 1
