"""Invented creatures, as people type them, with the keys worked out from the notation."""

from souboj.formats.sources import read_source
from souboj.language.speaker import Speaker

SNAPPER = """\
Bahenní chňapal
Životaschopnost: 3 + 1
Útočné číslo: (+2 + 3/+1) = 5/+1 (tlama) + (+2 + 1/-1) = 3/-1 (ocas)
Obranné číslo: (+1 + 3) = 4
Odolnost: 15
Velikost: C
Bojovnost: 8
Zranitelnost: zvíře, ale G 1/2
Pohyblivost: 12/šelma
Poklady: 200/10
Zkušenost: 1 250
"""
SNAPPER_KEYS = {
    "name": "Bahenní chňapal",
    "viability": "3+1",
    "attacks": [
        {"name": "tlama", "attack_number": 5, "damage_bonus": 1},
        {"name": "ocas", "attack_number": 3, "damage_bonus": -1},
    ],
    "defense_number": 4,
    "dexterity": 13,
    "constitution": 15,
    "size": "C",
    "morale": 8,
    "vulnerability": "zvíře, ale G 1/2",
    "mobility": 12,
    "gait": "predator",
    "experience": 1250,
    "notes": "Poklady: 200/10",
}
HOUND = """\
Stínový ohař
Vlastnosti:\t2 / 4/-8/0/-6/1
Odolnost:\t3
Smysly:\t-2/0/5/4/1
BČ:\t5
ÚČ:\t4 zuby
\t-1 drápy
OČ:\t3
Ochrana:\t1
Zranění:\t3 B, zuby
\t1 S, drápy
Nezranitelnost:\tΨ, ½ D
Velikost:\t+1
Rozměry:\t1 m / 1,5 m
"""
HOUND_KEYS = {
    "name": "Stínový ohař",
    **{"strength": 2, "agility": 4, "knack": -8, "will": 0, "intelligence": -6, "charisma": 1},
    **{"toughness": 3, "fight_number": 5, "defense_number": 3, "protection": 1, "size": 1},
    "attacks": [
        {"name": "zuby", "attack_number": 4, "wounds": 3, "wound_type": "stab"},
        {"name": "drápy", "attack_number": -1, "wounds": 1, "wound_type": "cut"},
    ],
    "immunities": {"psychic": "none", "crush": "half"},
    "notes": "Rozměry: 1 m / 1,5 m",
}
PARTY = [
    ["Jméno", "Síla", "Životy", "Zbraň", "Štít"],
    ["Žofie", 16, 30, "široký meč", "ano"],
    ["Šimon; ml.", 9, 12, "dýka", ""],
]
PARTY_KEYS = [
    {"name": "Žofie", "strength": 16, "life": 30, "weapon": "široký meč", "shield": True},
    {"name": "Šimon; ml.", "strength": 9, "life": 12, "weapon": "dýka"},
]
LINK = (
    "https://boj.drdplus.info/?profession=fighter&strength=5&agility=3&height_in_cm=180"
    "&melee_weapon=long_sword&melee_weapon_holding=main_hand&shield=medium_shield"
    "&body_armor=chainmail_armor&helm=conical_helm&melee_fight_skill=fight_with_swords"
    "&melee_fight_skill_rank=2&shield_usage_skill_rank=1&armor_skill_value=1"
)


def keys_of(source, **options):
    return [fighter.keys for fighter in read_source(source, **options).fighters]


def only(source, **options):
    (fighter,) = read_source(source, **options).fighters
    return fighter


def said(messages, lang="en"):
    return "\n".join(map(Speaker(lang).say, messages))


def missing(fighter):
    return [need.keys[0] for need in fighter.missing]
