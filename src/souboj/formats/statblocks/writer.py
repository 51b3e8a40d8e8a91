"""Fighters as stat blocks in the layout of Czech bestiaries."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from souboj.classic.sheet import profile as classic
from souboj.classic.sheet.attributes import bonus
from souboj.classic.sheet.profile import Gait
from souboj.core.encounter import Profile
from souboj.errors import InputError
from souboj.formats.catalogs import in_language
from souboj.formats.notation.cells import spoken
from souboj.formats.notation.plus import PROPERTIES
from souboj.formats.notation.plus_attacks import ELEMENTS, LETTERS, SIGNS
from souboj.formats.notation.remarks import REMARKS, written_remarks
from souboj.formats.notation.sums import Figure, written
from souboj.formats.notation.values import PERSON_KEYS
from souboj.formats.notebook import Setting, key_types
from souboj.formats.reading import Data
from souboj.formats.statblocks.reader import DERIVED, read_stat_blocks
from souboj.formats.statblocks.verbatim import in_quotes
from souboj.language.speaker import Speaker
from souboj.language.values import key_word
from souboj.language.writing import write_table
from souboj.plus.sheet import profile as plus
from souboj.plus.sheet.profile import EffectOf

Lines = dict[tuple[str, ...], str]
"""A block's lines, each under the keys that it states."""

_ORDER = {
    "classic": "race profession level viability life attack_number attacks defense_number "
    "constitution size morale vulnerability mobility",
    "plus": "race profession strength toughness endurance speed senses fight attack defense "
    "fight_number attack_number attacks base_of_wounds defense_number protection wounds "
    "wound_limit immunities size",
}
_LABELS = {"wounds": "Stará zranění", "fight_number": "BČ"}
_TYPE_LETTERS = {kind: letter.upper() for letter, kind in LETTERS.items()} | {
    f"{element}_{side}": sign + mark.title()
    for mark, element in ELEMENTS.items()
    for sign, side in SIGNS.items()
}
_FACTORS = {EffectOf.NONE: "", EffectOf.HALF: "½", EffectOf.DOUBLE: "2×"}
_OF_THE_ENCOUNTER = {"side": "party", "at": None, "facing": None}


def stat_blocks(profiles: Sequence[Profile], setting: Setting) -> tuple[str, tuple[str, ...]]:
    """The text, and the names of those who do not read back from it."""
    blocks = [(profile.name, *_stat_block(profile, setting)) for profile in profiles]
    inexact = tuple(name for name, _, is_exact in blocks if not is_exact)
    return "\n".join(text for _, text, _ in blocks), inexact


def _stat_block(profile: Profile, setting: Setting) -> tuple[str, bool]:
    """The block, and whether it reads back to the same fighter.

    The usual notation cannot say everything of an attack. Where it falls short, the attacks are
    written key by key.
    """
    own = replace(in_language(profile, setting.edition, setting.world, "cs"), **_OF_THE_ENCOUNTER)  # type: ignore[arg-type]
    keys = write_table(own)
    usual = dict(_LAYOUTS[setting.edition](own, _printed(keys, setting)))
    spelled_out = {stated: line for stated, line in usual.items() if "attacks" not in stated}
    remarks = written_remarks(own, setting.world)
    in_full = {key: in_quotes(text) for key, text in remarks.items()}
    brief = in_full | {key: text for key, text in remarks.items() if not {"\n", "{"} & set(text)}
    texts = (
        _text(own, lines, setting.edition, title) + _remark_lines(last)
        for title in (own.name, f"Jméno: {own.name}")
        for lines in (usual, spelled_out)
        for last in ([brief] if brief == in_full else [brief, in_full])
    )
    if exact := next((text for text in texts if _reads_back(text, keys, setting)), None):
        return exact, True
    return _text(own, usual, setting.edition, own.name) + _remark_lines(in_full), False


def _remark_lines(remarks: dict[str, str]) -> str:
    return "".join(f"{_label(key)}: {text}\n" for key, text in remarks.items())


def _label(key: str) -> str:
    label = _LABELS.get(key) or Speaker("cs").say(key_word(key))
    return label[0].upper() + label[1:]


def _printed(keys: Data, setting: Setting) -> Data:
    """The numbers that are given, and for a person those that follow from the gear."""
    numbers = setting.sheet(keys).numbers if keys.keys() & PERSON_KEYS else {}
    return {key: keys.get(key, numbers.get(key)) for key in DERIVED}


def _text(profile: Profile, usual: Lines, edition: str, title: str) -> str:
    czech, types = Speaker("cs"), key_types(edition)
    stated = {"name", *REMARKS, *(key for keys in usual for key in keys)}
    lines = dict(usual)
    for key in (key for key in write_table(profile) if key not in stated):
        lines[(key,)] = f"{_label(key)}: {czech.say(spoken(getattr(profile, key), types[key]))}"
    order = [*_ORDER[edition].split(), *types]
    ordered = (lines[keys] for keys in sorted(lines, key=lambda keys: order.index(keys[0])))
    return "\n".join((title, *ordered)).replace("−", "-") + "\n"


def _reads_back(text: str, keys: Data, setting: Setting) -> bool:
    try:
        fighters = read_stat_blocks(text, setting).fighters
    except InputError:
        return False
    return [_essence(fighter.keys, setting) for fighter in fighters] == [_essence(keys, setting)]


def _essence(keys: Data, setting: Setting) -> object:
    """The fighter in a form for comparing.

    A number may be given or derived, and a viability spelled in several ways.
    """
    own, numbers = vars(setting.profile(keys)), setting.sheet(keys).numbers
    viability = own.get("viability")
    return (
        own
        | {key: numbers.get(key) for key in DERIVED}
        | {"viability": viability and (viability.level, viability.life)}
    )


def _classic(profile: classic.Profile, numbers: Data) -> Iterator[tuple[tuple[str, ...], str]]:
    attacks = [
        _named(written(Figure(attack.attack_number, attack.damage_bonus)), attack.name, " ({})")
        for attack in profile.attacks
    ]
    if profile.attack_number is not None or (
        profile.weapon and numbers["attack_number"] is not None
    ):
        figure = written(Figure(numbers["attack_number"], numbers["damage_bonus"]))
        attacks.insert(0, f"{figure} ({profile.weapon or 'zbraň'})")
        yield ("attack_number", "damage_bonus", "attacks"), f"Útočné číslo: {' + '.join(attacks)}"
    elif attacks:
        yield ("attacks",), f"Útočné číslo: {' + '.join(attacks)}"
    if (defense := numbers["defense_number"]) is not None:
        agility = bonus(profile.dexterity)
        working = (
            f"({agility:+} + {defense - agility}) = " if agility and defense >= agility else ""
        )
        yield ("defense_number",), f"Obranné číslo: {working}{defense}"
    if profile.mobility is not None and profile.gait is not Gait.NORMAL:
        yield (
            ("mobility", "gait"),
            f"Pohyblivost: {profile.mobility}/{Speaker('cs').say(profile.gait)}",
        )


def _plus(profile: plus.Profile, numbers: Data) -> Iterator[tuple[tuple[str, ...], str]]:
    yield PROPERTIES, "Vlastnosti: " + "/".join(str(getattr(profile, key)) for key in PROPERTIES)
    labels = {
        "fight": "Boj",
        "attack": "Útok",
        "defense": "Obrana",
        "fight_number": "BČ",
        "defense_number": "OČ",
        "base_of_wounds": "ZZ",
        "wound_limit": "Mez zranění",
    }
    for key, label in labels.items():
        if numbers[key] is not None:
            yield (key,), f"{label}: {numbers[key]}"
    hits = [_named(str(attack.attack_number), attack.name, " {}") for attack in profile.attacks]
    wounds = [
        _named(f"{a.wounds} {_TYPE_LETTERS.get(a.wound_type, '±O')}", a.name, ", {}")
        for a in profile.attacks
    ]
    if profile.attack_number is not None or (
        profile.weapon and numbers["attack_number"] is not None
    ):
        hits.insert(0, f"{numbers['attack_number']} {profile.weapon or 'zbraň'}")
    if hits and all(attack.attack_number is not None for attack in profile.attacks):
        dealt = "\nZranění: " + "\n\t".join(wounds) if wounds else ""
        yield ("attack_number", "attacks"), "ÚČ: " + "\n\t".join(hits) + dealt
    effects = {
        kind: effect for kind, effect in vars(profile.immunities).items() if effect in _FACTORS
    }
    if effects and effects.keys() <= _TYPE_LETTERS.keys():
        yield (
            ("immunities",),
            "Nezranitelnost: "
            + ", ".join(_FACTORS[e] + _TYPE_LETTERS[kind] for kind, e in effects.items()),
        )


def _named(figure: str, name: str | None, form: str) -> str:
    return figure + form.format(name) if name else figure


_LAYOUTS: dict[str, Callable[[Any, Data], Iterator[tuple[tuple[str, ...], str]]]] = {
    "classic": _classic,
    "plus": _plus,
}
