"""Certificate files: JSON Lines under gzip, with a header and then one clause a line."""

import gzip
import io
import json
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path

from solver.formats.files import FileName, blaming, opened
from solver.formats.json.cobweb import position_data, read
from solver.formats.json.values import FORMAT, check_format, expect
from solver.formats.loaded import Settings
from solver.formats.writing import writing
from solver.game.errors import InputError
from solver.game.position import Position

PROOF_MARK = b"cobweb-proof.jsonl"  # the name in the gzip header
_LONGEST_LINE = 1 << 16
_COMPACT = json.JSONEncoder(separators=(",", ":")).encode


def write_proof(path: Path, position: Position, clauses: Iterable[object]) -> None:
    header = {"format": FORMAT, "proof_of": position_data(position)}
    with (
        writing(path),
        open(path, "wb") as file,
        gzip.GzipFile(PROOF_MARK, "wb", 6, file, mtime=0) as packed,
        io.TextIOWrapper(packed, "ascii", newline="") as text,
    ):
        text.writelines(f"{_COMPACT(line)}\n" for line in chain([header], clauses))


@contextmanager
def reading_proof(name: FileName) -> Iterator[tuple[Position, Iterator[object]]]:
    """The position that a certificate is for, and its clauses."""
    with opened(name) as file, blaming(name):
        lines = _lines(gzip.GzipFile(fileobj=file))
        header = expect(next(lines, None), dict, "a certificate's header")
        check_format(header)
        yield read(expect(header.get("proof_of"), dict, '"proof_of"'), Settings()).position, lines


def _lines(stream: gzip.GzipFile) -> Iterator[object]:
    try:
        while line := stream.readline(_LONGEST_LINE):
            if len(line) == _LONGEST_LINE:
                raise ValueError
            yield json.loads(line)
    except (gzip.BadGzipFile, zlib.error, EOFError, ValueError, RecursionError):
        raise InputError("not a certificate, or one that is damaged or cut short") from None
