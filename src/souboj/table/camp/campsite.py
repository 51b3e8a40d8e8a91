"""A party in camp, where the rules of a fight hold with no rounds to wait for."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import takewhile

from souboj.abilities.either import AnyDraft, AnyFight
from souboj.core.commands import Command, FighterCommand, ForAll, Resting
from souboj.core.decide import carry_out
from souboj.core.draft import Draft
from souboj.core.encounter import DiceMode, Profile
from souboj.core.events import RoundEnded
from souboj.core.present import Dial, Now
from souboj.core.questions import Answers
from souboj.dice.generator import seed_or_fresh, stream_key
from souboj.editions import between
from souboj.errors import IllegalError, InputError, SoubojError
from souboj.language.commands.parser import CommandLanguage
from souboj.language.speaker import Speaker
from souboj.language.writing import write_table
from souboj.limits import LARGEST_NUMBER
from souboj.messages import Message, Word, msg, msg_n
from souboj.store.entries import Entry
from souboj.table.camp import dials
from souboj.table.camp.journal import Change, Journal, Kind
from souboj.table.camp.members import Member, entries_in, members_of
from souboj.table.library import Library
from souboj.table.session import language_of
from souboj.text import clean_name

PARTY: Message = msg("party")
VERBS = (
    *("cast", "use", "drink", "pour", "treat", "heal", "rest", "spend"),
    *("damage", "save", "tire", "afflict", "effect", "clear"),
)
"""The verbs allowed in camp: those whose whole outcome fits in a present state."""


class Camp:
    """A party between fights, valid until the next change.

    A deed that needs dice raises `Unanswered` first.
    """

    def __init__(self, library: Library, party: Entry, speaker: Speaker) -> None:
        self.library, self.party = library, party
        self.journal = Journal(library.database, library.edition)
        self.language: CommandLanguage = language_of(library.edition)
        self.rules = self.language.edition
        self.members: dict[str, Member] = {}
        self.flaws: list[tuple[Entry, SoubojError]] = []
        """Members whose sheets cannot be computed. The camp goes on without them."""
        self._speaker = speaker
        try:
            self._gather(members_of)
        except SoubojError:  # only then is each sheet computed by itself, to find whose fault it is
            self._gather(self._sound_members_of)

    def _gather(self, members: Callable[[Library, Entry], list[Member]]) -> None:
        entries = entries_in(self.library, self.party)
        self.members = {m.name: m for entry in entries for m in members(self.library, entry)}
        self.fight = self._pitched([member.sheet for member in self.members.values()])

    def _sound_members_of(self, library: Library, entry: Entry) -> list[Member]:
        try:
            own = members_of(library, entry)
            self._pitched([member.sheet for member in own])
        except SoubojError as error:
            self.flaws.append((entry, error))
            return []
        return own

    @property
    def keys(self) -> set[str]:
        return {member.key for member in self.members.values()}

    @cached_property
    def urgent(self) -> list[str]:
        return [who for who, f in self.fight.fighters.items() if between.is_urgent(self.fight, f)]

    @cached_property
    def changes(self) -> list[Change]:
        return self.journal.of(self.keys)

    @property
    def fights_since_rest(self) -> int:
        done = (change for change in reversed(self.changes) if not change.is_undone)
        since = takewhile(lambda change: change.kind != Kind.REST, done)
        return sum(change.kind == Kind.FIGHT for change in since)

    def anew(self) -> "Camp":
        return Camp(self.library, self.party, self._speaker)

    def member(self, key: str) -> Member:
        found = next((member for member in self.members.values() if member.key == key), None)
        if found is None:
            raise InputError(msg("The party has no such member any more."))
        return found

    def dials(self, member: Member) -> list[Dial]:
        return dials.dials_of(self.fight, member.sheet)

    def allows(self, command: FighterCommand, patient: str) -> bool:
        """It is tried among those whom it concerns, so a large party does not slow it."""
        everyone = self.fight.fighters
        attendant = next((who for who, fighter in everyone.items() if fighter.able), patient)
        few = replace(
            self.fight, fighters={who: everyone[who] for who in (command.who, patient, attendant)}
        )
        try:
            carry_out(self.rules, Draft(few, command, None, at_leisure=True), command)
        except SoubojError:
            return False
        return True

    def do(self, commands: Sequence[Command], answers: Answers, title: object) -> None:
        """Carry out the commands as one change, with the rolls and the ruling of the first."""
        for command in commands:
            if (word := self.language.verb_for(command).word) not in VERBS:
                cause = msg("“{verb}” belongs to a fight, and not to the camp.", verb=Word(word))
                raise InputError(
                    cause, choices=[Word(v.word) for v in self.language.verbs if v.word in VERBS]
                )
        likes = [each.like if isinstance(each, ForAll) else each for each in commands]
        is_rest = any(isinstance(like, Resting) for like in likes)

        def act(draft: AnyDraft) -> None:
            if is_rest:
                self._calm_down(draft)
            for command in commands:
                carry_out(self.rules, draft, command)

        kind = Kind.REST if is_rest else Kind.OTHER
        self._act(title, act, commands[0], answers, kind)

    def wait(self, rounds: int, title: Message, answers: Answers) -> None:
        def act(draft: AnyDraft) -> Message | None:
            passed = between.wait(draft, rounds)
            early = msg_n("Time stops after {n} round.", "Time stops after {n} rounds.", passed)
            return early if passed < rounds else None

        self._act(title, act, Command(), answers)

    def recover(self) -> None:
        def act(draft: AnyDraft) -> None:
            for who in self.members:
                between.recover(draft, who)

        self._act(msg("Between adventures"), act, Command(), None, Kind.REST)

    def turn(self, member: Member, key: str, text: str) -> None:
        """Set one of a member's numbers. A value that the rules would alter is refused."""
        before = self.dials(member)
        dial = next((dial for dial in before if dial.key == key), None)
        if dial is None:
            raise InputError(msg("That is gone by now. Open the page anew."))
        value = dials.value_in(text, dial)
        now, after = self._settled(member, dials.turned(self.now_of(member), before, dial, value))
        shown = next((each.value for each in after if each.key == key), None)
        if value and shown not in (value, None):
            raise InputError(msg("The rules would make that {n}.", n=shown))
        self._edit(member, now, after)

    def acquire(self, member: Member, name: str, count: int) -> None:
        """Add `count` of a supply to what the member has."""
        fighter, now = self.fight.fighters[member.name], self.now_of(member)
        supply = self.rules.camp.supply_called(self.fight, fighter, clean_name(name))
        left = min((supply.left or 0) + count, LARGEST_NUMBER)
        more = replace(now, left=(*now.left, f"{supply.id} {left}"))
        self._edit(member, *self._settled(member, more))

    def award(self, experience: int) -> None:
        """Give each living member that much experience."""
        states = {}
        for who, member in self.members.items():
            total = min(dials.experience_of(self.fight, member.sheet) + experience, LARGEST_NUMBER)
            if not self.fight.fighters[who].dead:
                states[member.key] = member.holding(replace(self.now_of(member), experience=total))
        self.journal.record(states, msg("Experience for each: +{n}", n=experience))

    def _settled(self, member: Member, now: Now) -> tuple[Now, list[Dial]]:
        """The state as a fight would have it, and its numbers."""
        sheet = replace(member.sheet, now=now)
        alone = self._pitched([sheet])
        return between.now_of(alone, member.name, sheet), dials.dials_of(alone, sheet)

    def _edit(self, member: Member, now: Now, after: list[Dial]) -> None:
        if change := dials.changes(member.name, self.dials(member), after):
            self.journal.record({member.key: member.holding(now)}, change)

    def now_of(self, member: Member) -> Now:
        return between.now_of(self.fight, member.name, member.sheet)

    def _pitched(self, sheets: Sequence[Profile]) -> AnyFight:
        world = self.library.world_for(map(write_table, sheets))
        side = self._speaker.say(PARTY)
        party = (replace(sheet, side=side, dice=DiceMode.TYPED) for sheet in sheets)
        return between.pitch(self.library.edition, world, party)

    def _calm_down(self, draft: AnyDraft) -> None:
        cause = msg(
            "Every round still counts for: {who}. Help, or let time pass first.", who=self.urgent
        )
        draft.require(not self.urgent, cause)
        between.calm_down(draft)

    def _act(
        self,
        title: object,
        act: Callable[[AnyDraft], Message | None],
        command: Command,
        answers: Answers | None,
        kind: Kind = Kind.OTHER,
    ) -> None:
        if not self.members:
            raise IllegalError(msg("Choose a party with at least one member."))
        fight = replace(self.fight, dice_key=stream_key(seed_or_fresh(None)), dice_drawn=0)
        draft = Draft(fight, command, answers, at_leisure=True)
        with draft.together():
            remark = act(draft)
        states, changed, outcome = {}, {}, []
        for who, member in self.members.items():
            now = between.now_of(draft.fight, who, member.sheet)
            states[member.key] = member.holding(now, is_new_revision=kind is Kind.REST)
            if kind is Kind.REST or now != self.now_of(member):
                changed[member.key] = states[member.key]
            after = dials.dials_of(draft.fight, member.sheet)
            outcome.append(dials.changes(who, self.dials(member), after))
        events = [event for event in draft.events if not isinstance(event, RoundEnded)]
        told = list(filter(None, (*outcome, remark)))
        # A deed that has changed nothing is still logged, as everyone's.
        self.journal.record(changed or states, title, told, events, kind)
