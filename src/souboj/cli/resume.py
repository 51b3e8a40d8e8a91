"""`souboj simulate --resume`: the saved fight that a forecast goes on from."""

from argparse import Namespace
from pathlib import Path

from souboj.abilities.either import AnyFight
from souboj.abilities.lore import AnyEncounter
from souboj.cli.output import Output
from souboj.cli.saved_data import saved_data
from souboj.errors import NotFoundError, located
from souboj.messages import msg
from souboj.store.database import data_folder
from souboj.store.fights import Fights
from souboj.table.saved import SavedHistory, source_of


def unfinished(encounter: AnyEncounter, options: Namespace, output: Output) -> AnyFight:
    folder = data_folder(options.data)
    with saved_data(folder, output, may_ask=False) as database, located(options.file):
        fights = Fights(database)
        if running := fights.unfinished(source_of(Path(options.file), encounter)):
            return SavedHistory(fights, running.id).fight
        raise NotFoundError(msg("No unfinished fight of this file is saved."))
