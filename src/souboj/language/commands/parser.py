"""From a line of text to a command, and back."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace

from souboj.abilities.either import AnyEdition, AnyFight
from souboj.abilities.using import known_in
from souboj.core.commands import Add, Answer, Command, FighterCommand, ForAll, Use
from souboj.dice.typed import Typed
from souboj.errors import InputError, located
from souboj.language import words
from souboj.language.commands import classic_verbs, common_verbs, map_verbs, plus_verbs
from souboj.language.commands.arguments import Reply
from souboj.language.commands.cursor import Cursor, Token, tokenize, words_in
from souboj.language.commands.grammar import Verb
from souboj.language.commands.names import Group
from souboj.language.speaker import Speaker
from souboj.messages import Word, msg
from souboj.text import fold, is_whole_number, unknown


class CommandLanguage:
    """The verbs whose commands one edition handles."""

    def __init__(self, edition: AnyEdition) -> None:
        self.edition = edition
        known = (*classic_verbs.VERBS, *plus_verbs.VERBS, *common_verbs.SHARED)
        own = (verb for verb in known if verb.command in edition.handlers)
        self.verbs = (*own, *map_verbs.VERBS, *common_verbs.VERBS)
        self._by_word = words.lexicon((Word(verb.word), verb) for verb in self.verbs)
        self._by_short = {short: verb for verb in self.verbs for short in verb.shorts}
        self._by_command = {verb.command: verb for verb in self.verbs}

    def parse(self, text: str, fight: AnyFight) -> Command:
        ruling = text.lstrip().startswith("!")
        cursor = self.cursor(text, fight)
        if cursor.at_end:
            raise InputError(msg("The command is empty."))
        if fight.waiting and (answer := self._bare_answer(replace(cursor))):
            return Answer(question=fight.waiting.questions[0].id, value=answer)
        verb = self._verb(cursor)
        with located(Word(verb.word)):
            if verb.for_all and (command := self._for_all(verb, cursor, ruling=ruling)):
                return command
            try:
                return verb.command(ruling=ruling, **verb.parse(cursor))
            except InputError:
                if verb.word == "declare" and (use := self._declared(cursor, ruling=ruling)):
                    return use
                raise

    def _for_all(self, verb: Verb, cursor: Cursor, *, ruling: bool) -> Command | None:
        """The command for a whole group or side, or None if the words name none.

        `damage Orc 2 5` is about one orc, and `damage "Orc" 2` about all of them.
        """
        if not (members := Group.leading(rest := replace(cursor))):
            return None
        names = {fold(name): name for name in cursor.fight.fighters}
        if (longer := replace(cursor)).match(names, words_in) and longer.index > rest.index:
            with suppress(InputError):
                return verb.command(ruling=ruling, **verb.parse(replace(cursor)))
        said = cursor.tokens[cursor.index : rest.index]
        group = cursor.fight.fighters[members[0]].profile.name
        is_bare = fold(" ".join(token.text for token in said if not token.quoted)) == fold(group)
        if is_bare and not rest.at_end and is_whole_number(rest.peek()):
            raise InputError(
                msg(
                    '“{name} {n}” could be one fighter. For the whole group, write "{name}".',
                    name=group,
                    n=rest.peek(),
                )
            )
        tokens = [Token(members[0], quoted=True), *rest.tokens[rest.index :]]
        like = verb.command(ruling=ruling, **verb.parse(replace(cursor, tokens=tokens, index=0)))
        assert isinstance(like, FighterCommand)
        return ForAll(fighters=members, like=like, rolls=like.rolls, ruling=ruling)

    def _declared(self, cursor: Cursor, *, ruling: bool) -> Command | None:
        """An ability in the place of an activity."""
        with suppress(InputError):
            use = Use(ruling=ruling, **self._by_command[Use].parse(cursor))
            if known_in(cursor.fight).find(use.ability).record.is_declared:
                return use
        return None

    def adds(self, text: str, fight: AnyFight) -> bool:
        """Whether this is an `add`, which alone needs the library."""
        try:
            return self.verb_of(text, fight).command is Add
        except InputError:
            return False

    def fill(self, verb: Verb, given: Callable[[str], Iterable[str]], fight: AnyFight) -> Command:
        """The command from a form's fields."""
        with located(Word(verb.word)):
            return verb.command(**verb.fill(self.cursor("", fight), given))

    def verb_for(self, command: Command) -> Verb:
        return self._by_command[type(command.like if isinstance(command, ForAll) else command)]

    def verb_of(self, text: str, fight: AnyFight) -> Verb:
        return self._verb(self.cursor(text, fight))

    def spell(self, command: Command, fight: AnyFight, speaker: Speaker) -> str:
        cursor = self.cursor("", fight)
        if isinstance(command, ForAll):
            groups = Group.groups(cursor).items()
            named = (name for name, members in groups if members == command.fighters)
            name = next(named, command.like.who)
            text = self.spell(replace(command.like, who=name), fight, speaker)
            return text.replace(f" {name} ", f' "{name}" ', 1)
        return self.verb_for(command).spell(command, cursor, speaker)

    def completions(self, text: str, fight: AnyFight) -> list[object]:
        """What can follow these whole words."""
        try:
            cursor = self.cursor(text, fight)
            if cursor.at_end:
                return [Word(verb.word) for verb in self.verbs]
            return self._verb(cursor).completions(cursor)
        except InputError:
            return []

    def cursor(self, text: str, fight: AnyFight) -> Cursor:
        return Cursor(
            tokenize(text.replace("!", "", text.lstrip().startswith("!"))), fight, self.edition
        )

    def _verb(self, cursor: Cursor) -> Verb:
        if verb := cursor.match(
            self._by_word, lambda verb: max(map(words_in, words.spellings(Word(verb.word))))
        ):
            return verb
        if verb := self._by_short.get(cursor.peek().lower()):
            cursor.index += 1
            return verb
        raise unknown(cursor.peek(), msg("command"), (Word(verb.word) for verb in self.verbs))

    @staticmethod
    def _bare_answer(cursor: Cursor) -> Typed | str | None:
        if not Reply().starts(cursor):
            return None
        answer = Reply().read(cursor)
        assert cursor.fight.waiting
        is_meant = isinstance(answer, Typed) or answer in cursor.fight.waiting.questions[0].options
        return answer if is_meant and cursor.at_end else None
