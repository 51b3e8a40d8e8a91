"""The arithmetic of actions in the extended system."""

from math import lcm

from souboj.classic.fighter import Tempo

MOST_ACTIONS = 40
WHOLE_ROUND = 4 * lcm(*range(1, MOST_ACTIONS // 2 + 1))
"""Shares in a round. Every allotment divides it, even when haste has doubled it."""


def allotment(initiative: int) -> int:
    """The actions that an initiative gives: two for each six points, rounded up."""
    return min(MOST_ACTIONS, 2 * ((initiative + 5) // 6)) if initiative > 0 else 0


def share(actions_in_round: int) -> int:
    """The part of the round that one action takes."""
    return WHOLE_ROUND // actions_in_round if actions_in_round else 0


def actions_in(shares: int, actions_in_round: int) -> int:
    """How many whole actions those shares of the round make."""
    return max(0, shares) // share(actions_in_round) if actions_in_round else 0


def turn_room(left: int, actions_in_round: int, spent_in_turn: int) -> int:
    """A turn holds at most half of the round's actions."""
    return max(0, min(left, actions_in_round // 2 - spent_in_turn))


def left_of(tempo: Tempo) -> int:
    return actions_in(tempo.left, tempo.allotment)


def room_of(tempo: Tempo) -> int:
    return turn_room(left_of(tempo), tempo.allotment, tempo.turn_actions)
