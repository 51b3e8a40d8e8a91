"""The log as players may read it. Of anyone outside the party, only the listed events are told."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from souboj.abilities import events as abilities
from souboj.abilities.record import Trigger
from souboj.classic import events as classic
from souboj.classic.fighter import Casting, Drinking, Task
from souboj.core import events as core
from souboj.core.effects import Effect
from souboj.core.encounter import Shown
from souboj.core.explained import Explained, Term
from souboj.core.views import Gauge, Grid
from souboj.language.narration.lines import Sentence, about, and_then, tell
from souboj.messages import Message, Name, msg
from souboj.plus import events as plus
from souboj.table.secrecy import Face, named_only

_ABOUT_NOBODY = (core.RoundStarted, core.RoundEnded, core.Rerolled)
_FELT = (classic.Attacked, plus.Attacked, plus.Struck, plus.Wrestled, abilities.Shot)
"""Told to the target even if the attacker is hidden."""
_HEALTH = (classic.Wounded, classic.Healed, plus.Wounded, plus.Healed)
_IN_PLAIN_SIGHT = (
    *_FELT,
    core.Joined,
    core.Removed,
    core.StatusChanged,
    core.EffectBegan,
    core.EffectEnded,
    core.Did,
    abilities.Invoked,
    abilities.Felt,
    classic.Armed,
    classic.Disarmed,
)
_NEVER = (
    core.Adjusted,
    core.Renamed,
    core.Overruled,
    core.Moved,
    core.ClosedIn,
    abilities.Offered,
    abilities.ExtraRolled,
    abilities.Postponed,
    classic.Intimidated,
    plus.Afflicted,
)
"""Events kept from players: they reveal a ruling, a secret, the future or an enemy's numbers."""
_OWN_TERMS = frozenset(
    {"roll", "called", "constant", "given", "attack_number", "defense_number", "strength"}
    | {"shield", "parry", "no_parry", "precision", "stance", "berserk", "aim", "hasty", "action"}
    | {"wounds", "pain", "fatigue", "load", "motionless", "effect", "condition", "secret"}
)
"""What depends on the roller alone. Any other term may tell of a disguised opponent."""
_SOURCES_TERMS = ("level_difference", "mages_spell")
"""What the source of a danger adds to a save against it."""
_ROLLER = {"attack": "who", "push": "who", "defense": "target", "resistance": "target"}
SOMEONE = msg("Someone")
_STRANGER = Face(None, False, Shown.NOTHING, None)


def public_sentences(events: Iterable[core.Event], faces: Mapping[str, Face]) -> Iterator[Sentence]:
    subject, is_line_open = "", False
    for event in events:
        # An event that names nobody, such as a spell's roll, is about the same one as the last.
        subject = _subject(event) or subject
        for sentence in _allowed(event, subject, faces) if any(tell(event)) else ():
            message = masked(sentence.message, faces, {"who": subject, **vars(event)})
            yield Sentence(message, sentence.tone, sentence.follows and is_line_open)
            is_line_open = True


def _subject(event: core.Event) -> str:
    fighter = getattr(event, "fighter", None)
    return str(fighter.name if fighter else getattr(event, "who", ""))


def _allowed(event: core.Event, subject: str, faces: Mapping[str, Face]) -> list[Sentence]:
    face, target = faces.get(subject, _STRANGER), faces.get(getattr(event, "target", ""))
    if isinstance(event, _ABOUT_NOBODY):
        return list(tell(event))
    if isinstance(event, core.Decided):
        is_known = any(f.side and f.side == event.winner for f in faces.values())
        return list(tell(event)) if is_known else []
    if isinstance(event, classic.Declared | plus.Declared):
        ours = tuple(name for name in event.fighters if faces[name].is_ours)
        return list(tell(replace(event, fighters=ours))) if ours else []
    if isinstance(event, _NEVER) or getattr(event, "effect", Effect("")).secret:
        return []
    if isinstance(event, abilities.Felt) and event.secret:
        return []
    if isinstance(event, abilities.Invoked) and event.when is Trigger.DECLARED and not face.is_ours:
        return []  # it is secret until it acts
    event = _without_the_hidden(event, faces)
    told = _without_figures(event, face)
    if getattr(event, "deed", None) is core.Common.CLASH and not all(
        f.name for f in faces.values()
    ):
        return []
    if face.name is None:
        return told if isinstance(event, _FELT) and target and target.name else []
    if target and target.name is None and not face.is_ours:
        return []
    if isinstance(event, _HEALTH):
        return told if face.health is Shown.EXACT else _without_total(event, faces)
    return told if face.is_ours or type(event) in _IN_PLAIN_SIGHT else _from_outside(event, told)


def _without_the_hidden(event: core.Event, faces: Mapping[str, Face]) -> core.Event:
    """The event without the targets whom players cannot see."""
    if isinstance(event, abilities.Invoked):
        return replace(event, targets=tuple(t for t in event.targets if faces[t].name))
    if isinstance(event, classic.Worked) and isinstance(work := event.task.work, Casting):
        work = replace(work, targets=tuple(t for t in work.targets if faces[t].name))
        return replace(event, task=replace(event.task, work=work))
    return event


def _without_figures(event: core.Event, face: Face) -> list[Sentence]:
    """The event's sentences, less the figures that are the game master's."""
    told = list(tell(event))
    match event:
        case abilities.Shot() if face.health is not Shown.EXACT:
            return _without_life(event) or told
        case abilities.Saved():
            return [_without_danger(event)]
        case core.EffectBegan():
            return told[:1]  # the rest tells whether the effect has rules
    return told


def _without_danger(save: abilities.Saved) -> Sentence:
    """The character's own roll, and whether it was enough."""
    roll = Explained(tuple(term for term in save.roll.terms if term.key not in _SOURCES_TERMS))
    passed, failed = msg("{who} saves with {roll}."), msg("{who} fails to save with {roll}.")
    return and_then(about(passed if save.success else failed, replace(save, roll=roll)))


def _without_life(shot: abilities.Shot) -> list[Sentence]:
    """Only hit or miss, for a shot whose attack adds the shooter's life, as a breath's does."""
    if all(term.key != "life" for term in shot.attack.terms):
        return []
    hit, miss = msg("{target} is hit."), msg("{target} is missed.")
    return [and_then(about(hit if shot.hit else miss, shot))]


def _from_outside(event: core.Event, told: list[Sentence]) -> list[Sentence]:
    """An enemy's long action as an onlooker sees it: a spell gets its name once it acts."""
    match event:
        case classic.Worked(task=Task(work=Casting() as work) as task):
            if task.done < task.works_after:
                return [Sentence(msg("{who} is casting a spell.", who=event.who))]
            aimed = msg("{who} casts a spell ({spell}; target: {targets}).")
            text = aimed if work.targets else msg("{who} casts a spell ({spell}).")
            told = [Sentence(about(text, event, spell=work.spell.title, targets=work.targets))]
            return told if event.before < task.works_after else []
        case classic.Worked(task=Task(work=Drinking() as work)) if work.patient == event.who:
            return [Sentence(msg("{who} drinks a potion.", who=event.who))]
        case classic.Worked():
            return told[:1]
        case classic.Interrupted(work=Casting()):
            return [Sentence(msg("{who} loses the spell.", who=event.who))]
        case classic.SpellTested() if event.roll > event.percent:
            return [and_then(msg("The spell fails."))]
    return []


def _without_total(event: core.Event, faces: Mapping[str, Face]) -> list[Sentence]:
    """The size of a wound, without what is left.

    A classic blow has told it already. One from an enemy's ability may tell that enemy's life.
    """
    match event:
        case plus.Wounded(by=str(), points=points):
            pass
        case classic.Wounded(by=str(by), damage=points) if event.cause is not classic.Cause.BLOW:
            if not faces.get(by, _STRANGER).is_ours:
                return []
        case _:
            return []
    return [and_then(msg("{who} takes a wound of {points}.", who=event.who, points=points))]


def masked(message: Message, faces: Mapping[str, Face], event: Mapping[str, Any]) -> Message:
    """The message with public names, and with no working but the party's own."""
    involved = {key: faces.get(event.get(key) or "") for key in ("who", "target", "by")}
    subject = involved["who"] or _STRANGER
    is_masked = any(face.is_disguised for face in involved.values() if face)

    def mask(key: str, value: Any) -> object:
        match value:
            case Message():
                return masked(value, faces, event)
            case str() if value in faces:
                return faces[value].name or SOMEONE
            case tuple() if not isinstance(value, Gauge | Grid):
                return tuple(mask(key, item) for item in value)
            case Explained():
                owners = [involved[_ROLLER[key]]] if key in _ROLLER else involved.values()
                is_open = all(owner.is_ours for owner in owners if owner)
                return _without_secrets(value, is_masked) if is_open else value.value
            case Effect() if not subject.is_ours:
                return named_only(value)
        is_telltale = (isinstance(value, Name) or key == "distance") and subject.name is None
        return "?" if is_telltale else value

    return replace(message, params={key: mask(key, value) for key, value in message.params.items()})


def _without_secrets(number: Explained, is_masked: bool) -> Explained:
    """The working, with what would tell of an enemy summed up as circumstances."""
    terms = (t for t in number.terms if t.key != "level_difference")
    kept = (t for t in terms if t.key in _OWN_TERMS or not is_masked)
    told = Explained(tuple(Term("effect", t.value, "?") if t.key == "secret" else t for t in kept))
    return told.plus("circumstances", number.value - told.value)
