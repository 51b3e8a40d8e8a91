"""A party in camp, where the rules of a fight hold with no rounds to wait for."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from souboj.core.commands import Command, ForAll, Resting
from souboj.core.decide import carry_out
from souboj.core.draft import AnyDraft, Draft
from souboj.core.events import RoundEnded
from souboj.core.fight import AnyFight, DiceMode, Profile
from souboj.core.present import Now, Supply
from souboj.core.questions import Answers
from souboj.dice.generator import seed_or_fresh, stream_key
from souboj.editions import between
from souboj.errors import IllegalError, InputError, SoubojError
from souboj.language.commands.parser import CommandLanguage
from souboj.language.narration import narrate
from souboj.language.speaker import Speaker
from souboj.language.writing import write_table
from souboj.messages import Message, Word, msg, msg_n
from souboj.store.entries import Entry
from souboj.table.camp.journal import Journal
from souboj.table.camp.members import Member, entries_in, members_of
from souboj.table.library import Library
from souboj.table.session import language_of
from souboj.text import clean_name

PARTY: Message = msg("party")
VERBS = (
    *("cast", "use", "drink", "pour", "treat", "heal", "rest", "spend"),
    *("damage", "save", "tire", "afflict", "effect", "clear"),
)
"""Those whose whole outcome a present state holds."""
Title = Callable[[Speaker], object]


class _AtLeisure(Draft[Any, Any]):
    at_leisure = True


class Camp:
    """It holds only until the next change. A deed that needs dice raises `Unanswered` first."""

    def __init__(self, library: Library, party: Entry, speaker: Speaker) -> None:
        self.library, self.party = library, party
        self.journal = Journal(library.database, library.edition)
        self.language: CommandLanguage = language_of(library.edition)
        self.rules = self.language.edition
        self.members: dict[str, Member] = {}
        self.flaws: list[tuple[Entry, SoubojError]] = []
        """Those whose sheets cannot be computed. The rest can go on without them."""
        self._speaker = speaker
        for entry in entries_in(library, party):
            try:
                own = list(members_of(library, entry))
                self._pitched([member.sheet for member in own])
            except SoubojError as error:
                self.flaws.append((entry, error))
            else:
                self.members |= {member.name: member for member in own}
        self.fight = self._pitched([member.sheet for member in self.members.values()])

    @property
    def keys(self) -> set[str]:
        return {member.key for member in self.members.values()}

    @property
    def urgent(self) -> list[str]:
        return [who for who, f in self.fight.fighters.items() if between.is_urgent(self.fight, f)]

    @property
    def fights_since_rest(self) -> int:
        kinds = [change.kind for change in self.journal.of(self.keys) if not change.is_undone]
        return kinds[::-1][: [*kinds[::-1], "rest"].index("rest")].count("fight")

    def anew(self) -> "Camp":
        return Camp(self.library, self.party, self._speaker)

    def member(self, key: str) -> Member:
        found = next((member for member in self.members.values() if member.key == key), None)
        if found is None:
            raise InputError(msg("The party has no such member any more."))
        return found

    def supply_called(self, member: Member, name: str) -> Supply:
        """One that the member has, or can come by. It is what changes when it is counted anew."""
        sheets = (
            replace(member.sheet, now=self.rules.camp.now(left=(f"{clean_name(name)} {n}",)))
            for n in (1, 2)
        )
        fights = (self._pitched([sheet]) for sheet in sheets)
        one, two = (set(self.rules.camp.supplies(f, f.fighters[member.name])) for f in fights)
        return (one - two).pop()

    def allows(self, command: Command) -> bool:
        try:
            carry_out(self.rules, _AtLeisure(self.fight, command, None), command)
        except SoubojError:
            return False
        return True

    def do(self, commands: Sequence[Command], answers: Answers) -> None:
        """As one change. The rolls and the ruling are those of the first."""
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
                self._require_calm(draft)
            for command in commands:
                carry_out(self.rules, draft, command)

        def title(speaker: Speaker) -> object:
            return tuple(self.language.spell(each, self.fight, speaker) for each in commands)

        self._act(title, act, commands[0], answers, "rest" if is_rest else "")

    def wait(self, rounds: int, title: Message, answers: Answers) -> None:
        def act(draft: AnyDraft) -> Message | None:
            passed = between.wait(draft, rounds)
            early = msg_n("Time stops after {n} round.", "Time stops after {n} rounds.", passed)
            return early if passed < rounds else None

        self._act(lambda _: title, act, Command(), answers)

    def recover(self) -> None:
        def act(draft: AnyDraft) -> None:
            for who in self.members:
                between.recover(draft, who)

        self._act(lambda _: msg("Between adventures"), act, Command(), None, "rest")

    def edit(self, member: Member, now: Now, title: Message) -> None:
        """The game master's word, to which no rule adds."""
        sheet = replace(member.sheet, now=now)
        after = replace(sheet, now=between.now_of(self._pitched([sheet]), member.name, sheet))
        if after.now != self.now_of(member):
            self.journal.record({member.key: member.holding(after)}, lambda _: [title])

    def now_of(self, member: Member) -> Now:
        return between.now_of(self.fight, member.name, member.sheet)

    def _pitched(self, sheets: Sequence[Profile]) -> AnyFight:
        world = self.library.world_for(map(write_table, sheets))
        side = self._speaker.say(PARTY)
        party = (replace(sheet, side=side, dice=DiceMode.TYPED) for sheet in sheets)
        return between.pitch(self.library.edition, world, party, 0)

    def _require_calm(self, draft: AnyDraft) -> None:
        cause = msg(
            "Every round still counts for: {who}. Help, or let time pass first.", who=self.urgent
        )
        draft.require(not self.urgent, cause)

    def _act(
        self,
        title: Title,
        act: Callable[[AnyDraft], Message | None],
        command: Command,
        answers: Answers | None,
        kind: str = "",
    ) -> None:
        if not self.members:
            raise IllegalError(msg("Choose a party with at least one member."))
        fight = replace(self.fight, dice_key=stream_key(seed_or_fresh(None)), dice_drawn=0)
        draft = _AtLeisure(fight, command, answers)
        with draft.together():
            remark = act(draft)
        nows = {who: between.now_of(draft.fight, who, m.sheet) for who, m in self.members.items()}
        changed = [m for who, m in self.members.items() if nows[who] != self.now_of(m)]
        events = [event for event in draft.events if not isinstance(event, RoundEnded)]

        def tell(speaker: Speaker) -> Iterator[object]:
            yield title(speaker)
            yield from map(str, narrate(events, speaker))
            yield from filter(None, [remark])

        kept = changed or self.members.values()  # what has changed nothing is still told
        states = {m.key: m.holding(replace(m.sheet, now=nows[m.name])) for m in kept}
        self.journal.record(states, tell, kind)
