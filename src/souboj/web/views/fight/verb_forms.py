"""A form for any verb, made from its grammar. That is how every rule can be reached by mouse."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import MISSING, dataclass, replace

from starlette.datastructures import QueryParams

from souboj.abilities.bearer import AnyBearer
from souboj.abilities.using import known_in
from souboj.core.commands import AttackTogether, Command, EndTurn, PlayTurn, StartRound, Use
from souboj.errors import SoubojError
from souboj.language.commands import arguments, names
from souboj.language.commands.cursor import Cursor
from souboj.language.commands.grammar import WHO, Slot, Verb
from souboj.language.values import key_word
from souboj.messages import Word, msg
from souboj.table.session import Session
from souboj.text import plain
from souboj.web.captions import EXAMPLES, SLOTS
from souboj.web.editions import LAYOUTS
from souboj.web.views.abilities import abilities_of
from souboj.web.views.fields import Field, FieldMaker, Option, as_sent, named_options, value_of
from souboj.web.views.fight.dice import dice_fields, dice_of
from souboj.web.views.screen import Screen, form_id

_SEVERAL = 3
_SHOWN_AT_FIRST = 5
_MOST_DICE_ALIKE = 6
_WITH_OWN_CONTROLS = (arguments.Roll, names.Targets)
_MOVING_ON = (StartRound, EndTurn, PlayTurn, AttackTogether)


@dataclass(frozen=True)
class VerbForm:
    verb: Verb
    id: str
    draft: QueryParams
    fields: tuple[Field, ...]
    more: tuple[Field, ...]
    """Rarely needed, and so folded away."""
    dice: tuple[Field, ...] = ()
    more_dice: tuple[Field, ...] = ()
    """A crowd's, which are seldom thrown by hand."""

    def with_dice(self, fields: Sequence[Field]) -> "VerbForm":
        alike = Counter(field.name for field in fields)
        few = tuple(field for field in fields if alike[field.name] <= _MOST_DICE_ALIKE)
        return replace(self, dice=few, more_dice=tuple(f for f in fields if f not in few))

    @property
    def first(self) -> Field | None:
        """Where the cursor goes: to what must be typed, else to the dice, else to the start."""
        unfilled = (f for f in self.fields if f.required and f.widget != "select")
        return next(iter((*unfilled, *self.dice, *self.fields)), None)


def needs_form(session: Session, verb: Verb) -> bool:
    return _slots(session, verb) != [WHO]


def _slots(session: Session, verb: Verb) -> list[Slot]:
    return [slot for slot in verb.form_slots if session.fight.board or not slot.needs_map]


def verb_form(
    session: Session, screen: Screen, verb: Verb, who: str, legal: Sequence[Command] = ()
) -> VerbForm:
    """The verb's form without its dice, filled in as the first of the `legal` commands."""
    name = "-".join(filter(None, (verb.word, who, screen.picked, screen.moment)))
    own_id = form_id(session.history, name, (verb.command, *_MOVING_ON))
    draft = screen.drafted(own_id)
    cursor = session.language.cursor("", replace(session.fight, turn=who))
    made: list[Field] = []
    for slot in _slots(session, verb):
        if isinstance(slot.argument, arguments.Setting):
            made += _setting(session, draft.get("key", screen.picked), who)
        elif isinstance(slot.argument, names.AbilityName):
            made.append(_ability(session, verb, who, legal))
        elif not (slot is WHO or slot.ignored or isinstance(slot.argument, _WITH_OWN_CONTROLS)):
            made.append(_field(session, verb, slot, cursor, legal))
    shown = len(made) if len(made) <= _SHOWN_AT_FIRST + 1 else _SHOWN_AT_FIRST - 2
    return VerbForm(verb, own_id, draft, tuple(made[:shown]), tuple(made[shown:]))


def described(session: Session, form: VerbForm, **fixed: list[str]) -> Command | None:
    """The command that the form holds so far, if it holds enough."""
    sent = form.draft or QueryParams(list(as_sent((*form.fields, *form.more))))

    def given(name: str) -> list[str]:
        return fixed[name] if name in fixed else sent.getlist(name)

    try:
        return session.language.fill(form.verb, given, session.fight)
    except SoubojError:
        return None


def with_dice(session: Session, form: VerbForm, who: str) -> VerbForm:
    wanted = dice_of(session, form.verb, described(session, form, who=[who]))
    return form.with_dice(dice_fields(wanted))


def _field(
    session: Session, verb: Verb, slot: Slot, cursor: Cursor, legal: Sequence[Command]
) -> Field:
    """The slot's field, for the fighter who has the turn in the cursor's fight."""
    argument, who = slot.argument, str(cursor.fight.turn)
    caption = SLOTS.get(f"{verb.word} {slot.name}") or SLOTS.get(slot.name) or Word(slot.name)
    field = Field(slot.name, caption, required=slot.required)
    if argument is None:
        # On a map, the step of an attack is taken only if it is needed.
        is_ticked = slot.name == "step" and session.fight.board is not None
        return replace(field, widget="check", value="yes" if is_ticked else "")
    usual = verb.command.__dataclass_fields__[slot.field].default
    if isinstance(argument, arguments.Number | arguments.Scoped):
        return _repeated(
            slot, replace(field, widget="number", placeholder=usual if type(usual) is int else "")
        )

    if isinstance(argument, arguments.Amount):
        return replace(field, widget="number", placeholder=EXAMPLES.get(slot.name, ""))

    offered = [_first(getattr(command, slot.field)) for command in legal]
    if isinstance(argument, arguments.Choice | names.Fighter | names.Group):
        choices = (
            _whom(session, who) if isinstance(argument, names.Group) else argument.choices(cursor)
        )
        return _repeated(slot, _select(field, choices, offered, usual))
    if verb.word == "clear":
        return _effects(field, session.fight.fighters[who])
    listed = argument.choices(cursor)
    if isinstance(argument, names.AtHand) and (at_hand := named_options(listed, session.speaker)):
        return replace(field, widget="select", options=(Option("", "–"), *at_hand))
    if isinstance(argument, names.Listed) and offered:
        rows = argument.catalog(session.fight.world).rows
        options = (Option(key, row.name, key in offered) for key, row in rows.items())
        return replace(field, widget="select", value=str(offered[0]), options=tuple(options))
    return replace(
        field,
        options=named_options(listed, session.speaker),
        placeholder=EXAMPLES.get(slot.name, ""),
    )


def _first(value: object) -> object:
    return next(iter(value), None) if isinstance(value, tuple) else value


def _repeated(slot: Slot, field: Field) -> Field:
    if not slot.repeats:
        return field
    blank = replace(field, value="", required=False)
    return replace(field, widget="list", parts=(field, *[blank] * (_SEVERAL - 1)))


def _select(
    field: Field, choices: Iterable[object], offered: list[object], usual: object = MISSING
) -> Field:
    """What the rules allow now comes first, and the rest is there for a ruling."""
    offered = [choice for choice in offered if choice is not None]
    options = [Option(value_of(c), c, not offered or c in offered) for c in choices]
    blank = [Option("", "–")] if usual is None or usual == () else []
    chosen = next((value_of(c) for c in (*offered, usual) if c not in (MISSING, None, ())), "")
    return replace(field, widget="select", options=(*blank, *options), value=chosen)


def _ability(session: Session, verb: Verb, who: str, legal: Sequence[Command]) -> Field:
    """The list of abilities to choose from. By a ruling, anyone can use any in the fight."""
    fight, fighter = session.fight, session.fight.fighters[who]
    own = {program.id: program for program in abilities_of(fight, fighter)}
    if verb.word == "revoke":
        listed = fight.world.programs_of(fighter.own_abilities)
    else:
        others = [p for p in known_in(fight).rows.values() if p.id not in own]
        listed = others if verb.word == "grant" else [*own.values(), *others]
    usual = {command.ability for command in legal if isinstance(command, Use)}
    options = tuple(Option(p.id, p.name, not usual or p.id in usual) for p in listed)
    first = next((option.value for option in options if option.is_usual), "")
    return Field("ability", SLOTS["ability"], "select", first, options, required=True)


def _effects(field: Field, fighter: AnyBearer) -> Field:
    begun = (Option(effect.name, effect) for effect in fighter.effects)
    waiting = (Option(each.ability.name, each.ability.title) for each in fighter.delayed)
    return replace(field, widget="select", options=(*begun, *waiting))


def _whom(session: Session, who: str) -> list[str]:
    fighter = session.fight.fighters[who]
    return list(dict.fromkeys((who, fighter.profile.name, fighter.side)))


def _setting(session: Session, key: str, who: str) -> tuple[Field, Field]:
    settings, say, fight = session.edition.settings, session.speaker.say, session.fight
    # Abilities have verbs of their own.
    keys = sorted(settings.keys() - {"abilities"}, key=lambda name: plain(say(key_word(name))))
    key = key if key in keys else "initiative"
    maker = FieldMaker(LAYOUTS[fight.encounter.edition].catalogs(fight.world), session.speaker)
    value = maker.one("setting", key, settings[key], None)
    if value.widget == "prose":  # a command has one line
        text = getattr(fight.fighters[who].profile, key) or ""
        value = replace(value, widget="text", value=" ".join(text.split()))
    return (
        Field("key", msg("what"), "select", key, tuple(Option(k, key_word(k)) for k in keys)),
        replace(value, caption=msg("value"), required=True, key=f"setting-{key}"),
    )
