"""A fighter's spells and abilities as buttons, and the form of the one that is pressed."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import zip_longest
from typing import NamedTuple, cast

from souboj.abilities.program import ENDLESS, NONE, Pricing, Program
from souboj.abilities.record import Trigger, Whom
from souboj.classic.fighter import Fighter
from souboj.core.hexmap.geometry import written
from souboj.language.descriptions import describe
from souboj.language.figures import percent
from souboj.language.speaker import Speaker
from souboj.messages import Message, Name, msg
from souboj.web.views.abilities import readiness
from souboj.web.views.fight.aiming import Aiming
from souboj.web.views.fight.dice import dice_fields, dice_of
from souboj.web.views.fight.offers import Offers
from souboj.web.views.fight.targets import Picker, picker
from souboj.web.views.fight.verb_forms import VerbForm, described, verb_form
from souboj.web.views.screen import Screen

_KEYS = "qwer"
_IMPROVISED = ("mana", "chance", "time", "damage", "healing", "rounds", "save", "type")
"""The fields that describe a spell that is not listed."""


class Power(NamedTuple):
    """The button of a spell or an ability."""

    verb: str
    id: str
    name: Name
    about: str
    cost: tuple[Message, ...]
    chance: str
    is_legal: bool
    key: str | None


@dataclass(frozen=True)
class PowerForm:
    form: VerbForm
    picker: Picker | None
    aiming: Aiming | None = None
    """None in the form that offers any ability or spell."""
    about: str = ""
    cost: tuple[Message, ...] = ()
    spared: tuple[str, ...] = ()


def usable(offers: Offers) -> dict[tuple[str, str], Aiming]:
    """The spells and abilities that the fighter can use, by verb and id."""
    own = offers.fight.world.repertoire(offers.fighter)
    made = (Aiming(offers, p) for p in own if p.when == Trigger.USED and not p.is_item)
    found: dict[tuple[str, str], Aiming] = {}
    for aiming in (*made, *_from_items(offers)):
        found.setdefault((aiming.verb.word, aiming.id), aiming)  # as the rules choose of namesakes
    return found


def _from_items(offers: Offers) -> Iterator[Aiming]:
    items = offers.fighter.build.items if isinstance(offers.fighter, Fighter) else ()
    for spell in dict.fromkeys(spell for item in items for spell in item.spells):
        sources = tuple(item for item in items if spell in item.spells)
        yield Aiming(offers, offers.fight.world.spell(spell), sources)


def powers(offers: Offers) -> list[Power]:
    own = list(usable(offers).values()) if offers.fighter.on_feet else []
    return [_power(aiming, key) for aiming, key in zip_longest(own, _KEYS[: len(own)])]


def _power(aiming: Aiming, key: str | None) -> Power:
    session, program = aiming.offers.session, aiming.program
    return Power(
        verb=aiming.verb.word,
        id=aiming.id,
        name=program.name,
        about=describe(program, session.fight.world, session.speaker),
        cost=tuple(cost_of(aiming)),
        chance=_span(aiming.chances(aiming.aims).values(), session.speaker),
        is_legal=aiming.obstacle() is None,
        key=key,
    )


def cost_of(aiming: Aiming) -> Iterator[Message]:
    program = aiming.program
    for item in aiming.sources:
        yield msg(
            "{what}: {n}",
            what=item.name if item.mana else msg("scroll"),
            n=cast(Fighter, aiming.fighter).stock[item.id],
        )
    least = program.mana + program.mana_per_level
    if least and all(item.mana for item in aiming.sources):
        may_rise = program.mana_further or program.mana_per_level or program.pricing != Pricing.USE
        yield msg("{n} mana", n=str(least) + ("+" if may_rise else ""))
    yield from readiness(aiming.fight, aiming.fighter, program)


def _span(chances: Collection[Fraction], speaker: Speaker) -> str:
    ends = (min(chances), max(chances)) if chances else ()
    *low, high = dict.fromkeys(percent(end, speaker, 0) for end in ends) or [""]
    return "–".join((*(text.rstrip("%\xa0") for text in low), high))


def power_form(offers: Offers, screen: Screen) -> PowerForm:
    """The form of the picked spell or ability; or else one that lists them all, for a ruling."""
    session, who, word = offers.session, offers.fighter.name, screen.opened
    aiming = usable(offers).get((word, screen.picked))
    form = verb_form(
        session, screen, offers.verbs[word], who, () if aiming else offers.likely(word)
    )
    if aiming is None:
        chosen = form.draft.getlist("targets")
        return PowerForm(_with_dice(offers, form, chosen), picker(session, chosen))

    usual, program = aiming.usual(), aiming.program
    chosen = form.draft.getlist("targets") if form.draft else list(usual.targets)
    needed = [f for f in (*form.fields, *form.more) if is_needed(f.name, aiming)]
    needed = [
        replace(f, value=written(usual.at)) if f.name == "at" and usual.at else f for f in needed
    ]
    first = ("power", "helper", "at", *aiming.asks)
    form = replace(
        form,
        fields=tuple(replace(f, required=f.name in aiming.asks) for f in needed if f.name in first),
        more=tuple(field for field in needed if field.name not in first),
    )
    return PowerForm(
        form=_with_dice(offers, form, chosen, aiming),
        picker=None if program.whom == Whom.SELF else picker(session, chosen, aiming),
        aiming=aiming,
        about=describe(program, session.fight.world, session.speaker),
        cost=tuple(readiness(aiming.fight, aiming.fighter, program)),
        spared=tuple(name for name in usual.spared if name not in chosen),
    )


def is_needed(name: str, aiming: Aiming) -> bool:
    program: Program = aiming.program
    needs = {
        **dict.fromkeys((*aiming.fixed, *_IMPROVISED), False),
        **dict.fromkeys(aiming.asks, True),
        "stake": program.pricing == Pricing.LEVEL or program.mana_per_level,
        "helper": aiming.needs_helper,
        "power": program.mana_further,
        "at": aiming.is_aimed,
        "rear": program.is_shot or program.hit_percent != NONE,
        "distance": program.reach < ENDLESS
        and program.whom == Whom.OTHER
        and not aiming.fight.board,
    }
    return bool(needs.get(name, True))


def _with_dice(
    offers: Offers, form: VerbForm, chosen: list[str], aiming: Aiming | None = None
) -> VerbForm:
    """The form with its dice fields. Until a single target is chosen, a stand-in's are shown."""
    session, who = offers.session, offers.fighter.name
    stand_in = aiming.meant[:1] if aiming and aiming.is_single and not chosen else []
    unseen = {**aiming.fixed, **dict.fromkeys(aiming.asks, "1")} if aiming else {}
    fixed = {name: [value] for name, value in unseen.items()}
    named = [name for name in chosen if name in offers.fight.fighters]
    suited = list(filter(aiming.suits, named)) if aiming else named
    command = described(session, form, who=[who], targets=suited or named or stand_in, **fixed)
    unnamed = session.speaker.say(msg("target"))
    wanted = (
        throw._replace(who=unnamed) if throw.who in stand_in and throw.who != who else throw
        for throw in dice_of(session, form.verb, command)
    )
    return form.with_dice(dice_fields(wanted, are_owned=not (aiming and aiming.is_single)))
