"""The fight as one player knows it.

Offers, chances and refusals are all worked out in this fight, so none of them can tell a secret:
the unseen are not in it, and everyone else outside the party is a featureless stand-in.
"""

from collections.abc import Collection
from dataclasses import replace
from typing import Any, NamedTuple

from souboj.abilities.bearer import AnyBearer
from souboj.abilities.either import AnyFight
from souboj.core.commands import Command
from souboj.core.draft import Draft
from souboj.core.encounter import Encounter
from souboj.core.fight import AnyFighter, Fight
from souboj.core.frozen import changed
from souboj.core.history import History
from souboj.core.questions import Question, Waiting
from souboj.editions.registry import EDITIONS
from souboj.table.secrecy import Face, faces_now, is_on_players_map, without_secrets
from souboj.table.session import Session

_UNKNOWN = "?"
_STAND_INS: dict[str, dict[str, Any]] = {
    "classic": {"life": 99, "weapon": "dagger", "morale": 12},  # so a feint or a threat may work
    "plus": {},
}


class Known(NamedTuple):
    session: Session
    true_names: dict[str, str]

    @property
    def fight(self) -> AnyFight:
        return self.session.fight

    def asked(self, questions: tuple[Question, ...]) -> "Known":
        """The same fight, waiting for the answers to these questions only."""
        waiting = Waiting(Command(), questions) if questions else None
        history = History(replace(self.fight, waiting=waiting))
        return Known(Session(history, 0, lang=self.session.speaker.lang), self.true_names)


def known_to(hidden: Collection[str], session: Session, fight: AnyFight) -> Known:
    """What any player knows of `fight`: the session's, or a few answers earlier.

    `hidden` are the player's own characters that the other players cannot see.
    """
    looks = faces_now(session.history, hidden)
    names = {
        name: str(looks[name].name)
        for name, fighter in fight.fighters.items()
        if (is_on_players_map(fighter, looks[name]) if fight.board else looks[name].name)
    }

    def public(name: str) -> str:
        return names.get(name, _UNKNOWN if name in looks else name)

    real, edition = fight.encounter, fight.encounter.edition
    profile = EDITIONS[edition].sheets.profile(name=_UNKNOWN, **_STAND_INS[edition])
    encounter = Encounter(
        edition=edition,
        name="",
        world=real.world,
        profiles=(replace(profile, side=fight.party),),
        board=real.board,
    )
    known: AnyFight = Fight(
        encounter=encounter,
        dice_key=0,
        round=fight.round,
        round_open=fight.round_open,
        turn=names.get(fight.turn or ""),
    )
    blank = session.edition.spawn(Draft(known, Command(), None), profile, _UNKNOWN)
    fighters = {
        shown: without_secrets(fight.fighters[name], fight).renaming(public)
        if looks[name].is_ours
        else _standing_in(blank, fight.fighters[name], looks[name])
        for name, shown in names.items()
    }
    history = History(replace(known, fighters=fighters))
    true_names = {shown: name for name, shown in names.items()}
    return Known(Session(history, 0, lang=session.speaker.lang), true_names)


def _standing_in(blank: AnyBearer, fighter: AnyFighter, face: Face) -> AnyBearer:
    group = fighter.profile.alias or fighter.profile.name
    return changed(
        blank,
        name=str(face.name),
        profile=changed(blank.profile, name=group, side=face.side or _UNKNOWN),
        status=fighter.status,
        place=0 if fighter.invisible else fighter.place,
        pose=fighter.pose,
    )
