"""How soon the camp of a ready party answers with a full log, beside the same with an empty one."""

import os
import tempfile
from urllib.parse import urlencode

from table import FORM, Client, serving, spread

from souboj.limits import CHANGES_IN_CAMP

TURNS = 20
DEEDS = (
    {"deed": "award", "experience": 10},
    {"deed": "rest", "days": 1, "exertion": "lounging", "later": "lounging"},
)


def pitch(gm, edition):
    """The address of the newest party's camp."""
    gm.open("/welcome", urlencode({"edition": edition}), FORM).read()
    answer = gm.open("/camp")
    answer.read()
    return answer.headers["location"]


def do(gm, camp, deed):
    return gm.timed(camp, urlencode(deed), FORM)[0]


def main():
    os.environ["NUMBA_DISABLE_JIT"] = "1"  # or the table would compile in the background
    print(f"{'ms: median, 95th percentile':32}{'page':>13}  {'a change':>13}")
    for edition in ("classic", "plus"):
        with tempfile.TemporaryDirectory() as folder, serving(folder) as told:
            gm = Client(told["url"], told["gm_token"])
            camp = pitch(gm, edition)
            for title, changes in (("an empty log", 0), ("a full log", CHANGES_IN_CAMP)):
                for n in range(changes):
                    do(gm, camp, DEEDS[n % len(DEEDS)])
                pages, awards = [], []
                for _ in range(TURNS):
                    pages.append(gm.timed(camp)[0])
                    awards.append(do(gm, camp, DEEDS[1]))
                    do(gm, camp, {"deed": "undo"})
                print(f"{f'{edition}, {title}':32}{spread(pages)}  {spread(awards)}", flush=True)


if __name__ == "__main__":
    main()
