"""The log and the tables of a fight, in a terminal."""

from collections.abc import Iterable, Mapping, Sequence

from rich import box
from rich.table import Table
from rich.text import Text

from souboj.abilities.either import AnyFight
from souboj.cli.display.map_text import map_lines
from souboj.cli.display.terminal import Terminal
from souboj.core.views import Gauge, Grid, Row
from souboj.language.labels import label
from souboj.language.narration import Line, Tone
from souboj.language.narration.areas import Area, Fate
from souboj.messages import msg

_STYLES = {Tone.HEADING: "bold", Tone.PLAIN: "", Tone.GRAVE: "bold red", Tone.ASIDE: "dim"}
_BAR = 6
_ROW = 3
_ROW_COLORS = ("green", "yellow", "red")
_SHOWN_FROM_WIDTH = {"side": 130, "weapon": 100}


def _row_of(fate: Fate) -> Row:
    tests = (msg("{mark} {n}", mark="✓" if t.is_spared else "✗", n=t.roll) for t in fate.tests)
    return {
        "name": fate.who,
        "save": tuple(tests),
        "damage": tuple(fate.wounds),
        "status": fate.left,
        "notes": (*fate.remarks, *filter(None, [fate.status])),
    }


class Screen(Terminal):
    def lines(self, lines: Iterable[Line | Area]) -> None:
        for line in lines:
            if isinstance(line, Area):
                self.table(list(map(_row_of, line.fates.values())))
                continue
            if line.parts[0][1] is Tone.HEADING:
                self.console.print()
            text = Text(" ").join(Text(part, _STYLES[tone]) for part, tone in line.parts)
            text.highlight_regex(r"\([^()]*\)", "dim")
            self._print(text)

    def table(self, rows: Sequence[Row], on_turn: str | None = None) -> None:
        columns = [
            key
            for key in (rows[0] if rows else ())
            if any(row[key] not in (None, ()) for row in rows)
            and self.console.width >= _SHOWN_FROM_WIDTH.get(key, 0)
        ]
        table = Table(
            box=box.SIMPLE_HEAD,
            pad_edge=False,
            show_edge=False,
            collapse_padding=True,
            header_style="dim",
        )
        table.add_column()
        for key in columns:
            is_number = all(type(row[key]) in (int, type(None)) for row in rows)
            is_text = key in ("notes", "spent", "weapon", "save", "damage")
            table.add_column(
                self.speaker.say(label(key)),
                justify="right" if is_number else "left",
                no_wrap=not is_text,
                overflow="fold",
            )
        for row in rows:
            is_on_turn = row["name"] == on_turn
            table.add_row(
                ">" if is_on_turn else "",
                *(self._cell(row[key]) for key in columns),
                style="bold" if is_on_turn else "",
            )
        self.console.print(table)

    def map(self, fight: AnyFight) -> None:
        for line in map_lines(fight, self.speaker, self.console.width):
            self._print(line)

    def glossary(self, sections: Mapping[str, Sequence[tuple[str, str]]]) -> None:
        """Terms and their meanings under headings, all in the same two columns."""
        width = max(len(term) for pairs in sections.values() for term, _ in pairs)
        for heading, pairs in sections.items():
            self.say(heading, "underline")
            grid = Table.grid(padding=(0, 2))
            for term, meaning in pairs:
                grid.add_row(Text(f"  {term:{width}}", "bold"), Text(meaning))
            self.console.print(grid, "")

    def _cell(self, value: object) -> Text:
        text = Text("" if value is None else self.speaker.say(value))
        if isinstance(value, Grid):
            boxes = min(3 * _ROW, -(-_ROW * value.wounds // value.limit))
            marks = "█" * boxes + "░" * (3 * _ROW - boxes)
            rows = (
                Text(marks[n * _ROW : (n + 1) * _ROW], color) for n, color in enumerate(_ROW_COLORS)
            )
            return Text(" ").join((*rows, text))
        if not isinstance(value, Gauge):
            return text
        filled = min(_BAR, max(0, -(-_BAR * value.current // value.maximum)))
        color = "green" if 3 * value.current >= value.maximum else "red"
        return Text.assemble(("█" * filled, color), ("░" * (_BAR - filled), "dim"), " ", text)
