"""Writing to a terminal, or to whatever stands in for one."""

import errno
import io
import json
import logging
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO, NoReturn

import click

import solver
from solver.api.answers import Answer
from solver.formats.typed.printing import move_texts
from solver.game.cards import Card, face
from solver.game.limits import Progress, unwatched
from solver.game.moves import Move
from solver.game.position import Position

REFUTED, BAD_INPUT, UNCONFIRMED = 1, 2, 3


def prepare_streams() -> None:
    """Stand in for closed streams, in order, so that no file is opened under their numbers."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    if sys.platform == "win32":
        from colorama import just_fix_windows_console

        just_fix_windows_console()  # or the classic console prints a colour's code


def is_closed_pipe(error: OSError) -> bool:
    """Windows calls that an invalid argument."""
    is_invalid = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return error.errno == errno.EPIPE or is_invalid


def discard(stream: IO[str]) -> None:
    """Send what a stream holds, and all that follows, nowhere."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


class _Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(printable(record.getMessage()), err=True)


@contextmanager
def showing_log() -> Iterator[None]:
    """The library's notes go to standard error. Dask's tracebacks of a lost scheduler do not."""
    log, handler = logging.getLogger("solver"), _Notes()
    log.setLevel(logging.INFO)
    log.addHandler(handler)
    for name in ("distributed.client", "distributed.batched", "tornado.application"):
        logging.getLogger(name).disabled = True
    try:
        yield
    finally:
        log.removeHandler(handler)


def card_name(card: Card) -> str:
    """Red suits are red on a terminal, unless NO_COLOR is set."""
    wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    red = card[1] in "HD" and wanted and sys.stdout.isatty()
    return click.style(face(card), fg="red") if red else face(card)


def say(text: str = "", *, err: bool = False, ends_line: bool = True) -> None:
    stream = sys.stderr if err else sys.stdout
    try:
        "♠♥♦♣".encode(stream.encoding or "utf-8")
    except UnicodeEncodeError:
        text = text.translate(str.maketrans("♠♥♦♣", "SHDC"))
    try:
        click.echo(text, file=stream, nl=ends_line)
    except OSError as error:
        if not (err or is_closed_pipe(error)):
            raise
        discard(stream)  # the reader has left, but files and the exit status still matter


def say_json(value: Position | Answer, more: dict[str, object] | None = None) -> None:
    say(json.dumps(solver.to_json(value) | (more or {})))


def say_line(position: Position, moves: Iterable[Move], first: int = 1) -> None:
    texts = enumerate(move_texts(position, moves, card_name), first)
    say("\n".join(f"{number:4}. {text}" for number, text in texts))


def complain(message: str) -> None:
    say(f"Error: {printable(message)}", err=True)


def printable(text: str) -> str:
    """On one line, and with no control characters from a user's file."""
    return "".join(c if c.isprintable() else "?" for c in " ".join(text.split()))


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """On a terminal, a bar for whichever work is in hand, once that has taken a while."""
    if not sys.stderr.isatty():
        yield unwatched
        return
    from tqdm import tqdm

    bars: dict[str, tqdm[NoReturn]] = {}

    def show(unit: str, done: int, total: int | None) -> None:
        if unit not in bars:
            close()
            bars[unit] = tqdm(
                total=total,
                unit=f" {unit}",
                unit_scale=total is None and unit != "moves",
                bar_format="shortening: {n} moves [{elapsed}]" if unit == "moves" else None,
                delay=0.7,
                leave=False,
                miniters=0,
                smoothing=0.02,
                dynamic_ncols=True,
            )
        bars[unit].update(done - bars[unit].n)

    def close() -> None:
        while bars:
            bars.popitem()[1].close()

    try:
        yield show
    finally:
        close()
