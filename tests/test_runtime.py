"""What kernels assume of the compiler, and what an entry checks."""

import random
from typing import Annotated, NamedTuple

import numpy as np
import pytest

import solver
from solver.engine.board.moves import MOVES, ROW, list_moves
from solver.engine.board.packing import Packed
from solver.engine.runtime import signatures
from solver.engine.runtime.bits import high_product, lowest_bit, nonzero_bytes, popcount
from solver.engine.runtime.building.jit import jitted
from solver.engine.runtime.kernel import Array, Entry, bundle, kernel, struct
from solver.engine.runtime.lanes import LANES, faded, load, minus, plus, store, weighed
from solver.engine.runtime.memory import Memory
from solver.engine.win.frontier import _trace
from tests.support import DATA, python

EVERY_SEARCH = """
import solver
from solver.analysis.decide import decide
from solver.game.games import GAMES
from solver.game.limits import Limits

for game in GAMES:
    for seed in range(12):
        position = solver.deal(game, seed, removal="manual", suits=4 - seed // 10)
        result = solver.solve(position, max_nodes=60_000)
    result = solver.solve(solver.deal(game, 2), shorten=0.05)
    assert solver.solve(result.position.play(*result.moves[:-9]), optimal=True).shortest
    if GAMES[game].face_down:
        assert solver.play(game, 1, effort=3).moves
assert len(solver.solve(solver.load(LONG_LINE)).moves) <= 300
for name, seed in (("mop", 4), ("spider", 26303854)):
    assert solver.solve(solver.deal(name, seed), proof="proof").verdict == "unwinnable"
for seed in (55692, 729707):
    assert solver.solve(solver.deal("mop", seed), max_nodes=10**7).verdict == "winnable"
assert solver.count(solver.deal("mop", 4)).complete
"""
PAIR = np.dtype([("small", "u1"), ("large", "i8", (99,))])


@pytest.mark.recompiles
def test_every_search_stays_within_its_arrays(tmp_path):
    code = EVERY_SEARCH.replace("LONG_LINE", repr(str(DATA / "long-line.json")))
    code += """
import numpy, pytest
from solver.engine.win.frontier import _trace
with pytest.raises(IndexError, match="_trace went beyond an array"):
    _trace(numpy.zeros((3, 16), "u4"), 3, numpy.zeros(1, "u2"))
"""
    assert "Compiling" in python(code, NUMBA_BOUNDSCHECK="1", NUMBA_CACHE_DIR=str(tmp_path)).stderr


def test_indexes_do_not_count_from_the_end_and_other_negative_numbers_are_pythons():
    @jitted
    def worked(array, n) -> bool:
        return array[n] == 3 and n % 3 == 2 and n // 2 == -1 and (n + 5 if n < 0 else n) == 4

    assert worked(np.arange(10)[4:], -1) is True


def test_kernel_arithmetic_wraps():
    @jitted
    def grows(value) -> bool:
        return value + 1 > value

    assert grows(5) and not grows(2**63 - 1)


def test_struct_is_copied_whole_even_onto_itself():
    @jitted
    def copy(pairs, source, target) -> None:
        pairs[target] = pairs[source]

    pairs = np.frombuffer(bytearray(random.Random(0).randbytes(3 * PAIR.itemsize)), PAIR)
    expected = pairs[[0, 0, 2]]
    copy(pairs, 0, 1)
    copy(pairs, 2, 2)
    assert (pairs == expected).all()


@kernel
def bit_sums(words, left, right) -> int:
    counts = popcount(left) + 64 * lowest_bit(right)
    return counts ^ high_product(left, right) ^ nonzero_bytes(words, 1)


@kernel
def lane_sums(vectors) -> int:
    first, second, gates = load(vectors[0]), load(vectors[1]), load(vectors[2])
    store(vectors[3], minus(plus(faded(first, gates), second), gates))
    return weighed(first, second)


def test_instructions_do_what_their_python_does():
    chance, compiled_bits, compiled_lanes = (
        np.random.default_rng(0),
        *map(jitted, (bit_sums, lane_sums)),
    )
    for _ in range(200):
        words = chance.integers(0, 2, 72, np.uint8).view(np.int64)
        left, right = chance.integers(-(2**63), 2**63, 2).tolist()
        assert compiled_bits(words, left, right) == bit_sums(words, left, right)
        vectors = chance.integers(-3000, 3000, (4, LANES), np.int16)
        vectors[2] %= 257
        plain = vectors.copy()
        assert compiled_lanes(vectors) == lane_sums(plain) and (vectors == plain).all()


ROWS, CODES = np.zeros(4, ROW), np.zeros(2, np.uint16)


@pytest.mark.parametrize(
    ("arguments", "fault"),
    [
        ((ROWS.astype("i4"), 1, CODES), "rows: not an array of"),
        ((ROWS.ravel(), 1, CODES), "rows: not an array of"),
        ((ROWS.reshape(8, 8), 1, CODES), "rows: not an array of"),
        ((ROWS[::2], 1, CODES), "rows: .* has gaps"),
        ((ROWS, 1, np.frombuffer(bytes(4), np.uint16)), "line: it is read-only"),
        ((ROWS, 1, np.zeros(5, np.uint8)[1:].view(np.uint16)), "line: .* not aligned"),
        ((ROWS, 1, CODES[0]), "line: not an array"),
        ((ROWS, 1, [0, 0]), "line: not an array"),
        ((ROWS, 1.0, CODES), "node: not a whole number"),
        ((ROWS, 1 << 63, CODES), "node: not a whole number"),
        ((ROWS, 1), "2 values stand for rows, node, line"),
    ],
)
def test_argument_that_is_not_as_declared_is_refused(arguments, fault):
    with pytest.raises(TypeError, match=f"in a call of _trace, {fault}"):
        _trace(*arguments)


def test_bundles_and_their_members_are_checked():
    space, row = Packed(solver.deal("spider", 1)).open(Memory(1 << 28))
    for wrong, fault in (
        (tuple(space), "space: not a Space"),
        (space._replace(game=struct(PAIR)), "space: game: not a struct"),
        (space._replace(slots=space.columns), "space: slots: not an array"),
    ):
        with pytest.raises(TypeError, match=fault):
            list_moves(wrong, row, struct(MOVES))


@bundle
class Tables(NamedTuple):
    counts: Annotated[Array, np.int64]


def test_bundle_is_flattened_once_and_a_changed_one_afresh(monkeypatch):
    @jitted
    def first(tables) -> int:
        return tables.counts[0]

    asked, address = [], signatures._address
    monkeypatch.setattr(signatures, "_address", lambda array: asked.append(1) or address(array))
    tables = Tables(np.array([7]))
    assert [first(tables), first(tables), first(tables._replace(counts=np.array([8])))] == [7, 7, 8]
    assert len(asked) == 2


def test_struct_is_passed_where_it_lies():
    @jitted
    def mark(pair) -> None:
        pair.small = 5

    pairs = np.zeros(3, PAIR)
    mark(pairs[1])
    mark(copy := pairs[2].copy())
    assert [*pairs["small"], copy["small"]] == [0, 5, 0, 5]


def test_code_that_was_built_for_other_tables_is_never_called():
    def changed(rows: Annotated[Array, np.uint32], node: int, line: Annotated[Array, "u2"]) -> None:
        pass

    changed.__module__, changed.__name__ = _trace.function.__module__, "_trace"
    with pytest.raises(LookupError, match="was Cobweb changed while it ran"):
        Entry(changed)(ROWS[0], 1, CODES)
