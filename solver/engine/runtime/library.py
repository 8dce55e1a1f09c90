"""The engine's machine code. It is built once, and from then on a run only loads it."""

import ctypes
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Protocol

from solver.game.platform import IN_BROWSER

CODE = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_char_p)  # of a door
SIDE_MODULE = Path(__file__).with_name("engine.wasm")  # which only a site has

_loading = threading.Lock()


class Library(Protocol):
    def code_of(self, symbol: str) -> Callable[[bytes], int]: ...


class _SideModule:
    """The library as WebAssembly."""

    def __init__(self) -> None:
        self._module = ctypes.CDLL(str(SIDE_MODULE))

    def code_of(self, symbol: str) -> Callable[[bytes], int]:
        return CODE((symbol, self._module))


def load_engine() -> Library:
    """Call it before a clock starts, since the first run builds."""
    with _loading:
        return _loaded()


@cache
def _loaded() -> Library:
    if IN_BROWSER:
        return _SideModule()
    from solver.engine.runtime.native import found_or_built

    return found_or_built()
