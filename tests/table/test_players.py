"""What a player may do, and what comes of it."""

from dataclasses import fields

import pytest

from souboj.core.commands import Command
from souboj.editions.registry import EDITIONS
from souboj.errors import DeniedError, IllegalError, StaleError
from souboj.language.commands.arguments import Roll
from souboj.language.commands.parser import CommandLanguage
from souboj.table.live import Table
from souboj.table.players.allowed import ALLOWED, OWN_ROLLS
from souboj.table.secrecy import public_state, seen
from souboj.web.views.fight.log import public_log
from tests import lore
from tests.helpers import PLUS, beast, encounter, hero, hound, knight, orc

FIELD = {"map": {"rows": ["." * 12] * 7}}
HERO_FIRST = "initiative Hero 6 Orc 1"


class Evening:
    """The first fighter is claimed by the seat “one”."""

    def __init__(self, table, *fighters, top=None, **rules):
        self.table, self.name = table, fighters[0]["name"]
        self.number = table.start(encounter(*fighters, top=top, **rules), "", anew=True)
        table.claim(self.session, "one", self.name)

    @property
    def session(self):
        return self.table.session(self.number, "en")

    def gm(self, *lines):
        for line in lines:
            session = self.session
            self.table.submit(session, [session.language.parse(line, session.fight)], None)
        return self

    def play(self, *lines, seat="one", version=None):
        for line in lines:
            player = self.table.player(self.session, seat, version)
            self.table.play(player, [player.parse(line)])
        return self

    def refusal(self, line, kind):
        before = self.session.history.version
        with pytest.raises(kind) as refused:
            self.play(line)
        assert self.session.history.version == before
        return self.session.speaker.say(refused.value)

    def __getitem__(self, name):
        return self.session.state()["fighters"][name]

    @property
    def asked(self):
        return [(q["who"], q["what"]) for q in self.session.state()["questions"]]

    @property
    def log(self):
        return " ".join(html.striptags() for _, html in public_log(self.session.history, "en"))


@pytest.fixture
def evening(table):
    return lambda *fighters, **options: Evening(table, *fighters, **options)


# A new command, field or roll fails these two until it is put here or among the allowed.
GAME_MASTERS_COMMANDS = """
    Add AddEffect Afflict AttackTogether Berserk CheckMorale ClearEffect Damage EndRound GoFirst
    Grant Heal Ignite LayMap Modify Paint Place PlayTurn Redo Remove Reroll Rest Revoke Save Spend
    StartRound Surprise Tire Undo
"""
SITUATION = "defense rear front distance cover bonus"
GAME_MASTERS_FIELDS = {
    "core.Use": "distance",
    "core.Flee": "distance",
    "classic.Attack": f"{SITUATION} chances backstab",
    "classic.Shoot": f"{SITUATION} chances backstab",
    "classic.Throw": f"{SITUATION} chances",
    "classic.Cast": "distance rear mana chance time damage healing rounds save harm",
    "classic.Run": "terrain",
    "plus.Attack": f"{SITUATION} aim_best unaware protector chance wound_type",
    "plus.Shoot": f"{SITUATION} aim_best unaware protector chance wound_type",
    "plus.Treat": "power",
}
OTHERS_ROLLS = {"defense", "save", "pain", "break"}
VERBS = [verb for entry in EDITIONS.values() for verb in CommandLanguage(entry.rules).verbs]


def test_every_command_and_field_is_either_a_players_or_the_game_masters():
    withheld = {verb.command.__name__ for verb in VERBS if verb.command not in ALLOWED}
    assert withheld == set(GAME_MASTERS_COMMANDS.split())
    everywhere = {field.name for field in fields(Command)}
    for kind, allowed in ALLOWED.items():
        name = f"{kind.__module__.split('.')[1]}.{kind.__name__}"
        rest = {field.name for field in fields(kind)} - allowed - everywhere
        assert rest == set(GAME_MASTERS_FIELDS.get(name, "").split()), name
        assert "ruling" not in allowed
    assert everywhere == {"rolls", "ruling"}


def test_every_roll_in_a_players_command_is_either_own_or_anothers():
    slots = (slot for verb in VERBS if verb.command in ALLOWED for slot in verb.slots)
    purposes = {slot.argument.purpose for slot in slots if isinstance(slot.argument, Roll)}
    assert purposes == OWN_ROLLS | OTHERS_ROLLS


def test_an_attack_is_a_target_and_a_die_and_the_game_master_can_take_it_back(evening):
    game = evening(hero(), orc(dice="typed", tactics={"parrying": "never"})).gm(HERO_FIRST)
    game.play("attack Orc 6+3").gm("2")
    assert game["Orc"]["life"] == 60 - ((9 + 5) - (2 + 3 - 3))  # without a parry, OČ is 3 less
    assert game.gm("undo")["Orc"]["life"] == 60


def test_an_attack_in_drd_plus_takes_the_wounds_die_too(evening):
    game = evening(knight(), hound(), top=PLUS).gm("initiative Knight 11 Hound 3")
    game.play("attack Hound =40 damage 1")
    assert game["Hound"]["wounds"] == 6 - 1  # the table makes 6 of ZZ 5 + 1, and the hide stops 1


@pytest.mark.parametrize(
    "line",
    [
        "!attack Orc 5",
        "attack Friend Orc 5",
        "attack Orc Hero 5",
        "attack Orc 5 vs 1",
        "attack Orc 5 vs ?",
        "attack Orc 5 none",
        "attack Orc 5 resist 1",
        "attack Orc 5 break 1",
        "attack Orc 5 chance 100",
        *(f"attack Orc 5 {word}" for word in ("rear", "front", "backstab", "bonus 1", "cover 0")),
        "shoot Orc 5 distance 2",
        "flee Hero distance 9",
        "run Hero terrain 20",
        "cast Hero green_bolts Orc",
        "cast Hero blue_bolts Orc item",
        "cast Hero blue_bolts Orc mana 0",
        "cast Hero blue_bolts Orc damage 9k6",
        "drink Hero cold_waters",
        "use Hero venom Orc",
        "wait Friend",
        "damage Orc 1",
        "heal party 5",
        "set Hero life 99",
        "first Hero",
        *("auto", "end", "undo", "reroll", "initiative"),
    ],
)
def test_the_rest_is_the_game_masters(evening, line):
    own = hero(profession="thief", mana=9, spells=["blue_bolts"])
    game = evening(own, hero(name="Friend"), orc(), top=lore.CLASSIC)
    game.gm("initiative Hero 6 Friend 2 Orc 1").refusal(line, DeniedError)


@pytest.mark.parametrize(
    "more", ["unaware", "dodge", "pain 2", "type fire", "covered Knight", "distance 1"]
)
def test_so_it_is_in_drd_plus(evening, more):
    game = evening(knight(), hound(), top=PLUS).gm("initiative Knight 11 Hound 3")
    game.refusal(f"attack Hound 7 {more}", DeniedError)
    game.refusal("treat Knight Knight power 20", DeniedError)


def test_a_player_ends_only_an_own_turn_and_acts_only_in_one(evening):
    game = evening(hero(), orc()).gm("initiative Hero 1 Orc 6")
    game.refusal("next", DeniedError)
    assert game.refusal("attack Hero Orc 5", IllegalError) == "Orc is on turn, not Hero."
    assert game.gm("next").play("next").log.endswith("Hero waits.")


@pytest.mark.parametrize("line", ["attack Orc =40", "feint Orc"])
def test_without_a_map_only_the_game_master_strikes_from_afar(evening, line):
    game = evening(hero(), orc(), top={"distance": 30}).gm(HERO_FIRST)
    assert game.refusal(line, IllegalError) == "Orc is 30 m away. Move closer first."
    assert game.gm("attack Hero Orc =40")["Orc"]["life"] < 60


def test_a_players_attack_takes_the_step_that_it_needs(evening):
    game = evening(hero(), orc(), top={"distance": 2}).gm(HERO_FIRST).play("attack Orc =40")
    assert game.session.history.steps[-1].command.step
    assert game["Orc"]["life"] < 60


def test_in_drd_plus_a_player_moves_and_then_strikes(evening):
    game = evening(knight(), hound(), top={**PLUS, "distance": 3})
    game.gm("initiative Knight 11 Hound 3").refusal("attack Hound =40 damage 1", IllegalError)
    assert game.play("step", "attack Hound =40 damage 1")["Hound"]["wounds"] > 0


def test_no_refusal_tells_how_far_an_invisible_enemy_is(evening):
    game = evening(hero(), orc(), top={"distance": 30}).gm("effect Orc invisible")
    assert game.gm("!run Hero 9", HERO_FIRST).play("attack Orc =40")["Orc"]["life"] < 60


@pytest.mark.parametrize("line", ["equip Knight hand", "treat Knight Knight", "use Knight tonic"])
def test_between_rounds_nothing_is_free_while_an_enemy_fights(evening, line):
    tonic = {"name": "tonic", "consumed": True, "uses": 2, "target": "self", "healing": "1"}
    game = evening(knight(abilities=[tonic]), hound(), top=PLUS).gm("set Knight dice rolled")
    game.gm("damage Knight 3").play(line).gm("undo", "initiative Knight 11 Hound 3")
    assert "takes your turn" in played_out(game).gm("end").refusal(line, IllegalError)
    game.gm("remove Hound").play(line)


def test_a_players_die_never_goes_to_an_enemys_roll(evening):
    spite = {"name": "spite", "when": "wounded", "target": "other", "damage": "1k6"}
    game = evening(hero(), orc(dice="typed", abilities=[spite], tactics={"parrying": "never"}))
    game.gm(HERO_FIRST).play("attack Orc 5 roll 1").gm("1")
    assert game.asked == [("Orc", "amount")]


def test_an_impossible_die_is_refused_whether_or_not_the_blow_would_land(evening):
    game = evening(knight(), hound(), top=PLUS).gm("initiative Knight 11 Hound 3")
    said = {game.refusal(f"attack Hound ={total} damage 9", IllegalError) for total in (-20, 40)}
    assert len(said) == 1
    assert "cannot show 9" in said.pop()


def test_a_tap_that_arrives_twice_is_one_attack(evening):
    game = evening(hero(), orc()).gm(HERO_FIRST)
    version = game.session.history.version
    game.play("attack Orc 5", version=version)
    with pytest.raises(StaleError):
        game.play("attack Orc 5", version=version)


def test_with_turns_switched_off_a_player_still_declares_answers_and_chooses(evening, table):
    game = evening(hero(abilities=["fury"]), orc(), top=lore.CLASSIC)
    table.let_players_take_turns(on=False)
    game.play("declare party melee", "use Hero fury", "set H parrying never")
    game.gm("initiative Orc 1").play("=20")
    assert "plays the turns" in game.refusal("attack Orc 5", DeniedError)
    assert not Table(table.database).players_take_turns


def test_an_alias_is_a_target_and_a_true_name_is_not(evening):
    game = evening(hero(), orc(name="Zorblax", count=2, alias="Shadow"))
    game.gm("initiative Hero 6 Zorblax 1").refusal("attack Zorblax 2 =40", DeniedError)
    game.play("attack Shadow 2 =40")
    assert game["Zorblax 1"]["life"] == 60 > game["Zorblax 2"]["life"]


def test_a_hidden_name_does_not_make_a_prefix_ambiguous(evening):
    game = evening(hero(), orc(), orc(name="Orchid", hidden=True))
    assert game.gm("initiative Hero 6 orcs 1").play("attack Or =40")["Orc"]["life"] < 60


def test_a_refusal_does_not_tell_an_enemys_roll(evening):
    charger = hound(name="Pet", side="party")
    game = evening(charger, hound(), top=PLUS).gm("initiative Pet =20 Hound =17")
    assert game.refusal("knock_down Hound", IllegalError).endswith("Ask the game master.")


@pytest.mark.parametrize("unseen", ["set Lurker hidden yes", "effect Lurker invisible"])
def test_a_walk_stops_short_of_the_unseen_and_a_step_does_not_seek_them(evening, unseen):
    fighters = hero(at=[4, 3], facing=0), orc(at=[9, 3]), orc(name="Lurker", at=[6, 3])
    game = evening(*fighters, top=FIELD).gm(unseen, "declare Hero move")
    game.gm("initiative Hero 6 orcs 1").play("walk 6,3")
    assert game["Hero"]["at"] == [5, 3]
    game.refusal("attack Lurker 5", DeniedError)
    assert game.gm("undo", "place Lurker 2,3").play("step")["Hero"]["at"] == [5, 3]


def test_on_a_map_an_area_spares_no_friend_and_names_nobody_hidden(evening):
    caster = hero(at=[0, 3], mana=20, spells=["boom"])
    boom = {
        "name": "boom",
        "mana": 1,
        "target": "everyone",
        "range": 20,
        "radius": 1,
        "damage": "5",
    }
    others = hero(name="Friend", at=[7, 3]), orc(at=[8, 3]), orc(name="Imp", at=[9, 3], hidden=True)
    game = evening(caster, *others, top={**FIELD, "spells": [boom]}).gm("declare Hero cast")
    game.gm("initiative Hero 6 Friend 1 orcs 1").refusal("cast boom Orc Hero", DeniedError)
    game.play("cast boom Orc")
    assert [game[name]["life"] for name in ("Hero", "Friend", "Orc", "Imp")] == [60, 55, 55, 55]
    assert "Someone" not in game.log


def played_out(game):
    while game.session.fight.turn:
        game.gm("next")
    return game


def test_a_declaration_after_the_last_turn_waits_for_the_round_to_end(evening, table):
    game = evening(hero(abilities=["fury"]), orc(), top=lore.CLASSIC).gm(HERO_FIRST)
    game.refusal("declare Hero drink", IllegalError)
    played_out(game).play(
        "declare Hero flee", "use Hero fury", "declare Hero drink", "use Hero fury"
    )
    assert (game.session.fight.round_open, game["Hero"]["activity"]) == (True, "melee")

    game.table = Table(table.database)  # after a crash
    game.gm("end")
    assert (game["Hero"]["activity"], game["Hero"]["uses"]) == ("drink", {"fury": 1})
    game.gm("undo", "undo", "undo", "end")
    assert (game["Hero"]["activity"], game["Hero"]["uses"]) == ("drink", {"fury": 1})
    played_out(game.gm(HERO_FIRST)).gm("end")
    assert game["Hero"]["uses"] == {"fury": 1}


def test_an_early_declaration_is_judged_at_once_and_dropped_if_its_fighter_falls(evening):
    game = evening(hero(abilities=["fury"]), orc(), top=lore.CLASSIC, running=False)
    played_out(game.gm(HERO_FIRST))
    assert "is off" in game.refusal("declare Hero run", IllegalError)
    game.play("use Hero fury").gm("damage Hero 58", "end")
    assert game["Hero"]["uses"] == {"fury": 2}


def test_who_claims_while_a_question_waits_is_asked_from_then_on(evening, table):
    game = evening(hero(), hero(name="Friend"), orc()).gm("initiative")
    table.claim(game.session, "two", "Friend")
    game.play("3").gm("end", "initiative")
    assert game.asked == [("Hero", "initiative"), ("Friend", "initiative")]


def test_a_claim_reaches_a_fight_that_is_resumed(evening, table):
    older = evening(hero(), hero(name="Friend"), orc())
    table.claim(evening(hero(), hero(name="Friend"), orc()).session, "two", "Friend")
    assert older.gm("initiative Hero 3").asked == [("Friend", "initiative")]


@pytest.mark.parametrize("is_next_fight", [False, True])
@pytest.mark.parametrize("is_waiting", [False, True])
def test_a_released_character_is_as_it_was(evening, table, is_next_fight, is_waiting):
    for _ in range(1 + is_next_fight):
        game = evening(hero(tactics={"parrying": "never"}), orc())
    game.gm(*["initiative"] * is_waiting)
    table.release("Hero")
    game.gm(*["3", "end"] * is_waiting, "initiative")
    assert game.asked == []
    assert game.session.fight.fighters["Hero"].profile.tactics.parrying.name == "NEVER"


def test_a_hidden_character_stays_with_its_player_and_unseen_by_the_others(evening):
    game = evening(hero(), hero(name="Friend"), orc()).gm("set Hero hidden yes")
    game.gm("initiative Friend 2 Orc 1").play("6", "attack Orc =40")
    assert game["Orc"]["life"] < 60
    assert public_state(game.session, ["Hero"])["fighters"]["Hero"]["life"] == 60
    assert "Hero" not in public_state(game.session, ["Friend"])["fighters"]


def test_a_breath_does_not_tell_the_dragons_life(evening):
    breath = {"name": "fire", "target": "enemies", "range": 20, "breath": True}
    game = evening(hero(life=2000), beast(life=777, abilities=[breath]))
    game.gm("initiative Hero 1 Beast 6", "use Beast fire Hero hit 3 resist 4")
    assert "Hero is hit." in game.log
    assert "780" not in game.log
    assert "780 against" in game.gm("set Beast shown_health exact").log


def test_nor_does_its_wound_on_another_monster(evening):
    breath = {"name": "fire", "target": "everyone", "range": 20, "breath": True}
    game = evening(hero(), orc(life=2000), beast(life=777, abilities=[breath]))
    game.gm("initiative Hero 1 Orc 1 Beast 6", "use Beast fire Orc hit 3 resist 4")
    assert "Orc is hit." in game.log
    assert str(2000 - game["Orc"]["life"]) not in game.log


def test_a_save_tells_neither_the_danger_nor_the_enemys_level(evening):
    gaze = {"name": "gaze", "range": 20, "save": "Roz ~ 47", "condition": "blinded"}
    game = evening(hero(level=2), orc(level=15, abilities=[gaze]))
    game.gm("initiative Hero 1 Orc 6", "use Orc gaze Hero resist 4")
    assert "Hero fails to save with 4" in game.log
    assert not any(figure in game.log for figure in ("47", "13", "9"))


def test_a_poison_of_drd_plus_tells_neither_its_size_nor_when_it_acts(evening):
    course = {"size": 37, "onset": 29, "period": "hour", "save": "toughness ~ 7"}
    top = PLUS | {"conditions": [{"name": "venom", "affliction": course}]}
    game = evening(knight(), hound(), top=top).gm("afflict Knight venom")
    assert "venom" in game.log
    assert not any(figure in game.log for figure in ("37", "29"))


def test_a_change_of_activity_needs_an_action_before_it_or_after_it(evening):
    """With the sword's bonus Hero has 4 actions, and without it 2, so a quarter is none."""
    game = evening(hero(profession="fighter", attacks_per_round=2), orc())
    game.gm("initiative Hero 4 Orc 1", "wait Hero", "wait Hero", "wait Orc", "wait Hero")
    assert game.play("switch Hero drink").gm("wait Orc").session.fight.turn is None
    assert "no action left" in game.refusal("switch Hero other", IllegalError)
    assert game.play("switch Hero melee", "wait Hero").session.fight.turn is None
    assert "no action left" in game.refusal("switch Hero drink", IllegalError)
    game.gm("switch Hero drink")


@pytest.mark.parametrize(("source", "is_shown"), [("Orc", False), ("Friend", True)])
def test_only_the_partys_own_delayed_effect_is_counted_down(evening, source, is_shown):
    slow = [{"name": "bane", "range": 20, "damage": "5", "delay": 2}]
    game = evening(hero(), hero(name="Friend", abilities=slow), orc(abilities=slow))
    game.gm("initiative Hero 1 Friend 1 Orc 1", f"!use {source} bane Hero")
    row = next(row for row in seen(game.session) if row.name == "Hero")
    notes = [game.session.speaker.say(note) for note in row.row["notes"]]
    assert notes == ["bane in 2 rounds"] * is_shown
    assert "will feel" not in game.log
    played_out(played_out(game).gm("end", HERO_FIRST + " Friend 1")).gm("end")
    assert "Hero: bane." in game.log


def test_an_enemys_spell_is_told_and_named_once_it_acts(evening):
    slow = {"name": "doom", "mana": 7, "time": 2, "range": 20, "damage": "5"}
    game = evening(hero(), orc(mana=9, spells=["doom"]), top={"spells": [slow]})
    game.gm("declare Orc cast", "initiative Hero 1 Orc 6", "cast Orc doom Hero")
    assert game.log.endswith("Orc is casting a spell.")
    while game["Hero"]["life"] == 60:
        game.gm("next" if game.session.fight.turn else "end")
        if not game.session.fight.round_open:
            game.gm("initiative Hero 1 Orc 6")
    assert "Orc casts a spell (doom; target: Hero). Hero takes 5" in game.log
    assert "mana" not in game.log


def test_copies_under_an_alias_are_counted_as_they_come_into_sight(evening):
    game = evening(hero(), orc(name="Zorblax", count=4, alias="Shadow", hidden=True))

    def after(line):
        return list(public_state(game.gm(line).session)["fighters"])[1:]

    assert after("set Zorblax 3 hidden no") == ["Shadow"]
    assert after("set Zorblax 1 hidden no") == ["Shadow 2", "Shadow 1"]
    assert after("set Zorblax 3 hidden yes") == ["Shadow 2"]
    assert after("set Zorblax 4 hidden no") == ["Shadow 2", "Shadow 3"]
