"""A pool of processes on this machine, and what that has room for."""

import multiprocessing
import os
import signal
import sys
import threading
import time
import warnings
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress

import loky
import psutil

from solver.formats.json.batch_file import Record
from solver.game.limits import positive
from solver.rates.pools import WorkerDiedError
from solver.rates.work import Item, Job, run_items

_WATCH_SECONDS = 0.1
_CGROUP_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


class LocalPool:
    def __init__(self, size: int) -> None:
        self.size = size
        self._executor = self._start()

    def submit(self, job: Job, items: list[Item]) -> Future[list[Record]]:
        future: Future[list[Record]]
        try:
            future = self._executor.submit(run_items, job, items)
        except BrokenProcessPool:
            self.close()
            self._executor = self._start()
            future = self._executor.submit(run_items, job, items)
        return future

    def result(self, future: Future[list[Record]]) -> list[Record]:
        try:
            return future.result()
        except BrokenProcessPool:
            raise WorkerDiedError from None

    def close(self) -> None:
        self._executor.shutdown(kill_workers=True)

    def _start(self) -> loky.ProcessPoolExecutor:
        """Loky keeps within Windows' 61 workers. Forked ones inherit the loaded engine. Loky's
        own, unlike spawned ones, do not run the caller's script again."""
        # Loky renews a worker that has grown. No deal is lost.
        warnings.filterwarnings("ignore", "A worker was restarted", UserWarning, "loky")
        chosen = multiprocessing.get_start_method(allow_none=True)
        forks = chosen == "fork" or (chosen is None and sys.platform == "linux")
        context = multiprocessing.get_context("fork") if forks else loky.backend.get_context("loky")
        return loky.ProcessPoolExecutor(
            self.size, context=context, initializer=_serve_parent, initargs=(os.getpid(),)
        )


def workers_for(jobs: int | None) -> int:
    """By default, as many as this process's affinity and its container's CPU quota allow."""
    return int(loky.cpu_count()) if jobs is None else positive(jobs, "jobs")


def machine_memory() -> int:
    sizes = [int(psutil.virtual_memory().total)]
    for name in filter(os.path.exists, _CGROUP_LIMITS):
        with open(name) as limit:
            sizes += map(int, filter(str.isdigit, limit.read().split()))
    return min(sizes)


def _serve_parent(parent: int) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        with suppress(psutil.Error):
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(_WATCH_SECONDS)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
