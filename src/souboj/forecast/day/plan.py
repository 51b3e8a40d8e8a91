"""A day as it is asked for: its fights, the nights between them, and the party that all share."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields, replace

from souboj.abilities.either import AnyFight
from souboj.abilities.lore import AnyEncounter, Lore
from souboj.core.decide import begin
from souboj.core.encounter import Profile
from souboj.editions.automatic import require_two_sides
from souboj.editions.registry import EDITIONS
from souboj.errors import InputError, LimitError, located
from souboj.forecast.day.care import Care
from souboj.forecast.readable import line_of
from souboj.limits import FIGHTS_IN_DAY
from souboj.messages import Message, Word, msg
from souboj.text import fold

_OF_THE_SCENE = ("side", "surprised", "at", "facing", "hidden")
_ACQUIRED = ("abilities", "items", "mana")
"""The keys of a sheet to which the present state can add."""


@dataclass(frozen=True)
class Leg:
    title: str
    encounter: AnyEncounter
    """The encounter without its map, and with the party first."""
    after_night: bool
    is_mapped: bool
    """Whether the encounter was given with a map."""


@dataclass(frozen=True)
class Day:
    legs: tuple[Leg, ...]
    party: tuple[Profile, ...]
    care: Care
    notes: tuple[Message, ...]
    """Notes on where a later encounter is not played as it is written."""

    @property
    def edition(self) -> str:
        return self.legs[0].encounter.edition

    @property
    def sheets(self) -> dict[str, Profile]:
        """Each member's sheet by the name in a fight, which for copies is not the sheet's."""
        return {name: profile for profile in self.party for name in profile.names()}

    @property
    def camp(self) -> AnyEncounter:
        return replace(self.legs[0].encounter, profiles=self.party)


def plan_day(titled: Sequence[tuple[str, AnyEncounter]], rests: Iterable[int], care: Care) -> Day:
    """`rests` are the fights, counted from 1, that a night follows.

    The first encounter gives the party and the rules, and all of them their own gear and abilities.
    """
    check_length(len(titled))
    nights, (first_title, first) = _nights(rests, len(titled)), titled[0]
    world, notes = _common_world(titled), list[Message]()
    with located(first_title):
        party = _party_of(replace(line_of(first), world=world))
    legs = []
    for number, (title, given) in enumerate(titled):
        with located(title):
            own, others = _sides_of(given, party)
            scene = {fold(profile.name): profile.surprised for profile in own}
            is_ambush = bool(own) and all(scene.values())
            ours = (replace(p, surprised=scene.get(fold(p.name), is_ambush)) for p in party)
            guests = [replace(p, side=party[0].side) for p in own if not _is_among(p, party)]
            encounter = replace(line_of(given), world=world, profiles=(*ours, *guests, *others))
            require_two_sides(_trial(encounter))
        legs.append(Leg(title, encounter, number in nights, given.board is not None))
        remarks = _departures(first, given, own, first_title)
        notes += (msg("{who}: {warning}", who=title, warning=remark) for remark in remarks)
    return Day(tuple(legs), party, care, tuple(notes))


def check_length(fights: int) -> None:
    if not 1 <= fights <= FIGHTS_IN_DAY:
        raise LimitError(msg("A day has from 1 to {most} fights.", most=FIGHTS_IN_DAY))


def _nights(rests: Iterable[int], fights: int) -> set[int]:
    nights = set(rests)
    if odd := [number for number in nights if number not in range(1, fights)]:
        raise InputError(
            msg(
                "A rest comes between two fights, so it cannot follow fight {n} of {fights}.",
                n=odd[0],
                fights=fights,
            ),
            choices=range(1, fights),
        )
    return nights


def _common_world(titled: Sequence[tuple[str, AnyEncounter]]) -> Lore:
    first_title, first = titled[0]
    kinds = [field.name for field in fields(first.world) if field.name != "rules"]
    records: dict[str, dict[str, tuple[str, object]]] = {kind: {} for kind in kinds}
    for title, encounter in titled:
        with located(title):
            if encounter.edition != first.edition:
                raise InputError(
                    msg(
                        "This is of another edition than {first}, and a day has only one.",
                        first=first_title,
                    )
                )
            for kind, known in records.items():
                for record in getattr(encounter.world, kind):
                    source, earlier = known.setdefault(fold(record.name), (title, record))
                    if earlier != record:
                        with located(Word(kind)):
                            raise _two_meanings(record.name, source)
    joined = {kind: tuple(r for _, r in known.values()) for kind, known in records.items()}
    world = replace(first.world, **joined)
    world.check()
    return world


def _two_meanings(name: str, source: str) -> InputError:
    return InputError(
        msg("“{name}” means something else in {first}; rename one.", name=name, first=source)
    )


def _trial(encounter: AnyEncounter) -> AnyFight:
    return begin(EDITIONS[encounter.edition].rules, encounter, 0)


def _first_side(encounter: AnyEncounter) -> list[Profile]:
    return [p for p in encounter.profiles if p.side == encounter.profiles[0].side and p.count]


def _party_of(first: AnyEncounter) -> tuple[Profile, ...]:
    """The party's sheets, with any potion that only the present state names added to them."""
    fighters, party = _trial(first).fighters, []
    for sheet in _first_side(first):
        spawned = fighters[sheet.names()[0]].profile
        own = {key: getattr(spawned, key) for key in _ACQUIRED if hasattr(sheet, key)}
        party.append(replace(sheet, **own))
    if not party:
        raise InputError(msg("Choose a party with at least one member."))
    return tuple(party)


def _is_among(profile: Profile, others: Iterable[Profile]) -> bool:
    return any(fold(profile.name) == fold(other.name) for other in others)


def _sides_of(given: AnyEncounter, party: Sequence[Profile]) -> tuple[list[Profile], list[Profile]]:
    """Those on the party's side, and the rest. An encounter of one side may be just enemies."""
    present = [profile for profile in given.profiles if profile.count]
    sides = {profile.side for profile in present}
    ours = next((p.side for p in present if _is_among(p, party)), None)
    if ours is None and len(sides) > 1:
        raise InputError(
            msg(
                "Nobody of the party is here: {names}. Give them, or only their enemies.",
                names=[profile.name for profile in party],
            )
        )
    others = [profile for profile in present if profile.side != ours]
    taken = fold(party[0].side)
    # Enemies with no side of their own land on the default one, “party”, so rename it.
    apart = [replace(p, side=f"{p.side} 2") if fold(p.side) == taken else p for p in others]
    return [profile for profile in present if profile.side == ours], apart


def _departures(
    first: AnyEncounter, given: AnyEncounter, own: Sequence[Profile], source: str
) -> Iterator[Message]:
    party = _first_side(first)
    sheets = {fold(profile.name): _bare(profile) for profile in party}
    if given.world.rules != first.world.rules:
        yield msg("The rules of {first} hold here too.", first=source)
    if names := [p.name for p in own if sheets.get(fold(p.name), _bare(p)) != _bare(p)]:
        yield msg("These fight as {first} has them: {names}.", first=source, names=names)
    if names := [p.name for p in party if own and not _is_among(p, own)]:
        yield msg("These are not listed, and fight all the same: {names}.", names=names)
    if names := [p.name for p in own if not _is_among(p, party)]:
        yield msg("These join for this fight only, and carry nothing on: {names}.", names=names)


def _bare(profile: Profile) -> dict[str, object]:
    return {key: value for key, value in vars(profile).items() if key not in _OF_THE_SCENE}
