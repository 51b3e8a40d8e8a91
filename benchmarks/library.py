"""Processor time to restore and to import as the library grows, beside another checkout.

    python benchmarks/library.py --against ../older/src

Only the thread that answers requests is counted, since that is what players wait for.
"""

import argparse
import hashlib
import json
import tempfile
from pathlib import Path

import httpx
from opening import BYTECODE, HERE, python, used

IMPORTED = 500


def backup(names):
    rows = [
        {"edition": "classic", "kind": "creature", "data": {"name": name, "life": 9}, "id": name}
        for name in names
    ]
    content = {"edition": "classic", "rules": {}, "entries": rows}
    checksum = hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()
    return json.dumps({"souboj": "library", "format": 1, "sha256": checksum, "content": content})


def measure(source, size):
    rows = "jméno;životy\n" + "".join(f"Guest {n}x;9\n" for n in range(IMPORTED))
    uploads = {
        f"restoring {size:,}": ("/backup", backup(f"Imp {n}x" for n in range(size))),
        "restoring one more": ("/backup", backup(["Other"])),
        f"importing {IMPORTED} more": ("/import?into=library&edition=classic", rows),
    }
    with tempfile.TemporaryDirectory() as folder:
        options = ("--no-browser", "--json", "--port", 0, "--data", folder)
        with python(source, "-m", "souboj", "table", *options) as server:
            try:
                return dict(timed(server, uploads))
            finally:
                server.kill()


def timed(server, uploads):
    told = json.loads(server.stdout.readline())
    headers = {"authorization": f"Bearer {told['gm_token']}"}
    root = told["url"].partition("/?")[0]
    with httpx.Client(base_url=root, headers=headers, timeout=None, trust_env=False) as gm:
        gm.get("/")
        for name, (address, text) in uploads.items():
            before, _ = used(server.pid)
            answer = gm.post(address, files={"file": ("file", text.encode())})
            assert not answer.is_error, answer.text
            yield name, used(server.pid)[0] - before


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", type=Path, help="the src folder of another checkout")
    parser.add_argument("--sizes", type=int, nargs="*", default=[300, 1_000])
    given = parser.parse_args()
    both = [HERE.parent / "src", *([given.against.resolve()] if given.against else [])]
    with BYTECODE:
        for source in both:
            measure(source, 1)  # writes the bytecode
        for count in given.sizes:
            own, *others = (measure(source, count) for source in both)
            for name, ms in own.items():
                ratios = "".join(f"{other[name]:9.0f}{ms / other[name]:8.3f}×" for other in others)
                print(f"{name:24}{ms:7.0f} ms{ratios}", flush=True)
