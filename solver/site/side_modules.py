"""The compiled code that a browser's Python loads: the engine, and the product of matrices."""

import sys
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from solver.engine.runtime import library
from solver.engine.runtime.building.assembling import assembled
from solver.engine.runtime.building.keeping import built_once
from solver.engine.runtime.targets import WEB_ASSEMBLY
from solver.formats.pictures import products
from solver.site.parts import run
from solver.site.product import product_code

_SHARED = "-shared --experimental-pic --unresolved-symbols=import-dynamic --export-dynamic -s"


def side_modules() -> dict[Path, bytes]:
    """By where each belongs in this package."""
    product = assembled([product_code()], {"product"}, WEB_ASSEMBLY)
    engine = built_once(WEB_ASSEMBLY)
    return {library.SIDE_MODULE: _linked(engine), products.SIDE_MODULE: _linked([product])}


def _linked(objects: Iterable[bytes]) -> bytes:
    """By LLVM's linker, which Zig's package carries."""
    with TemporaryDirectory() as folder:
        for number, code in enumerate(objects):
            Path(folder, f"{number}.o").write_bytes(code)
        names = sorted(path.name for path in Path(folder).iterdir())
        linker = sys.executable, "-m", "ziglang", "wasm-ld", *_SHARED.split()
        run([*linker, "-o", "module", *names], "WebAssembly could not be linked", cwd=folder)
        return Path(folder, "module").read_bytes()
