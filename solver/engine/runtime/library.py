"""The engine's machine code. It is built once, and from then on a run only loads it."""

import ctypes
import threading
from collections.abc import Callable
from functools import cache

from llvmlite import binding

from solver.engine.runtime import shelf
from solver.engine.runtime.targets import Target, usable_targets

_CODE = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_char_p)
_loading = threading.Lock()


class Library:
    """Object files in this process's memory. LLVM places them, so no linker is needed."""

    def __init__(self, target: Target, objects: list[bytes]) -> None:
        self._loader = binding.create_mcjit_compiler(binding.parse_assembly(""), target.machine())
        for code in objects:
            self._loader.add_object_file(binding.ObjectFileRef.from_data(code))
        self._loader.finalize_object()

    def code_of(self, symbol: str) -> Callable[[bytes], int]:
        if not (address := self._loader.get_function_address(symbol)):
            raise LookupError(f"{symbol} is not in the library: was Cobweb changed while it ran?")
        return _CODE(address)


def load_engine() -> Library:
    """Call it before a clock starts, since the first run builds."""
    with _loading:
        return _loaded()


@cache
def _loaded() -> Library:
    targets = usable_targets()
    for target in targets:
        if objects := shelf.find(target):
            return Library(target, objects)
    from solver.engine.runtime.building.keeping import built_once

    return Library(targets[0], built_once(targets[0]))
