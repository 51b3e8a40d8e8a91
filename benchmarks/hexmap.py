"""How soon the table answers on a map of 60 x 60 hexes, beside the same fight with no map.

Tactics play, so each command also searches for paths and lines of fire. See table.py for the rest.
"""

import json
import tempfile
from contextlib import closing
from pathlib import Path

from table import OURS, measure, measure_peer, spread

import souboj
from souboj.store.database import Database
from souboj.store.fights import Fights
from souboj.table.saved import SavedHistory

MAP = {"layout": "clearing", "width": 60, "height": 60}
# Nobody falls, so that the fight stays as large as it began.
TROOPS = {
    "classic": ({"life": 900_000}, {"broadsword": 13, "halberd": 6, "long_bow": 6}),
    "plus": ({"wound_limit": 900, "strength": 6}, {"short_sword": 13, "pike": 6, "short_bow": 6}),
}


def prepare(folder, edition, ground):
    body, counts = TROOPS[edition]
    fighters = [
        {"name": f"{side} {weapon}", "side": side, "weapon": weapon, "count": count, **body}
        for side in ("red", "blue")
        for weapon, count in counts.items()
    ]
    file = {"edition": edition, "distance": 20, "map": ground, "fighters": fighters}
    with closing(Database(folder)) as database:
        SavedHistory.create(Fights(database), souboj.loads(json.dumps(file)), "", seed=1)


def main():
    print(f"{'ms: median, 95th percentile':36}{'API':>13}  {'page':>13}")
    with tempfile.TemporaryDirectory() as root:
        print(f"{'a bare commit':36}{spread(measure_peer(root))}")
        for edition in TROOPS:
            for title, ground in (("no map", "none"), ("60 x 60", MAP)):
                folder = Path(root, f"{edition} {title}")
                prepare(folder, edition, ground)
                (played,) = measure({OURS: folder}, forecasts=False)
                case = f"{edition}, 50 fighters, {title}"
                print(f"{case:36}{spread(played.by_api)}  {spread(played.by_page)}", flush=True)


if __name__ == "__main__":
    main()
