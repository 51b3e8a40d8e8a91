"""What descriptions tell, put among the keys of the fighters that were read."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from souboj.errors import SoubojError
from souboj.formats.lore.reader import read_lore
from souboj.formats.notebook import Setting, key_types
from souboj.formats.reading import Data, Finding, Reading, Recruit
from souboj.language.descriptions import describe
from souboj.language.speaker import Speaker
from souboj.language.values import key_word, read_table
from souboj.language.writing import write_table
from souboj.messages import Message, msg
from souboj.text import fold

_BETWEEN_REMARKS = " • "


def with_lore(reading: Reading) -> Reading:
    """The reading with every finding accepted, and the conditions they need added to its world."""
    known = {fold(own["name"]): own for own in write_table(reading.world).get("conditions", ())}
    before, found = len(known), []
    for fighter in reading.fighters:
        lore = read_lore(reading.edition, fighter.description, fighter.keys, fighter.specials)
        found.append(list(_named_apart((_defined(one, known) for one in lore), fighter)))
    if added := list(known.values())[before:]:
        data = write_table(reading.world) | {"conditions": list(known.values())}
        shared = {**reading.shared, "conditions": [*reading.shared.get("conditions", ()), *added]}
        reading = replace(reading, world=read_table(data, type(reading.world)), shared=shared)
    setting = Setting(reading.edition, reading.world)
    pairs = zip(reading.fighters, found, strict=True)
    return replace(reading, fighters=tuple(_warned(*pair, setting) for pair in pairs))


def with_findings(fighter: Recruit, found: Iterable[Finding], setting: Setting) -> Recruit:
    """The fighter with these in the place of those that it had, and of the warnings of those."""
    keys, found = dict(fighter.keys), tuple(found)
    for finding in fighter.found:
        keys[finding.key] = _without(keys.get(finding.key), finding)
    for finding in found:
        keys[finding.key] = _with(keys.get(finding.key), finding)
    emptied = {finding.key for finding in fighter.found if not keys[finding.key]}
    keys = {key: keys[key] for key in key_types(setting.edition) if key in keys.keys() - emptied}
    settled = list(map(_warning, fighter.found))
    warnings = tuple(warning for warning in fighter.warnings if warning not in settled)
    return replace(fighter, keys=keys, found=found, sheet=setting.sheet(keys), warnings=warnings)


def told(finding: Finding, setting: Setting, speaker: Speaker) -> tuple[str, str]:
    """The finding's title, and a sentence on what it does."""
    title = speaker.say(key_word(finding.key))
    if finding.key == "unsettled":
        return title, speaker.say(msg("No rule plays this, and a forecast does not count it."))
    if finding.key == "immunities":
        read = setting.profile({finding.key: finding.value}).immunities
        each = (msg("{key}: {value}", key=key_word(k), value=vars(read)[k]) for k in finding.value)
        return title, speaker.say(tuple(each))
    (ability,) = setting.profile({finding.key: [finding.value]}).abilities
    return ability.name, describe(setting.world.program(ability), setting.world, speaker)


def _warned(fighter: Recruit, found: Sequence[Finding], setting: Setting) -> Recruit:
    if not found:
        return fighter
    try:
        fighter = with_findings(fighter, found, setting)
    except SoubojError as error:  # such as too many abilities, with the house rules
        warning = msg("The abilities in its description are left out: {why}", why=error)
        return replace(fighter, warnings=(*fighter.warnings, warning))
    warnings = (_warning(finding) for finding in found if finding.key == "unsettled")
    return replace(fighter, warnings=(*fighter.warnings, *warnings))


def _warning(finding: Finding) -> Message:
    return msg("This is not understood, and stays marked as unsettled: {text}", text=finding.words)


def _with(value: Any, finding: Finding) -> Any:
    if finding.key == "abilities":
        return [*(value or ()), finding.value]
    if finding.key == "immunities":
        return {**finding.value, **(value or {})}
    return _BETWEEN_REMARKS.join(filter(None, (value, finding.value)))


def _without(value: Any, finding: Finding) -> Any:
    if finding.key == "abilities":
        return [ability for ability in value or () if ability != finding.value]
    if finding.key == "immunities":
        return {kind: effect for kind, effect in (value or {}).items() if kind not in finding.value}
    before, _, after = (value or "").partition(finding.value)
    return (
        before + after.removeprefix(_BETWEEN_REMARKS)
        if after
        else before.removesuffix(_BETWEEN_REMARKS)
    )


def _defined(finding: Finding, known: dict[str, Data]) -> Finding:
    """Add the finding's condition to `known`, renamed if its name means something else there."""
    if not finding.conditions:
        return finding
    (condition,) = finding.conditions
    renamed = ({**condition, "name": name} for name in _names_like(condition["name"]))
    own = next(own for own in renamed if known.setdefault(fold(own["name"]), own) == own)
    return replace(finding, value={**finding.value, "condition": own["name"]}, conditions=(own,))


def _named_apart(found: Iterable[Finding], fighter: Recruit) -> Iterator[Finding]:
    """The findings without repeats, and with a name of its own for each different ability."""
    listed = fighter.keys.get("abilities", ())
    taken = {fold(own if isinstance(own, str) else own["name"]) for own in listed}
    seen = list(listed)
    for finding in (finding for finding in found if finding.value not in seen):
        seen.append(finding.value)
        if finding.key != "abilities":
            yield finding
            continue
        name = next(name for name in _names_like(finding.value["name"]) if fold(name) not in taken)
        taken.add(fold(name))
        yield replace(finding, value={**finding.value, "name": name})


def _names_like(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name} {number}" for number in count(2))
