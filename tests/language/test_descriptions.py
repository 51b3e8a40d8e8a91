"""Abilities in sentences, in which every key that a record has is said."""

import pytest

from souboj.abilities.record import Trigger
from souboj.formats.encounter import from_data
from souboj.language import clauses
from souboj.language.descriptions import describe
from souboj.language.speaker import Speaker
from souboj.store.soundness import gear_kinds
from souboj.web.views.fields import keys_of
from tests import lore
from tests.helpers import hero


def said(ability, lang="en"):
    top = {"abilities": [{"name": "x", **ability}], "conditions": [lore.WEBBED]}
    world = from_data({**top, "fighters": [hero()]}).world
    (program,) = world.ability_catalog.rows.values()
    return describe(program, world, Speaker(lang)).replace("\xa0", " ")


@pytest.mark.parametrize(
    ("ability", "english", "czech"),
    [
        (
            {"when": "hits", "with": "fangs", "save": "Odl ~ 7", "damage": "2k6"},
            "When it hits with fangs, the target saves on Odl ~ 7, or else takes 2k6 damage.",
            "Když zasáhne (fangs), cíl hází na Odl ~ 7, při neúspěchu utrpí zranění za 2k6.",
        ),
        (
            {"when": "hits", "save": "Odl ~ 6 ~ 1k6/3k6", "delay": 2},
            "When it hits, the target saves on Odl ~ 6, or else after 2 rounds takes 3k6 damage. "
            "One who saves takes 1k6 damage.",
            "Když zasáhne, cíl hází na Odl ~ 6, při neúspěchu za 2 kola utrpí zranění za 3k6. "
            "Při úspěchu utrpí zranění za 1k6.",
        ),
        (
            {"cone": 8, "save": "Obr ~ 7 ~ 1/2", "damage": "4k6", "type": "fire", "every": 5},
            "Everyone in a cone of 8 m saves on Obr ~ 7, or else takes 4k6 damage (fire). "
            "One who saves takes ½ of it. Once in 5 rounds.",
            "Každý v kuželu dlouhém 8 m hází na Obr ~ 7, při neúspěchu utrpí zranění za 4k6 "
            "(oheň). Při úspěchu utrpí jen ½ účinku. Jednou za 5 kol.",
        ),
        (
            {"when": "always", "charging": True, "attack": 3},
            "After a run, the bearer has +3 to attack.",
            "Po rozběhu, nositel má +3 k útoku.",
        ),
        (
            {"condition": "webbed", "rounds": 1, "lower": {"strength": 2}},
            "The target loses 2 (strength) and gets the condition webbed for 1 round. "
            "Webbed: Has −3 to attack, has −3 to defense, ends by a save on Sil ~ 8 at a round's "
            "end.",
            "Cíl ztratí 2 (síla) a získá stav webbed na 1 kolo. "
            "Webbed: Má −3 k útoku, má −3 k obraně, končí úspěšným hodem na Sil ~ 8 na konci kola.",
        ),
    ],
)
def test_an_ability_reads_as_a_sentence(ability, english, czech):
    assert (said(ability), said(ability, "cs")) == (english, czech)


@pytest.mark.parametrize(
    ("ability", "words"),
    [
        ({"when": "wounded", "damage": 1}, "When it is wounded, the attacker takes 1 damage."),
        (
            {"when": "declared", "target": "other", "attack": 1, "damage": 2},
            "the bearer has +1 to attack, and on a hit the target takes 2 damage.",
        ),
        ({"when": "hits", "radius": 2, "damage": 1}, "everyone within 2 m of the other takes"),
        ({"range": 9, "radius": 2, "damage": 1}, "in a radius of 2 m about a place within 9 m"),
        ({"save": "Chr ~ 9 ~ !", "damage": 1}, "One who saves turns it on the bearer."),
        ({"healing": 1, "time": 0}, "Takes no action."),
        ({"condition": "blinded"}, "Blinded: Has −5 to attack, has −5 to defense."),
        ({"mana": 1, "reminder": "Doors open.", "reminder_cs": "Dveře"}, "Mana 1. Doors open."),
    ],
)
def test_a_sentence_says_what_the_rule_does(ability, words):
    assert words in said(ability)


def test_tiers_and_afflictions_are_said():
    venom = {"size": 3, "period": "minute", "save": "will ~ 9", "power": 2, "pain": True}
    spell = {"name": "x", "difficulty": 11, "power": 3, "condition": "venom"}
    spell["tiers"] = [{"difficulty": 14, "power": 6}, {"difficulty": 17, "power": 9}]
    top = {"abilities": [spell], "conditions": [{"name": "venom", "affliction": venom}]}
    world = from_data({**top, "edition": "plus", "fighters": [{"name": "A"}]}).world
    text = describe(world.ability_catalog.find("x"), world, Speaker("en"))
    assert text.partition("Difficulty 11. ")[2] == (
        "From a roll of 14: takes a wound of power 6 + 1k6. "
        "From a roll of 17: takes a wound of power 9 + 1k6. "
        "Venom: An affliction of size 3, acts each minute. Each time the bearer saves on Vol ~ 9, "
        "or else takes a wound of power 2 + size and is in pain."
    )


@pytest.mark.parametrize("edition", ["classic", "plus"])
def test_every_key_has_words_of_its_own_once(edition):
    kinds = gear_kinds(edition)
    for kind in kinds.keys() & {"abilities", "spells", "conditions"}:
        paths = [path for path in keys_of(kinds[kind]) if not path.startswith("name")]
        outline = (
            clauses.condition_outline(paths)
            if kind == "conditions"
            else clauses.ability_outline(paths, Trigger.USED)
        )
        found = [piece for line in outline for piece in line if isinstance(piece, clauses.Clause)]
        assert sorted(clause.path for clause in found) == sorted(paths)
        assert [clause.path for clause in found if clause.words.text == "{what}: {n}"] == []
