"""Templates. Whatever they print is worded in the reader's language, and then escaped."""

import json
import re
from collections.abc import Hashable
from dataclasses import replace
from enum import Enum
from functools import cache, lru_cache
from typing import Any

from jinja2 import Environment, PackageLoader, Undefined
from markupsafe import Markup, escape
from starlette.responses import HTMLResponse

from souboj.core.views import Gauge, Grid
from souboj.dice.expression import Dice
from souboj.errors import ForbiddenError, SoubojError
from souboj.language.labels import label
from souboj.language.speaker import Speaker, number
from souboj.language.values import key_word
from souboj.messages import Message, Name, Word, msg, msg_n
from souboj.web.captions import BUTTONS, SLOTS
from souboj.web.views.screen import id_of

_FIXED = re.compile(r"""\{\{ msg\((?:"([^"{\\]+)"|'([^'{\\]+)')\) \}\}""")
_SCOPE = "\x01"
"""Stands in for a form's id. No name can hold a control character."""


class _PageSpeaker(Speaker):
    """Points to buttons, where the terminal says what to type."""

    def say(self, value: object) -> str:
        match value:
            case Message() if any(_control(*param) for param in value.params.items()):
                params = {key: _control(key, own) or own for key, own in value.params.items()}
                value = replace(value, params=params)
            case Word() | Enum():  # one that is typed as `double_step` is read as two
                return super().say(value).replace("_", " ")
        return super().say(value)

    def hint(self, error: SoubojError) -> Message | None:
        return None if isinstance(error, ForbiddenError) else super().hint(error)


def _control(key: str, value: object) -> Message | None:
    """The caption of the button or field that a message means by this word."""
    if not isinstance(value, Word) or value.context or key in ("key", "option", "detail"):
        return None
    return SLOTS.get(value.id) if key == "slot" else BUTTONS.get(value.id)


class _Worded(PackageLoader):
    """Fixed messages are worded once, as a template is loaded."""

    def __init__(self, speaker: Speaker) -> None:
        super().__init__("souboj.web")
        self._speaker = speaker

    def get_source(self, environment: Environment, template: str) -> tuple[str, str, Any]:
        source, path, is_fresh = super().get_source(environment, template)
        say = self._speaker.say
        return _FIXED.sub(lambda m: escape(say(Message(m[1] or m[2], {}))), source), path, is_fresh


@cache
def environment(lang: str) -> Environment:
    speaker = _PageSpeaker(lang)

    # Most of a page is the same few hundred words over again.
    fixed = cache(lambda text: speaker.say(Message(text, {})))
    constant = lru_cache(maxsize=4096, typed=True)(speaker.say)

    def word(value: Any) -> Any:
        if type(value) in (str, Markup):
            return value
        if type(value) is int:
            return number(value)
        if isinstance(value, Undefined):
            return ""
        if type(value) is Message and not value.params:
            return fixed(value.text)
        return constant(value) if isinstance(value, Word | Enum | Name) else speaker.say(value)

    def caption(value: object) -> str:
        text: str = word(value)
        return text[:1].upper() + text[1:]

    made = Environment(
        loader=_Worded(speaker),
        autoescape=True,
        finalize=word,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    made.globals.update(lang=lang, msg=msg, msg_n=msg_n, label=label, key_word=key_word, Word=Word)
    made.globals.update(once=once, form_part=form_part, id_of=id_of)
    made.filters.update(caption=caption, say=word, working=speaker.working, attribute_json=_json)
    made.filters.update(complaint=speaker.complaint, hint=speaker.hint)
    made.tests.update(dice=lambda v: isinstance(v, Dice))
    made.tests.update(gauge=lambda v: isinstance(v, Gauge), grid=lambda v: isinstance(v, Grid))
    return made


def _json(value: object) -> Markup:
    return escape(json.dumps(value, ensure_ascii=False))


def render(template: str, lang: str, status: int = 200, /, **values: object) -> HTMLResponse:
    return HTMLResponse(environment(lang).get_template(template).render(values), status)


def fragment(template: str, lang: str, /, **values: object) -> Markup:
    return Markup(environment(lang).get_template(template).render(values))


@lru_cache(maxsize=2048)
def once(template: str, lang: str, /, **values: Hashable) -> Markup:
    """A fragment that is rendered once for the same values."""
    return fragment(template, lang, **values)


def form_part(template: str, lang: str, scope: str, /, **values: Hashable) -> Markup:
    """A part of a form, rendered once for the same values although its id changes each turn."""
    return Markup(str.replace(once(template, lang, scope=_SCOPE, **values), _SCOPE, scope))
