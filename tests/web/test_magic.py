"""The ready parties of level 8 meet a dragon and a caster, in Czech and with real dice."""

from tests.helpers import PLUS, hero, hound, knight, orc
from tests.web.test_abilities import type_dice
from tests.web.test_accessibility import check
from tests.web.test_writing import add_clause


def against_the_dragon(begun, edition):
    server, gm = begun(edition, "cs")
    return server, gm.follow("Začít boj", within="li:has(h2:text('Drak a'))")


def declare(gm, who, what):
    gm.page.get_by_label(f"{who}: oznámení").first.select_option(what)
    return gm.settle()


def test_a_scroll_a_potion_and_a_breath_in_classic(begun):
    server, gm = against_the_dragon(begun, "Klasické")
    type_dice(declare(gm, "Zdislava", "cast"), "=7", "=9", "=1", "=1", "=1", "=8", "=1")
    check(gm.press("Enter").sees("Zdislava: ").sees("svitek (ohnivá koule) 1", "#stat-block"))
    mana = server["Zdislava"]["stock"]["mana"]
    gm.click("ohnivá koule svitek: 1", within=".powers")
    type_dice(gm, 1, 1, 5).press("Enter")
    assert server["Temný čaroděj"]["life"] == server["Temný čaroděj"]["max_life"] - 5
    assert server["Zdislava"]["stock"]["mana"] == mana
    gm.select("Zdislava").sees("svitek (ohnivá koule) 0", "#stat-block")

    gm.select("Mladý drak").click("ohnivý dech", within=".powers")
    gm.sees("25 m je moc daleko", "#obstacle").click("Lasička", "checkbox")
    type_dice(gm, 2, "=30").press("Enter").click("Přesto provést")
    breath = 2 + server["Mladý drak"]["life"]
    assert server["Lasička"]["life"] == 39 - (breath - 30)

    gm.click("Další tah").sees("Bořivoj: ")
    gm.click("lektvar rychlosti", within=".powers").press("Enter")
    gm.sees("rychlost (5 kol)", ".log")
    assert server["Bořivoj"]["uses"]["speed_potion"] == 0

    gm.follow("Souhrn", "link").follow("Přenést do tábora")
    assert gm.page.get_by_label("lektvar rychlosti", exact=True).input_value() == "0"
    assert "speed_potion 0" in server.nows()["Bořivoj"]["left"]


def test_a_spell_asks_for_what_no_rule_can_work_out(table):
    wizard = hero(mana=30, spells=["rozptyl kouzla"])
    after = ["declare Hero cast", "initiative Hero =13 Orc 1"]
    server, gm = table(wizard, orc(), after=after, lang="cs")
    gm.click("rozptyl kouzla", within=".powers").sees("Stojí 8 magů a cenu", ".about")
    gm.click("Seslat kouzlo")
    assert server["Hero"]["stock"]["mana"] == 30
    gm.fill("#panel", mana=13).click("Seslat kouzlo")
    assert server["Hero"]["stock"]["mana"] == 30 - 13


def test_magic_gear_and_items_are_typed_into_the_sheet(begun):
    server, gm = begun("Klasické", "cs")
    gm.follow("Knihovna", "link").follow("Doutnák", "link")
    assert gm.page.locator("[name=weapon]").input_value() == "lehká kuše +1"
    assert gm.page.locator('[name="items.0"]').input_value() == "ohnivá hlína 3"
    gm.fill(weapon="siroky mec +2", shield="+1", **{"items.4": "bonba"}).click("Uložit")
    gm.sees("bomba", "#alert").fill(**{"items.4": "2x kurare"}).follow("Uložit")
    gm.follow("Doutnák", "link").sees("široký meč +2", ".sheet").sees("Kurare", ".sheet")
    assert gm.page.locator("[name=shield]").input_value() == "+1"
    assert server.entries()["Doutnák"]["data"]["shield"] == "+1"


def test_a_spell_of_ones_own_begins_from_a_pattern_and_keeps_its_name(begun):
    server, gm = begun("Klasické", "cs")
    gm.follow("Knihovna", "link").follow("Nové kouzlo", "link").fill(name="Jiskření")
    gm.click("výbuch").fill(mana=7).sees("Magenergie 7.", "#reading").follow("Uložit")
    stored = server.entries()["Jiskření"]["data"]
    assert (stored["mana"], stored["radius"], stored["damage"]) == (7, 3, "3k6")


def test_six_professions_in_drd_plus(begun):
    server, gm = against_the_dragon(begun, "DrD+")
    declare(gm, "Mojmír", "quick_spell").click("Pečlivý výstřel", "checkbox")
    type_dice(gm, "=3", "=4", "=15", "=20", "=18", "=16", "=2", "=1").press("Enter")

    # Casting 8 reaches 12 unless the dice show 2 or 3, which 3 of 36 pairs do.
    check(gm.sees("Mrazivé kopí 5 mg 92 %", ".powers").click("Mrazivé kopí", within=".powers"))
    type_dice(gm.click("Nekromant", "radio"), "34", 3).press("Enter")
    assert server["Nekromant"]["wounds"] == 10  # the tier of 15 has power 7, and the die adds 3
    gm.sees("magenergie 35", '[data-name="Mojmír"]')

    gm.sees("Ctirad: ").sees("náklonnost 14", "#stat-block").click("pěst", within=".powers")
    type_dice(gm.click("Nekromant", "radio"), "12", "65").press("Enter")
    gm.sees("náklonnost 11", '[data-name="Ctirad"]')
    assert server["Nekromant"]["wounds"] == 10

    gm.select("Lasička").fill("#panel", amount=6).click("Zranit")
    gm.press("Escape").sees("Ludmila: ").click("Hojivé ruce", within=".powers")
    assert gm.page.locator("[name=targets]:checked").input_value() == "Lasička"
    type_dice(gm, "12").press("Enter").sees("Seslání se nedaří", ".log")
    assert server["Lasička"]["wounds"] == 6
    gm.sees("Jasna: ").press(2, "34", "34", 1, "Enter").sees("Pečlivý výstřel 2", ".log")


def test_the_page_tells_whom_a_finta_leaves_out_and_that_a_caster_is_hurt(begun):
    server, gm = against_the_dragon(begun, "DrD+")
    declare(gm, "Nekromant", "slow_spell").click("Podražení", "checkbox")
    type_dice(gm, "=20", "=1", "=1", "=1", "=1", "=1", "=19", "=10").press("Enter")
    gm.sees("Mladý drak: Podražení", "#panel")
    assert gm.page.locator("[name=target]:checked").count() == 0

    server.do("next", "next", "use Nekromant Hrobový chlad Jasna", "end", "damage Nekromant 3")
    server.do("initiative Nekromant =40")
    gm.sees("Nekromant: ").click("Hrobový chlad", within=".powers").sees("může o ně přijít")


def test_a_player_copies_a_spell_into_the_pattern_of_the_profession(begun):
    server, gm = begun("DrD+", "cs")
    gm.follow("Knihovna", "link").follow("Jitřenka", "link").click("+ útočné kouzlo")
    gm.click("+ útočné kouzlo").sees("(náš příklad) 2", ".sheet")
    gm.page.locator("[name=remove]").last.click()
    gm.settle().fill(**{"abilities.0.name": "Jiskra", "abilities.0.tiers.1.power": "+8"})
    add_clause(gm, "abilities.0.tiers.2.difficulty").press("20")
    add_clause(gm, "abilities.0.tiers.2.power").press("12")
    check(gm.sees("Od hodu 20: utrpí zranění o síle 12 + 1k6.", ".sheet"))
    gm.follow("Uložit")
    (spell,) = server.entries()["Jitřenka"]["data"]["abilities"]
    tiers = [(tier["difficulty"], tier["power"]) for tier in spell["tiers"]]
    assert (spell["name"], tiers) == ("Jiskra", [(14, 6), (17, 8), (20, 12)])


def test_a_wizard_finds_the_spell_first_and_hears_nothing_of_blows(table):
    spark = {"name": "spark", "mana": 1, "casting_time": 0, "damage": 3, "range": 9}
    wizard = knight(name="Ota", profession="wizard", mana=9, abilities=[spark])
    server, gm = table(wizard, hound(), top=PLUS)
    options = gm.page.get_by_label("Ota: declaration").first.locator("option").all_inner_texts()
    assert options[:3] == ["attacks as usual", "quick spell", "attack"]

    server.do("declare Ota quick_spell", "initiative Ota =40")
    gm.sees("Ota: on turn", "#panel").sees("Spells Spark", "#stat-block")
    assert "quick spell" not in gm.text("#panel")
    gm.click("spark", within=".powers").sees("Cast a spell", "#panel")


def test_a_finta_is_offered_against_each_copy_over_which_there_is_an_advantage(table):
    finta = {"name": "Trip", "when": "declared", "advantage": 2, "attack": 1}
    rolls = "initiative Knight =10 Hound1 =9 Hound2 =8 Hound3 =10"
    after = ["use Knight Trip", rolls]
    _, gm = table(knight(abilities=[finta]), hound(count=3), top=PLUS, after=after)
    targets = gm.sees("Knight: attack", "#panel").page.locator("#panel [name=target]")
    assert [target.input_value() for target in targets.all()] == ["Hound 2"]


def test_a_poison_that_asks_for_a_die_does_not_stop_the_next_round(table):
    venom = {"name": "venom", "affliction": {"size": 3, "onset": 1, "save": "will ~ 9", "power": 0}}
    after = ["initiative Knight =10 Hound =9", "afflict Knight venom", "next", "next"]
    top = PLUS | {"conditions": [venom]}
    server, gm = table(knight(dice="typed"), hound(), top=top, after=after)
    type_dice(gm.sees("Round 2: declarations", "#panel"), "=14", "=3").press("Enter")
    gm.sees("End of round 1. Knight: venom.", "#panel .so-far").press(6, 5, "Enter")
    gm.sees("Knight saves", ".journal").sees("Round 2: declarations", "#panel").press("Enter")
    gm.sees("Knight: roll on fight 14", ".journal")
    assert (server.state["round"], server.state["turn"]) == (2, "Knight")


def test_enter_loads_an_empty_bow(table):
    after = ["initiative Hero =13 Orc 1"]
    server, gm = table(hero(weapon="short_bow"), orc(), after=after)
    gm.sees("Reload Enter", "#panel").press("Enter").sees("Hero reloads.", ".journal")
    gm.sees("Hero: shoot", "#panel")
    assert server.state["turn"] == "Hero"


def test_enter_drinks_only_for_one_who_has_said_so(table):
    after = ["declare Hero drink", "initiative Hero =13 Orc 1"]
    server, gm = table(hero(current_life=20, potions=1), orc(), after=after)
    gm.sees("Drink a potion… Enter", "#panel").press("Enter").sees("Hero: drink", "#panel")
    gm.press(3, "Enter").sees("Hero drinks a potion", ".journal")
    assert server["Hero"]["life"] == 20 + 3 + 2

    top = {"map": {"width": 12, "height": 8}}
    after = ["place Hero 1,1", "place Orc 8,5", "initiative Hero =30 Orc 1", "wait Hero"]
    _, gm = table(hero(potions=1), orc(), top=top, after=after)
    gm.sees("Drink a potion", "#offered-now")
    assert gm.page.locator("#panel form .primary").count() == 0
