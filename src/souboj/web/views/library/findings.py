"""What an import's description tells, in the preview: each to accept, edit or drop."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from souboj.errors import SoubojError
from souboj.formats.lore.recruits import told
from souboj.formats.notebook import Setting
from souboj.formats.reading import Data, Finding
from souboj.language.values import read_value
from souboj.language.writing import write_table
from souboj.messages import msg
from souboj.table.patterns import patterns
from souboj.web.views.fields import FieldMaker, keys_of, nested, value_of, without_blanks
from souboj.web.views.library.sentences import Sentences, sentences


@dataclass(frozen=True)
class Offer:
    prefix: str
    """The prefix of its fields' names."""
    finding: Finding
    """The finding with the game master's edits."""
    is_accepted: bool
    title: str = ""
    sentence: str = ""
    editor: Sentences | None = None
    error: SoubojError | None = None
    patterns: Mapping[str, Data] | None = None
    """What words that gave no ability may be written from."""


@dataclass(frozen=True)
class Offers:
    """Makes them from what the preview's form holds."""

    form: Mapping[str, str]
    setting: Setting
    maker: FieldMaker
    ability: type

    def of(self, prefix: str, finding: Finding) -> Offer:
        is_ticked = self.form.get(f"{prefix}accepted", value_of(True)) == value_of(True)
        is_removed = self.form.get("remove") == f"{prefix}record"
        offer = Offer(prefix, finding, is_accepted=is_ticked and not is_removed)
        if offer.is_accepted and (typed := self._typed(prefix, finding)) is not None:
            editor = sentences(self.maker, self.ability, typed, f"{prefix}record.")
            is_read = finding.key == "abilities"
            offer = replace(offer, editor=editor, patterns=None if is_read else self._patterns())
            try:
                edited = replace(finding, key="abilities", value=self._checked(typed))
            except SoubojError as error:
                return replace(offer, error=error)
            offer = replace(offer, finding=edited)
        title, sentence = told(offer.finding, self.setting, self.maker.speaker)
        return replace(offer, title=title, sentence=sentence)

    def _typed(self, prefix: str, finding: Finding) -> Data | None:
        """What its editor holds, if that is open."""
        if self.form.get("edit") == prefix:
            name = self.maker.speaker.say(msg("special attack"))
            return finding.value if finding.key == "abilities" else {"name": name, "when": "hits"}
        if (pressed := self.form.get("edit", "")).startswith(prefix):
            return self._patterns().get(pressed.removeprefix(prefix))
        own, keys = f"{prefix}record.", keys_of(self.ability)
        sent = [(k.removeprefix(own), text) for k, text in self.form.items() if k.startswith(own)]
        more = self.form.get("more", "")
        if more.startswith(own) and (path := more.removeprefix(own)) in keys:
            # A clause with nothing to fill in is added ticked.
            sent.insert(0, (path, value_of(True) if keys[path].type is bool else ""))
        return nested(sent) if sent else None

    def _patterns(self) -> dict[str, Data]:
        """Without those that need a condition which the library lacks: a preview saves nothing."""
        usable: dict[str, Data] = {}
        ready = patterns(self.setting.edition, "abilities", self.maker.speaker.lang)
        for name, pattern in ready.items():
            with suppress(SoubojError):
                self._checked(pattern)
                usable[name] = pattern
        return usable

    def _checked(self, typed: Data) -> Data:
        record = read_value(without_blanks(typed), self.ability)
        self.setting.world.program(record)
        return write_table(record)
