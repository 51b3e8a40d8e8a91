"""The values of a classic stat block as keys of a fighter."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from souboj.classic.sheet.attributes import bonus
from souboj.classic.sheet.enchantment import split_plus
from souboj.classic.sheet.gear import WeaponKind
from souboj.classic.sheet.profile import AttackRate
from souboj.classic.sheet.vulnerability import Harm
from souboj.formats.notation.belongings import gear_named, is_gear, read_belongings, read_items
from souboj.formats.notation.circumstances import without_conditional
from souboj.formats.notation.classic_attacks import ONCE, Attack, AttackLine, read_attack_line
from souboj.formats.notation.people import read_people
from souboj.formats.notation.sums import Sum, read_sum, written
from souboj.formats.notation.typed import integer
from souboj.formats.notation.values import (
    Reader,
    Value,
    Values,
    fits,
    is_person,
    need_of_armed_creature,
    read_number,
    read_plain,
    unreadable,
    without_variable,
)
from souboj.formats.notation.vulnerabilities import read_vulnerability
from souboj.formats.notebook import Notebook, quoted
from souboj.language.values import key_word
from souboj.messages import msg
from souboj.text import fold, has_word

_LIVES = r"(?:ziv[a-z]*|zt|life)\b\.?"
_VIABILITY = re.compile(
    rf"(?:(?:½|1/2)\s?)?\(?(?P<low>[0-9]{{1,3}})\s?(?:-|nebo|alebo|az)\s?(?P<high>[0-9]{{1,3}})\s?{_LIVES}\)?"
    rf"|\(?(?P<life>[0-9]{{1,4}})\s?{_LIVES}\)?"
    r"|(?P<dice>½|1/2|[0-9]{0,3}[kd][0-9]{1,3}(?:\s?[+-]\s?[0-9]{1,4})?"
    r"|(?P<level>[0-9]{1,3})(?:\s?(?:\+\s?[0-9]{1,4}|-\s?(?P<less>[0-9]{1,4})))?)(?![0-9]|[.,]\w)"
)
_AND_LIFE = re.compile(rf"\s?[(,;]\s?([0-9]{{1,4}})\s?{_LIVES}\)?")
_ROLLED_LIFE = re.compile(r"[0-9]{0,3}[kd][0-9]{1,3}(?:\s?[+-]\s?[0-9]{1,4})?")
_SIZE = re.compile(r"(?:a0|[a-e])\b")
_GAIT = re.compile(r"\s?/\s?([^\W\d]+(?: tvor)?)")
SCORES = ("strength", "dexterity", "constitution", "intelligence", "charisma")
_SCORE = re.compile(r"[0-9]{1,2}\s?(?:/\s?[+-]?[0-9]{1,2}|\((?:[+-][0-9]{1,2}|0)\))(?=\s?[,;])")
_SUMS = ("defense_number", "attack_number")
_MAY_VARY = ("viability", "life", *SCORES, *_SUMS)
_AVERAGE = 11
_FROM_AVERAGE = sorted(range(1, 100), key=lambda score: abs(score - _AVERAGE))
_DEFENSE = ("defense_number", "armor", "armor_quality"), msg("No defense is given in numbers.")


def read_values(notes: Notebook, values: Values) -> None:
    """Read a block's values, the sums last: what they mean depends on the gear and the scores."""
    for key in sorted(values, key=lambda key: _SUMS.index(key) if key in _SUMS else -1):
        value = without_variable(notes, values[key]) if key in _MAY_VARY else values[key]
        _READERS.get(key, read_plain)(notes, key, value)


def note_gaps(notes: Notebook, values: Values) -> None:
    """What a stat block should have said."""
    notes.need(("viability", "life"), msg("Without it, life is not known."))
    if is_person(notes):
        need_of_armed_creature(notes, values, *_DEFENSE)
    else:
        if not notes.specials:
            notes.need(
                ("attack_number", "attacks", "weapon"), msg("No attack is given in numbers.")
            )
        notes.need(*_DEFENSE)
        if absent := [key for key in ("constitution", "size") if not notes.has(key, "kind")]:
            notes.warn(
                msg("Not given, so a human's stands in: {keys}.", keys=tuple(map(key_word, absent)))
            )


def _score_for(notes: Notebook, key: str, wanted: int | None, words: str) -> None:
    """A block gives only the bonus, and the rules use nothing else of a score."""
    if not wanted or notes.has(key):
        return
    signed = f"{wanted:+}"
    if nearest := next((score for score in _FROM_AVERAGE if bonus(score) == wanted), None):
        notes.take(key, nearest, words, msg("stands for the bonus {n}", n=signed))
    else:
        notes.leave(signed, words)


def _score(notes: Notebook, key: str, value: Value) -> None:
    if re.fullmatch(r"[+-]\s?[0-9]{1,2}", value.shadow):
        _score_for(notes, key, integer(value.shadow), value.words)
    elif found := _SCORE.match(value.shadow):
        notes.take(key, found[0], value.words)
        read_belongings(notes, value.text[found.end() :], value)
    else:
        read_plain(notes, key, value)


def _viability(notes: Notebook, key: str, value: Value) -> None:
    found = _VIABILITY.match(value.shadow)
    if not found:
        unreadable(notes, key, value, "3+2")
        return
    end = found.end()
    if found["life"]:
        notes.take("life", found["life"], value.words)
    elif found["low"]:
        notes.take(key, f"{found['low']}-{found['high']}", value.words)
    else:
        notes.take(key, "".join(found["dice"].split()), value.words)
        if found["less"] and int(found["less"]) > int(found["level"]):
            notes.warn(msg("“{text}” is read as a range of life.", text=quoted(value.words)))
        if life := _AND_LIFE.match(value.shadow, end):
            notes.take("life", life[1], value.words)
            end = life.end()
    notes.leave(value.text[end:], value.words)


def _life(notes: Notebook, key: str, value: Value) -> None:
    """Read life. Dice in place of a number are taken as the viability."""
    if _ROLLED_LIFE.fullmatch(value.shadow) and not notes.has("viability"):
        notes.take("viability", "".join(value.shadow.split()), value.words)
    elif re.match(r"[0-9]{1,4}[,;]\s", value.text):
        read_belongings(notes, read_number(notes, key, value), value)
    else:
        read_plain(notes, key, value)


def _size(notes: Notebook, key: str, value: Value) -> None:
    found = _SIZE.match(value.shadow)
    if notes.take(key, found[0] if found else value.text, value.words) and found:
        read_belongings(notes, value.text[found.end() :], value)


def _mobility(notes: Notebook, key: str, value: Value) -> None:
    rest = read_number(notes, key, value)
    gait = _GAIT.match(rest)
    if gait and not notes.has("gait") and fits(notes, "gait", Value("", gait[1])):
        notes.take("gait", gait[1], value.words)
        rest = rest[gait.end() :]
    notes.ignore(quoted(rest.lstrip(" /")))


def _defense(notes: Notebook, key: str, value: Value) -> None:
    found = read_sum(value.shadow, 0, partial(is_gear, notes, "armor"))
    if not found:
        unreadable(notes, key, value, "(+1 + 3) = 4")
        return
    _check_sum(notes, found, value.text[: found.end])
    _score_for(notes, "dexterity", found.bonus, value.words)
    if found.figures:
        notes.take(key, found.figures[0].number, value.words)
        if found.figures[0].damage is not None or found.figures[1:]:
            notes.leave(re.split("[/,]", value.text, maxsplit=1)[-1], value.words)
    elif found.gear:
        _gear(notes, "armor", value.text[slice(*found.gear)], value.words)
        notes.need(("armor", "armor_quality", key), msg("The defense number depends on it."))
    read_belongings(notes, value.text[found.end :], value)


def _gear(notes: Notebook, key: str, name: str, words: str) -> None:
    if name and not notes.has(key):
        notes.take(key, name, words)


def _check_sum(notes: Notebook, found: Sum, words: str) -> None:
    if found.worked_out:
        notes.warn(
            msg(
                "“{text}” does not add up: the bracket gives {sum}. The stated result is used.",
                text=quoted(words),
                sum=tuple(map(written, found.worked_out)),
            )
        )


def _listed_attacks(notes: Notebook, key: str, value: Value) -> None:
    if fits(notes, "attacks_per_round", value):
        read_plain(notes, "attacks_per_round", value)
    elif fits(notes, key, value) or not _attack_line(notes, value).attacks:
        read_plain(notes, key, value)
    else:
        _attacks(notes, key, value)


def _attack_line(notes: Notebook, value: Value) -> AttackLine:
    return read_attack_line(value.text, partial(is_gear, notes))


def _attacks(notes: Notebook, key: str, value: Value) -> None:
    line = _attack_line(notes, value)
    if not (line.attacks or line.special):
        unreadable(notes, key, value, "(+2 + 3/+1) = 5/+1")
        return
    line.attacks = without_conditional(notes, line.attacks, value)
    natural = []
    for attack in line.attacks:
        if attack is line.attacks[0] and _needs_holding(notes, attack.name):
            _gear(notes, "weapon", attack.name, value.words)
        _check_attack(notes, attack)
        if attack.sum.gear or (key == "attack_number" and _is_with_weapon(notes, attack, line)):
            _armed_attack(notes, attack, value)
        else:
            natural.append(attack)
    if natural:
        notes.take("attacks", list(_natural_attacks(natural)), value.words)
    if (rate := _rate(line, natural)) and not notes.has("attacks_per_round"):
        notes.take("attacks_per_round", str(AttackRate(rate)), value.words)
    if any(attack.alternative for attack in natural[1:]):
        notes.warn(
            msg("The attacks are alternatives, but all are used in turn. Delete the unwanted ones.")
        )
    if line.special:
        notes.specials.append(value.words)
    if line.effects:  # the mark may be settled by another ability, and these words would be gone
        notes.keep(value.words)
    notes.described += (effect for effect in line.effects if re.search("[0-9]", effect))
    for rest in line.unread:
        if re.search("[0-9]", rest):
            notes.described.append(rest.strip(" \n,;"))
        read_belongings(notes, rest, value)


def _check_attack(notes: Notebook, attack: Attack) -> None:
    _check_sum(notes, attack.sum, attack.words)
    # `3 + 4` and `5/6` could each be two attacks.
    if re.fullmatch(r"[0-9]+\s?[+/]\s?[1-9][0-9]*", attack.words):
        notes.warn(
            msg(
                "“{text}” is read as one attack: {attack}.",
                text=quoted(attack.words),
                attack=written(attack.sum.figures[0]),
            )
        )
    is_in_hand = bool(attack.name) and _is_in_hand(notes, attack.name)
    if (attack.ranged or _is_launcher(notes, attack.name)) and not is_in_hand:
        notes.warn(
            msg(
                "The range of “{text}” is not read; it counts as melee.",
                text=quoted(attack.name or attack.words),
            )
        )


def _is_launcher(notes: Notebook, name: str) -> bool:
    """A bow, crossbow or sling of the tables. As a natural attack it could not shoot."""
    weapon = gear_named(notes, "weapon", name)
    return weapon is not None and weapon.kind is WeaponKind.LAUNCHER


def _needs_holding(notes: Notebook, name: str) -> bool:
    """A launcher, or a magic weapon of the tables."""
    is_magic = bool(split_plus(name)[1]) and gear_named(notes, "weapon", name) is not None
    return is_magic or _is_launcher(notes, name)


def _is_in_hand(notes: Notebook, name: str) -> bool:
    """Whether the name is of the weapon in hand. `meč +2` may be short for `široký meč +2`."""
    held = notes.keys.get("weapon", "")
    return fold(name) == fold(held) or (bool(split_plus(name)[1]) and has_word(held, name))


def _is_with_weapon(notes: Notebook, attack: Attack, line: AttackLine) -> bool:
    if attack.name:
        return fold(attack.name) in ("zbran", "weapon") or _is_in_hand(notes, attack.name)
    is_alone = len(line.attacks) == len(attack.sum.figures) == 1
    return is_alone and (notes.strict or is_person(notes) or notes.has("attacks"))


def _armed_attack(notes: Notebook, attack: Attack, value: Value) -> None:
    if attack.sum.gear:
        name = value.text[slice(*attack.sum.gear)]
        if name and notes.has("weapon") and not _is_in_hand(notes, name):
            notes.take("spare_weapons", [*notes.keys.get("spare_weapons", ()), name], value.words)
            return
        _gear(notes, "weapon", name, value.words)
        _bonus_with_weapon(notes, attack.sum.bonus, value.words)
        notes.need(("weapon", "attack_number"), msg("The attack number depends on it."), first=True)
    for number, damage in attack.sum.figures[:1]:
        notes.take("attack_number", number, value.words)
        if damage is not None:
            notes.take("damage_bonus", damage, value.words)


def _bonus_with_weapon(notes: Notebook, stated: int | None, words: str) -> None:
    """Read the bonus beside a weapon as a score. If the score disagrees, fix the attack number."""
    weapon = gear_named(notes, "weapon", notes.keys.get("weapon", ""))
    score = "dexterity" if weapon and weapon.ranged else "strength"
    _score_for(notes, score, stated, words)
    if weapon and stated is not None and bonus(notes.keys.get(score, _AVERAGE)) != stated:
        notes.take("attack_number", stated + weapon.strength, words)


def _natural_attacks(attacks: list[Attack]) -> Iterator[dict[str, Any]]:
    """The attacks as tables. Among others, a repeated attack is listed once for each use."""
    for attack in attacks:
        figures = attack.sum.figures
        names = [name.strip() for name in attack.name.split(",")]
        names = names if len(names) == len(figures) else [attack.name] * len(figures)
        for name, (number, damage) in zip(names, figures, strict=True):
            keys: dict[str, object] = {"attack_number": number, "damage_bonus": damage or 0}
            if split_plus(name)[1]:
                keys["type"] = Harm.MAGIC_WEAPON.value
            for _ in range(_copies(attack, attacks)):
                yield {"name": name, **keys} if name else keys


def _copies(attack: Attack, attacks: list[Attack]) -> int:
    return max(1, attack.rate // ONCE) if len(attacks) > 1 else 1


def _rate(line: AttackLine, natural: list[Attack]) -> int | None:
    """The attacks per two rounds; None for the usual rate of each listed attack once a round."""
    routine = [attack for attack in natural or line.attacks if not attack.alternative]
    rate = sum(attack.rate * max(1, len(attack.sum.figures)) for attack in routine)
    usual = ONCE * max(1, len(list(_natural_attacks(natural))))
    return line.rate or (rate if rate and rate != usual else None)


_READERS: dict[str, Reader] = {
    **dict.fromkeys(SCORES, _score),
    "viability": _viability,
    "life": _life,
    "size": _size,
    "vulnerability": read_vulnerability,
    "race": read_people,
    "profession": read_people,
    "items": read_items,
    "mobility": _mobility,
    "attack_number": _attacks,
    "attacks": _listed_attacks,
    "defense_number": _defense,
}
