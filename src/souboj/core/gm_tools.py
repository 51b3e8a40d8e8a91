"""The game master's tools, which are the same in every edition."""

from collections.abc import Callable
from dataclasses import replace
from itertools import count, islice

from souboj.core import order
from souboj.core.commands import (
    Add,
    AttackTogether,
    Command,
    GoFirst,
    LayMap,
    Modify,
    Paint,
    Place,
    Remove,
    Set,
)
from souboj.core.draft import BaseDraft, Draft
from souboj.core.edition import Edition
from souboj.core.effects import Effect
from souboj.core.encounter import Profile, W
from souboj.core.events import (
    EffectBegan,
    GearAdded,
    Joined,
    Placed,
    Removed,
    Renamed,
    StatusChanged,
)
from souboj.core.fight import AnyFighter, BaseFight, F, Status
from souboj.core.ground import moved_place, nearest_enemy
from souboj.core.hexmap import tools
from souboj.errors import IllegalError, InputError, LimitError, located
from souboj.limits import FIGHTERS_IN_FIGHT
from souboj.messages import Word, msg
from souboj.text import fold


def bring_in(
    edition: Edition[F, W], draft: Draft[F, W], profile: Profile, names: list[str]
) -> None:
    """The players' side starts at one end of the encounter's distance, all others at the other."""
    check_room(len(draft.fight.fighters) + len(names))
    taken = {fold(name) for name in draft.fight.fighters}
    place = 0 if profile.side == draft.fight.party else draft.fight.encounter.distance
    with located(msg("fighter {name}", name=profile.name)):
        for name in names:
            if fold(name) in taken:
                cause = msg("Two fighters are called “{name}”; rename one or use count.", name=name)
                raise InputError(cause)
            draft.emit(
                Joined(
                    replace(
                        edition.spawn(draft, profile, name),
                        place=place,
                        surprised=profile.surprised,
                    )
                )
            )


def check_room(fighters: int) -> None:
    if fighters > FIGHTERS_IN_FIGHT:
        raise LimitError(msg("A fight may have at most {n} fighters.", n=FIGHTERS_IN_FIGHT))


def add(edition: Edition[F, W], draft: Draft[F, W], command: Add) -> None:
    check_room(command.count)
    if command.world:
        draft.emit(GearAdded(command.world))
    listed = (p for p in draft.fight.encounter.profiles if p.name == command.template)
    profile = command.profile or next(listed)
    names = _fresh_names(draft.fight, profile, command.count)
    profile = _disguised(draft.fight, replace(profile, side=command.side or profile.side), command)
    bring_in(edition, draft, profile, names)
    tools.deploy(draft, draft.fight.encounter.distance)


def _disguised(fight: BaseFight, profile: Profile, command: Add) -> Profile:
    """A new copy keeps the secrets of those before it."""
    present, departed = (
        [f.profile for f in fighters if _is_copy(f, profile) and f.side != fight.party]
        for fighters in (fight.fighters.values(), fight.departed)
    )
    copies = () if profile.side == fight.party else present or departed
    aliases = (command.alias, *(copy.alias for copy in copies), profile.alias)
    return replace(
        profile,
        hidden=command.hidden or any(one.hidden for one in (profile, *copies)),
        alias=next(filter(None, aliases), None),
        shown_health=copies[-1].shown_health if copies else profile.shown_health,
    )


def _is_copy(fighter: AnyFighter, of: Profile) -> bool:
    """Whether the fighter was made from that profile, even if renamed since."""
    return of.name in (fighter.profile.name, fighter.first_name.rstrip("0123456789").strip())


def _fresh_names(fight: BaseFight, profile: Profile, n: int) -> list[str]:
    used = {fold(name) for name in (*fight.ever_named, *fight.removed)}
    if n == 1 and used.isdisjoint((fold(profile.name), fold(f"{profile.name} 1"))):
        return [profile.name]
    first = 2 if fold(profile.name) in used else 1
    numbered = (f"{profile.name} {number}" for number in count(first))
    return list(islice((name for name in numbered if fold(name) not in used), n))


def remove(_: Edition[F, W], draft: Draft[F, W], command: Remove) -> None:
    draft.emit(Removed(command.who))


def set_value(edition: Edition[F, W], draft: Draft[F, W], command: Set) -> None:
    key, value = command.setting
    if key == "name" and len(command.fighters) > 1:
        raise IllegalError(msg("Fighters are renamed one at a time."))
    for who in command.fighters:
        if key == "name":
            _rename(draft, who, str(value))
        else:
            _set_one(edition, draft, who, key, value)


def _rename(draft: BaseDraft, who: str, name: str) -> None:
    others = (old for old, fighter in draft.fight.ever_named.items() if fighter.name != who)
    if fold(name) in map(fold, others):
        raise IllegalError(
            msg("Someone in this fight is or was called “{name}”.", name=name), got=name
        )
    if name != who:
        draft.emit(Renamed(who, name))


def _set_one(edition: Edition[F, W], draft: Draft[F, W], who: str, key: str, value: object) -> None:
    fighter, fight = draft[who], draft.fight
    if key == "distance" and fight.board:
        raise IllegalError(msg("On a map, move the fighter with “{verb}”.", verb=Word("place")))
    if key == "distance" and isinstance(value, int) and (enemy := nearest_enemy(fight, fighter)):
        beside = replace(fighter, place=enemy.place)
        draft.emit(Placed(who, moved_place(fight, beside, enemy, value, away=True)))
    elif key == "fled" and value != (fighter.status is Status.FLED):
        draft.emit(StatusChanged(who, Status.FLED if value else Status.FIGHTING))
        tools.make_room(draft, who)
    elif key == "surprised":
        draft.note(who, surprised=value)
    edition.set(draft, who, key, value)


def modify(_: Edition[F, W], draft: Draft[F, W], command: Modify) -> None:
    modifiers = ((command.scope, command.value),)
    draft.emit(EffectBegan(command.who, Effect("modifier", None, modifiers, once=True, known=True)))


TOOLS: dict[type[Command], Callable[..., None]] = {
    GoFirst: order.go_first,
    AttackTogether: order.attack_together,
    Add: add,
    Remove: remove,
    Set: set_value,
    Place: tools.place,
    Paint: tools.paint,
    LayMap: tools.lay,
    Modify: modify,
}
