"""A file of JSON Lines that one run after another adds to, though any may be killed."""

import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO

from solver.formats.writing import BusyError, sole_writer, writing
from solver.game.errors import InputError

_SYNC_SECONDS = 2.0
_LOCK_SECONDS = 0.5  # the workers of a killed run may hold its lock for a moment


class Appender:
    def __init__(self, stream: IO[bytes], name: str) -> None:
        self._stream, self.name, self._synced = stream, name, time.monotonic()

    def begin(self, header: bytes) -> bool:
        """Whether the file had nothing but a part of this header, and now has all of it."""
        self._stream.seek(0)
        start = self._stream.read(len(header))
        if is_new := len(start) < len(header) and header.startswith(start):
            self.write(header[len(start) :])
        return is_new

    def reading(self) -> IO[bytes]:
        """From the start."""
        self._stream.seek(0)
        return open(self._stream.fileno(), "rb", closefd=False)

    def go_on_from(self, whole_bytes: int) -> None:
        """What follows those is a line that was cut short."""
        self._stream.truncate(whole_bytes)
        self._stream.seek(-1, os.SEEK_END)
        if self._stream.read(1) != b"\n":
            self.write(b"\n")

    def write(self, data: bytes) -> None:
        try:
            while data:
                data = data[self._stream.write(data) :]
        except OSError as error:
            raise InputError(
                f"cannot write to {self.name}: {error.strerror}. "
                "What it holds is safe, and the same command resumes"
            ) from None
        if time.monotonic() - self._synced > _SYNC_SECONDS:
            self.sync()

    def sync(self) -> None:
        with suppress(OSError):  # some file systems cannot, and a lost tail is only run again
            os.fsync(self._stream.fileno())
        self._synced = time.monotonic()


@contextmanager
def appending_to(path: Path) -> Iterator[Appender]:
    if path.exists() and not path.is_file():
        raise InputError(f"cannot append to {path}: it is not a regular file")
    with ExitStack() as stack:
        try:
            stack.enter_context(sole_writer(path, _LOCK_SECONDS))
        except BusyError:
            raise InputError(f"another batch is writing to {path}") from None
        with writing(path):
            stream = stack.enter_context(open(path, "a+b", buffering=0))
        appender = Appender(stream, str(path))
        stack.callback(appender.sync)
        yield appender
