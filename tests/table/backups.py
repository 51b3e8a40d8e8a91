"""Backups as the tests make and open them."""

import json
from hashlib import sha256

from souboj.table.backup import read_backup
from souboj.table.restoring import Restoration


def restore(database, data):
    """The numbers of its fights."""
    return Restoration(database, read_backup(data)).carry_out()


def signed(file):
    content = json.dumps(file["content"], sort_keys=True).encode()
    return json.dumps({**file, "sha256": sha256(content).hexdigest()}).encode()


def library_backup(*entries, edition="classic", rules=None):
    """As version 0.1.0 wrote it. Each entry is a kind, its data and an id."""
    rows = [{"edition": edition, "kind": k, "data": data, "id": key} for k, data, key in entries]
    content = {"edition": edition, "rules": {edition: rules}, "entries": rows}
    return signed({"souboj": "library", "format": 1, "content": content})
