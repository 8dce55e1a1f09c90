"""Getting a user's file as bytes and as text."""

import binascii
import codecs
import glob
import io
import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias, cast

from solver.game.errors import InputError, quoted
from solver.game.limits import format_size

FileName: TypeAlias = str | os.PathLike[str]

LARGEST_FILE = 1 << 20
_BYTE_ORDER_MARKS = codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE


def as_path(name: FileName) -> Path:
    if not isinstance(name, str | os.PathLike) or "\0" in str(name):
        raise InputError(f"not the name of a file: {quoted(name)}")
    return Path(os.path.expanduser(name))  # which Windows' shells leave undone


def matching(name: FileName) -> list[Path]:
    """The files of a pattern such as "*.jsonl", which Windows' shells pass on as it is."""
    if os.path.lexists(path := as_path(name)):
        return [path]
    return sorted(map(Path, glob.glob(str(path)))) or [path]


@contextmanager
def opened(name: FileName) -> Iterator[io.BufferedReader]:
    """The name "-" is standard input."""
    try:
        if name == "-":
            yield cast(io.BufferedReader, sys.stdin.buffer)
        else:
            with open(as_path(name), "rb") as stream:
                yield stream
    except OSError as error:
        raise InputError(f"cannot read {name_of(name)}: {error.strerror}") from None


def first_bytes(name: FileName) -> bytes:
    """They can be read again, which a named pipe does not allow: that gives none."""
    if name != "-" and not as_path(name).is_file():
        return b""
    with opened(name) as stream:
        return stream.peek()


def read_bytes(name: FileName, largest: int = LARGEST_FILE) -> bytes:
    with opened(name) as stream:
        return read_up_to(stream, largest, name)


def read_up_to(stream: io.BufferedReader, largest: int, name: FileName) -> bytes:
    content = stream.read(largest + 1)
    if len(content) > largest:
        raise InputError(f"{name_of(name)} is larger than {format_size(largest)}B")
    return content


def name_of(name: FileName) -> str:
    return "standard input" if name == "-" else str(name)


@contextmanager
def blaming(name: FileName) -> Iterator[None]:
    """Put the file's name before any complaint about its content."""
    try:
        yield
    except InputError as error:
        error.args = (f"{name_of(name)}: {error}",)
        raise


def decoded(content: bytes) -> str:
    """Text in UTF-8, UTF-16 or UTF-32, or else in Windows' Western code page."""
    from bs4.dammit import UnicodeDammit

    if content in (b"", *_BYTE_ORDER_MARKS):  # the library takes empty text for a failure
        return ""
    encodings = [json.detect_encoding(content), "cp1252", "latin-1"]
    return UnicodeDammit(content, encodings).unicode_markup or ""


def json_lines(path: Path, longest: int) -> Iterator[str]:
    """A file of any size, line by line. A line that is too long is cut short."""
    with open(path, "rb") as stream:
        text = io.TextIOWrapper(stream, json.detect_encoding(stream.peek(4)), errors="replace")
        while line := text.readline(longest):
            yield line
            while line and not line.endswith("\n"):
                line = text.readline(longest)


def bytes_in_base64(text: str) -> bytes:
    try:
        return binascii.a2b_base64(text, strict_mode=True)
    except ValueError:
        raise InputError("a file must be given in Base64") from None
