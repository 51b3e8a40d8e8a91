"""Four fighters whose numbers are the same in both editions, so that one test serves both.

Each attacks at 5 and defends at 4, and is down at 100 points of harm at the latest.
"""

from souboj.abilities.events import Invoked
from tests.helpers import Game

SIDES = {"Ann": "party", "Bob": "party", "Rat": "foes", "Elk": "foes"}
HIT = "5 vs 3 damage 3"
"""A wound of 5: in classic the margin 3 and a bonus of 2, in DrD+ a power of 6 less 1."""
MISS = "3 vs 5"
SAVE = "Int ~ 7"
"""Nobody has a bonus, so 7 succeeds and 6 fails."""
_BODY = {
    "classic": {"life": 100, "attacks_per_round": 1},
    "plus": {"wound_limit": 50, "strength": 1, "protection": 1, "fight_number": 0},
}
_ATTACK = {"classic": {"damage_bonus": 2}, "plus": {"wounds": 2}}


def fighter(edition, name, **keys):
    attacks = [{"name": n, "attack_number": 5, **_ATTACK[edition]} for n in ("bite", "kick")]
    numbers = {"defense_number": 4, "attacks": attacks, **_BODY[edition]}
    return {"name": name, "side": SIDES[name], **numbers, **keys}


class Arena(Game):
    """Ann has the abilities, each called `gift` unless it says otherwise.

    A keyword is a fighter's name with more keys for it, or a key of the file.
    """

    def __init__(self, edition, *abilities, rules=None, ask=False, lang="en", **top):
        own = {name: top.pop(name, {}) for name in SIDES}
        entries = [{"name": "gift", **a} if isinstance(a, dict) else a for a in abilities]
        own["Ann"] = {"abilities": entries, **own["Ann"]}
        fighters = (fighter(edition, name, **keys) for name, keys in own.items())
        top = {"edition": edition, **top}
        super().__init__(*fighters, top=top, ask=ask, lang=lang, **(rules or {}))
        self.is_classic = edition == "classic"

    def start(self, who="Ann"):
        """A new round, in which `who` goes first."""
        if self.state["round_open"]:
            self.do("end")
        return self.do(f"initiative party =1 foes =2 {who} =6")

    def hit(self, tail="", who="Ann", target="Rat"):
        return self.start(who).do(f"attack {who} {target} {HIT} {tail}")

    def miss(self, tail=""):
        return self.start().do(f"attack Ann Rat {MISS} {tail}")

    def use(self, tail="Rat"):
        return self.start().do(f"use Ann gift {tail}")

    @property
    def harm(self):
        """Of those who have any."""
        rows = self.state["fighters"].items()
        lost = {n: f["max_life"] - f["life"] if self.is_classic else f["wounds"] for n, f in rows}
        return {name: points for name, points in lost.items() if points}

    @property
    def fired(self):
        return [event.ability.en for event in self.events(Invoked)]

    @property
    def told(self):
        return " ".join(self.log)
