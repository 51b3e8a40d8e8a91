"""A fight's outcome, carried back into the party's present state."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from souboj.core.commands import Add, Command
from souboj.core.draft import AnyDraft, Draft
from souboj.core.events import under_present_names
from souboj.core.fight import Profile
from souboj.core.history import History
from souboj.core.present import Now
from souboj.editions import between
from souboj.errors import IllegalError, SoubojError
from souboj.language.narration import narrate
from souboj.language.speaker import Speaker
from souboj.limits import LARGEST_NUMBER
from souboj.messages import msg
from souboj.store.entries import Entry
from souboj.table.camp.journal import Journal
from souboj.table.camp.members import Member, entries_in, given_in_format_1, members_of, names_in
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
    """In the fight."""
    came: Profile
    """The sheet and the state with which the fighter entered it."""
    is_outdated: bool
    """The member has changed since."""
    proposed: int


class Return:
    def __init__(self, library: Library, party: Entry, history: History) -> None:
        self._library, self._history = library, history
        fight = history.fight
        self._rules = between.rules_of(fight)
        # One who was removed from the fight comes back as they left it.
        self._fight = replace(fight, fighters={f.name: f for f in fight.ever_named.values()})
        self._earned = self._rules.camp.earned(fight, under_present_names(fight, history.events()))
        self.returners = list(self._returners(party))

    @property
    def is_done(self) -> bool:
        return any(self._fight.dice_key in each.member.fights for each in self.returners)

    @property
    def strangers(self) -> list[str]:
        """Those of the party's side whom the library does not know, so that nothing is kept."""
        known = {each.who for each in self.returners}
        fighters = self._history.fight.fighters.values()
        return [f.name for f in fighters if f.side == self._fight.party and f.name not in known]

    def carry_out(self, experience: Mapping[str, int], overwritten: Collection[str]) -> None:
        """Both are by member. One who is outdated and not overwritten gets only the experience."""
        if self.is_done:
            raise IllegalError(msg("This fight has been carried over already."))
        draft: AnyDraft = Draft(self._fight, Command(), None)
        states, remarks = {}, []
        for each in self.returners:
            member, award = each.member, experience.get(each.member.key, 0)
            sheet = member.sheet
            if each.is_outdated and member.key not in overwritten:
                remarks.append(msg("{who} keeps the newer state.", who=member.name))
            else:
                between.leave(draft, each.who)
                sheet = replace(each.came, now=between.now_of(draft.fight, each.who, each.came))
            if award:
                remarks.append(msg("{who}: experience +{n}.", who=member.name, n=award))
            now = self._with_experience(member, sheet.now or self._rules.camp.now(), award)
            states[member.key] = member.holding(replace(sheet, now=now), self._fight.dice_key)

        def tell(speaker: Speaker) -> Iterator[object]:
            yield msg("After the fight: {name}", name=self._fight.encounter.name)
            yield from map(str, narrate(draft.events, speaker))
            yield from remarks

        Journal(self._library.database, self._library.edition).record(states, tell, "fight")

    def _with_experience(self, member: Member, now: Now, award: int) -> Now:
        """A drain first takes it to just below the lost level."""
        before, camp = member.sheet.now or Now(), self._rules.camp
        world = self._library.world_for([member.entry.data])
        unharmed = between.pitch(self._library.edition, world, [replace(member.sheet, now=None)], 0)
        fresh = unharmed.fighters[member.name]
        had, lost = (getattr(state.lowered, "level", 0) for state in (before, now))
        total = before.experience
        if award or lost > had:
            total = camp.experience_for(fresh, -had) or 0 if total is None else total
            lost_level = camp.experience_for(fresh, 1 - lost) if lost > had else None
            total = min(total, lost_level - 1) if lost_level else total
            total = min(total + award, LARGEST_NUMBER)
        return replace(now, experience=total, next_level_at=before.next_level_at)

    def _returners(self, party: Entry) -> Iterator[Returner]:
        """Those who began the fight are known by identity, and the rest by name."""
        fight, library = self._fight, self._library
        cast = {key: name for name, key in fight.encounter.cast}
        began = (e for e in library.of(*FIGHTERS) if cast.keys() & names_in(e).keys())
        ours = ((name, f) for name, f in fight.ever_named.items() if f.side == fight.party)
        by_name = {name: f for name, f in ours if f.first_name not in cast.values()}
        for entry in {e.id: e for e in (*entries_in(library, party), *began)}.values():
            with suppress(SoubojError):  # the camp says what is wrong with the sheet
                for member in members_of(library, entry):
                    if member.key in cast:
                        fighter = fight.ever_named.get(cast[member.key])
                    else:
                        fighter = by_name.get(member.name)
                    if fighter:
                        yield self._returner(member, fighter.name, fighter.first_name)

    def _returner(self, member: Member, who: str, first_name: str) -> Returner:
        listed = self._fight.encounter.profiles
        added = (add.profile for add in self._history.latest(Add) if add.profile)
        came = next((p for p in (*listed, *added) if first_name in p.names()), member.sheet)
        came = replace(came, name=member.name, count=1)
        began = came.now
        if not self._fight.encounter.cast:
            own: dict[str, Any] = {k: v for k, v in vars(member.sheet).items() if k in _OF_FORMAT_1}
            given = {key: n for key in own if (n := getattr(came, key)) is not None}
            came, began = replace(came, **own), given_in_format_1(self._library, member, given)
        is_outdated = _body_of(began) != _body_of(member.sheet.now)
        return Returner(member, who, came, is_outdated, self._earned.get(who, 0))


def _body_of(now: Now | None) -> dict[str, object]:
    """What differs from the sheet, experience aside."""
    usual = vars(type(now)()) if now else {}
    own = {key: value for key, value in vars(now).items() if value != usual[key]} if now else {}
    return {key: own[key] for key in own.keys() - {"experience", "next_level_at"}}
