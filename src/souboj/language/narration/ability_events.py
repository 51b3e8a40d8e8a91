"""Sentences for abilities, in every edition."""

from collections.abc import Iterator

from souboj.abilities import events as e
from souboj.abilities.record import BLOWS, Trigger
from souboj.abilities.saves import REBOUNDS
from souboj.language.commands.cursor import typeable
from souboj.language.narration.common_events import CONSEQUENCES, DEEDS
from souboj.language.narration.lines import Sentence, Tone, about, and_then, tell
from souboj.language.values import key_word
from souboj.messages import Name, Word, msg, msg_n

DEEDS[e.Fate.UNAFFECTED] = msg("{who} is unaffected.")
DEEDS[e.Fate.REBOUNDED] = msg("The spell rebounds on its caster.")
DEEDS[e.Fate.TURNED_BACK] = msg("It turns back on its source.")
CONSEQUENCES.update(e.Fate)
_USED = {
    e.Means.ABILITY: msg("{who} uses an ability ({ability})."),
    e.Means.SPELL: msg("{who} casts a spell ({ability})."),
    e.Means.ITEM: msg("{who} uses an item ({ability})."),
}
_USED_ON = {
    e.Means.ABILITY: msg("{who} uses an ability ({ability}; target: {targets})."),
    e.Means.SPELL: msg("{who} casts a spell ({ability}; target: {targets})."),
    e.Means.ITEM: msg("{who} uses an item ({ability}; target: {targets})."),
}


@tell.register
def _(event: e.Invoked) -> Iterator[Sentence]:
    if event.when is Trigger.DECLARED:
        text = msg("{who} declares: {ability}.")
    elif event.when in BLOWS or event.targets in ((), (event.who,)):
        is_used = event.when is Trigger.USED
        text = _USED[event.means] if is_used else msg("{who}: {ability}.")
    elif event.when is Trigger.USED:
        text = _USED_ON[event.means]
    else:
        text = msg("{who}: {ability} (target: {targets}).")
    yield Sentence(about(text, event), follows=event.when in BLOWS)


@tell.register
def _(event: e.Felt) -> Iterator[Sentence]:
    yield Sentence(about(msg("{who}: {ability}."), event))


@tell.register
def _(event: e.Reminded) -> Iterator[Sentence]:
    yield Sentence(about(msg("For the GM: {text}"), event), Tone.ASIDE)


@tell.register
def _(event: e.ExtraRolled) -> Iterator[Sentence]:
    yield and_then(about(msg("The extra wound ({ability}) is {roll}."), event))


@tell.register
def _(event: e.LevelsRolled) -> Iterator[Sentence]:
    yield and_then(about(msg("The levels that it can take, from the weakest: {roll}."), event))


@tell.register
def _(event: e.Postponed) -> Iterator[Sentence]:
    soon = about(msg("{who} will feel it ({ability}) at the end of this round."), event)
    later = msg_n(
        "{who} will feel it ({ability}) after {n} round, this one included.",
        "{who} will feel it ({ability}) after {n} rounds, this one included.",
        event.rounds,
        who=event.who,
        ability=event.ability,
    )
    yield and_then(soon if event.rounds == 1 else later)


@tell.register
def _(event: e.Prepared) -> Iterator[Sentence]:
    yield Sentence(
        msg_n(
            "{who} prepares an ability ({ability}), which takes {n} more action.",
            "{who} prepares an ability ({ability}), which takes {n} more actions.",
            event.left,
            who=event.who,
            ability=event.ability,
        )
    )


@tell.register
def _(event: e.Tried) -> Iterator[Sentence]:
    works = msg("It works ({ability}: {roll} against {percent} %).")
    fails = msg("It does not work ({ability}: {roll} against {percent} %).")
    yield and_then(about(works if event.roll <= event.percent else fails, event), Tone.ASIDE)


@tell.register
def _(event: e.Offered) -> Iterator[Sentence]:
    titles = (event.ability.en, event.ability.cs)
    names = Name(*(" ".join(map(typeable, (event.who, title, event.target))) for title in titles))
    text = msg("The dice are not known, so {ability} is not tested. If it applies: !{use} {names}")
    yield Sentence(about(text, event, use=Word("use"), names=names), Tone.ASIDE)


@tell.register
def _(event: e.Shot) -> Iterator[Sentence]:
    hit = msg("{target} is hit: {attack} against {defense}.")
    miss = msg("{target} is missed: {attack} against {defense}.")
    yield and_then(about(hit if event.hit else miss, event))


@tell.register
def _(event: e.Lowered) -> Iterator[Sentence]:
    text = msg("{who}: {key} falls from {before} to {after}.")
    yield and_then(about(text, event, key=key_word(event.key)))


@tell.register
def _(event: e.Regained) -> Iterator[Sentence]:
    yield and_then(about(msg("{who}: {supply} back at {left}."), event))


@tell.register
def _(event: e.Saved) -> Iterator[Sentence]:
    trap = event.trap
    passed = msg("{who} saves: {roll} against {danger}.")
    failed = msg("{who} fails to save: {roll} against {danger}.")
    yield and_then(about(passed if event.success else failed, event, danger=trap.danger))
    outcome = trap.on_success if event.success else trap.on_failure
    if outcome not in ("", "0", REBOUNDS):
        yield and_then(msg("The outcome: {outcome}.", outcome=outcome))
