"""Attack numbers that hold only sometimes: `9 (s rozběhem)`, `7 (velikost B)`, `5 (zezadu)`."""

import re

from souboj.formats.notation.classic_attacks import Attack
from souboj.formats.notation.sums import written
from souboj.formats.notation.typed import shadow
from souboj.formats.notation.values import Value
from souboj.formats.notebook import Notebook, quoted
from souboj.messages import msg

_PREPOSITION = r"(?:[sz][eo]?|v[eo]?|za|na|po|pri|proti|pod|bez|behem|pokud|kdyz|jen|pouze)\s"
_CIRCUMSTANCE = re.compile(
    rf"^{_PREPOSITION}|\b(?:pokud|kdyz|proti|pri)\s|\b(?:zezadu|zepredu|zboku|shora|stremhlav)\b"
    r"|\b(?:rozbeh|rozjezd|najezd|nalet)|\bvel(?:\.|i?kost[a-z]?)\s?(?P<size>a0|[a-e])\b"
)


def without_conditional(notes: Notebook, attacks: list[Attack], value: Value) -> list[Attack]:
    """The attacks made every round.

    These are the ones with no circumstance; failing that, those for the fighter's size, or for the
    first circumstance.
    """
    names = {shadow(attack.name) for attack in attacks}
    circumstances = [_circumstance(attack, names) for attack in attacks]
    size = str(notes.keys.get("size")).lower()
    usual = next((own for own in ("", size, *circumstances) if own in circumstances), "")
    for attack, circumstance in zip(attacks, circumstances, strict=True):
        if circumstance != usual:
            figures = ", ".join(map(written, attack.sum.figures))
            words = f"{figures} ({', '.join(filter(None, (attack.name, attack.remark)))})"
            notes.keep(value.words)
            notes.described.append(words)
            notes.warn(
                msg(
                    "“{text}” holds only sometimes, so it is no further attack.", text=quoted(words)
                )
            )
    return [attack for attack, own in zip(attacks, circumstances, strict=True) if own == usual]


def _circumstance(attack: Attack, names: set[str]) -> str:
    """When the attack applies, or "".

    `roh z výšky` states a circumstance beside a plain `roh`; alone, `ocas s ostny` is just a name.
    """
    name = shadow(attack.name)
    for text in (name, shadow(attack.remark)):
        if found := _CIRCUMSTANCE.search(text):
            return found["size"] or text[found.start() :]
    phrase = re.search(rf",?\s{_PREPOSITION}", name)
    return name[phrase.start() :] if phrase and name[: phrase.start()] in names else ""
