"""Chances in a terminal: columns of figures, and distributions as bars."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from rich import box
from rich.table import Table
from rich.text import Text

from souboj.cli.display.terminal import Terminal
from souboj.forecast.histogram import histogram
from souboj.forecast.results import Estimate, Fate, Forecast, mean_of, notes_of
from souboj.forecast.unused import Parts, unused_note
from souboj.language.figures import decimal, percent, thousands
from souboj.messages import Message, msg

_WIDTH = 30
_EIGHTHS = " ▏▎▍▌▋▊▉"


def bar(share: float, width: int = _WIDTH, style: str = "cyan") -> Text:
    whole, eighths = divmod(round(8 * width * share), 8)
    return Text(("█" * whole + _EIGHTHS[eighths]).rstrip(), style)


def fate_bar(fate: Fate, width: int = 20) -> Text:
    """A bar that is solid for the chance of death, and shaded for any other fall."""
    dead, out = round(width * fate.dead), round(width * fate.out)
    return Text.assemble(("█" * dead, "red"), ("▒" * (out - dead), "yellow"))


class Charts(Terminal):
    def percent(self, share: float | Fraction) -> str:
        return percent(share, self.speaker)

    def decimal(self, value: float | Fraction, digits: int = 1) -> str:
        return decimal(value, self.speaker, digits)

    def estimate(self, what: object, chance: Estimate, style: str = "cyan") -> tuple[object, ...]:
        """A table row with the chance, its interval and its bar."""
        interval = f"{self.decimal(100 * chance.low)}–{self.decimal(100 * chance.high)}"
        return what, self.percent(chance.share), interval, bar(chance.share, style=style)

    def columns(
        self, headers: Sequence[object], rows: Iterable[Sequence[object]], align: str
    ) -> None:
        """Print a table. `align` has `<` or `>` for each column."""
        table = Table(
            box=box.SIMPLE_HEAD,
            pad_edge=False,
            show_edge=False,
            collapse_padding=True,
            show_header=bool(headers),
            header_style="dim",
        )
        for header, side in zip(headers or [""] * len(align), align, strict=True):
            justify = "left" if side == "<" else "right"
            table.add_column(self.speaker.say(header), justify=justify, overflow="fold")  # type: ignore[arg-type]
        for row in rows:
            table.add_row(*(c if isinstance(c, Text) else Text(self.speaker.say(c)) for c in row))
        self.console.print(table)

    def distribution(
        self, of: object, shares: Mapping[int, float] | Mapping[int, Fraction]
    ) -> None:
        bars = histogram(shares)
        top, left, rows = max(b.share for b in bars), 1.0, []
        for each in bars:
            rows.append(
                (each.label, self.percent(each.share), self.percent(left), bar(each.share / top))
            )
            left -= each.share
        self.say("")
        self.columns((of, msg("chance"), msg("or more"), ""), rows, ">>><")

    def rounds(self, shares: Mapping[int, float]) -> None:
        self.distribution(msg("rounds"), shares)
        self.say(msg("Mean number of rounds: {n}.", n=self.decimal(mean_of(shares))))

    def not_counted(self, runs: Iterable[Parts]) -> None:
        if note := unused_note(runs):
            self.say(note, "yellow")

    def footnotes(self, forecasts: Sequence[Forecast], *more: Message) -> None:
        self.say("")
        self.not_counted(forecast.parts for forecast in forecasts)
        for note in notes_of(forecasts, self.speaker):
            self.say(note, "yellow")
        basis = msg(
            "Fights played by automatic tactics: {n}, with --seed {seed}.",
            n=thousands(sum(forecast.fights for forecast in forecasts)),
            seed=str(forecasts[0].seed),
        )
        for line in (basis, *more):
            self.say(line, "dim")
