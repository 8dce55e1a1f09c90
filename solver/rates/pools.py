"""Where a batch runs: in processes on this machine, unless it names a cluster."""

from concurrent.futures import Future
from typing import Protocol

from solver.formats.json.batch_file import Record
from solver.game.errors import InputError
from solver.game.limits import DEFAULT_MEMORY, LEAST_MEMORY, format_size
from solver.game.platform import IN_BROWSER
from solver.rates.work import Item, Job, run_items


class WorkerDiedError(Exception):
    """Its deals can be tried again."""


class Pool(Protocol):
    """Workers."""

    @property
    def size(self) -> int: ...

    def submit(self, job: Job, items: list[Item]) -> Future[list[Record]]: ...

    def result(self, future: Future[list[Record]]) -> list[Record]: ...

    def close(self) -> None: ...


class _OwnProcess:
    """For a browser, which has no others."""

    size = 1

    def submit(self, job: Job, items: list[Item]) -> Future[list[Record]]:
        (future := Future[list[Record]]()).set_result(run_items(job, items))
        return future

    def result(self, future: Future[list[Record]]) -> list[Record]:
        return future.result()

    def close(self) -> None:
        """It holds nothing."""


def open_pool(jobs: int | None, scheduler: str | None) -> Pool:
    if IN_BROWSER:
        return _OwnProcess()
    if scheduler:
        from solver.rates.cluster import ClusterPool

        return ClusterPool(scheduler)
    from solver.engine.runtime.library import load_engine
    from solver.rates.processes import LocalPool, workers_for

    load_engine()  # once, here, rather than in every worker
    return LocalPool(workers_for(jobs))


def fitted(jobs: int | None, asked: int | None) -> int:
    """A memory limit of which one for each job fits in this machine."""
    if IN_BROWSER:
        return asked or DEFAULT_MEMORY
    from solver.rates.processes import machine_memory, workers_for

    total, jobs = machine_memory(), workers_for(jobs)
    each = asked or max(LEAST_MEMORY, min(DEFAULT_MEMORY, total * 3 // 4 // jobs))
    if each * jobs > total:
        raise InputError(
            f"--memory {format_size(each)} times --jobs {jobs} is more than "
            f"this machine's {format_size(total)}: lower one of them"
        )
    return each
