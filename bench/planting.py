"""Games of the blind player with one bad move in each, for `bench.reviews`.

The move is drawn at random, and is judged only by *playouts*: whole games on fresh guesses at the
unseen cards, with the move and without it. So the review has no say in which moves count as bad.
"""

import random
from typing import NamedTuple

from solver.analysis.blind import play_blind
from solver.analysis.chances import has_cards_to_see
from solver.analysis.onward import after_shuffle
from solver.game.moves import Line, Move
from solver.game.position import Position
from solver.game.view import View, view_of

LEAST_COST = 0.15
_TABLES, _MOVES = 10, 4  # tried in a game, and at a table
_FIRST_LOOK, _FIRST_LOOK_LOSSES = 16, 4  # playouts, and how many more of them a move must lose
_BATCH, _BATCHES = 30, 4  # of the playouts that then measure it afresh


class Planted(NamedTuple):
    moves: Line
    number: int  # of the bad move, from 1
    cost: float


def planted(start: Position, seed: int) -> Planted | None:
    """The blind player plays up to the bad move, and on from it."""
    chance, moves = random.Random(seed), play_blind(start).moves
    for made in chance.sample(range(len(moves)), min(_TABLES, len(moves))):
        table = start.play(*moves[:made])
        if has_cards_to_see(table):
            for move in _suspects(table, moves[made], chance):
                if (cost := _cost(view_of(table), move, chance)) >= LEAST_COST:
                    rest = play_blind(table.play(move)).moves
                    return Planted((*moves[:made], move, *rest), made + 1, cost)
    return None


def _suspects(table: Position, played: Move, chance: random.Random) -> list[Move]:
    others = [m for m in table.legal_moves() if m != played and not after_shuffle(table, m)]
    guesses = _guesses(view_of(table), _FIRST_LOOK, chance)
    if not others or (most := _wins(guesses) - _FIRST_LOOK_LOSSES) < 0:
        return []
    tried = chance.sample(others, min(_MOVES, len(others)))
    return [move for move in tried if _wins(guesses, move) <= most]


def _cost(view: View, move: Move, chance: random.Random) -> float:
    """It stops early on a move that is clearly not bad enough."""
    lost = 0
    for batches in range(1, _BATCHES + 1):
        guesses = _guesses(view, _BATCH, chance)
        lost += _wins(guesses) - _wins(guesses, move)
        if (cost := lost / (batches * _BATCH)) < LEAST_COST * (batches + 1) / (_BATCHES + 1):
            break
    return cost


def _guesses(view: View, count: int, chance: random.Random) -> list[Position]:
    unseen = view.unseen()
    return [view.with_cards(chance.sample(unseen, len(unseen))) for _ in range(count)]


def _wins(guesses: list[Position], *moves: Move) -> int:
    return sum(play_blind(guess.play(*moves), effort=1).won for guess in guesses)
