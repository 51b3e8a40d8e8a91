"""The log as HTML, with each sum's working in an element of its own that can be put away."""

from collections.abc import Iterable
from functools import lru_cache

from markupsafe import Markup, escape

from souboj.abilities.either import AnyHistory, AnyStep
from souboj.language.figures import span
from souboj.language.narration.areas import Area, groups_in, with_areas
from souboj.language.narration.crowds import Block, Fold, folded, statuses
from souboj.language.narration.lines import Line, Sentence, as_lines, tell
from souboj.language.speaker import Speaker
from souboj.table.players.questions import events_so_far
from souboj.table.public_log import public_sentences
from souboj.table.secrecy import Face, faces, faces_now
from souboj.table.session import Session
from souboj.web.rendering import fragment

RECENT_STEPS = 40
Faces = frozenset[tuple[str, Face]]
# No name can hold a control character, so these survive escaping as ours alone.
_TAGS = {"\x01": "<b>", "\x02": "</b>", "\x03": '<span class="working"> (', "\x04": ")</span>"}


class _Marking(Speaker):
    def sum(self, total: str, working: str) -> str:
        return f"\x01{total}\x02" + (f"\x03{working}\x04" if working else "")


def _marked(html: str) -> Markup:
    for mark, tag in _TAGS.items():
        html = str.replace(html, mark, tag)
    return Markup(html)


def _spans(line: Line) -> str:
    return " ".join(
        f'<span class="{tone.name.lower()}">{escape(text)}</span>' for text, tone in line.parts
    )


def _paragraphs(sentences: Iterable[Sentence], speaker: Speaker) -> str:
    lines = as_lines(sentences, speaker)
    return "".join(
        f'<p class="{line.parts[0][1].name.lower()}">{_spans(line)}</p>' for line in lines
    )


def _html(block: Block, groups: dict[str, str], speaker: Speaker) -> str:
    if isinstance(block, Area):
        helps = {"told": speaker.say, "span": span, "statuses": statuses}
        return str(fragment("fight/area.html", speaker.lang, area=block, groups=groups, **helps))
    if isinstance(block, Fold):
        summary = " ".join(map(_spans, as_lines(block.summary, speaker)))
        inside = _paragraphs(block.sentences, speaker)
        return f'<details class="crowd"><summary>{summary}</summary>{inside}</details>'
    return _paragraphs(block, speaker)


@lru_cache(maxsize=8 * RECENT_STEPS)
def _told(step: AnyStep, lang: str) -> Markup:
    groups, speaker = groups_in(step.after), _Marking(lang)
    blocks = folded(with_areas(step.command, step.events, groups), groups)
    return _marked("".join(_html(block, groups, speaker) for block in blocks))


def full_log(history: AnyHistory, lang: str, most: int = RECENT_STEPS) -> list[tuple[int, Markup]]:
    """The last steps that have something to tell, each with its place in the history."""
    first = max(0, len(history.steps) - most)
    told = ((n, _told(step, lang)) for n, step in enumerate(history.steps[first:], first))
    return [(n, html) for n, html in told if html]


def log_so_far(session: Session) -> Markup:
    """What a command that waits for an answer has done, which says what the answer is for."""
    events = events_so_far(session.edition, session.fight)
    return as_html((sentence for event in events for sentence in tell(event)), session.speaker.lang)


def public_log(
    history: AnyHistory, lang: str, own: tuple[str, ...] = ()
) -> list[tuple[int, Markup]]:
    """The players' log, numbered afresh since a gap would betray a hidden fighter's turn."""
    now = _interned(frozenset(faces_now(history, own).items()))
    told = (_told_in_public(step, now, lang, own) for step in history.steps[-RECENT_STEPS:])
    return list(enumerate(filter(None, told)))


def as_html(sentences: Iterable[Sentence], lang: str) -> Markup:
    return _marked(_paragraphs(sentences, _Marking(lang)))


@lru_cache(maxsize=4)
def _interned(now: Faces) -> Faces:
    """The same object for the same faces, which spares each look-up a long comparison."""
    return now


@lru_cache(maxsize=8 * RECENT_STEPS)
def _told_in_public(step: AnyStep, now: Faces, lang: str, own: tuple[str, ...]) -> Markup:
    then = faces(step.after, own=own)
    known = then | {name: face for name, face in now if name not in then or then[name].name}
    return as_html(public_sentences(step.events, known), lang)
