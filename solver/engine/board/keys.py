"""The hash keys of a row, updated move by move."""

from solver.engine.board.columns import Space
from solver.engine.board.moves import DEALS_LEFT, OFF_TABLE, source_of, target_of
from solver.engine.runtime.bits import mix, random_words
from solver.engine.runtime.kernel import Array, inlined, kernel
from solver.engine.runtime.queue import MAX_DEALS

_SALTS = random_words(3, 16)
_STOCK_KEYS = random_words(4, MAX_DEALS + 1)


@kernel
def placed(column_hash: int, index: int, deals_left: int) -> int:
    """A column's term in the key. Its place matters only while there is stock to deal."""
    return mix(column_hash ^ _SALTS[index]) if deals_left else column_hash


@kernel
def key_of(space: Space, row: Array) -> tuple[int, int]:
    """Two independent 64-bit hashes of a row."""
    key = check = int(_STOCK_KEYS[row[DEALS_LEFT]])
    for index in range(space.game.width):
        column = space.columns[row[index]]
        key += placed(column.hash, index, row[DEALS_LEFT])
        check += placed(column.check, index, row[DEALS_LEFT])
    return key, check


@inlined
def key_change(space: Space, row: Array, move: int, source: int, target: int) -> tuple[int, int]:
    """What a move that leaves the columns `source` and `target` adds to both hashes."""
    key = check = 0
    for index, column in ((source_of(move), source), (target_of(move), target)):
        if index != OFF_TABLE:
            old, new, left = space.columns[row[index]], space.columns[column], row[DEALS_LEFT]
            key += placed(new.hash, index, left) - placed(old.hash, index, left)
            check += placed(new.check, index, left) - placed(old.check, index, left)
    return key, check
