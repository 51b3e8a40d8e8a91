"""Notes and abilities, which in a source are prose more often than anything a rule could use."""

import re

from souboj.formats.notation.values import Value, Values
from souboj.formats.notebook import Notebook, quoted
from souboj.messages import msg

REMARKS = ("abilities", "notes")


def read_remarks(notes: Notebook, values: Values) -> Values:
    """Returns the other values."""
    remarks = [values["notes"].text] if "notes" in values else []
    if "abilities" in values and not _take_abilities(notes, values["abilities"]):
        remarks.append(values["abilities"].words)
    if remarks:
        words = " ".join(values[key].words for key in REMARKS if key in values)
        notes.take("notes", "\n".join(remarks), words)
    return {key: value for key, value in values.items() if key not in REMARKS}


def _take_abilities(notes: Notebook, value: Value) -> bool:
    """Those that the world defines. True if the text names nothing else."""
    defined = notes.setting.world.abilities
    names = [name.strip() for name in re.split("[,;\n]", value.text) if name.strip()]
    known = [name for name in names if any(ability.is_called(name) for ability in defined)]
    if known:
        notes.take("abilities", known, value.words)
    if others := ", ".join(name for name in names if name not in known):
        notes.warn(
            msg(
                "No such ability is defined, so this is only kept in the notes: {text}",
                text=quoted(others),
            )
        )
    return not others
