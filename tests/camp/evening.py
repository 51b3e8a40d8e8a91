"""A party of the library, with its fights and its camp."""

from dataclasses import replace

from souboj.core.draft import Unanswered
from souboj.language.speaker import Speaker
from souboj.store.entries import Entry
from souboj.table import plans
from souboj.table.camp.campsite import Camp
from souboj.table.camp.members import save_sheet
from souboj.table.camp.returning import Return
from souboj.web.views.camp import deeds
from souboj.web.visit import Form
from tests.helpers import hound, orc

EN = Speaker("en")


def carry_over(library, party, history, **given):
    back = Return(library, party, history)
    proposed = {each.member.key: each.proposed for each in back.returners}
    back.carry_out(given.get("experience", proposed), given.get("overwritten", ()))


class Evening:
    def __init__(self, table, *members, edition="classic", enemy=None, gear=(), **rules):
        self.table, self.library = table, table.library(edition, None)
        self.library.set_rules(rules)
        for kind, data in gear:
            self.save(kind, data)
        self.ids = {m["name"]: self.save("character", m).id for m in members}
        self.party = self.save("party", {"name": "Us", "members": list(self.ids.values())})
        foe = self.save("creature", enemy or (orc() if edition == "classic" else hound()))
        self.plan = {"name": "Ford", "party": self.party.id, "enemies": [{"id": foe.id}]}

    def save(self, kind, data):
        own = {key: value for key, value in data.items() if key != "side"}
        return self.library.save(Entry(self.library.edition, kind, own))

    def edit_sheet(self, who, **keys):
        entry = self.library.entries.get(self.ids[who])
        save_sheet(self.library, replace(entry, data=entry.data | keys))

    def fight(self, *commands):
        encounter = plans.encounter_of(self.library, self.plan, EN)
        number = self.table.start(encounter, "", party=self.party.id, anew=True)
        session = self.table.session(number, "en")
        for command in commands:
            session.do(command)
        return session

    def carry(self, session, **given):
        carry_over(self.library, self.party, session.history, **given)
        return self

    def after(self, *commands):
        return self.carry(self.fight(*commands))

    def __getitem__(self, name):
        """As the next fight finds the member."""
        return self.fight().state()["fighters"][name]

    def fighter(self, name):
        return self.fight().fight.fighters[name]

    def effects(self, name):
        return {effect["name"]: effect["rounds"] for effect in self[name]["effects"]}

    @property
    def camp(self):
        return Camp(self.library, self.party, EN)

    def deed(self, deed, dice=(), **fields):
        """The `dice` are typed in the order in which they are asked for, and the rest rolled."""
        sent, dice = {"deed": deed, **{k: str(v) for k, v in fields.items()}}, list(dice)
        self.asked = []
        while True:
            try:
                deeds.carry_out(self.camp, Form(sent))
            except Unanswered as stop:
                for question in stop.questions:
                    self.asked.append(question.topic[:2])
                    sent[deeds.question_field(question).name] = str(dice.pop(0)) if dice else ""
            else:
                assert not dice, "more dice than were asked for"
                return self

    def do(self, text, *dice):
        return self.deed("command", dice, text=text)

    def turn(self, who, key, value):
        return self.deed("edit", member=self.ids[who], key=key, value=value)

    def now(self, who):
        return self.camp.now_of(self.camp.members[who])

    @property
    def told(self):
        return " ".join(self.camp.journal.of(self.camp.keys)[-1].told["en"])
