"""An immunity of DrD+ that is told in words: “Je imunní vůči ohni a bodným zraněním.”"""

from itertools import dropwhile

from souboj.formats.lore.bearer import Bearer
from souboj.formats.lore.facts import Facts, UnsureError, only

_EFFECTS = {"IMMUNE": "none", "SHARE": "half", "DOUBLE": "double"}
_OF_THE_LIST = ("WOUNDS_OF", "WOUND", "WEAPON", "ATTACK", "a", "i", "ani", "vuci", "proti", "na")
_SUFFERS = ("ho", "jej", "ji", "mu", "utrpi", "dostava")
_OF_THE_VERB = (*_SUFFERS, "ONLY", "HURTS", "je", "od", "pusobi", "zpusobuji")


def immunities(facts: Facts, bearer: Bearer) -> dict[str, str]:
    """The immunities that the block lacks. Every word must be known, or they may be another's."""
    facts.check_words({*bearer.names, *_OF_THE_LIST, *_OF_THE_VERB})
    effect = only(effect for role, effect in _EFFECTS.items() if facts.meanings(role))
    share = facts.take("share")
    listed = dropwhile(lambda token: not token.fits("WOUNDS_OF", *_EFFECTS), facts.tokens())
    words = (token for token in listed if token.text.isalpha())
    if not all(word.fits(*_EFFECTS, *_OF_THE_LIST, *_OF_THE_VERB) for word in words):
        raise UnsureError
    if not effect or (share and share["share"][0].roles["SHARE"] not in ("½", "1/2")):
        raise UnsureError
    is_its_own = effect == "none" or any(token.fits(*_SUFFERS) for token in facts.tokens())
    if not is_its_own or facts.meanings("VICTIM"):  # it may be the harm that it does
        raise UnsureError
    known = bearer.keys.get("immunities", {})
    kinds = sorted(kind for group in facts.meanings("WOUNDS_OF") for kind in group.split())
    if any(known.get(kind, effect) != effect for kind in kinds):
        raise UnsureError
    return {kind: effect for kind in kinds if kind not in known}
