"""The `cobweb` command: one thin file for each subcommand. Only this package prints.

This file imports next to nothing, so that Ctrl-C is in hand before the slow imports begin.
"""

import gc
import os
import signal
import sys
from types import FrameType

INTERRUPTED = 130


def main(arguments: list[str]) -> int:
    """Run one command and return its exit status."""
    from solver.cli.group import invoke

    return invoke(arguments)


def run() -> None:
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, _interrupt)
    sys.unraisablehook = _unraisable
    os.environ.setdefault(
        "OPENBLAS_NUM_THREADS", "1"
    )  # or importing NumPy starts one for each core
    gc.set_threshold(1_000_000)  # importing is otherwise much garbage collection
    try:
        from solver.cli.output import prepare_streams

        prepare_streams()
        status = main(sys.argv[1:])
        signal.signal(signal.SIGINT, signal.SIG_IGN)
    except KeyboardInterrupt:
        status = INTERRUPTED
    gc.freeze()  # and so is exiting
    sys.exit(status)


def collect_garbage_as_usual() -> None:
    """For a command that serves for long, once it has imported what it needs."""
    gc.freeze()
    gc.set_threshold(10_000)


def _interrupt(_signal: int, frame: FrameType | None) -> None:
    """An import that is interrupted may turn that into an error of its own, so none is."""
    while frame:
        if frame.f_code.co_filename.startswith("<frozen importlib"):
            os._exit(INTERRUPTED)
        frame = frame.f_back
    raise KeyboardInterrupt


def _unraisable(fault: "sys.UnraisableHookArgs") -> None:
    """Ctrl-C within a finaliser cannot be passed up."""
    if fault.exc_type is KeyboardInterrupt:
        os._exit(INTERRUPTED)
    sys.__unraisablehook__(fault)
