"""Arguments that name someone or something: a fighter, a group, gear, an effect."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from souboj.abilities.using import known_in
from souboj.core.catalog import Catalog
from souboj.core.commands import Given
from souboj.errors import AmbiguousError, InputError
from souboj.language import words
from souboj.language.commands.arguments import Argument
from souboj.language.commands.cursor import Cursor, Token, Words, tokenize, typeable, words_in
from souboj.language.speaker import Speaker, spellings_of
from souboj.language.values import read_between
from souboj.limits import FIGHTERS_IN_FIGHT
from souboj.messages import Message, Word, msg
from souboj.text import check_length, clean_name, fold, is_whole_number, nearest, unknown


class Named(Argument):
    def tokens(self, text: str) -> list[Token]:
        check_length(text)
        return [Token(text, quoted=True)]

    def begins_with_a_name(self, cursor: Cursor) -> bool:
        """A group's or a side's; or nearly a fighter's, if one of the choices follows it."""
        if cursor.at_end:
            return False
        known = {fold(spelling) for c in self.choices(cursor) for spelling in spellings_of(c)}
        if cursor.tokens[cursor.index].quoted or any(text in known for text, _ in cursor.spans()):
            return False
        groups = {fold(name): name for name in Group.groups(cursor)}
        if replace(cursor).match(groups, words_in):
            return True
        after = replace(cursor, index=cursor.index + 1)
        is_followed = any(text in known for text, _ in after.spans())
        return is_followed and nearest(cursor.peek(), groups.values()) is not None


@dataclass
class Fighter(Named):
    placeholder: Message

    def read(self, cursor: Cursor) -> str:
        names = {name: name for name in cursor.fight.fighters}
        try:
            return cursor.name(names, msg("fighter"))
        except AmbiguousError:
            raise
        except InputError:
            groups = Group.groups(cursor)
            if name := replace(cursor).match({fold(name): name for name in groups}, words_in):
                cause = msg("This takes one fighter, not a group or a side.")
                raise AmbiguousError(cause, choices=groups[name]) from None
            raise

    def write(self, value: str, _cursor: Cursor, _speaker: Speaker) -> str:
        return typeable(value)

    def choices(self, cursor: Cursor) -> Iterable[object]:
        return cursor.fight.fighters


class Targets(Fighter):
    """A group or a side stands for those of it who are still there."""

    def read(self, cursor: Cursor) -> Any:
        groups, fighters = Group.groups(cursor), cursor.fight.fighters
        if name := cursor.match({fold(name): name for name in groups}, words_in):
            return [who for who in groups[name] if fighters[who].present] or list(groups[name])
        return super().read(cursor)


class Group(Named):
    """A fighter, all the copies of one, or a whole side."""

    placeholder = msg("WHO")

    def read(self, cursor: Cursor) -> tuple[str, ...]:
        groups = self.groups(cursor)
        if name := cursor.match({fold(name): name for name in groups}, words_in):
            return groups[name]
        return cursor.name({name: (name,) for name in cursor.fight.fighters}, msg("fighter"))

    def write(self, value: tuple[str, ...], cursor: Cursor, _speaker: Speaker) -> str:
        named = (name for name, members in self.groups(cursor).items() if members == value)
        return typeable(value[0] if len(value) == 1 else next(named, value[0]))

    def choices(self, cursor: Cursor) -> Iterable[object]:
        return self.groups(cursor)

    @staticmethod
    def leading(cursor: Cursor) -> tuple[str, ...]:
        """Take a name that is a group's or a side's, and no fighter's."""
        groups = Group.groups(cursor)
        own = set(map(fold, cursor.fight.fighters))
        names = {fold(name): name for name in groups if fold(name) not in own}
        return groups.get(cursor.match(names, words_in) or "", ())

    @staticmethod
    def groups(cursor: Cursor) -> dict[str, tuple[str, ...]]:
        sides: dict[str, list[str]] = {}
        copies: dict[str, list[str]] = {}
        for fighter in cursor.fight.fighters.values():
            sides.setdefault(fighter.side, []).append(fighter.name)
            copies.setdefault(fighter.profile.name, []).append(fighter.name)
        groups = {name: tuple(members) for name, members in (copies | sides).items()}
        return groups | {name: (name,) for name in cursor.fight.fighters}


class Template(Named):
    placeholder = msg("NAME")

    def read(self, cursor: Cursor) -> str:
        return cursor.kind(self.choices(cursor), msg("fighter of this encounter"))

    def choices(self, cursor: Cursor) -> list[str]:
        return [profile.name for profile in cursor.fight.encounter.profiles]


class FreeName(Named):
    """Words up to a number, a keyword or a fighter's name; or anything in quotes."""

    placeholder = msg("NAME")

    def read(self, cursor: Cursor) -> str:
        is_quoted = not cursor.at_end and cursor.tokens[cursor.index].quoted
        taken = [cursor.take(msg("name"))]
        names = {fold(name): name for name in cursor.fight.fighters}
        while not (
            is_quoted or cursor.at_end or cursor.at_keyword or is_whole_number(cursor.peek())
        ):
            if replace(cursor).match(names):
                break
            taken.append(cursor.take(msg("name")))
        return clean_name(" ".join(taken))

    def write(self, value: str, _cursor: Cursor, _speaker: Speaker) -> str:
        return f'"{value}"' if " " in value else value


class AtHand(FreeName):
    def choices(self, cursor: Cursor) -> Iterable[object]:
        fight = cursor.fight
        return cursor.edition.at_hand(fight.fighters[fight.turn]) if fight.turn else ()


class Side(FreeName):
    def read(self, cursor: Cursor) -> str:
        return cursor.match({fold(side): side for side in cursor.fight.sides}) or super().read(
            cursor
        )

    def choices(self, cursor: Cursor) -> Iterable[object]:
        return cursor.fight.sides


class EffectName(FreeName):
    def read(self, cursor: Cursor) -> str:
        rows = cursor.fight.world.condition_catalog.by_spelling
        known = words.lexicon([(Word("modifier"), "modifier")]) | {
            spelling: row.id for spelling, row in rows.items()
        }
        whole = replace(cursor)
        text = super().read(whole)
        if (name := cursor.match(known)) and cursor.index >= whole.index:
            return name
        cursor.index = whole.index
        return text

    def choices(self, cursor: Cursor) -> Iterable[object]:
        return [row.name for row in cursor.fight.world.condition_catalog.rows.values()]


class AbilityName(Named):
    """The name of an ability. An unknown name is left for the rules to judge."""

    placeholder = msg("ABILITY")

    def read(self, cursor: Cursor) -> str:
        if program := cursor.match(known_in(cursor.fight).by_spelling):
            return program.id
        return FreeName().read(cursor)

    def write(self, value: str, _cursor: Cursor, _speaker: Speaker) -> str:
        return typeable(value)

    def choices(self, cursor: Cursor) -> Iterable[object]:
        return [program.name for program in known_in(cursor.fight).rows.values()]


@dataclass
class Listed(Named):
    """A weapon, a spell or the like. A name that is not listed is left for the rules to judge."""

    catalog: Callable[[Any], Catalog[Any]]
    placeholder: Message

    def read(self, cursor: Cursor) -> str:
        catalog = self.catalog(cursor.fight.world)
        if row := cursor.match(catalog.by_spelling):
            return str(row.id)
        return FreeName().read(cursor)

    def write(self, value: str, cursor: Cursor, speaker: Speaker) -> str:
        row = self.catalog(cursor.fight.world).rows.get(value)
        return speaker.say(row.name) if row else f'"{value}"'

    def choices(self, cursor: Cursor) -> Iterable[object]:
        return [row.name for row in self.catalog(cursor.fight.world).rows.values()]


class Enchantable(Listed):
    """Gear whose name a magic bonus may follow."""

    def read(self, cursor: Cursor) -> str:
        name = super().read(cursor)
        has_bonus = cursor.peek().startswith("+") and is_whole_number(cursor.peek())
        return f"{name} {cursor.take(self.placeholder)}" if has_bonus else name


@dataclass
class ForEach(Argument):
    """A group and what holds for each of its members: `Skřet 4`, `Mu melee`."""

    value: Argument
    pair: Callable[[str, Any], object]

    def read(self, cursor: Cursor) -> list[object]:
        start = cursor.index
        names = Group().read(cursor)
        if not self.value.starts(cursor) and cursor.index > start + 1:
            # In `initiative Skřet 2` the number is the roll, although there is a Skřet 2.
            shorter = replace(cursor, tokens=cursor.tokens[: cursor.index - 1], index=start)
            if Group().starts(shorter) and self.value.starts(
                replace(cursor, index=cursor.index - 1)
            ):
                names = Group().read(shorter)
                cursor.index = shorter.index
        value = self.value.read(cursor)
        return [self.pair(name, value) for name in names]

    def starts(self, cursor: Cursor) -> bool:
        return not cursor.at_end

    def tokens(self, text: str) -> list[Token]:
        """Split a form's field, which has the name on its first line and the value below."""
        name, _, value = text.partition("\n")
        return [*Group().tokens(name), *self.value.tokens(value)]

    def write(self, value: Any, cursor: Cursor, speaker: Speaker) -> str:
        name, item = (value.who, value) if isinstance(value, Given) else value
        return f"{typeable(str(name))} {self.value.write(item, cursor, speaker)}"

    def choices(self, cursor: Cursor) -> Iterable[object]:
        return [*Group().choices(cursor), *self.value.choices(cursor)]

    def usage(self, speaker: Speaker) -> str:
        return f"{Group().usage(speaker)} {self.value.usage(speaker)}"


def counted(text: str, names: Iterable[str]) -> tuple[int | None, str]:
    """The count and the name in a text such as `5 goblinů`. A unique part of a name will do."""
    names, typed = list(names), Words(tokenize(text))
    if whole := next((name for name in names if fold(name) == fold(text)), None):
        return None, whole
    has_count = is_whole_number(typed.peek())
    count = read_between(typed.take(""), 1, FIGHTERS_IN_FIGHT) if has_count else None
    rest = " ".join(token.text for token in typed.tokens[typed.index :])
    with suppress(InputError):
        name = typed.kind(names, msg("fighter"))
        if typed.at_end:
            return count, name
    fitting = [name for name in names if fold(rest) in fold(name)]
    if len(fitting) == 1:
        return count, fitting[0]
    raise unknown(rest, msg("fighter"), fitting or names)
