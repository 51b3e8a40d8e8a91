"""Magic gear as people write it: `široký meč +2`, `kroužková +1`, `štít +1`."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeVar, cast

from souboj.classic.sheet.gear import WEAPONS, Armor, Weapon
from souboj.classic.sheet.vulnerability import Harm
from souboj.core.catalog import Catalog
from souboj.errors import InputError
from souboj.messages import Message, Name, Word, msg
from souboj.text import excerpt, fold, plain

Gear = TypeVar("Gear", bound=Weapon | Armor)
MOST_PLUS = 99
_PLUS = re.compile(r"(?P<name>.*?) ?\+ ?(?P<plus>[1-9][0-9]?)")


def split_plus(text: str) -> tuple[str, int]:
    """The name, and the bonus after it or else 0."""
    match = _PLUS.fullmatch(text.strip())
    return (match["name"], int(match["plus"])) if match else (text, 0)


@dataclass(frozen=True, slots=True)
class MagicShield:
    plus: int

    def __str__(self) -> str:
        return f"+{self.plus}"


def parse_shield(text: str) -> MagicShield:
    name, plus = split_plus(text)
    if plus and plain(name) in ("", "stit", "shield"):
        return MagicShield(plus)
    cause = msg("“{text}” is not one of the choices.", text=excerpt(text))
    raise InputError(cause, got=text, choices=(Word("yes"), Word("no"), "+1"))


def magic_weapon(weapon: Weapon, plus: int) -> Weapon:
    """The weapon with that magic bonus. A bane gets half of it here, the rest in `bane_bonus`."""
    before, after = (n // 2 if weapon.bane else n for n in (weapon.plus, plus))
    harm = Harm.MAGIC_WEAPON if weapon.harm is Harm.WEAPON else weapon.harm
    return replace(weapon, strength=weapon.strength - before + after, plus=plus, harm=harm)


def bane_bonus(plus: int) -> int:
    """What a bane adds against its kind, to raise its halved bonus to a doubled one."""
    return 2 * plus - plus // 2


def magic_armor(armor: Armor, plus: int) -> Armor:
    return replace(armor, quality=armor.quality - armor.plus + plus, plus=plus)


class GearCatalog(Catalog[Gear]):
    """A catalog that also finds any row with a bonus, as in `sword +1`."""

    def __init__(
        self,
        kind: Message,
        listed: Iterable[Gear],
        enchant: Callable[[Gear, int], Gear],
        aliases: Mapping[str, str] | None = None,
        own: Iterable[Gear] = (),
    ) -> None:
        super().__init__(kind, listed, aliases, own)
        self._enchant = enchant

    def find(self, text: str) -> Gear:
        stem, plus = split_plus(text)
        if not (stem and plus) or fold(text) in self.by_spelling:
            return super().find(text)
        row = super().find(stem)
        name = Name(f"{row.name.en} +{plus}", f"{row.name.cs} +{plus}")
        magic: Any = self._enchant(row, plus)
        return cast(Gear, replace(magic, id=f"{row.id} +{plus}", name=name, base=row.id))


def twin_of(weapon: Weapon) -> Weapon | None:
    """The thrown form of a held weapon or the reverse, with the same magic and metal."""
    if weapon.twin not in WEAPONS:
        return None
    twin = replace(WEAPONS[weapon.twin], harm=weapon.harm, bane=weapon.bane)
    return magic_weapon(twin, weapon.plus) if weapon.plus else twin
