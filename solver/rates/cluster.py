"""Running a batch on a Dask cluster, whose workers must all have this release of Cobweb."""

import logging
import pickle
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from pkgutil import resolve_name
from typing import NamedTuple

from solver.formats.json.batch_file import Record
from solver.game.errors import InputError
from solver.rates.pools import WorkerDiedError
from solver.rates.work import Item, Job, run_items
from solver.version import __version__

_CONNECT_SECONDS = 5
_FIRST_WORKER_SECONDS = 30
_WATCH_SECONDS = 0.2

_log = logging.getLogger(__name__)


class _Errand(NamedTuple):
    """Deals for a worker, which runs them by unpickling this.

    So Dask itself handles only bytes and `pickle.loads`. Were it sent a function of ours that a
    worker lacks, it would hang. This way the worker raises `ImportError`, as from any other task.
    """

    job: Job
    items: list[Item]

    def __reduce__(self) -> tuple[Callable[[str, bytes], list[Record]], tuple[str, bytes]]:
        return _run_as, (__version__, pickle.dumps((self.job, self.items)))


def _run_as(release: str, errand: bytes) -> list[Record]:
    if release != __version__:
        raise ImportError(f"this is Cobweb {__version__}, not {release}")
    return run_items(*pickle.loads(errand))


class ClusterPool:
    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise InputError('--scheduler needs Dask: install the "cluster" extra') from None
        try:
            self._client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, RuntimeError):
            raise InputError(f"no Dask scheduler answers at {address}") from None
        self._address, self._executor = address, self._client.get_executor(pure=False)
        self._is_waiting = False
        try:
            self._await_worker()
            self._check_releases()
        except BaseException:
            self.close()
            raise

    @property
    def size(self) -> int:
        """Asked afresh, since workers come and go."""
        return max(1, self._threads())

    def submit(self, job: Job, items: list[Item]) -> Future[list[Record]]:
        errand = pickle.dumps(_Errand(job, items))
        with self._in_touch():
            future: Future[list[Record]] = self._executor.submit(pickle.loads, errand)
        return future

    def result(self, future: Future[list[Record]]) -> list[Record]:
        from distributed import KilledWorker

        try:
            with self._in_touch():
                return future.result()
        except KilledWorker:
            raise WorkerDiedError from None
        except ImportError as error:  # from a worker that joined later
            self._check_releases()
            raise InputError(f"a Dask worker cannot run Cobweb {__version__}: {error}") from None

    def close(self) -> None:
        with suppress(OSError):
            self._client.close()

    def _threads(self) -> int:
        """Says so whenever there come to be none."""
        with self._in_touch():
            threads = int(sum(self._client.nthreads().values()))
        if not threads and not self._is_waiting:
            _log.warning(f"No worker is there. Waiting for one: dask worker {self._address}")
        self._is_waiting = not threads
        return threads

    def _await_worker(self) -> None:
        deadline = time.monotonic() + _FIRST_WORKER_SECONDS
        while not self._threads():
            if time.monotonic() > deadline:
                raise InputError(
                    f"no worker joined the Dask scheduler at {self._address} in "
                    f"{_FIRST_WORKER_SECONDS} s: start one, and then the batch again"
                )
            time.sleep(_WATCH_SECONDS)

    def _check_releases(self) -> None:
        with self._in_touch():
            releases = self._client.run(resolve_name, "solver:__version__", on_error="return")
        for address, release in releases.items():
            if release != __version__ and not isinstance(release, OSError):  # which has just left
                has = f"has Cobweb {release}" if isinstance(release, str) else "lacks Cobweb"
                raise InputError(
                    f"the Dask worker at {address} {has}: install {__version__} there, or stop it"
                )

    @contextmanager
    def _in_touch(self) -> Iterator[None]:
        """What Dask raises without its scheduler depends on how far the client has closed."""
        try:
            yield
        except Exception as error:
            if self._client.status == "running" and not isinstance(error, OSError | CancelledError):
                raise
            raise InputError(
                f"the Dask scheduler at {self._address} went away. With --out, the same command "
                "resumes"
            ) from None
