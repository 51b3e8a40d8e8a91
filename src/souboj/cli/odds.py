"""`souboj odds`"""

from argparse import Namespace
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from souboj.abilities.either import AnyFight
from souboj.abilities.lore import AnyEncounter
from souboj.cli import dice_odds
from souboj.cli.display.charts import Charts, bar
from souboj.cli.output import Output
from souboj.cli.running import read_distance, settings_of, watching
from souboj.core.commands import Defense
from souboj.core.ground import gap
from souboj.core.views import Gauge
from souboj.dice.traps import find_trap
from souboj.errors import InputError, located
from souboj.forecast.data import duel_data, odds_data
from souboj.forecast.duel import duel
from souboj.forecast.exact.odds import Blow, Odds, is_shot
from souboj.forecast.pairs import first_blow, odds_by_defense, one_of, pair
from souboj.forecast.results import notes_of
from souboj.formats.files import load
from souboj.language.labels import label
from souboj.language.values import read_member
from souboj.messages import msg


def run(options: Namespace, output: Output) -> int:
    file, *names = options.words
    if not (options.duel or _is_file(file)):
        dice_odds.answer(" ".join(options.words), options, output)
        return 0
    encounter = load(file)
    output.warnings(encounter.warnings)
    if trap := find_trap(" ".join(names[1:])):
        dice_odds.answer_for(one_of(encounter, names[0]), encounter.world, trap, options, output)
    elif len(names) != 2:
        cause = msg("Name two fighters after the file; put a name with a space in quotes.")
        raise InputError(cause, choices=(profile.name for profile in encounter.profiles))
    else:
        two = pair(encounter, names[0], names[1], read_distance(options))
        (_duel if options.duel else _blow)(two, options, output)
    return 0


def _is_file(word: str) -> bool:
    with suppress(OSError, ValueError):
        return Path(word).suffix.lower() in (".toml", ".json") or Path(word).exists()
    return False


def _blow(two: AnyEncounter, options: Namespace, output: Output) -> None:
    with located("--defense"):
        chosen = read_member(options.defense, Defense) if options.defense else None
    fight, blow = first_blow(two)
    by_defense = odds_by_defense(fight, blow, chosen)
    if output.json:
        output.data(odds_data(by_defense, output.speaker))
    else:
        _show_blow(Charts(output.speaker), fight, blow, by_defense)


def _show_blow(
    charts: Charts, fight: AnyFight, blow: Blow, by_defense: Mapping[Defense, Odds]
) -> None:
    target = fight.fighters[blow.target]
    names = {"who": blow.who, "target": blow.target, "life": Gauge(*target.vitality)}
    charts.say(msg("One attack: {who} → {target} ({life})", **names), "bold")
    if is_shot(blow) and (meters := gap(fight.fighters[blow.who], target)):
        charts.say(msg("From {n} m; --distance sets another.", n=meters), "dim")
    rows = [
        (
            defense if len(by_defense) > 1 else "",
            charts.percent(odds.hit),
            str(odds.hit),
            charts.decimal(odds.mean_damage, 2),
            charts.percent(odds.out),
            charts.percent(odds.dead),
        )
        for defense, odds in by_defense.items()
    ]
    headers = (msg("hit"), msg("exactly"), msg("mean damage"), msg("falls"), msg("dies"))
    charts.say("")
    charts.columns((label("defense") if len(rows) > 1 else "", *headers), rows, "<>>>>>")
    defense, odds = next(iter(by_defense.items()))
    title = msg("damage ({defense})", defense=defense) if len(rows) > 1 else label("damage")
    charts.distribution(title, odds.damage)
    for note in notes_of(by_defense.values(), charts.speaker):
        charts.say(note, "yellow")


def _duel(two: AnyEncounter, options: Namespace, output: Output) -> None:
    with watching(output) as watch:
        result = duel(two, settings_of(options, watch))
    if output.json:
        output.data(duel_data(result, output.speaker))
        return
    charts, (one, other) = Charts(output.speaker), result.wins
    charts.say(msg("Duel: {one} – {other}", one=one, other=other), "bold")
    chances = [(msg("Victory: {side}", side=name), p) for name, p in result.wins.items()]
    chances.append((msg("Draw"), result.draw))
    charts.columns((), [(what, charts.percent(p), bar(p)) for what, p in chances], "<><")
    charts.rounds(result.rounds)
    if result.simulation and result.why_simulated:
        charts.footnotes([result.simulation], result.why_simulated)
    else:
        charts.not_counted([result.parts])
        charts.say(msg("These odds are exact, for fighters who follow their tactics."), "dim")
