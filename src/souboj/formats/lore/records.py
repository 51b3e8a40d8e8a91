"""The record that a statement's facts make, for each topic. A key that is not stated is `None`."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from souboj.dice.traps import parse_plus_trap
from souboj.formats.lore.bearer import Bearer
from souboj.formats.lore.facts import (
    Facts,
    UnsureError,
    dice,
    fixed_rounds,
    number,
    only,
    rounds_in,
    spelled,
)
from souboj.formats.lore.outcomes import resisted
from souboj.formats.lore.statements import Topic
from souboj.plus.magic.records import Period

Record = dict[str, Any]
"""An ability, whose `condition` may be written out."""

# Acid has no letter of its own, and a dragon's counts as poison.
_LETTERS = {"acid": "poison"}
_WOUND_TYPES = {"fire": "fire_excess"}
_PERIODS = {period.value: period.name.lower() for period in Period}


def _save(facts: Facts, bearer: Bearer) -> Iterator[Record]:
    effect = resisted(facts, bearer.edition) | _supply(facts) | {"type": _harm(facts, bearer)}
    if facts.meanings("BREATH"):
        yield {"name": "dech", "cone": number(facts.need("range")["number"]), **effect}
    elif deed := only(facts.meanings("AFAR")):
        radius = facts.number("radius")
        reach = {"radius": radius} if radius else {"range": number(facts.need("range")["number"])}
        yield {"name": deed, **reach, **effect}
    elif facts.meanings("CHARGE"):
        if any(phrase.fact in ("bonus", "total") for phrase in facts.phrases):
            yield from _charge(facts, bearer)
        name, attack = effect.get("condition", "náraz"), only(bearer.attacks_in(facts))
        yield {"name": name, "when": "hits", "with": attack, "charging": True, **effect}
    else:
        is_poison = "poison" in facts.meanings("HARM")
        deed = min(facts.meanings("CONTACT"), default="zvláštní útok")
        name = "jed" if is_poison else effect.get("condition", deed)
        yield from _on_a_hit(facts, bearer, {"name": name, **effect})


def _on_a_hit(facts: Facts, bearer: Bearer, record: Record) -> Iterator[Record]:
    """The record as an effect of a hit: one for each attack that brings it, or one for all."""
    attacks = bearer.attacks_in(facts) or bearer.marked
    is_special = any(phrase.fact == "special" for phrase in facts.phrases)
    is_poison = "poison" in facts.meanings("HARM")
    is_announced = bearer.specials and (is_special or facts.meanings("VICTIM"))
    is_by_any = facts.meanings("CONTACT") & {"dotyk", "zásah"}
    is_by_blow = facts.meanings("CONTACT") or bearer.attacks_in(facts) or is_announced
    if not (is_by_blow or is_poison) or not (attacks or is_by_any or len(bearer.attacks) <= 1):
        raise UnsureError
    if not (is_by_blow or is_special or bearer.specials):  # its poison may be in its roe
        facts.check_words(bearer.names)
    record |= {"when": "hits", "wound_at_least": facts.number("wound")}
    if not attacks or attacks == bearer.attacks.keys():
        yield record
        return
    for attack in sorted(attacks):
        name = f"{record['name']} ({attack})" if len(attacks) > 1 else record["name"]
        yield record | {"name": name, "with": attack}


def _breath(facts: Facts, bearer: Bearer) -> Iterator[Record]:
    """The record of a breath. With no dice of its own, it is the rulebook's dragon breath."""
    damage = facts.take("damage")
    is_listed = [token.text for token in facts.tokens()][:2] == ["dech", ":"]
    is_dragon = str(bearer.keys.get("vulnerability")).lower().startswith(("drak", "dragon"))
    if facts.meanings("CONDITION") or facts.meanings("DEATH"):
        raise UnsureError
    if not (damage or is_listed or is_dragon):
        raise UnsureError
    yield {
        "name": "dech",
        "cone": number(facts.need("range")["number"]),
        **({"damage": str(dice(damage["amount"]))} if damage else {"breath": True}),
        **_supply(facts),
        "type": _harm(facts, bearer),
    }


def _regeneration(facts: Facts, bearer: Bearer) -> Iterator[Record]:
    every = fixed_rounds(facts.take("every") or facts.take("delay"))
    if (every is None) == (facts.take("each_round") is None):
        raise UnsureError
    facts.take("repeats")
    facts.check_words(bearer.names)
    harms = sorted(facts.meanings("HARM"))
    if bool(harms) != (facts.take("unless") is not None) or facts.meanings("VICTIM"):
        raise UnsureError
    record: Record = {"name": "regenerace", "when": "round_end", "every": every}
    if bearer.edition == "plus":
        harms = [_WOUND_TYPES.get(harm, harm) for harm in harms]
        record["heals"] = "ordinary" if facts.meanings("ORDINARY") else None
        record["healing_power"] = facts.number("healing")
    if record.get("healing_power") is None:
        record["healing"] = str(dice(facts.need("damage")["amount"]))
    yield record | {"unless_hurt_by": harms or None}


def _mere_charge(facts: Facts, bearer: Bearer) -> Iterator[Record]:
    facts.check_words(bearer.names)
    return _charge(facts, bearer)


def _charge(facts: Facts, bearer: Bearer) -> Iterator[Record]:
    attack = only(bearer.attacks_in(facts))
    record = {"name": "rozběh", "when": "always", "charging": True, "with": attack}
    if bonus := facts.number("bonus"):
        yield record | {"attack": bonus}
        return
    total = facts.need("total")
    usual = bearer.attacks.get(attack or only(bearer.attacks) or "", {})
    if "attack_number" not in usual:
        raise UnsureError
    bonus = number(total["number"]) - usual["attack_number"]
    extra = number(total["damage"]) - usual.get("damage_bonus", 0) if "damage" in total else 0
    if min(bonus, extra) < 0 or not (bonus or extra):
        raise UnsureError
    yield record | {"attack": bonus or None, "extra": extra or None}


def _venom(facts: Facts, bearer: Bearer) -> Iterator[Record]:
    element, power, lowering = map(facts.take, ("element", "power", "lowering"))
    if not (power is not None or lowering) or "poison" not in facts.meanings("HARM"):
        raise UnsureError
    resisting, danger = facts.need("property")["attribute"], facts.need("danger")["number"]
    affliction: Record = {
        "size": number(facts.need("size")["number"]),
        "period": _PERIODS.get(rounds_in(facts.need("period")["unit"]), "?"),
        "onset": fixed_rounds(facts.take("onset")),
        "save": f"{spelled(resisting)} ~ {number(danger)}",
        "despite_success": True,
        "poison": True,
    }
    if element:
        way = "excess" if spelled(element["sign"]) == "+" else "lack"
        affliction["type"] = f"{element['element'][0].roles['ELEMENT']}_{way}"
    if power is not None:
        affliction["power"] = number(power["number"]) if power else 0
    if lowering:
        lowered = parse_plus_trap(spelled(lowering["attributes"]).replace(",", "+") + " ~ 0")
        affliction["lower"] = dict.fromkeys(lowered.attributes, number(lowering["number"]))
    venom = {"name": f"jed ({bearer.name})" if bearer.name else "jed", "affliction": affliction}
    yield from _on_a_hit(facts, bearer, {"name": "jed", "condition": venom})


def _supply(facts: Facts) -> Record:
    return {"uses": facts.number("uses"), "every": fixed_rounds(facts.take("every"))}


def _harm(facts: Facts, bearer: Bearer) -> str | None:
    harm = only(facts.meanings("HARM"))
    if bearer.edition == "plus":
        return _WOUND_TYPES.get(harm or "")
    return harm and _LETTERS.get(harm, harm)


RECORDS: Mapping[Topic, Callable[[Facts, Bearer], Iterator[Record]]] = {
    Topic.VENOM: _venom,
    Topic.SAVE: _save,
    Topic.BREATH: _breath,
    Topic.REGENERATION: _regeneration,
    Topic.CHARGE: _mere_charge,
}
