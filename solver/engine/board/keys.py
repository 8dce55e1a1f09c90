"""The hash keys of a row."""

from solver.engine.board.columns import Space
from solver.engine.board.moves import DEALS_LEFT
from solver.engine.runtime.bits import mix, random_words
from solver.engine.runtime.kernel import Array, kernel
from solver.engine.runtime.sizes import MAX_DEALS

_SALTS = random_words(3, 16)
STOCK_KEYS = random_words(4, MAX_DEALS + 1)


@kernel
def placed(column_hash: int, index: int, deals_left: int) -> int:
    """A column's term in the key. Its place matters only while there is stock to deal."""
    return mix(column_hash ^ _SALTS[index]) if deals_left else column_hash


@kernel
def key_of(space: Space, row: Array) -> tuple[int, int]:
    """Two independent 64-bit hashes of a row."""
    key = check = int(STOCK_KEYS[row[DEALS_LEFT]])
    for index in range(space.game.width):
        column = space.columns[row[index]]
        key += placed(column.hash, index, row[DEALS_LEFT])
        check += placed(column.check, index, row[DEALS_LEFT])
    return key, check
