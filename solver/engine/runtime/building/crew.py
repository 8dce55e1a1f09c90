"""The workers, as the foreman sees them.

They are plain processes. Those of `multiprocessing` would run the caller's script again, and a
worker of Dask's or of a pool's may start none.
"""

import os
import pickle
import queue
import sys
import tempfile
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from subprocess import PIPE, Popen
from typing import Any

from solver.engine.runtime.shelf import ENGINE
from solver.engine.runtime.targets import Target

_START = "import sys; sys.path[:] = sys.argv[1:]; from solver.engine.runtime.building import worker"


class Crew(ExitStack):
    """Leaving its `with` ends every worker."""

    def __init__(self, size: int, target: Target) -> None:
        super().__init__()
        self._complaints = self.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        self._idle = queue.SimpleQueue[Popen[bytes]]()
        self._threads = ThreadPoolExecutor(size)
        self.callback(self._threads.shutdown, cancel_futures=True)
        command = [sys.executable, "-P", "-c", f"{_START}; worker.serve()", *_search_path()]
        for _ in range(size):
            streams: dict[str, Any] = {"stdin": PIPE, "stdout": PIPE, "stderr": self._complaints}
            worker = Popen(command, env=_environment(target), **streams)
            self.callback(_dismiss, worker)
            self._idle.put(worker)

    def ask(self, skill: str, *arguments: object) -> Future[Any]:
        """For a call of the function of this name in `worker`."""
        return self._threads.submit(self._errand, skill, arguments)

    def _errand(self, skill: str, arguments: tuple[object, ...]) -> Any:
        worker = self._idle.get()
        assert worker.stdin and worker.stdout
        try:
            pickle.dump((skill, arguments), worker.stdin)
            worker.stdin.flush()
            return pickle.load(worker.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            status = worker.wait()
            self._complaints.seek(0)
            said = self._complaints.read().decode(errors="replace").strip()
            cause = said or f"a worker ended with status {status}, perhaps for lack of memory"
            raise ChildProcessError(f"the search engine could not be built: {cause}") from None
        finally:
            self._idle.put(worker)


def _search_path() -> list[str]:
    """The workers must import this very Cobweb."""
    return [str(ENGINE.parent.parent), *map(str, sys.path)]


def _environment(target: Target) -> dict[str, str]:
    """No setting of Numba's may make one library differ from another for the same target."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
    return kept | {"NUMBA_BOUNDSCHECK": str(int(target.checks_bounds)), "OPENBLAS_NUM_THREADS": "1"}


def _dismiss(worker: Popen[bytes]) -> None:
    worker.kill()
    with suppress(OSError), worker:  # which closes its pipes, and waits for it
        pass
