"""What is typed or pressed in an editor counts, even while an earlier preview is on its way."""

from contextlib import contextmanager

PAST_THE_DELAY_MS = 400  # a preview is asked for only after a short pause in typing


@contextmanager
def preview_held_up(gm, **typed):
    held = []
    gm.page.route("**/preview*", lambda route: held.append(route), times=1)  # noqa: PLW0108
    with gm.page.expect_request("**/preview*"):
        type_in(gm, **typed)
    yield
    gm.page.wait_for_timeout(PAST_THE_DELAY_MS)
    held[0].continue_()


def type_in(gm, **typed):
    """Unlike `fill`, it does not wait for the page to settle."""
    for name, value in typed.items():
        gm.page.locator(f'[name="{name}"]').first.fill(value)


def test_the_sheet_catches_up_with_what_was_typed(begun):
    _, gm = begun()
    gm.follow("Library", "link").follow("New character", "link")
    with preview_held_up(gm, life="9"):
        type_in(gm, weapon="dagger")
    gm.sees("dagger", ".sheet")


def test_an_enemy_is_added(begun):
    _, gm = begun()
    gm.follow("New encounter", "link")
    with preview_held_up(gm, adding="3 gob"):
        gm.page.keyboard.press("Enter")
        type_in(gm, adding="3 goblin")
    gm.sees("Goblin", ".enemies")


def test_an_encounter_is_saved(begun):
    server, gm = begun()
    gm.follow("New encounter", "link").fill(adding="Goblin").click("Add").sees("Goblin", ".enemies")
    with gm.page.expect_navigation(), preview_held_up(gm, name="Amb"):
        gm.page.get_by_role("button", name="Save", exact=True).click()
        type_in(gm, name="Ambush at dawn")
    assert server.entries()["Ambush at dawn"]["kind"] == "encounter"


def encounter_of(gm, *enemies):
    gm.follow("New encounter", "link")
    for enemy in enemies:
        gm.fill(adding=enemy).click("Add").sees(enemy, ".enemies")
    return gm


def press(gm, button, row=""):
    area = gm.page.locator(".enemies li", has_text=row) if row else gm.page
    area.get_by_role("button", name=button, exact=True).click()


def enemies_of(server, name):
    entries = server.entries()
    names = {entry["id"]: name for name, entry in entries.items()}
    return [names[enemy["id"]] for enemy in entries[name]["data"]["enemies"]]


def test_save_comes_after_all_that_was_pressed_before_it_and_comes_once(begun):
    server, gm = begun()
    encounter_of(gm, "Goblin", "Wolf", "Skeleton")
    saves = []
    gm.page.on("request", lambda sent: sent.url.endswith("/encounters/new") and saves.append(sent))
    with gm.page.expect_navigation(), preview_held_up(gm, name="Ambush"):
        press(gm, "Remove", "Goblin")
        press(gm, "Remove", "Wolf")
        press(gm, "Save")
        press(gm, "Save")
    assert (enemies_of(server, "Ambush"), len(saves)) == (["Skeleton"], 1)


def test_a_save_that_waits_remembers_which_button_it_was(begun):
    server, gm = begun()
    encounter_of(gm, "Goblin")
    with gm.page.expect_navigation(), preview_held_up(gm, name="Ambush"):
        type_in(gm, adding="Wolf")
        press(gm, "Add")
        press(gm, "Save and fight")
        gm.page.locator("[name=name]").first.focus()
    assert enemies_of(server, "Ambush") == ["Goblin", "Wolf"]
    assert server.gm.get("/api/fights/open").json()["fighters"].keys() >= {"Goblin", "Wolf"}


def test_a_second_save_while_the_first_is_on_its_way_is_not_sent(begun):
    server, gm = begun()
    held = []
    encounter_of(gm, "Goblin").fill(name="Ambush")
    gm.page.route("**/encounters/new", lambda route: held.append(route))  # noqa: PLW0108
    with gm.page.expect_navigation():
        with gm.page.expect_request("**/encounters/new"):
            press(gm, "Save")
        press(gm, "Save")
        held[0].continue_()
    assert (enemies_of(server, "Ambush"), len(held)) == (["Goblin"], 1)


def test_a_refused_press_stops_the_save_that_waits_for_it(begun):
    server, gm = begun()
    encounter_of(gm, "Goblin")
    with preview_held_up(gm, name="Ambush"):
        type_in(gm, adding="Wolff")
        press(gm, "Add")
        press(gm, "Save")
    gm.sees("Wolf", "#alert")
    assert "Ambush" not in server.entries()
    gm.fill(adding="Wolf").follow("Save and fight")
    assert enemies_of(server, "Ambush") == ["Goblin", "Wolf"]
