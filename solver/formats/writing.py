"""Writing a file that must never be half written, nor written by two programs at once."""

import os
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from solver.game.errors import InputError

_BUSY_SECONDS = 3.0  # for which a virus scanner or a backup may keep a file to itself


class BusyError(InputError):
    """Another program holds the lock."""


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turns the system's errors into one that names the file."""
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot write to {path}: {error.strerror}") from None


@contextmanager
def sole_writer(path: Path, patience: float) -> Iterator[None]:
    """Keeps other writers out, but no reader. A killed program's lock goes with it."""
    import portalocker

    locked, flags = path, 0
    if sys.platform == "win32":  # where a lock on the file itself would stop its readers
        locked, flags = _beside(path, "lock"), os.O_TEMPORARY

    def opener(name: str, usual: int) -> int:
        return os.open(name, usual | flags, 0o666)

    lock = portalocker.Lock(locked, "ab", patience, check_interval=0.02, opener=opener)
    try:
        with writing(path):
            _patiently(lock.acquire)
    except portalocker.AlreadyLocked:
        raise BusyError(f"another program is writing to {path}") from None
    except portalocker.LockException as error:
        cause = getattr(error.__cause__, "strerror", None) or error
        raise InputError(f"cannot lock {path}: {cause}. Put it on another file system") from None
    try:
        yield
    finally:
        lock.release()


def draft_of(path: Path) -> Path:
    """Always the same, so that the next writer removes what a killed one left."""
    return _beside(path, "draft")


def replace_whole(path: Path, content: bytes) -> None:
    """The file keeps its permissions, and a link to it stays a link. Raises `OSError`."""
    path, draft = path.resolve(), draft_of(path)
    try:
        with open(draft, "wb") as stream:
            with suppress(OSError):  # it is new, or its file system has no permissions
                shutil.copymode(path, draft)
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        try:
            draft.replace(path)
        except PermissionError:  # Windows replaces no file that is open elsewhere
            _patiently(lambda: _overwrite(path, content))
    finally:
        with suppress(OSError):
            draft.unlink()


def _overwrite(path: Path, content: bytes) -> None:
    """In one write, padded with spaces, so that the text is whole even before it is cut."""
    with open(path, "r+b", buffering=0) as stream:
        stream.write(content.ljust(path.stat().st_size))
        stream.truncate(len(content))
        os.fsync(stream.fileno())


def _patiently(task: Callable[[], object]) -> None:
    deadline = time.monotonic() + _BUSY_SECONDS * (sys.platform == "win32")
    while time.monotonic() < deadline:
        with suppress(PermissionError):
            task()
            return
        time.sleep(0.05)
    task()


def _beside(path: Path, ending: str) -> Path:
    return (real := path.resolve()).with_name(f".{real.name}.{ending}")
