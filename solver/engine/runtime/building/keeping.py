"""Building a library and putting it on the shelf, whatever other runs are doing meanwhile."""

import logging
import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import portalocker

from solver.engine.runtime import shelf
from solver.engine.runtime.building.foreman import built
from solver.engine.runtime.targets import Target
from solver.game.errors import InputError

_PATIENCE = 300  # seconds. Then a run builds for itself, which is only wasteful.
_ADVICE = "Set NUMBA_CACHE_DIR to a folder that can keep it"

_log = logging.getLogger(__name__)


def built_once(target: Target) -> list[bytes]:
    """For a run that found none. One that cannot be kept still serves this run."""
    with _turn_to_build():
        if not (objects := shelf.find(target)):
            (objects,) = built([target])
            try:
                _keep(target, objects)
            except OSError as error:
                _log.warning(f"The search engine is compiled on every run: {error}. {_ADVICE}.")
        return objects


def build_ahead(targets: Sequence[Target]) -> list[Path]:
    """Where the library of each is kept. Raises if one cannot be."""
    with _turn_to_build():
        missing = [target for target in targets if not shelf.file_for(target)]
        for target, objects in zip(missing, built(missing) if missing else (), strict=True):
            try:
                _keep(target, objects)
            except OSError as error:
                raise InputError(f"{error}. {_ADVICE}") from None
        return [path for target in targets if (path := shelf.file_for(target))]


@contextmanager
def _turn_to_build() -> Iterator[None]:
    """Of two first runs, one waits for the other's library. A killed run's lock goes with it."""
    with ExitStack() as stack:
        for folder in shelf.folders():
            with suppress(OSError, portalocker.LockException):
                folder.mkdir(parents=True, exist_ok=True)
                lock = portalocker.Lock(folder / "cobweb-engine.lock", timeout=_PATIENCE)
                stack.callback(lock.release)
                _acquire(lock)
                break
        yield


def _acquire(lock: portalocker.Lock) -> None:
    try:
        lock.acquire(fail_when_locked=True)
    except portalocker.AlreadyLocked:
        _log.info("Waiting for another run, which is compiling the search engine.")
        lock.acquire()


def _keep(target: Target, objects: list[bytes]) -> None:
    faults = []
    for folder in shelf.folders():
        try:
            return _write_whole(folder / shelf.name_of(target), shelf.sealed(target, objects))
        except OSError as error:
            faults.append(f"{folder} ({error.strerror})")
    raise OSError(f"the library cannot be kept in {' or '.join(faults)}")


def _write_whole(path: Path, content: bytes) -> None:
    """It gets the usual permissions, so that the other users of a container can read it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        Path(folder, path.name).write_bytes(content)
        os.replace(Path(folder, path.name), path)
