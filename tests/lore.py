"""Abilities and conditions that name one another, for the tests of what carries them."""

WEBBED = {"name": "webbed", "attack": -3, "defense": -3, "shake_off": "Sil ~ 8"}
WEB = {"name": "web", "range": 5, "uses": 2, "save": "Obr ~ 6", "condition": "webbed"}
VENOM = {
    "name": "venom",
    "when": "hits",
    "with": "bite",
    "save": "Odl ~ 7",
    "damage": "2k6",
    "type": "poison",
    "on_success": {"damage": "1k6", "type": "poison"},
}
BREATH = {
    "name": "breath",
    "name_cs": "dech",
    "target": "enemies",
    "range": 20,
    "uses": 1,
    "save": "Obr ~ 6 ~ 1/2",
    "damage": "3k6",
    "type": "fire",
}
FURY = {"name": "fury", "when": "declared", "uses": 2, "attack": 2}
TWO_SIXES = {"name": "two sixes", "when": "hits", "roll_at_least": 13, "multiply": 2}
CLASSIC = {"abilities": [WEB, VENOM, BREATH, FURY, TWO_SIXES], "conditions": [WEBBED]}

POISONED = {"name": "poisoned", "each_round": {"damage": "2"}}
STING = {
    "name": "sting",
    "when": "hits",
    "save": "will ~ 12",
    "condition": "poisoned",
    "rounds": "2",
}
BLAST = {"name": "blast", "range": 10, "save": "agility ~ 12", "power": 4}
PLUS = {"edition": "plus", "abilities": [STING, BLAST, FURY], "conditions": [POISONED]}
