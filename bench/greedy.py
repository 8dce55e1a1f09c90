"""A plain greedy player, against which `bench.grades` holds the grades. It shares nothing with the
ladder: it has a fixed order of preference, looks at no table ahead, and plays by the referee."""

from solver.game.cards import RANK
from solver.game.goal import runs_left
from solver.game.moves import Deal, Move, Remove, Shift
from solver.game.position import Position, lay_out
from solver.game.table import Table


def joined_share(start: Position) -> float:
    """Of the twelve joins in each run, the share that it has made in suit when it is stuck. A win
    has them all."""
    table = lay_out(start)
    while True:
        while move := _improvement(table):
            table.play(move)
        while table.stock and Deal() not in table.legal_moves() and (move := _filling(table)):
            table.play(move)
        if Deal() not in table.legal_moves():
            break
        table.play(Deal())
    joins = 12 * (runs_left(start) - runs_left(table))
    for column, hidden in zip(table.columns, table.hidden, strict=True):
        pairs = zip(column[hidden:], column[hidden + 1 :], strict=False)
        joins += sum(_fit(parent, child) == 2 for parent, child in pairs)
    return joins / (12 * runs_left(start))


def _fit(parent: str, child: str) -> int:
    """2 in suit, 1 by rank alone, and else 0."""
    return (RANK[parent] == RANK[child] + 1) * (1 + (parent[1] == child[1]))


def _improvement(table: Table) -> Move | None:
    moves = list(table.legal_moves())
    if removals := [move for move in moves if isinstance(move, Remove)]:
        return removals[0]
    shifts = [move for move in moves if isinstance(move, Shift)]
    useful = (move for move in shifts if _merit(table, move))
    return max(useful, key=lambda move: _merit(table, move), default=None)


def _filling(table: Table) -> Move | None:
    """The last card of the tallest column goes to an empty one."""
    heights = list(map(len, table.columns))
    tallest = heights.index(max(heights))
    return Shift(tallest + 1, heights.index(0) + 1) if heights[tallest] > 1 else None


def _merit(table: Table, move: Shift) -> tuple[int, ...]:
    """Empty unless the cards come to lie better. Then joins in suit go first, and high cards."""
    giver, taker = table.columns[move.source - 1], table.columns[move.target - 1]
    card, beneath = giver[-move.count], len(giver) - move.count
    now = _fit(giver[beneath - 1], card) if beneath > table.hidden[move.source - 1] else 0
    if not taker:
        return (0, RANK[card]) if beneath and not now else ()
    return (then, RANK[card]) if (then := _fit(taker[-1], card)) > now else ()
