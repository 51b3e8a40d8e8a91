"""TOML or JSON text into plain data, forgiving what people type.

TOML itself allows neither `síla` as a bare key nor `–1`, `ano` or „Czech quotes“ as values.
Such words are put in quotes before the standard parser sees them, and no line moves.
"""

import json
import re
import tomllib
from collections import Counter
from collections.abc import Container, Iterator

from souboj.errors import AmbiguousError, InputError, LimitError
from souboj.limits import NESTING, VALUES_IN_FILE
from souboj.messages import msg
from souboj.text import excerpt, fold

# Whatever follows a repetition is optional, so no alternative ever backtracks. (Possessive
# quantifiers would say so more plainly, but are faulty before Python 3.11.5.)
_TOKEN = re.compile(
    r"""(?P<string>"{3}(?:[^"\\]+|\\.|"(?!""))*(?:"{3,5})?|'{3}(?:[^']+|'(?!''))*(?:'{3,5})?
                  |"(?:[^"\\\n]+|\\.)*"?|'[^'\n]*'?)
      | [„“”‚‘](?P<curly>[^„“”‘’"\n]*)[“”‘’"]?
      | (?P<mark>[=,\[\]{}])
      | (?P<space>(?:\s+|\#[^\n]*)+)
      | (?P<bare>[^=,\[\]{}\#"„“”\n]+)""",
    re.VERBOSE | re.DOTALL,
)
_PLAIN_VALUE = re.compile(r"true|false|[+-]?(?:0|[1-9](?:_?[0-9]){0,17})(?:\.[0-9]{1,9})?")
_FIRST_DATA = re.compile(r"^[^=\[{#\n]*[=\[{]", re.MULTILINE)
_FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)  # around text copied from a forum or a chat
_TOML_PLACE = re.compile(r"at line ([0-9]+)")


def parse_document(text: str, keys: Container[str] = ()) -> object:
    """Parse TOML or JSON. A heading above TOML is skipped, unless it begins with one of `keys`."""
    source = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    source = _FENCE.sub("", source)
    _check_shape(source)
    return (
        _parse_json(source)
        if source.lstrip().startswith("{")
        else _parse_toml(_without_title(source, keys))
    )


def _check_shape(source: str) -> None:
    """Refuse what would take the parser long, before it starts."""
    depth = dots = values = 0
    for token in _TOKEN.finditer(source):
        values += token["mark"] in ("=", ",", "[") or token["curly"] is not None
        if values > VALUES_IN_FILE:
            raise LimitError(msg("A file may have at most {n} values.", n=VALUES_IN_FILE))
        depth = max(0, depth + (token["mark"] in ("[", "{")) - (token["mark"] in ("]", "}")))
        ends_key = token["mark"] or "\n" in (token["space"] or "")
        dots = 0 if ends_key else dots + (token["bare"] or "").count(".")
        if max(depth, dots) > NESTING:
            raise LimitError(msg("Lists and tables may nest at most {n} deep.", n=NESTING))


def _parse_json(source: str) -> object:
    try:
        return json.loads(
            source, object_pairs_hook=_without_repeats, parse_int=str, parse_float=str
        )
    except json.JSONDecodeError as error:
        raise _bad_line(source, error.lineno, repeated=False) from None


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    table = dict(pairs)
    if len(table) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise AmbiguousError(msg("“{text}” is given twice.", text=excerpt(key)))
    return table


def _parse_toml(source: str) -> object:
    try:
        return tomllib.loads("".join(_mended(source)))
    except tomllib.TOMLDecodeError as error:
        place = _TOML_PLACE.search(str(error))
        line = int(place[1]) if place else source.rstrip().count("\n") + 1
        repeated = any(sign in str(error) for sign in ("overwrite", "twice", "Duplicate"))
        raise _bad_line(source, line, repeated=repeated) from None


def _without_title(source: str, keys: Container[str]) -> str:
    """Blank out the lines above the first key, unless they look like a mistyped key."""
    data = _FIRST_DATA.search(source)
    title = source[: data.start()] if data else ""
    if any(fold(word) in keys for word in re.findall(r"^[ \t]*(\w{1,40})", title, re.MULTILINE)):
        return source
    return "\n" * title.count("\n") + source[len(title) :]


def _mended(source: str) -> Iterator[str]:
    brackets: list[str] = []
    in_value = False
    for token in _TOKEN.finditer(source):
        mark = token["mark"]
        if mark in ("[", "{"):
            brackets.append(mark if in_value else "header")
            in_value = brackets[-1] == "["
        elif mark in ("]", "}"):
            in_value = bool(brackets) and brackets.pop() != "header"
        elif mark:
            in_value = mark == "=" or brackets[-1:] == ["["]
        elif token["space"] and "\n" in token["space"] and not brackets:
            in_value = False

        if token["curly"] is not None:
            yield _quoted(token["curly"])
        elif token["bare"]:
            yield _value(token["bare"].strip()) if in_value else _key(token["bare"])
        elif token["space"]:
            yield "\n" * token["space"].count("\n") or " "
        else:
            yield token[0]


def _value(text: str) -> str:
    return text if _PLAIN_VALUE.fullmatch(text) else _quoted(text)


def _key(text: str) -> str:
    return ".".join(_quoted(part.strip()) if part.strip() else "" for part in text.split("."))


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _bad_line(source: str, line: int, *, repeated: bool) -> InputError:
    lines = source.split("\n")
    text = excerpt(lines[min(line, len(lines)) - 1].strip())
    if repeated:
        cause = msg(
            "“{text}” repeats a key or a heading. Does a [[fighters]] line belong above?", text=text
        )
    else:
        cause = msg(
            "“{text}” cannot be read. Check the =, commas, quotes and brackets here and just "
            "above.",
            text=text,
        )
    error = InputError(cause)
    error.place = (msg("line {n}", n=line),)
    return error
