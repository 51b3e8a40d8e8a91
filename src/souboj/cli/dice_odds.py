"""`souboj odds` of dice and of saving throws."""

import re
from argparse import Namespace
from fractions import Fraction

from souboj.abilities.lore import Lore
from souboj.classic.harm.saving_throws import saving_bonus, saving_chance
from souboj.classic.sheet import profile as classic
from souboj.classic.sheet.build import build
from souboj.classic.world import World
from souboj.cli.display.charts import Charts, bar
from souboj.cli.output import Output
from souboj.core.encounter import Profile
from souboj.dice.exact import Distribution, difference, distribution
from souboj.dice.notation import parse_dice
from souboj.dice.traps import Trap, find_trap
from souboj.editions.registry import DEFAULT_EDITION, EDITIONS
from souboj.errors import InputError, located
from souboj.forecast.data import exactly
from souboj.formats.encounter import read_edition
from souboj.language import words
from souboj.language.labels import label
from souboj.language.speaker import number
from souboj.messages import Word, msg
from souboj.text import whole_number

_UNLISTED = 1e-6
"""Either tail beyond this is counted into the last total that is listed."""
_LONGEST_FRACTION = 40


def answer(text: str, options: Namespace, output: Output) -> None:
    if trap := find_trap(text):
        _by_bonus(trap, output)
        return
    open_pair = EDITIONS[read_edition(options.edition or DEFAULT_EDITION)].open_pair
    versus = rf"\b(?:{'|'.join(words.spellings(Word('vs')))})\b"
    own, *opposed = (parse_dice(part, open_pair) for part in re.split(versus, text, maxsplit=1))
    dice = difference(own, opposed[0]) if opposed else own
    totals, least = distribution(dice), _whole(options.at_least, "--at-least")
    least = 1 if least is None and opposed else least
    chances = _listed(totals)
    if output.json:
        data = {"dice": str(dice), **exactly("mean", totals.mean)}
        data |= (
            {}
            if least is None
            else {"at_least": least, **exactly("chance", totals.at_least(least))}
        )
        output.data({**data, "totals": {str(total): float(p) for total, p in chances.items()}})
        return
    charts = Charts(output.speaker)
    charts.say(f"{own} − ({opposed[0]})" if opposed else str(own), "bold")
    charts.say(msg("Mean: {n}.", n=charts.decimal(totals.mean, 2)))
    if least is not None:
        chance = _in_full(charts, totals.at_least(least))
        is_contest = opposed and least == 1
        charts.say(
            msg("The first is higher: {chance}.", chance=chance)
            if is_contest
            else msg("{n} or more: {chance}.", n=least, chance=chance)
        )
    charts.distribution(msg("difference") if opposed else msg("total"), chances)


def _whole(text: str | None, flag: str) -> int | None:
    with located(flag):
        return None if text is None else whole_number(text)


def _listed(totals: Distribution) -> dict[int, Fraction]:
    likely = totals.likely(_UNLISTED)
    at_least = [Fraction(1), *map(totals.at_least, likely[1:]), Fraction(0)]
    shares = zip(likely, at_least, at_least[1:], strict=False)
    return {total: this - more for total, this, more in shares if this != more}


def _in_full(charts: Charts, chance: Fraction) -> str:
    is_legible = 1 < chance.denominator < 10**_LONGEST_FRACTION
    return charts.speaker.sum(charts.percent(chance), str(chance) if is_legible else "")


def _by_bonus(trap: Trap, output: Output) -> None:
    bonuses = range(trap.danger - 11, trap.danger)
    chances = {bonus: saving_chance(trap, bonus) for bonus in bonuses}
    if output.json:
        by_bonus = {str(bonus): float(chance) for bonus, chance in chances.items()}
        output.data({"saving_throw": str(trap), "by_bonus": by_bonus})
        return
    charts = Charts(output.speaker)
    charts.say(str(trap), "bold")
    rows = [(number(b, signed=True), charts.percent(p), bar(float(p))) for b, p in chances.items()]
    charts.columns((label("bonus"), msg("success"), ""), rows, ">><")


def answer_for(
    profile: Profile, world: Lore, trap: Trap, options: Namespace, output: Output
) -> None:
    if not (isinstance(profile, classic.Profile) and isinstance(world, World)):
        raise InputError(msg("Such saving throws belong to classic DrD."))
    level = _whole(options.level, "--level")
    if level is None and trap.needs_level:
        raise InputError(
            msg("Roz needs the level of the source: add {key} and a number.", key="--level")
        )
    bonus = saving_bonus(build(profile, world), trap, level or 0)
    chance = saving_chance(trap, bonus.value)
    if output.json:
        output.data({"saving_throw": str(trap), "bonus": bonus.value, **exactly("chance", chance)})
        return
    details = {"who": profile.name, "trap": trap, "bonus": bonus}
    chance_text = _in_full(Charts(output.speaker), chance)
    output.line(
        msg("{who}, {trap}: bonus {bonus}, success {chance}.", **details, chance=chance_text)
    )
