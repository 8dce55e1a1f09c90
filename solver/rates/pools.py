"""Where a batch runs: in processes on this machine, unless it names a cluster."""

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
from typing import Protocol

import loky
import psutil

from solver.formats.json.batch_file import Record
from solver.game.errors import InputError
from solver.game.limits import DEFAULT_MEMORY, LEAST_MEMORY, format_size, positive
from solver.rates.work import Item, Job, run_items

_WATCH_SECONDS = 0.1
_CGROUP_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


class WorkerDiedError(Exception):
    """Its deals can be tried again."""


class Pool(Protocol):
    """Workers."""

    @property
    def size(self) -> int: ...

    def submit(self, job: Job, items: list[Item]) -> Future[list[Record]]: ...

    def result(self, future: Future[list[Record]]) -> list[Record]: ...

    def close(self) -> None: ...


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


def _workers(jobs: int | None) -> int:
    """By default, as many as this process's affinity and its container's CPU quota allow."""
    return int(loky.cpu_count()) if jobs is None else positive(jobs, "jobs")


def open_pool(jobs: int | None, scheduler: str | None) -> Pool:
    if scheduler:
        from solver.rates.cluster import ClusterPool

        return ClusterPool(scheduler)
    from solver.engine.runtime.library import load_engine

    load_engine()  # once, here, rather than in every worker
    return LocalPool(_workers(jobs))


def fitted(jobs: int | None, asked: int | None) -> int:
    """A memory limit of which one for each job fits in this machine."""
    total, jobs = _machine_memory(), _workers(jobs)
    each = asked or max(LEAST_MEMORY, min(DEFAULT_MEMORY, total * 3 // 4 // jobs))
    if each * jobs > total:
        raise InputError(
            f"--memory {format_size(each)} times --jobs {jobs} is more than "
            f"this machine's {format_size(total)}: lower one of them"
        )
    return each


def _machine_memory() -> int:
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
