"""A fight's outcome, carried back into the party's present state."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from souboj.abilities.bearer import AnyBearer
from souboj.abilities.either import AnyDraft, AnyFight, AnyHistory
from souboj.core.commands import Add, Command
from souboj.core.draft import Draft
from souboj.core.encounter import Profile
from souboj.core.events import under_present_names
from souboj.core.present import Now
from souboj.editions import between
from souboj.errors import IllegalError, SoubojError
from souboj.language.writing import write_table
from souboj.limits import LARGEST_NUMBER
from souboj.messages import msg
from souboj.store.entries import Entry
from souboj.table.camp.dials import changes, dials_of, experience_of
from souboj.table.camp.journal import Journal, Kind
from souboj.table.camp.members import (
    Member,
    after_edits,
    entries_in,
    from_format_1,
    member_of,
    names_in,
    playable,
    revision_of,
)
from souboj.table.camp.merging import merged
from souboj.table.library import FIGHTERS, Library

_OF_FORMAT_1 = (
    *("current_life", "wounds", "fatigue", "mana", "mana_spent"),
    *("ammunition", "potions", "holy_water", "wolfsbane", "oil"),
)
"""The keys of a sheet in which such a fight was given what the party carried."""


@dataclass(frozen=True)
class Returner:
    member: Member
    who: str
    """The member's name in the fight."""
    left: Now
    """The state in which the fight leaves the member."""
    merged: Now | None
    """`left` merged with the changes made since the fight began. None if they conflict."""
    proposed: int

    @property
    def is_outdated(self) -> bool:
        return self.merged is None


class Return:
    def __init__(self, library: Library, party: Entry, history: AnyHistory) -> None:
        self._library, self._history = library, history
        fight = history.fight
        self._rules = between.rules_of(fight)
        # One who was removed from the fight comes back as they left it.
        self._fight = replace(fight, fighters={f.name: f for f in fight.ever_named.values()})
        self._earned = self._rules.camp.earned(fight, under_present_names(fight, history.events()))
        self._leaving: AnyDraft = Draft(self._fight, Command(), None)
        self.returners: list[Returner] = []
        self.flaws: dict[str, SoubojError] = {}
        """Why a member's state cannot be kept, by the name in the fight."""
        for entry, key, fighter in self._members(party):
            try:
                self.returners.append(self._returner(member_of(library, entry, key), fighter))
            except SoubojError as error:
                self.flaws[fighter.name] = error

    @property
    def is_done(self) -> bool:
        return any(self._fight.dice_key in each.member.fights for each in self.returners)

    @property
    def strangers(self) -> list[str]:
        """The fighters of the party's side who are not in the library, and so keep no state."""
        known = {*self.flaws, *(each.who for each in self.returners)}
        fighters = self._history.fight.fighters.values()
        return [f.name for f in fighters if f.side == self._fight.party and f.name not in known]

    def carry_out(self, experience: Mapping[str, int], overwritten: Collection[str]) -> None:
        """Store the states that the fight leaves.

        Both arguments go by member. One whose state conflicts and is not `overwritten` gets only
        the experience.
        """
        if self.is_done:
            raise IllegalError(msg("This fight has been carried over already."))
        states = {}
        outcome = [msg("{who} is not carried over.", who=who) for who in self.flaws]
        for each in self.returners:
            member = each.member
            now = each.merged or (each.left if member.key in overwritten else None)
            if now is None:
                outcome.append(msg("{who} keeps the newer state.", who=member.name))
            now = now or member.sheet.now or self._rules.camp.now()
            now = self._with_experience(member, now, experience.get(member.key, 0))
            states[member.key] = member.holding(now, self._fight.dice_key, is_new_revision=True)
            sheets = (member.sheet, replace(member.sheet, now=now))
            before, after = (dials_of(self._alone(sheet), sheet) for sheet in sheets)
            outcome += filter(None, [changes(member.name, before, after)])
        title = msg("After the fight: {name}", name=self._fight.encounter.name)
        journal = Journal(self._library.database, self._library.edition)
        journal.record(states, title, outcome, self._leaving.events, Kind.FIGHT)

    def _alone(self, sheet: Profile) -> AnyFight:
        world = self._library.world_for([write_table(sheet)])
        return between.pitch(self._library.edition, world, [sheet])

    def _with_experience(self, member: Member, now: Now, award: int) -> Now:
        """A drain first takes it to just below the lost level."""
        before, alone = member.sheet.now or Now(), self._alone(member.sheet)
        drained = getattr(now.lowered, "level", 0) - getattr(before.lowered, "level", 0)
        total = before.experience
        if award or drained > 0:
            total = experience_of(alone, member.sheet)
            lost = self._rules.camp.experience_for(alone.fighters[member.name], 1 - drained)
            total = min(total, lost - 1) if drained > 0 and lost else total
            total = min(total + award, LARGEST_NUMBER)
        return replace(now, experience=total, next_level_at=before.next_level_at)

    def _members(self, party: Entry) -> Iterator[tuple[Entry, str, AnyBearer]]:
        """The members in the fight: matched by key if they began it, and otherwise by name."""
        fight, library = self._fight, self._library
        cast = {key: name for name, key, _ in fight.encounter.cast}
        began = (e for e in library.of(*FIGHTERS) if cast.keys() & names_in(e).keys())
        ours = ((name, f) for name, f in fight.ever_named.items() if f.side == fight.party)
        by_name = {name: f for name, f in ours if f.first_name not in cast.values()}
        for entry in {e.id: e for e in (*entries_in(library, party), *began)}.values():
            for key, name in names_in(entry).items():
                fighter = fight.ever_named.get(cast[key]) if key in cast else by_name.get(name)
                if fighter:
                    yield entry, key, fighter

    def _returner(self, member: Member, fighter: AnyBearer) -> Returner:
        who, first_name = fighter.name, fighter.first_name
        listed = self._fight.encounter.profiles
        added = (add.profile for add in self._history.latest(Add) if add.profile)
        came = next((p for p in (*listed, *added) if first_name in p.names()), member.sheet)
        came = replace(came, name=member.name, count=1)
        present, revision = member.sheet.now or self._rules.camp.now(), revision_of(member.stored)
        sheet = replace(member.sheet, now=None)
        fresh = self._alone(sheet)
        if cast := {key: own for _, key, own in self._fight.encounter.cast}:
            began, is_current = came.now, cast.get(member.key, revision) == revision
        else:
            own: dict[str, Any] = {k: v for k, v in vars(member.sheet).items() if k in _OF_FORMAT_1}
            given = {key: n for key in own if (n := getattr(came, key)) is not None}
            came, began = replace(came, **own), from_format_1(fresh, sheet, given)
            is_current = not revision and began == present
        between.leave(self._leaving, who)
        before, left = (
            playable(fresh, after_edits(fresh, now, came))
            for now in (began or type(present)(), between.now_of(self._leaving.fight, who, came))
        )
        both = merged(before, left, present) if is_current else None
        member.holding(both or left)  # raises if it is past a limit
        return Returner(member, who, left, both, self._earned.get(who, 0))
