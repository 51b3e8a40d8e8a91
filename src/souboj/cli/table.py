"""`souboj table`"""

import webbrowser
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from threading import Thread

from souboj.cli.output import Output
from souboj.cli.saved_data import keep_copy, saved_data
from souboj.errors import InputError, located
from souboj.formats.files import load
from souboj.language.values import read_between
from souboj.messages import msg
from souboj.store.database import data_folder
from souboj.table.live import Table
from souboj.table.saved import source_of
from souboj.web.network import DEFAULT_PORT, LOOPBACK, is_ours, listen
from souboj.web.public_url import read_public_url
from souboj.web.server import serve


def run(options: Namespace, output: Output) -> int:
    encounter = load(options.file) if options.file else None
    with located("--port"):
        port = DEFAULT_PORT if options.port is None else read_between(str(options.port), 0, 65535)
    with located("--public-url"):
        public = None if options.public_url is None else read_public_url(options.public_url)
    folder = data_folder(options.data)
    try:
        listener = listen(LOOPBACK, port)
    except InputError:
        # A second double click on the launcher only brings the running table back.
        with saved_data(folder, output, may_ask=False) as database:
            token = database.setting("token.gm", "")
        if options.no_browser or encounter or public or not is_ours(port, token):
            raise
        webbrowser.open(f"http://{LOOPBACK}:{port}/?token={token}")
        return 0
    with listener, saved_data(folder, output, may_ask=True) as database:
        table = Table(database)
        if encounter:
            output.warnings(encounter.warnings)
            with located(options.file):
                table.start(encounter, source_of(Path(options.file), encounter), anew=options.new)
        root = f"http://{LOOPBACK}:{listener.getsockname()[1]}"
        page = f"{root}/fights/{table.open}" if encounter else f"{root}/"

        def ready(links: list[str]) -> None:
            url = f"{page}?token={table.gm_token}"
            _tell(output, table, root, url, links)
            if not output.json:
                table.listeners.add(_teller_of_new_addresses(output, table, root))
            if not options.no_browser:
                # A browser in the terminal would hold up the server that it waits for.
                Thread(target=webbrowser.open, args=[url], daemon=True).start()

        serve(table, listener, output.speaker.lang, share=options.share, public=public, ready=ready)
        keep_copy(database, output)
    return 0


def _teller_of_new_addresses(output: Output, table: Table, root: str) -> Callable[[], None]:
    """A callback that prints the table's address whenever the game master's token changes.

    Links may be renewed from a tablet, which locks this computer's browser out.
    """
    told = table.gm_token

    def tell() -> None:
        nonlocal told
        if table.gm_token != told:
            told = table.gm_token
            url = f"{root}/?token={told}"
            output.line(msg("The table is now at {url}", url=url))

    return tell


def _tell(output: Output, table: Table, root: str, url: str, links: list[str]) -> None:
    if output.json:
        api = f"{root}/api/fights/{table.open or 'open'}"
        tokens = {"gm_token": table.gm_token, "player_token": table.player_token}
        output.data({"url": url, "api": api, **tokens, "player_urls": links})
        return
    output.line(msg("The table is at {url}", url=url))
    for link in links:
        output.line(msg("Players join at {url}", url=link))
    output.line(msg("Leave this window open while you play. Ctrl+C stops it; everything is saved."))
