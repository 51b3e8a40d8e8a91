"""How the many keys of an ability, a spell or a condition are laid out in an editor."""

from dataclasses import fields

from souboj.abilities.record import Ability, Condition, Outcome
from souboj.classic.magic.records import Spell
from souboj.messages import Message, msg

_MODIFIERS = "attack defense initiative protection"
_EFFECT = (
    f"damage power healing type subdual drain condition ends {_MODIFIERS} rounds shifts delay lower"
)
_ABILITY = (
    (None, "name when"),
    (msg("Effect"), _EFFECT),
    (msg("Resisted by"), "save attack_number hit_percent on_success"),
    (msg("On whom"), "target most range radius cone"),
    (msg("Cost"), "uses every time mana mana_further mana_per concentration"),
    (
        msg("Only if"),
        "with roll_at_least roll_at_most wound_at_least advantage chance under unless_under "
        "against unless_hurt_by charging when_down",
    ),
    (msg("On the blow itself"), "extra multiply"),
    (msg("Tactics"), "worth prefers"),
    (msg("In other languages"), "name_en name_cs"),
)
_SECTIONS: dict[type, tuple[tuple[Message | None, str], ...]] = {
    Ability: _ABILITY,
    Outcome: ((None, _EFFECT),),
    Condition: ((None, f"name {_MODIFIERS} state shake_off ends_on each_round"),),
}
NOT_OF_A_SPELL = {"when", "roll_at_least", "roll_at_most", "wound_at_least", "extra", "multiply"}


def sections_of(kind: type) -> list[tuple[Message | None, list[str]]]:
    """The first has no heading of its own. Any other dataclass has just that one."""
    keys = [field.name.removesuffix("_") for field in fields(kind)]
    known = set(keys) - NOT_OF_A_SPELL if kind is Spell else set(keys)
    layout = next((own for base, own in _SECTIONS.items() if issubclass(kind, base)), None)
    sections = [(title, [k for k in own.split() if k in known]) for title, own in layout or ()]
    return [section for section in sections if section[1]] or [(None, keys)]
