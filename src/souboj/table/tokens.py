"""Who is drawn on a map, and under which letters."""

from collections import Counter
from collections.abc import Iterable

from souboj.abilities.either import AnyFight
from souboj.core.fight import AnyFighter, Status


def on_map(fight: AnyFight) -> list[AnyFighter]:
    """The fighters on the map, the fallen first so that those standing are drawn on top."""
    there = (f for f in fight.fighters.values() if f.pose and f.status is not Status.FLED)
    return sorted(there, key=lambda fighter: fighter.on_feet)


def initials(names: Iterable[str]) -> dict[str, str]:
    """`Mu` for Mu and `S2` for Skřet 2; longer or otherwise where two would be alike."""
    choices = {name: _short_forms(name) for name in sorted(names)}
    wanted = Counter(forms[0] for forms in choices.values())
    labels: dict[str, str] = {}
    for name, forms in choices.items():
        free = (form for form in forms if wanted[form] == (form == forms[0]))
        labels[name] = next(free, forms[0])
        wanted[labels[name]] += labels[name] != forms[0]
    return labels


def _short_forms(name: str) -> list[str]:
    stem = name.rstrip("0123456789")
    number = name[len(stem) :][-2:]
    first, *letters = [c for c in stem if c.isalnum()] or [""]
    words = "".join(word[0] for word in stem.split()[1:] if word[0].isalnum())
    pairs = [first + letter for letter in (*words, *letters)] or [first]
    return [form + number or "?" for form in ([first, *pairs] if number else pairs)]
