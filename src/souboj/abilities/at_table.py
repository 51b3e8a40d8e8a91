"""Abilities in the readable engine: the calls that an edition's rules make at each trigger."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import cast

from souboj.abilities import interpreter, on_draft, tactics, triggers
from souboj.abilities.bearer import AnyBearer, Delayed
from souboj.abilities.either import AnyDraft, AnyFight, B, L
from souboj.abilities.lore import slots_with
from souboj.abilities.on_draft import NOBODY, AnyStage, Stage
from souboj.abilities.primitives import Engine, Rules
from souboj.abilities.program import ENDLESS, NONE, Program
from souboj.abilities.record import Ending
from souboj.core.catalog import Named
from souboj.core.commands import Command, Use
from souboj.core.draft import Draft
from souboj.core.effects import Effect, Scope
from souboj.core.explained import NOTHING, Explained
from souboj.core.views import Row
from souboj.messages import Message, msg, msg_n

_SCOPES = {scope: number for number, scope in enumerate(Scope)}


class Abilities:
    """The interpreter, bound to the table and to one edition's rules."""

    def __init__(self, own: Rules[Stage[B, L], str, Explained]) -> None:
        # Only the edition that makes this object ever hands it a draft.
        rules = cast(Rules[AnyStage, str, Explained], own)
        engine: Engine[AnyStage, str, Explained] = on_draft
        self.rules = rules
        self.interpreter = interpreter.bind(engine, rules)
        self.triggers = triggers.bind(engine, rules, self.interpreter)
        self.tactics = tactics.bind(engine, rules, self.interpreter, self.triggers)

    def on_initiative(self, draft: AnyDraft, who: str) -> Explained:
        """The modifiers to initiative, from the fighter's effects and abilities."""
        effects = draft.modifiers(who, Scope.INITIATIVE)
        return effects + self.standing(AnyStage(draft), who, NOBODY, Scope.INITIATIVE)

    def standing(
        self, w: AnyStage, who: str, other: str, scope: Scope, slots: int | None = None
    ) -> Explained:
        if not w.repertoire(who):
            return NOTHING
        slots = self.rules.at_hand(w, who) if slots is None else slots
        return self.interpreter.standing(w, who, other, _SCOPES[scope], slots)

    def apply(self, draft: AnyDraft, programs: Iterable[Program], who: str, target: str) -> None:
        """Apply an item's abilities. The caller has already announced the use and paid for it."""
        w = AnyStage(draft)
        for program in programs:
            if self.interpreter.gather(w, program, who, target, True):
                self.interpreter.affect(w, program, who)

    def start_round(self, draft: AnyDraft) -> None:
        self.triggers.start_round(AnyStage(draft))

    def end_round(self, draft: AnyDraft) -> None:
        self.triggers.end_round(AnyStage(draft))

    def take_hold(self, draft: AnyDraft) -> None:
        self.triggers.take_hold(AnyStage(draft))

    def settle_falls(self, draft: AnyDraft) -> None:
        # This follows every command, and it is quicker to see who is down than who has abilities.
        fight = draft.fight
        unnoted = (f for f in fight.fighters.values() if on_draft.is_felled(f) != f.has_fallen)
        if any(map(fight.world.repertoire, unnoted)):
            self.triggers.settle_falls(AnyStage(draft))

    def is_unsettled(self, fight: AnyFight) -> bool:
        return self.triggers.is_unsettled(stage_of(fight))

    def wishes(self, w: AnyStage, who: str, slots: Iterable[int]) -> Iterator[Program]:
        """The abilities worth using. As each is yielded, the stage holds its targets and power."""
        return (w.repertoire(who)[slot] for slot in slots if self.tactics.wishes(w, who, slot))

    def stances(self, fight: AnyFight) -> Iterator[Command]:
        w = stage_of(fight)
        for who, fighter in fight.fighters.items():
            if fighter.able and (slot := self.tactics.stance_of(w, who)) != NONE:
                yield Use(who=who, ability=w.repertoire(who)[slot].id)


class Blow:
    """One blow or shot, from before its dice to after its wound."""

    def __init__(
        self, abilities: Abilities, draft: AnyDraft, who: str, target: str, weapons: Iterable[Named]
    ) -> None:
        self._abilities, self._who, self._target = abilities, who, target
        self._stage = w = AnyStage(draft)
        self._slots = slots_with(w.repertoire(who), weapons) if w.repertoire(who) else 0
        self._has_any = bool(w.repertoire(who) or w.repertoire(target))
        w.held = []

    def on_attack(self) -> Explained:
        """The modifiers to the attack, from the attacker's effects and abilities."""
        return self._modifiers(self._who, self._target, Scope.ATTACK, self._slots)

    def on_defense(self, defender: str) -> Explained:
        return self._modifiers(defender, self._who, Scope.DEFENSE)

    def on_wound_power(self) -> Explained:
        return self._modifiers(self._who, self._target, Scope.DAMAGE, self._slots)

    def protection(self) -> Explained:
        """The protection from the target's effects and abilities, as terms to add to the wound."""
        terms = self._modifiers(self._target, self._who, Scope.PROTECTION).terms
        return Explained(tuple(term._replace(value=-term.value) for term in terms))

    def rolled(self, attack: Explained) -> None:
        use = self._stage.use
        use.has_roll = not attack.is_called
        use.roll = attack.terms[0].value

    def amended(self, wound: Explained) -> Explained:
        w, who = self._stage, self._who
        if not any(program.amends for program in w.repertoire(who)):
            return wound
        return self._abilities.triggers.amend(w, who, self._target, self._slots, wound)

    def name_amendments(self) -> None:
        """Tell what has changed the wound before it is dealt. One that does more is told after."""
        w, who = self._stage, self._who
        held, w.held, w.targets = w.held, None, (self._target,)
        for slot, program in enumerate(w.repertoire(who)):
            if w.use.amended >> slot & 1 and not (program.size or program.has_save):
                w.use.amended ^= 1 << slot
                on_draft.announce(w, who, slot)
        w.held = held

    def ended(self, *, is_hit: bool, wound: int = 0, harm: object = None) -> None:
        w = self._stage
        if self._has_any:
            held, w.held = w.held or [], None
            w.draft.emit(*held)
            w.use.wound = wound
            if any(program.amends for program in w.repertoire(self._who)):
                w.draft.note(self._who, last_wound=wound)
            if wound:
                on_draft.note_harm(w.draft, self._target, harm)
            self._abilities.triggers.after_blow(w, self._who, self._target, self._slots, is_hit)

    def _modifiers(self, who: str, other: str, scope: Scope, slots: int | None = None) -> Explained:
        w = self._stage
        return w.draft.modifiers(who, scope) + self._abilities.standing(w, who, other, scope, slots)


def stage_of(fight: AnyFight) -> AnyStage:
    """A throwaway stage, for code that only looks at the fight, as tactics do."""
    return AnyStage(Draft(fight, Command(), None))


def ending_on(fight: AnyFight, who: str, ending: Ending) -> list[Effect]:
    rows = fight.world.condition_catalog.rows
    known = (effect for effect in fight.fighters[who].effects if effect.known)
    return [e for e in known if e.name in rows and ending in rows[e.name].record.ends_on]


def condition(draft: AnyDraft, name: str, rounds: int | None = None) -> Effect:
    """The effect of the named condition, for a rule that causes it."""
    return replace(draft.fight.world.condition(name).effect, rounds=rounds)


def with_sound_abilities(fight: AnyFight, fighter: B) -> B:
    """Check the abilities of a changed profile. An earlier fall must not set off new ones."""
    fight.world.repertoire(fighter)
    return replace(fighter, has_fallen=on_draft.is_felled(fighter))


def uses_left(fight: AnyFight, fighter: AnyBearer) -> list[tuple[Program, int]]:
    limited = [p for p in fight.world.repertoire(fighter) if p.uses != ENDLESS]
    used = {key: usage.times for key, usage in fighter.usage} if limited else {}
    return [(program, max(0, program.uses - used.get(program.id, 0))) for program in limited]


def state(fight: AnyFight, fighter: AnyBearer) -> Row:
    return {"uses": {program.id: left for program, left in uses_left(fight, fighter)}}


def countdown(delayed: Delayed) -> Message:
    name = delayed.ability.title
    return msg_n("{name} in {n} round", "{name} in {n} rounds", delayed.rounds, name=name)


def notes(fight: AnyFight, fighter: AnyBearer) -> Iterator[Message]:
    yield from map(countdown, fighter.delayed)
    for program, left in uses_left(fight, fighter) if fighter.on_feet else ():
        yield msg("{supply} {n}", supply=program.name, n=left)
