"""Chances and means, written as the reader's language writes them."""

from fractions import Fraction

from souboj.language.speaker import Speaker, number

_SPACE = "\N{NO-BREAK SPACE}"


def decimal(
    value: float | Fraction, speaker: Speaker, digits: int = 1, *, signed: bool = False
) -> str:
    text = f"{float(value):{'+' if signed else ''}z.{digits}f}".replace("-", "−")
    return text.replace(".", ",") if speaker.lang == "cs" else text


def percent(share: float | Fraction, speaker: Speaker, digits: int = 1) -> str:
    """A share as a percentage. Only an exact 0 or 1 is shown as 0 % or 100 %."""
    if share in (0, 1):
        return f"{100 * int(share)}{_SPACE}%"
    step, value = 10.0**-digits, 100 * float(share)
    sign = "<" if value < step / 2 else ">" if value > 100 - step / 2 else ""
    return f"{sign}{decimal(min(max(value, step), 100 - step), speaker, digits)}{_SPACE}%"


def thousands(count: int) -> str:
    return f"{count:,}".replace(",", _SPACE)


def span(low: int, high: int, and_below: bool = False, and_above: bool = False) -> str:
    if and_below != and_above:
        return f"≤{number(high)}" if and_below else f"≥{number(low)}"
    return number(low) if low == high else f"{number(low)}{'…' if low < 0 else '–'}{number(high)}"
