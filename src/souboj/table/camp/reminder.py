"""The reminder of a fight that is over and has not been carried over to the camp."""

from souboj.dice.generator import stream_key
from souboj.store.entries import Entries
from souboj.store.fights import Fights, Heading
from souboj.store.states import state_of


def forgotten(fights: Fights, party: str | None = None) -> Heading | None:
    """The latest fight, or that party's, if the game master should be reminded of it."""
    entries = Entries(fights.database)
    latest = next((h for h in fights.headings() if party in (None, h.party)), None)
    entry = entries.find(latest.party) if latest and latest.decided else None
    if not (latest and entry) or fights.database.setting(_key(latest)):
        return None
    states = (state_of(entries, key) or {} for key in entry.data["members"])
    returned = {key for state in states for key in state.get("fights", ())}
    return None if stream_key(int(latest.seed)) in returned else latest


def dismiss(fights: Fights, *headings: Heading) -> None:
    """Remind of those that are over no more. They can still be carried over from a summary."""
    for heading in headings:
        if heading.party and heading.decided:
            fights.database.set(_key(heading), True)


def _key(fight: Heading) -> str:
    """By the seed, since the number of a deleted fight is given again."""
    return f"dismissed.{fight.seed}"
