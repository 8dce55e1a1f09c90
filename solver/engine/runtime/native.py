"""The library for this machine."""

from collections.abc import Callable

from llvmlite import binding

from solver.engine.runtime import shelf
from solver.engine.runtime.library import CODE
from solver.engine.runtime.targets import Target, usable_targets


class NativeLibrary:
    """Object files in this process's memory. LLVM places them, so no linker is needed."""

    def __init__(self, target: Target, objects: list[bytes]) -> None:
        self._loader = binding.create_mcjit_compiler(binding.parse_assembly(""), target.machine())
        for code in objects:
            self._loader.add_object_file(binding.ObjectFileRef.from_data(code))
        self._loader.finalize_object()

    def code_of(self, symbol: str) -> Callable[[bytes], int]:
        if not (address := self._loader.get_function_address(symbol)):
            raise LookupError(f"{symbol} is not in the library: was Cobweb changed while it ran?")
        return CODE(address)


def found_or_built() -> NativeLibrary:
    targets = usable_targets()
    for target in targets:
        if objects := shelf.find(target):
            return NativeLibrary(target, objects)
    from solver.engine.runtime.building.keeping import built_once

    return NativeLibrary(targets[0], built_once(targets[0]))
