"""What one command does to many at once, as a table with a row for each."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from souboj.abilities import events as abilities
from souboj.abilities.either import AnyFight
from souboj.abilities.saves import REBOUNDS, dice_in, divisor_in
from souboj.classic import events as classic
from souboj.core import events as core
from souboj.core.commands import Command, ForAll
from souboj.core.effects import Effect
from souboj.core.explained import Explained
from souboj.core.fight import Status
from souboj.core.views import Gauge, Grid
from souboj.dice.traps import Trap
from souboj.language.narration.lines import Sentence, tell
from souboj.messages import Message, msg
from souboj.plus import events as plus

CROWD = 3
"""From this many copies of one fighter on, they are told together."""
_STARTING_A_LINE = (classic.Wounded, classic.MoraleChecked, core.EffectEnded)
"""Events that belong in a target's row, although their sentence starts a new line."""


class Test(NamedTuple):
    """A roll that decides whether a target takes the effect."""

    is_spared: bool
    roll: Explained | int


@dataclass
class Fate:
    who: str
    tests: list[Test] = field(default_factory=list)
    wounds: list[Explained] = field(default_factory=list)
    left: Gauge | Grid | None = None
    status: Status | None = None
    remarks: list[object] = field(default_factory=list)

    @property
    def is_spared(self) -> bool:
        return any(test.is_spared for test in self.tests)

    @property
    def wound(self) -> int:
        return sum(wound.value for wound in self.wounds)


@dataclass
class Area:
    fates: dict[str, Fate]
    trap: Trap | None = None

    @property
    def test(self) -> Message:
        """The heading of the rolls."""
        if self.trap is None:
            return msg("roll")
        return msg("{n}", n=str(replace(self.trap, on_success="", on_failure="")))

    @staticmethod
    def marks(fates: Iterable[Fate]) -> list[Message]:
        """How many of a crowd have each remark that holds no figure of their own."""
        remarks = (remark for fate in fates for remark in fate.remarks)
        plain = [
            replace(remark, rounds=None, modifiers=()) if isinstance(remark, Effect) else remark
            for remark in remarks
            if not getattr(remark, "params", None)
        ]
        first = (remark for place, remark in enumerate(plain) if plain.index(remark) == place)
        return [msg("{status} ×{n}", status=remark, n=plain.count(remark)) for remark in first]

    def take(self, event: Any, told: Sequence[Sentence]) -> None:
        fate = self.fates[_subject(event)]
        match event:
            case abilities.Saved():
                self.trap = event.trap
                fate.tests.append(Test(event.success, event.roll))
                outcome = event.trap.on_success if event.success else event.trap.on_failure
                is_dealt = outcome in ("", "0", REBOUNDS) or dice_in(outcome) or divisor_in(outcome)
                fate.remarks += () if is_dealt else (outcome,)
                fate.remarks += (msg("turns it back"),) if outcome == REBOUNDS else ()
            case abilities.Shot():
                fate.tests.append(Test(not event.hit, event.defense))
            case classic.BoltAimed():
                fate.tests.append(Test(not event.hit, event.roll))
            case classic.Wounded():
                fate.wounds.append(event.damage)
                fate.left = Gauge(event.life, event.max_life)
            case plus.Wounded():
                fate.wounds.append(event.points)
                fate.left = Grid(event.wounds.total, event.limit)
                fate.remarks += (msg("serious wound"),) if event.serious else ()
            case core.StatusChanged():
                fate.status = event.status
            case _:
                fate.remarks += _in_short(event, fate) or [sentence.message for sentence in told]

    def by_group(self, groups: Mapping[str, str]) -> list[tuple[str, list[Fate]]]:
        """A crowd under its name, and each other target alone."""
        sizes, found = Counter(map(groups.get, self.fates)), dict[str, list[Fate]]()
        for who, fate in self.fates.items():
            is_crowd = who in groups and sizes[groups[who]] >= CROWD
            found.setdefault(groups[who] if is_crowd else who, []).append(fate)
        return list(found.items())


def _in_short(event: object, fate: Fate) -> list[object]:
    match event:
        case classic.Healed():
            fate.left = Gauge(event.life, event.max_life)
            return [msg("regains {n}", n=event.amount)]
        case plus.Healed():
            fate.left = Grid(event.wounds.total, event.limit)
            return [msg("regains {n}", n=event.points)]
        case core.EffectBegan():
            return [event.effect]
        case core.Did(deed=abilities.Fate.UNAFFECTED):
            return [msg("unaffected")]
        case classic.MoraleChecked():
            return [msg("morale {n}", n=event.roll)]
        case plus.PainRolled():
            return [msg("pain {n}", n=event.pain)]
    return []


class Told(NamedTuple):
    event: core.Event
    sentence: Sentence


def groups_in(fight: AnyFight) -> dict[str, str]:
    return {name: fighter.profile.name for name, fighter in fight.fighters.items()}


def with_areas(
    command: Command, events: Iterable[core.Event], groups: Mapping[str, str]
) -> Iterator[Told | Area]:
    """Every sentence, but those that a table stands for. `groups` has each fighter's group."""
    area = _area_of(command.fighters) if isinstance(command, ForAll) else None
    for event in events:
        told = list(tell(event))
        if not told:
            continue
        follows = told[0].follows and not isinstance(event, abilities.Invoked)
        if area and _subject(event) in area.fates and (follows or type(event) in _STARTING_A_LINE):
            area.take(event, told)
            continue
        if not (follows or isinstance(event, core.Overruled)):
            yield from _if_used(area)
            area = _area_of(_targets(event))
        for sentence in told:
            yield Told(event, sentence._replace(message=_with_crowds(sentence.message, groups)))
    yield from _if_used(area)


def _area_of(targets: Sequence[str]) -> Area | None:
    return Area({who: Fate(who) for who in targets}) if len(targets) > 1 else None


def _if_used(area: Area | None) -> Iterator[Area]:
    """The area, if anything befell a target. A spell may have failed, or not have acted yet."""
    if area and any(fate != Fate(who) for who, fate in area.fates.items()):
        yield area


def _targets(event: object) -> Sequence[str]:
    aimed = event.task.work if isinstance(event, classic.Worked) else event
    return getattr(aimed, "targets", ())


def _subject(event: Any) -> str:
    is_aimed = isinstance(event, abilities.Shot | classic.BoltAimed)
    return str(event.target if is_aimed else getattr(event, "who", ""))


def _with_crowds(message: Message, groups: Mapping[str, str]) -> Message:
    """A list of thirty goblins reads as `Goblin ×30`."""

    def short(value: object) -> object:
        if not (type(value) is tuple and all(isinstance(n, str) and n in groups for n in value)):
            return value
        sizes = Counter(groups[name] for name in value)
        crowds = {group: f"{group} ×{n}" for group, n in sizes.items() if n >= CROWD}
        return tuple(dict.fromkeys(crowds.get(groups[name], name) for name in value))

    return replace(message, params={key: short(value) for key, value in message.params.items()})
