"""Where the name of an attack ends, and what else it does begins: `drápy + nákaza`."""

import re
from collections.abc import Callable
from itertools import zip_longest

from souboj.formats.lore.tokens import tokens_of
from souboj.formats.notation.typed import shadow

_JOINT = re.compile(r"(?:\s?(?P<plus>\+)\s?|\s?[,;]\s?|\s(?:a|se?|-)\s)(?=[a-z])")
_EFFECTS = ("HARM", "CONDITION", "EFFECT", "BREATH", "DEATH")


def names_effect(words: str) -> bool:
    return any(token.fits(*_EFFECTS) for token in tokens_of(words))


def apart_from_effect(name: str, is_gear: Callable[[str], bool]) -> tuple[str, str]:
    """Split an attack's name from its effect.

    After a plus, all but a limb or gear is an effect. After a comma, only a known one is.
    """
    joints = list(_JOINT.finditer(shadow(name)))
    for joint, following in zip_longest(joints, joints[1:]):
        words = name[joint.end() : following.start() if following else None]
        is_means = is_gear(words) or any(token.fits("LIMB") for token in tokens_of(words))
        if not is_means and (joint["plus"] or names_effect(words)):
            return name[: joint.start()], name[joint.end() :]
    return name, ""
