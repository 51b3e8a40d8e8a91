"""Figures in the reader's language, and the geometry of the charts, in percent of their room."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from souboj.forecast.histogram import histogram
from souboj.forecast.results import Estimate, Forecast
from souboj.forecast.unused import unused_note
from souboj.language.figures import decimal, percent, thousands
from souboj.language.speaker import Speaker
from souboj.messages import Message

_MOST_COLUMNS = 26
_MOST_LABELS = 9
_TALLEST = 68
"""Room is left for a figure above the columns and for the labels below."""
_BASELINE = 84


class Column(NamedTuple):
    label: str
    share: str
    x: float
    y: float
    width: float
    height: float
    is_labeled: bool
    is_tallest: bool


@dataclass(frozen=True)
class Figures:
    speaker: Speaker

    def percent(self, share: float | Fraction) -> str:
        return percent(share, self.speaker, 0)

    def interval(self, chance: Estimate) -> tuple[str, str]:
        """Its ends in whole percents, since “between >99 % and 100 %” says nothing."""
        return self.percent(round(chance.low, 2)), self.percent(round(chance.high, 2))

    def decimal(self, value: float) -> str:
        return decimal(value, self.speaker)

    def count(self, count: int) -> str:
        return thousands(count)

    def not_counted(self, runs: Iterable[Forecast]) -> Message | None:
        return unused_note(run.parts for run in runs)

    def columns(self, shares: Mapping[int, float] | Mapping[int, Fraction]) -> list[Column]:
        bars = histogram(shares, _MOST_COLUMNS)
        tallest = max(bars, key=lambda bar: bar.share)
        pitch, every = 100 / max(len(bars), 6), -(-len(bars) // _MOST_LABELS)
        return [
            Column(
                label=bar.label,
                share=self.percent(bar.share),
                x=round(pitch * (index + 0.08), 2),
                y=round(_BASELINE - _TALLEST * bar.share / tallest.share, 2),
                width=round(pitch * 0.84, 2),
                height=round(_TALLEST * bar.share / tallest.share, 2),
                is_labeled=index % every == 0,
                is_tallest=bar is tallest,
            )
            for index, bar in enumerate(bars)
        ]
