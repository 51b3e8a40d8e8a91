"""The log as HTML, with each sum's working in an element of its own that can be put away."""

from collections.abc import Iterable
from functools import lru_cache

from markupsafe import Markup, escape

from souboj.core.history import History, Step
from souboj.language.narration.lines import Line, as_lines, narrate
from souboj.language.speaker import Speaker
from souboj.table.public_log import public_sentences
from souboj.table.secrecy import Face, faces

RECENT_STEPS = 40
Faces = frozenset[tuple[str, Face]]
# No name can hold a control character, so these survive escaping as ours alone.
_TAGS = {"\x01": "<b>", "\x02": "</b>", "\x03": '<span class="working"> (', "\x04": ")</span>"}


class _Marking(Speaker):
    def sum(self, total: str, working: str) -> str:
        return f"\x01{total}\x02" + (f"\x03{working}\x04" if working else "")


def _html(lines: Iterable[Line]) -> Markup:
    html = "".join(
        f'<p class="{line.parts[0][1].name.lower()}">'
        + " ".join(
            f'<span class="{tone.name.lower()}">{escape(text)}</span>' for text, tone in line.parts
        )
        + "</p>"
        for line in lines
    )
    for mark, tag in _TAGS.items():
        html = html.replace(mark, tag)
    return Markup(html)


@lru_cache(maxsize=8 * RECENT_STEPS)
def _told(step: Step, lang: str) -> Markup:
    return _html(narrate(step.events, _Marking(lang)))


def full_log(history: History, lang: str, most: int = RECENT_STEPS) -> list[tuple[int, Markup]]:
    """The last steps that have something to tell, each with its place in the history."""
    first = max(0, len(history.steps) - most)
    told = ((n, _told(step, lang)) for n, step in enumerate(history.steps[first:], first))
    return [(n, html) for n, html in told if html]


def public_log(history: History, lang: str) -> list[tuple[int, Markup]]:
    """Numbered afresh, since a gap would tell of a hidden fighter's turn."""
    now = _interned(frozenset(faces(history.fight).items()))
    told = (_told_in_public(step, now, lang) for step in history.steps[-RECENT_STEPS:])
    return list(enumerate(filter(None, told)))


@lru_cache(maxsize=4)
def _interned(now: Faces) -> Faces:
    """The same object for the same faces, which spares each look-up a long comparison."""
    return now


@lru_cache(maxsize=8 * RECENT_STEPS)
def _told_in_public(step: Step, now: Faces, lang: str) -> Markup:
    then = faces(step.after)
    known = then | {name: face for name, face in now if name not in then or then[name].name}
    return _html(as_lines(public_sentences(step.events, known), _Marking(lang)))
