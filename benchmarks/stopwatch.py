"""Times the Souboj on its own path, so that `forecast.py` can let two checkouts take turns.

Each line of input is a JSON list: a file, how many times its fighters, and the number of fights.
Each line of output is the processor's seconds for one fight, and a digest of the results.
"""

import json
import sys
import time
import zlib
from dataclasses import replace

import souboj

for line in sys.stdin:
    path, times, fights = json.loads(line)
    encounter = souboj.load(path)
    profiles = tuple(replace(p, count=times * p.count) for p in encounter.profiles)
    heard = []
    result = souboj.simulate(
        replace(encounter, profiles=profiles),
        fights,
        seed=1,
        threads=1,
        progress=lambda done, _, heard=heard: heard.append((done, time.process_time())),
    )
    (first, began), (last, ended) = heard[1], heard[-1]  # from when all is prepared
    seconds = (ended - began) / (last - first)
    lives = [fate["life_left"] for fate in result["fighters"].values()]
    digest = zlib.crc32(json.dumps([result["rounds"], lives]).encode())
    print(json.dumps([seconds, digest]), flush=True)
