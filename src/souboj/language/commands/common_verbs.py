"""The verbs of every edition."""

from souboj.core import commands as c
from souboj.core.effects import Scope
from souboj.language.commands.arguments import (
    Choice,
    Coordinates,
    Number,
    Reply,
    Roll,
    Scoped,
    Setting,
)
from souboj.language.commands.grammar import (
    ANYONE,
    TARGET,
    WHO,
    Verb,
    flag,
    may,
    need,
    on_map,
    option,
    roll,
)
from souboj.language.commands.names import (
    AbilityName,
    EffectName,
    Fighter,
    ForEach,
    FreeName,
    Group,
    Side,
    Targets,
    Template,
)
from souboj.limits import DAYS_OF_REST
from souboj.messages import msg

_INITIATIVE = ForEach(Roll("initiative"), lambda who, given: given._replace(who=who))
SOMEONE = Fighter(msg("WHO"))
METERS = Number(placeholder=msg("METERS"))
DISTANCE = option("distance", METERS)
ROLLS = (roll("attack"), roll("defense", "vs"))
DAYS = option("days", Number(1, DAYS_OF_REST))
COVER = option("cover", Number(0, 99))
FACE = on_map(option("face", Number(0, 5)))
VIA = on_map(option("via", Coordinates()))
FRONT = on_map(flag("front"))
TO = on_map(may("to", Coordinates()))
DIRECTION = (option("toward", SOMEONE), flag("away"), FACE)
DEFENSE = may("defense", Choice(c.Defense))
ABILITY_ROLLS = (
    roll("save", "resist", repeats=True),
    roll("amount", "roll", repeats=True),
    roll("luck", "luck", repeats=True),
)
"""The rolls that can be typed for the abilities that a command uses or sets off."""
HIT = roll("hit", "hit", repeats=True)
TARGETS = may("targets", Targets(msg("TARGET")), repeats=True)
AT = on_map(option("at", Coordinates()))
_ABILITY = need("ability", AbilityName())

SHARED = (
    Verb(
        "use",
        ("us",),
        c.Use,
        msg("Use an ability, or before initiative declare one. With ! any fires at once."),
        (
            WHO,
            _ABILITY,
            TARGETS,
            AT,
            DISTANCE,
            roll("casting", "casting", repeats=True),
            HIT,
            *ABILITY_ROLLS,
            roll("pain", "pain", repeats=True),
        ),
    ),
    Verb("grant", ("gr",), c.Grant, msg("Give a fighter an ability."), (WHO, _ABILITY)),
    Verb("revoke", ("rv",), c.Revoke, msg("Take an ability from a fighter."), (WHO, _ABILITY)),
    Verb(
        "surprise",
        ("su",),
        c.Surprise,
        msg("Before initiative, rule that a fighter, a group or a side is surprised."),
        (need("fighters", Group()),),
    ),
    Verb("reload", ("r",), c.Reload, msg("Load the weapon, or ready another to throw."), (WHO,)),
    Verb("aim", ("m",), c.Aim, msg("Spend an action aiming."), (WHO,)),
    Verb(
        "abandon",
        ("ab",),
        c.Abandon,
        msg("Break off a long action. A spell costs an action and its mana."),
        (WHO,),
    ),
    Verb("wait", ("w",), c.Wait, msg("Spend an action on nothing."), (WHO,)),
    Verb(
        "step",
        ("st",),
        c.Step,
        msg("Take a combat step."),
        (WHO, TO, *DIRECTION),
    ),
    Verb("flee", ("f",), c.Flee, msg("Leave the fight."), (WHO, DISTANCE)),
)
"""Actions that look alike in every edition, and that each gives its own rule."""

VERBS = (
    Verb(
        "initiative",
        ("i",),
        c.StartRound,
        msg("Start a round. Name a fighter, a group or a side with its roll; the rest are rolled."),
        (may("rolls", _INITIATIVE, repeats=True), flag("together"), *ABILITY_ROLLS),
    ),
    Verb("next", ("n",), c.EndTurn, msg("End the turn, as a wait if nothing was done in it.")),
    Verb(
        "end",
        ("e", "k"),
        c.EndRound,
        msg("End the round. With none open, a round passes."),
        ABILITY_ROLLS,
    ),
    Verb(
        "first",
        ("fi",),
        c.GoFirst,
        msg("Take the turn before a fighter with the same initiative."),
        (WHO,),
    ),
    Verb(
        "all",
        ("al", "v"),
        c.AttackTogether,
        msg("A whole group attacks one target now, each member with its next turn."),
        (need("fighters", Group()), TARGET),
    ),
    Verb("auto", ("au",), c.PlayTurn, msg("Let tactics play this turn.")),
    Verb(
        "add",
        ("+",),
        c.Add,
        msg("Bring in copies of a fighter from the encounter or, in the table, the library."),
        (
            may("count", Number(1)),
            need("template", Template()),
            option("side", Side()),
            flag("hidden"),
            option("alias", FreeName()),
        ),
    ),
    Verb("remove", ("rm",), c.Remove, msg("Take a fighter out of the fight."), (WHO,)),
    Verb(
        "set",
        ("=",),
        c.Set,
        msg("Set any number, piece of gear or tactic of a fighter, a group or a side."),
        (ANYONE, need("setting", Setting())),
    ),
    Verb(
        "modifier",
        ("mod",),
        c.Modify,
        msg("Add to the fighter's next roll of a kind."),
        (WHO, need("scope", Choice(Scope)), need("value", Number(-999, 999))),
    ),
    Verb(
        "effect",
        ("ef",),
        c.AddEffect,
        msg("Put a named effect on a fighter, for some rounds or until it is cleared."),
        (
            WHO,
            need("name", EffectName()),
            may("rounds", Number(1, placeholder=msg("ROUNDS"))),
            *(option(scope.value, Scoped(scope), "modifiers") for scope in Scope),
            flag("secret"),
        ),
        for_all=True,
    ),
    Verb(
        "clear",
        ("cl",),
        c.ClearEffect,
        msg("End an effect."),
        (WHO, need("name", EffectName())),
        for_all=True,
    ),
    Verb(
        "answer",
        ("ans",),
        c.Answer,
        msg("Answer a waiting question by its number. The answer alone goes to the first one."),
        (need("question", Number(1)), need("value", Reply())),
    ),
    Verb("undo", ("z",), c.Undo, msg("Take back the last command.")),
    Verb("redo", ("y",), c.Redo, msg("Bring back what was undone.")),
    Verb("reroll", ("rr",), c.Reroll, msg("Do the last command again with new dice.")),
)
