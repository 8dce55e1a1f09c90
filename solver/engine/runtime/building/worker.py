"""A process that does the foreman's errands: pickled calls come in, and their results go out.

It ends when its input does, so it does not outlive a foreman that was killed.
"""

import gc
import importlib
import pickle
import pkgutil
import sys
from contextlib import redirect_stdout, suppress
from typing import Any

import solver.engine
from solver.engine.runtime.building.assembling import assembled
from solver.engine.runtime.building.doors import door_to
from solver.engine.runtime.building.pieces import Piece
from solver.engine.runtime.building.translating import teach_kernels, translated
from solver.engine.runtime.kernel import KERNELS, Entry


def doors() -> list[Piece]:
    return [
        door_to(number, entry.symbol, entry.signature.parameters.values())
        for number, kernel in enumerate(KERNELS)
        if isinstance(entry := kernel.name, Entry)
    ]


def serve() -> None:
    gc.disable()  # it would take a fifth of the time, and free little
    errands, results = sys.stdin.buffer, sys.stdout.buffer
    skills: dict[str, Any]
    skills = {skill.__name__: skill for skill in (doors, translated, assembled)}
    with redirect_stdout(sys.stderr), suppress(EOFError, BrokenPipeError):
        # Every worker imports the modules in this order, so all number the kernels alike.
        for module in pkgutil.walk_packages(solver.engine.__path__, "solver.engine."):
            importlib.import_module(module.name)
        teach_kernels()
        while True:
            name, arguments = pickle.load(errands)
            pickle.dump(skills[name](*arguments), results)
            results.flush()
