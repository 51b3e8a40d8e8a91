"""What one fighter is offered: the attack, and a button for all else that is legal now."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import islice
from typing import Any, NamedTuple

from markupsafe import Markup

from souboj.abilities.either import AnyHistory
from souboj.abilities.using import known_in
from souboj.core.commands import Command, Defense, GoFirst, Surprise, Targeted
from souboj.core.decide import decide
from souboj.core.foresight import may_begin, objection_to, responses
from souboj.errors import SoubojError
from souboj.language.commands.grammar import Verb
from souboj.messages import msg
from souboj.table.secrecy import health_in
from souboj.table.session import Session
from souboj.web.captions import VERBS
from souboj.web.editions import LAYOUTS
from souboj.web.rendering import fragment
from souboj.web.views.abilities import declared_now
from souboj.web.views.fields import Field
from souboj.web.views.fight.dice import dice_fields, dice_of
from souboj.web.views.fight.verb_forms import VerbForm, described, needs_form, verb_form
from souboj.web.views.screen import Screen

STRIKES = ("attack", "shoot")
POWERS = ("use", "cast")
_TOOLS = ("effect", "modifier", "set", "remove")
_STEPS_REMEMBERED = 300
_IN_SIGHT = ("rear", "aim")


@lru_cache(maxsize=256)
def _buttons(
    screen: Screen, offered: tuple[tuple[str, bool], ...], is_main: bool, lang: str
) -> Markup:
    """The verbs' buttons. They name no fighter, so the same ones serve turn after turn."""
    return fragment(
        "fight/offered.html", lang, screen=screen, offered=offered, is_main=is_main, titles=VERBS
    )


class Target(NamedTuple):
    name: str
    health: str
    """The health as text, since life and wounds with the same figures would compare equal."""
    is_down: bool


@dataclass(frozen=True)
class Strike:
    form: VerbForm
    targets: list[Target]
    picked: str
    defenses: list[Defense]
    dice: list[Field]
    in_sight: tuple[Field, ...]
    more: tuple[Field, ...]
    group: list[str]
    """Those who could attack together."""
    obstacle: object = None
    """Why there is no legal target, or why a finta leaves one out."""

    @property
    def verb(self) -> Verb:
        return self.form.verb

    def own_dice(self, who: str) -> list[Field]:
        """The fields for the blow's own dice, and not for what it may set off."""
        return [f for f in self.dice if f.whose == who and f.name in ("attack_roll", "damage_roll")]


def last_target(history: AnyHistory, who: str) -> str:
    for step in islice(reversed(history.steps), _STEPS_REMEMBERED):
        if isinstance(step.command, Targeted) and step.command.who == who:
            return step.command.target
    return ""


class Offers:
    def __init__(self, session: Session, who: str, last: str = "") -> None:
        """`last` is the fighter's last target, for a session whose history does not tell."""
        self._last = last
        self.session = session
        self.fight = session.fight
        self.fighter = self.fight.fighters[who]
        self.verbs = {verb.word: verb for verb in session.language.verbs}
        self._verdicts: dict[Command, bool] = {}

    @cached_property
    def _candidates(self) -> dict[str, list[Command]]:
        fight, fighter = self.fight, self.fighter
        own = self.session.edition.candidates(fight, fighter) if fighter.able else ()
        by_verb: dict[str, list[Command]] = {}
        for command in (*own, GoFirst(who=fighter.name), Surprise(fighters=(fighter.name,))):
            by_verb.setdefault(self.session.language.verb_for(command).word, []).append(command)
        return by_verb

    def legal(self, word: str) -> Iterable[Command]:
        """The verb's legal commands, found lazily since each takes a dry run."""
        for command in self._candidates.get(word, ()):
            like = self._against_a_twin(command)
            if like not in self._verdicts:
                self._verdicts[like] = may_begin(self.session.edition, self.fight, like)
            if self._verdicts[like]:
                yield command

    def likely(self, word: str) -> list[Command]:
        """What a form is filled from. Even for a ruling, a caster's own spells come first."""
        return list(self.legal(word)) or self._candidates.get(word, [])

    def _against_a_twin(self, command: Any) -> Any:
        if not isinstance(command, Targeted):
            return command
        twin = self.twins.get(command.target, command.target)
        return command if twin == command.target else replace(command, target=twin)

    @cached_property
    def twins(self) -> dict[str, str]:
        """For each other fighter, the first copy that stands alike.

        One dry run does for them all.
        """
        first: dict[object, str] = {}
        form = LAYOUTS[self.fight.encounter.edition].form
        return {
            f.name: first.setdefault(
                (f.profile, f.status, f.place, f.pose, f.effects, form(f)), f.name
            )
            for f in self.fight.fighters.values()
            if f is not self.fighter
        }

    @cached_property
    def buttons(self) -> list[str]:
        """The verbs that are legal now, but for spells and abilities, which have a button each."""
        plain = (word for word in self.verbs if word in VERBS and word not in POWERS)
        return [word for word in plain if any(self.legal(word))]

    @property
    def tools(self) -> list[str]:
        fighter = self.fighter
        wanted = {"clear": fighter.effects or fighter.delayed, "revoke": fighter.own_abilities}
        return [*_TOOLS, *(word for word in wanted if wanted[word])]

    @property
    def others(self) -> list[str]:
        """What the rules may refuse, for the game master to overrule."""
        shown = {"add", "auto", "clear", "revoke", *self.buttons, *self.tools}
        if not known_in(self.fight).rows:
            shown |= {"use", "grant"}
        return [word for word in self.verbs if word in VERBS and word not in shown]

    def drawn(self, screen: Screen, words: Iterable[str], *, is_main: bool = False) -> Markup:
        offered = tuple((word, needs_form(self.session, self.verbs[word])) for word in words)
        return _buttons(replace(screen, draft=""), offered, is_main, self.session.speaker.lang)

    @property
    def sequels(self) -> tuple[str, ...]:
        return LAYOUTS[self.fight.encounter.edition].sequels(self.fighter)

    def sequel(self, screen: Screen) -> Markup:
        """The button that takes Enter when there is nobody to strike, if there is such a one."""
        word = next((word for word in self.sequels if any(self.legal(word))), None)
        return self.drawn(screen, [word], is_main=True) if word else Markup()

    def instead(self, screen: Screen) -> Markup:
        """The buttons under the attack."""
        return self.drawn(screen, (word for word in self.buttons if word != self.usual_verb.word))

    def everything_else(self, screen: Screen) -> Markup:
        return self.drawn(screen, (*self.others, *self.tools))

    @property
    def usual_verb(self) -> Verb:
        """The verb for an attack with what is in hand."""
        plain = self.session.edition.strike(self.fighter, self.fighter.name)
        return self.session.language.verb_for(plain)

    def strike(self, screen: Screen, word: str = "") -> Strike:
        """The attack form. With no `word`, it uses what is in hand and lists only legal targets."""
        session, who = self.session, self.fighter.name
        verb = self.verbs[word] if word else self.usual_verb
        form = verb_form(session, screen, verb, who)
        legal: list[Any] = list(self.legal(verb.word))
        others = [f.name for f in self.fight.fighters.values() if f.present and f.name != who]
        allowed = [command.target for command in legal]
        names = [*allowed, *(name for name in others if word and name not in allowed)]
        rows = {row["name"]: row for row in session.status_rows()}
        say, fighters = session.speaker.say, self.fight.fighters
        targets = [Target(n, say(health_in(rows[n])), not fighters[n].on_feet) for n in names]
        targets.sort(key=lambda target: target.is_down)
        standing = [target.name for target in targets if not target.is_down]
        picked = form.draft.get("target", "")
        barred = self._barred_by_a_finta(verb)
        if picked not in names:
            picked = "" if barred else self.usual_target(standing)

        rest = [f for f in (*form.fields, *form.more) if f.name not in ("target", "defense")]
        # Nobody who means to cast needs to hear why a blow is not allowed.
        layout = LAYOUTS[self.fight.encounter.edition]
        is_casting = not word and layout.has_declared_spell(self.fighter)
        return Strike(
            form=form,
            targets=targets,
            picked=picked,
            defenses=self._defenses(next((c for c in legal if c.target == picked), None)),
            dice=self._dice(form, picked or targets[0].name, bool(picked)) if targets else [],
            in_sight=tuple(field for field in rest if field.name in _IN_SIGHT),
            more=tuple(field for field in rest if field.name not in _IN_SIGHT),
            group=self._group(),
            obstacle=barred if names or is_casting else self._obstacle(verb),
        )

    def _dice(self, form: VerbForm, target: str, is_picked: bool) -> list[Field]:
        """The dice fields; those of a plain attack while the form holds the impossible."""
        session, who = self.session, self.fighter.name
        wanted = dice_of(session, form.verb, described(session, form, who=[who], target=[target]))
        wanted = wanted or dice_of(session, form.verb, session.edition.strike(self.fighter, target))
        unnamed = session.speaker.say(msg("target"))
        return dice_fields(
            throw if is_picked or throw.who == who else throw._replace(who=unnamed)
            for throw in wanted
        )

    def usual_target(self, standing: list[str]) -> str:
        if len(standing) <= 1:
            return "".join(standing)
        last = self._last or last_target(self.session.history, self.fighter.name)
        return last if last in standing else ""

    def _defenses(self, strike: Command | None) -> list[Defense]:
        """The defenses to choose from; empty if there is no choice."""
        ways = responses(self.session.edition, self.fight, strike) if strike else {}
        found = [defense for defense in Defense if ways.get(defense) == defense]
        return found if len(found) > 1 else []

    def _group(self) -> list[str]:
        group = self.fighter.group
        mates = [f.name for f in self.fight.fighters.values() if f.group == group and f.able]
        return mates if len(mates) > 1 and self.fight.turn == self.fighter.name else []

    def _barred_by_a_finta(self, verb: Verb) -> object:
        fight = self.fight
        is_declared = bool(declared_now(fight, self.fighter))
        tried: list[Any] = self._candidates.get(verb.word, []) if is_declared else []
        causes = ((c.target, objection_to(self.session.edition, fight, c)) for c in tried)
        return next((msg("{what}: {n}", what=who, n=cause) for who, cause in causes if cause), None)

    def _obstacle(self, verb: Verb) -> object:
        try:
            for command in self._candidates.get(verb.word, ())[:1]:
                decide(self.session.edition, self.fight, command)
        except SoubojError as error:
            return error.cause
        return None
