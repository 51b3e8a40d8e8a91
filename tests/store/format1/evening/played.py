"""How this folder was made. It runs only on version 0.1.0, in an empty folder."""

import gzip
import json
from dataclasses import replace
from pathlib import Path

import souboj
from souboj.language.speaker import Speaker
from souboj.store.database import FILE_NAME, Database
from souboj.store.entries import Entry
from souboj.table import backup, plans
from souboj.table.live import Table
from souboj.table.saved import source_of
from souboj.table.secrecy import public_state

database = Database(Path())
table, czech = Table(database), Speaker("cs")
database.set("edition", "classic")
database.set("shared", 1.0)
classic, plus = table.library("classic", "cs"), table.library("plus", "cs")
classic.set_rules({"system": "extended"})
plus.set_rules({"preset": "book"})


def save(library, kind, key, **data):
    return library.save(Entry(library.edition, kind, data, key))


def band(library, key, members, enemy):
    save(library, "party", key, **plans.party_data(Entry("", "", {}), key, members, rested=True))
    plan = {"name": f"{key} v boji", "party": key, "enemies": [{"id": enemy, "count": 2}]}
    save(library, "encounter", f"{key}-plan", **plans.read_plan(plan))


def encounter(library, party):
    return plans.encounter_of(library, library.entries.get(f"{party}-plan").data, czech)


def fight(library, party, *commands, carried=False):
    met = encounter(library, party)
    number = table.start(met, source_of(f"{party}-plan", met), party=party, anew=True)
    session = table.session(number, "cs")
    for command in commands:
        session.do(command)
    if carried:
        plans.carry_over(library, library.entries.get(party), session.fight)
    return session


save(classic, "weapons", "sabre", name="Stříbrná šavle", like="sabre", type="silver")
save(classic, "armors", "hide", name="Dračí kůže", quality=6, weight=90)
save(classic, "spells", "ball", name="fireball", mana=5, damage="3k6", save="Obr ~ 6 ~ 1/2")
gear = {"weapon": "long bow", "spare_weapons": ["Stříbrná šavle"], "armor": "Dračí kůže"}
stock = {"ammunition": 20, "potions": 3, "holy_water": 2, "oil": 1}
save(classic, "character", "mu", name="Mu", profession="ranger", level=5, life=34, **gear, **stock)
magic = {"profession": "wizard", "level": 4, "intelligence": 17, "spells": ["fireball"]}
save(classic, "character", "bara", name="Bára", life=15, **magic)
save(classic, "character", "kuba", name="Kuba", life=20, weapon="broadsword")
save(classic, "character", "ota", name="Ota", life=20, weapon="broadsword")
save(classic, "creature", "dog", name="Pes", viability="2", defense_number=3)
save(classic, "creature", "mule", name="Mezek", life=12, count=2, defense_number=2)
save(plus, "weapons", "claymore", name="Dědův meč", like="long_sword", wounds=5)
save(
    plus,
    "character",
    "knight",
    name="Rytíř",
    strength=5,
    weapon="Dědův meč",
    armor="chainmail_armor",
)
save(plus, "character", "archer", name="Lučištník", strength=3, weapon="short_bow", ammunition=12)
troll = classic.entries.get("classic-troll")
classic.save(replace(troll, data={k: v for k, v in troll.data.items() if k != "size"}))
classic.delete(classic.entries.get("classic-griffin"))
band(classic, "Poutníci", ["mu", "bara", "kuba", "ota", "dog", "mule"], "classic-orc")
band(classic, "Hlídka", ["classic-radovan", "classic-jitrenka", "classic-svetlana"], "classic-wolf")
band(plus, "Rytíři", ["knight", "archer"], "plus-wolf")

spent = ("set Mu ammunition 14", "set Mu potions 1", "set Mu oil 0", "set Bára mana 3")
hurt = ("damage Mu 10", "damage Kuba 40", "damage Ota 19", "damage Pes 1")
fight(classic, "Poutníci", *spent, *hurt, carried=True)
fight(classic, "Hlídka", "damage Radovan 4", carried=True)
fight(plus, "Rytíři", "damage Rytíř 7", "set Lučištník ammunition 5", carried=True)
fight(plus, "Rytíři", "damage Rytíř 2", "set Lučištník ammunition 4")
last = fight(classic, "Poutníci", "damage Mu 5", "set Mu ammunition 11")
table.claim(last, "anna", "Mu")
table.claim(last, "petr", "Bára")
last.do("!attack skret1 Bára")

known = {
    "tokens": [table.gm_token, table.player_token],
    "fights": {},
    "next": {},
}
for heading in table.fights.headings():
    session = table.session(heading.id, "cs")
    known["fights"][heading.id] = {"state": session.state(), "public": public_state(session)}
for library, party in ((classic, "Poutníci"), (classic, "Hlídka"), (plus, "Rytíři")):
    met = encounter(library, party)
    fighters = souboj.Session(met, seed=1).state()["fighters"]
    known["next"][party] = {name: f for name, f in fighters.items() if f["side"] == "družina"}
files = {"library": backup.export_library(database), "fight": backup.export_fight(table.fights, 5)}
database.close()
files = {f"{name}.souboj.json": data for name, data in files.items()}
files |= {FILE_NAME: Path(FILE_NAME).read_bytes(), "known.json": json.dumps(known).encode()}
for name, data in files.items():
    Path(f"{name}.gz").write_bytes(gzip.compress(data, mtime=0))
