"""What the foreman and its workers send each other."""

from typing import NamedTuple


class Order(NamedTuple):
    """A kernel to translate. It has a symbol for each set of types that it is called with."""

    symbol: str
    kernel: int  # its place in `KERNELS`
    types: bytes  # pickled, so that only a worker imports Numba


class Piece(NamedTuple):
    """One function as LLVM code that suits any processor."""

    symbol: str
    bitcode: bytes
    calls: list[Order]


def with_callees(symbol: str, pieces: dict[str, Piece]) -> set[str]:
    found, waiting = set[str](), [symbol]
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            waiting += (order.symbol for order in pieces[name].calls)
    return found
