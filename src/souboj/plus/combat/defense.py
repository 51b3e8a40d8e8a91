"""The defender's side: dodge without limit, one parry with a weapon, two blocks with a shield."""

from dataclasses import dataclass, replace

from souboj.core.commands import Abandon, Defense
from souboj.core.events import Did
from souboj.core.explained import NOTHING, Explained
from souboj.messages import Message, msg
from souboj.plus.commands import Strike
from souboj.plus.events import Deed, Response
from souboj.plus.fighter import Draft, Fight, Fighter
from souboj.plus.round import course, turns
from souboj.plus.round.actions import EXPOSING, Action
from souboj.plus.sheet import numbers
from souboj.plus.sheet.hands import Held
from souboj.plus.sheet.profile import Defending, Situation

BLOCKS_PER_ROUND = 2
EXPOSED = -4


@dataclass(frozen=True, slots=True)
class Guard:
    response: Response
    number: Explained
    held: Held | None = None
    obstacle: Message | None = None
    """Why the rules forbid it now."""
    costly: bool = False
    """It would cost the attack or the declared action, or risk the weapon."""
    is_defenseless: bool = False


def guard_rank(policy: int, number: int, costly: bool, uses_up: bool) -> int:
    """The rank of a way to defend. Tactics take the highest; a tie goes to the free one."""
    if (costly and policy != Defending.STRONGEST) or (uses_up and policy == Defending.DODGE):
        return -1_000_000
    return 2 * number + int(not uses_up)


def parry_forfeits(parry_after_attack: bool, parry_costs_attack: bool, on_turn: bool) -> bool:
    """Whether a parry costs the attack of one who has yet to act."""
    return not parry_after_attack or (parry_costs_attack and not on_turn)


def is_exposed(attacker: Fighter, defender: Fighter) -> bool:
    is_busy = not defender.tempo.done and any(action in EXPOSING for action in defender.actions)
    return is_busy and turns.advantage(attacker, defender) > 0


def _costs_attack(fight: Fight, defender: Fighter) -> bool:
    tempo, rules = defender.tempo, fight.world.rules
    if tempo.done or tempo.initiative is None:
        return False
    return parry_forfeits(rules.parry_after_attack, rules.parry_costs_attack, tempo.up)


def _situation(attacker: Fighter, defender: Fighter, *, rear: bool) -> Situation:
    situation = defender.situation(attacker)
    if not rear or Action.ATTACKED_FROM_BEHIND in situation.actions:
        return situation
    return replace(situation, actions=(*situation.actions, Action.ATTACKED_FROM_BEHIND))


def parry_obstacle(fighter: Fighter, held: Held) -> Message | None:
    who, tempo = fighter.name, fighter.tempo
    if held.weapon.natural:
        return msg("{who} has no weapon to parry with, and can only dodge.", who=who)
    if held.grip in tempo.parried_with:
        return msg("{who} has no parry left in this round.", who=who)
    if held.grip is tempo.struck_with and not fighter.build.rules.parry_after_attack:
        return msg(
            "{who} has attacked with this weapon, so it cannot parry in this round.", who=who
        )
    return None


def blocks_left(fighter: Fighter) -> int:
    return max(0, BLOCKS_PER_ROUND - fighter.tempo.blocks) if fighter.hands.blocker else 0


def _block_obstacle(fighter: Fighter) -> Message | None:
    if fighter.hands.blocker is None:
        return msg("{who} has no shield in hand.", who=fighter.name)
    if not blocks_left(fighter):
        return msg("{who} has no block left in this round.", who=fighter.name)
    return None


def guards(
    fight: Fight, attacker: Fighter, defender: Fighter, *, shot: bool, rear: bool
) -> dict[Defense, Guard]:
    """The best guard of each kind of defense. A forbidden one carries the reason."""
    build, hands = defender.build, defender.hands
    situation, exposed = _situation(attacker, defender, rear=rear), is_exposed(attacker, defender)
    dodging = numbers.dodge(build, hands, situation)
    blocking = numbers.block(build, hands, situation) if hands.blocker else None
    # The number against shots is the shield's, or with no shield the dodge.
    if shot and hands.shield:
        blocking = numbers.against_shooting(build, hands, situation)
    elif shot:
        dodging = numbers.against_shooting(build, hands, situation)
    exposure = NOTHING.plus("exposed", EXPOSED, when=exposed)
    block = Guard(
        Response.BLOCK, (blocking or dodging) + exposure, hands.blocker, _block_obstacle(defender)
    )
    loses_attack = _costs_attack(fight, defender) and turns.may_attack(defender)

    def parry(held: Held) -> Guard:
        if held is hands.blocker:
            return block
        obstacle = msg("A weapon cannot parry a shot.") if shot else parry_obstacle(defender, held)
        costly = (loses_attack and held is hands.main) or exposed or held.weapon.ranged
        number = numbers.parry(build, hands, held, situation)
        return Guard(Response.PARRY, number, held, obstacle, costly)

    best_parry = max(
        map(parry, hands.weapons), key=lambda g: (not g.obstacle, not g.costly, g.number.value)
    )
    return {
        Defense.DODGE: Guard(Response.DODGE, dodging + exposure),
        Defense.BLOCK: block,
        Defense.PARRY: best_parry,
    }


def respond(draft: Draft, command: Strike, defender: Fighter, *, shot: bool) -> Guard:
    """Settle how the defender meets the attack, and pay for it. No die is cast yet."""
    fight, attacker, asked = draft.fight, draft[command.who], command.defense
    rear = command.rear or Action.ATTACKED_FROM_BEHIND in defender.actions
    is_unaware = command.unaware or asked is Defense.NONE
    is_defenseless = not defender.able or (rear and (is_unaware or defender.tempo.surprised))
    passive = None
    if (
        shot
        and defender.hands.shield
        and fight.world.rules.passive_shield
        and not rear
        and defender.able
    ):
        number = numbers.passive_cover(defender.build, defender.hands, defender.situation(attacker))
        passive = Guard(
            Response.PASSIVE, number.plus("exposed", EXPOSED, when=is_exposed(attacker, defender))
        )
    if is_defenseless or is_unaware:
        is_active = asked in (Defense.PARRY, Defense.BLOCK)
        draft.require(not is_active, msg("{who} cannot defend actively.", who=defender.name))
        if not is_active:
            situation = _situation(attacker, defender, rear=rear or not defender.able)
            number = numbers.dodge(defender.build, defender.hands, situation)
            return passive or Guard(Response.NONE, number, is_defenseless=is_defenseless)

    ways = guards(fight, attacker, defender, shot=shot, rear=rear)
    guard = ways[asked] if asked else _choose(draft, defender, ways, passive)
    draft.forbid(guard.obstacle)
    _pay(draft, attacker, defender, guard)
    return guard


def _choose(
    draft: Draft, defender: Fighter, ways: dict[Defense, Guard], passive: Guard | None
) -> Guard:
    policy = defender.profile.tactics.defending
    allowed = {kind: guard for kind, guard in ways.items() if not guard.obstacle}
    if passive and passive.number.value > allowed[Defense.DODGE].number.value:
        allowed[Defense.DODGE] = passive
    best = max(
        allowed,
        key=lambda k: guard_rank(
            policy, allowed[k].number.value, allowed[k].costly, k is not Defense.DODGE
        ),
    )
    if policy is Defending.ASK and len(allowed) > 1:
        best = draft.choose("defense", defender.name, tuple(allowed), best)
    return allowed[best]


def _pay(draft: Draft, attacker: Fighter, defender: Fighter, guard: Guard) -> None:
    who, tempo = defender.name, defender.tempo
    if not draft.fight.round_open:
        return
    if guard.response is Response.BLOCK:
        turns.pace(draft, who, blocks=tempo.blocks + 1)
    elif guard.response is Response.PARRY and guard.held:
        grip = guard.held.grip
        lost = (grip,) if _costs_attack(draft.fight, defender) else ()
        turns.pace(
            draft,
            who,
            parried_with=(*tempo.parried_with, grip),
            forfeited=(*tempo.forfeited, *lost),
        )
        if is_exposed(attacker, defender):
            course.abandon(draft, Abandon(who=who))
        elif turns.may_attack(defender) and not turns.may_attack(draft[who]):
            draft.emit(Did(who, Deed.LOST_ATTACK))
