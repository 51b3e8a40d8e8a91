"""`help` in `souboj play`: the commands by what they are for, or one of them in full."""

from collections.abc import Mapping

from souboj.cli.display.screen import Screen
from souboj.language import words
from souboj.language.commands.grammar import Verb
from souboj.messages import Message, Word, msg

_OTHER_ACTIONS = msg("Other actions")
_GROUPS = (
    (msg("The round"), "surprise declare initiative switch first next auto end"),
    (msg("Attacks"), "attack all feint circle knock_down shoot reload aim throw"),
    (msg("Movement"), "step double_step sidestep turn run flee walk"),
    (_OTHER_ACTIONS, ""),
    (msg("Wounds and healing"), "damage heal treat rest"),
    (
        msg("The game master's tools"),
        "add remove set modifier effect clear save morale berserk ignite map place paint",
    ),
    (msg("Answers and mistakes"), "answer undo redo reroll"),
)


def list_commands(screen: Screen, verbs: tuple[Verb, ...], requests: Mapping[str, Message]) -> None:
    say, left = screen.speaker.say, {verb.word: verb for verb in verbs}
    groups = {
        say(title): [left.pop(word) for word in listed.split() if word in left]
        for title, listed in _GROUPS
    }
    groups[say(_OTHER_ACTIONS)] = list(left.values())
    sections = {
        title: [(say((Word(verb.word), *verb.shorts)), say(verb.about)) for verb in group]
        for title, group in groups.items()
    }
    sections[say(msg("Looking around"))] = [
        (say(Word(w)), say(about)) for w, about in requests.items()
    ]
    screen.glossary(sections)
    screen.say(
        msg(
            "A roll is its dice (6+3), their sum (9) or the finished total (=15); one left "
            "out is rolled. Names may be shortened, and the fighter on turn left out. "
            "A leading ! overrules the rules. Example: attack orc2 6+3 vs 4 parry"
        )
    )


def explain_verb(screen: Screen, verb: Verb) -> None:
    screen.say(verb.usage(screen.speaker), "bold")
    screen.say(verb.about)
    forms = dict.fromkeys((*words.spellings(Word(verb.word)), *verb.shorts))
    screen.say(msg("Also: {forms}", forms=tuple(forms)))
