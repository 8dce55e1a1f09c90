"""Replaying a win, and exhausting a loss, with the plain rules alone."""

import time
from dataclasses import dataclass
from typing import Literal

from solver.game.answers import optional
from solver.game.errors import IllegalMoveError
from solver.game.limits import Limits, Progress, unwatched
from solver.game.moves import Line
from solver.game.position import Position, cards_of, lay_out
from solver.game.result import UNDECIDED, UNWINNABLE, Verdict
from solver.game.table import Table

_BYTES_PER_POSITION = 450  # a key, and its share of the set as that doubles


@dataclass(frozen=True)
class Verification:
    """Whether the plain rules bear a result out."""

    outcome: Literal["confirmed", "refuted", "unconfirmed"]
    reason: str
    illegal_move: int | None = None
    limit: str | None = None
    deals: int | None = optional()
    """Of a batch file, which also has the seeds that were not confirmed."""
    refuted: tuple[int, ...] | None = optional()
    unconfirmed: tuple[int, ...] | None = optional()


def check(
    position: Position,
    verdict: Verdict,
    moves: Line,
    limits: Limits,
    progress: Progress = unwatched,
) -> Verification:
    if verdict == UNDECIDED:
        return Verification("unconfirmed", "the verdict is unknown, so there is nothing to check")
    if verdict == UNWINNABLE:
        return _exhaust(position, limits, progress)
    try:
        end = position.play(*moves)
    except IllegalMoveError as error:
        return Verification("refuted", str(error), error.number)
    if not end.won:
        left = len(list(cards_of(end)))
        return Verification(
            "refuted", f"the line stops short: {left} cards remain after its {len(moves)} moves"
        )
    return Verification("confirmed", f"all {len(moves)} moves are legal, and they win")


def _exhaust(position: Position, limits: Limits, progress: Progress) -> Verification:
    """Visit every reachable position, with no pruning and with whole positions as keys."""
    deadline = time.perf_counter() + limits.seconds
    seen = {_key(lay_out(position))}
    waiting = list(seen)
    while waiting:
        spent = {
            "timeout": time.perf_counter() > deadline,
            "max-nodes": len(seen) - len(waiting) >= limits.nodes,
            "memory": len(seen) * _BYTES_PER_POSITION > limits.memory,
        }
        for limit in filter(spent.__getitem__, spent):
            reason = f"no win in {len(seen):,} positions, but the plain rules could not visit all"
            return Verification("unconfirmed", reason, limit=limit)
        table = _table(waiting.pop(), position)
        if table.won:
            return Verification("refuted", "the position can be won")
        for move in table.legal_moves():
            child = table.copy()
            child.play(move)
            if (key := _key(child)) not in seen:
                seen.add(key)
                waiting.append(key)
        progress("positions", len(seen), None)
    return Verification("confirmed", f"none of the {len(seen):,} reachable positions is won")


def _key(table: Table) -> str:
    """Column order matters only while there is stock."""
    pairs = zip(table.hidden, table.columns, strict=True)
    columns = [chr(hidden) + "".join(column) for hidden, column in pairs]
    return "~".join([str(len(table.stock)), *(columns if table.stock else sorted(columns))])


def _table(key: str, start: Position) -> Table:
    left, *columns = key.split("~")
    cards = ([text[i : i + 2] for i in range(1, len(text), 2)] for text in columns)
    stock = start.stock[len(start.stock) - int(left) :]
    return Table(cards, (ord(text[0]) for text in columns), stock, start.rules)
