"""Text in a terminal or a pipe. Users' text is never read as markup."""

from rich.console import Console
from rich.text import Text

from souboj.language.speaker import Speaker

_WIDTH_OF_A_PIPE = 160


class Terminal:
    def __init__(self, speaker: Speaker) -> None:
        self.speaker = speaker
        self.console = Console(markup=False, highlight=False, emoji=False)
        if not self.console.is_terminal:
            self.console.width = _WIDTH_OF_A_PIPE

    def say(self, value: object, style: str = "") -> None:
        self._print(Text(self.speaker.say(value), style))

    def _print(self, text: Text) -> None:
        self.console.print(text, soft_wrap=not self.console.is_terminal)
