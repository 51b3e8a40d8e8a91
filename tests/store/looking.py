"""What people see of saved data, as plain values that can be frozen beside it."""

import souboj
from souboj.language.narration import narrate
from souboj.language.speaker import LANGUAGES, Speaker
from souboj.table import plans
from souboj.table.camp.campsite import Camp
from souboj.table.secrecy import public_state


def fight_seen(table, number):
    sessions = {lang: table.session(number, lang) for lang in LANGUAGES}
    told = {lang: narrate(s.history.events(), s.speaker) for lang, s in sessions.items()}
    return {
        "state": sessions["en"].state(),
        "public": public_state(sessions["en"]),
        "told": {lang: list(map(str, lines)) for lang, lines in told.items()},
    }


def camp_of(table, edition):
    """Of the party that is called Us."""
    library = table.library(edition, "en")
    party = next(entry for entry in library.of("party") if entry.name == "Us")
    return Camp(library, party, Speaker("en"))


def party_seen(table, edition):
    """As its next fight would find it."""
    camp = camp_of(table, edition)
    met = plans.encounter_of(camp.library, {"name": "X", "party": camp.party.id}, Speaker("en"))
    nows = {who: camp.now_of(member) for who, member in camp.members.items()}
    return {
        "state": souboj.Session(met, seed=1).state(),
        "experience": {who: now.experience for who, now in nows.items()},
    }


def log_seen(table, edition):
    camp = camp_of(table, edition)
    return [[change.told, change.is_undone] for change in camp.journal.of(camp.keys)]
