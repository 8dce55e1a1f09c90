"""Writing to a terminal, or to whatever stands in for one."""

import errno
import io
import os
import sys
from typing import IO

import click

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


def complain(message: str) -> None:
    say(f"Error: {printable(message)}", err=True)


def printable(text: str) -> str:
    """On one line, and with no control characters from a user's file."""
    return "".join(c if c.isprintable() else "?" for c in " ".join(text.split()))
