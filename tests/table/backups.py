"""Backups as the tests make and open them."""

import json
from hashlib import sha256

from souboj.table.backup import read_backup
from souboj.table.migration import open_data
from souboj.table.restoring import Restoration


def restore(database, data):
    """The numbers of its fights."""
    return Restoration(database, read_backup(data)).carry_out()


def migrated(database):
    """The same one, after its rows have been opened as those of format 1."""
    database.run("PRAGMA user_version = 1")
    database.close()
    open_data(database.path.parent).close()
    database._connect()
    return database


def signed(file):
    content = json.dumps(file["content"], sort_keys=True).encode()
    return json.dumps({**file, "sha256": sha256(content).hexdigest()}).encode()


def library_backup(*entries, edition="classic", rules=None):
    """As version 0.1.0 wrote it. Each entry is a kind, its data and an id."""
    rows = [{"edition": edition, "kind": k, "data": data, "id": key} for k, data, key in entries]
    content = {"edition": edition, "rules": {edition: rules}, "entries": rows}
    return signed({"souboj": "library", "format": 1, "content": content})
