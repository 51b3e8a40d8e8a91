"""What a past does: by its own third field, or by the clauses about it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from souboj.dice.expression import Dice
from souboj.formats.lore.facts import (
    Facts,
    UnsureError,
    dice,
    fixed_rounds,
    multiplied,
    only,
    rounds_in,
    spelled,
)
from souboj.formats.lore.phrases import Phrase, Slots
from souboj.formats.lore.tokens import Token

_Effect = tuple[str, str]
"""A key of a record and its value; or a `share` of the effect, which goes into the save."""

_SHIFT = 60
_AGAINST_POISON = "Odl"
_SHARES = {"½": "1/2", "¼": "1/4"}
_OPPOSITE = {"success": "failure", "failure": "success", "": "failure"}
_CLAUSES = ("save", "success", "failure", "otherwise", "damage", "amount", "share")


def resisted(facts: Facts, edition: str) -> dict[str, Any]:
    """The save, and the keys of what follows it."""
    save = facts.need("save")
    _check_end(facts.phrases)
    lucky, unlucky = _both_ways(facts, save)
    share = lucky.pop("share", "")
    if not unlucky or "share" in unlucky or (share and lucky) or lucky.keys() - {"damage"}:
        raise UnsureError
    if "attributes" not in save and "poison" not in facts.meanings("HARM"):
        raise UnsureError
    attributes = spelled(save.get("attributes", ())) or _AGAINST_POISON
    past = (attributes, spelled(save["danger"]) + (" + KZ" if "harder" in save else ""))
    return {
        "save": " ~ ".join(filter(None, (*past, share))),
        **unlucky,
        **({"on_success": lucky} if lucky else {}),
        **(_lasting(facts, edition) if "condition" in unlucky else {}),
        "delay": fixed_rounds(facts.take("delay")),
    }


def _both_ways(facts: Facts, save: Slots) -> tuple[dict[str, str], dict[str, str]]:
    told = list(_told(facts.take_all(*_CLAUSES)))
    lucky = [*_field(save.get("lucky", ())), *(own for way, own in told if way == "success")]
    unlucky = [*_field(save.get("unlucky", ())), *(own for way, own in told if way == "failure")]
    loose = [own for way, own in told if not way and own not in unlucky]
    # Beside a stated failure, an effect of no clause may be that of the blow itself.
    if loose and (unlucky or len(dict(loose)) > 1):
        raise UnsureError
    return _table(lucky), _table([*unlucky, *loose])


def _told(phrases: Sequence[Phrase]) -> Iterator[tuple[str, _Effect]]:
    """Each effect, with the clause that it stands in."""
    way, is_open = "", False
    for phrase in phrases:
        if phrase.fact in ("success", "failure", "otherwise"):
            if is_open and way != phrase.fact:  # “…, if he succeeds” looks back
                raise UnsureError
            way, is_open = _OPPOSITE[way] if phrase.fact == "otherwise" else phrase.fact, True
        elif phrase.fact == "amount" and not (way and phrase.tokens[0].fits("DIE")):
            raise UnsureError
        elif phrase.fact != "save":
            tokens = phrase.slots.get("amount") or phrase.slots.get("share") or phrase.tokens
            effects = list(_effect(tokens) if phrase.fact else _named(tokens[0]))
            yield from ((way, effect) for effect in effects)
            is_open = is_open and not (effects or tokens[0].fits("NOTHING"))
    if is_open and way == "success":
        raise UnsureError


def _field(tokens: Sequence[Token]) -> Iterator[_Effect]:
    if tokens and tokens[0].fits("!"):
        yield "share", "!"
    elif tokens:
        yield from _effect(tokens)


def _effect(tokens: Sequence[Token]) -> Iterator[_Effect]:
    first = tokens[0]
    if share := first.roles.get("SHARE"):
        yield "share", _SHARES.get(share, share)
    elif not first.fits("NUMBER", "DIE"):
        yield from _named(first)
    elif (damage := dice(tokens)) != Dice():
        yield "damage", str(damage)


def _named(token: Token) -> Iterator[_Effect]:
    if token.fits("CONDITION"):
        yield "condition", token.roles["CONDITION"]
    elif token.fits("DEATH"):
        yield "kills", "yes"


def _table(effects: Sequence[_Effect]) -> dict[str, str]:
    for key in dict(effects):
        only(value for own, value in effects if own == key)
    return dict(effects)


def _check_end(phrases: Sequence[Phrase]) -> None:
    """Raise if an unknown word follows the outcomes, since it changes them: `1k6/2k6 magů`."""
    for phrase, after in pairwise(phrases):
        is_outcome = "unlucky" in phrase.slots or phrase.fact == "amount"
        is_word = after.tokens[0].text.isalpha() or after.tokens[0].fits("+")
        if is_outcome and is_word and not after.fact and not phrase.tokens[-1].fits(")"):
            raise UnsureError


def _lasting(facts: Facts, edition: str) -> dict[str, str]:
    if (span := facts.take("lasting")) is None:
        return {}
    amount, unit = dice(span["amount"]), rounds_in(span["unit"])
    if edition == "classic" and unit >= _SHIFT:
        return {"shifts": str(multiplied(amount, unit // _SHIFT))}
    return {"rounds": str(multiplied(amount, unit))}
