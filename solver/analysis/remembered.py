"""Advice kept in the user's cache folder, so that hints follow one line.

Two fresh searches can undo each other's first move. A remembered line cannot: the position after
its first move is remembered too, with a shorter rest. Taking the shortest rest each time, the
number of moves left falls with every hint. A line ends in a win or, where cards are unknown, in a
step that cannot be taken back.
"""

import hashlib
import json
import logging
import os
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import platformdirs

from solver.formats.json.cobweb import line_data, read_line
from solver.formats.json.values import FORMAT
from solver.formats.writing import replace_whole
from solver.game.cards import UNKNOWN
from solver.game.moves import Line
from solver.game.position import Position, along, has_unknown

_LINES_KEPT = 100
_log = logging.getLogger(__name__)
_unwritten: deque[str] = deque(maxlen=_LINES_KEPT)  # what the folder would not take


def recall(position: Position, label: str = "") -> Line | None:
    """The shortest remembered line from here, replayed. A damaged file is passed over.

    Only lines remembered under the same `label` count.
    """
    digest, rests = digest_of(position) + label, []
    for path, text in _texts():
        with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
            if digest in text and (data := json.loads(text))["format"] == FORMAT:
                rest = read_line(data["moves"][data["positions"].index(digest) :])
                end = position.play(*rest)
                if end.won or (has_unknown(position) and shows_more(position, end)):
                    rests.append(rest)
                    if path:
                        path.touch()
    return min(rests, key=len, default=None)


def remember(position: Position, line: Line, label: str = "") -> None:
    digests = [digest_of(step) + label for step in along(position, line)]
    text = json.dumps({"format": FORMAT, "positions": digests, "moves": line_data(line)})
    path = _folder() / f"{digests[0]}.json"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_whole(path, text.encode())
        for old in sorted(_files(), key=os.path.getmtime)[:-_LINES_KEPT]:
            old.unlink(missing_ok=True)
    except OSError as error:
        _unwritten.append(text)
        _log.warning(
            f"Cannot remember the line in {path.parent}: {error.strerror}. "
            "A hint in another run may begin another, so play this one through."
        )


def shows_more(before: Position, after: Position) -> bool:
    """Whether a card has been turned or dealt, or an unknown one has come to a column's end."""
    covered = [sum(p.hidden) + len(p.stock) for p in (before, after)]
    ends = [sum(column[-1] == UNKNOWN for column in p.columns if column) for p in (before, after)]
    return covered[1] < covered[0] or ends[1] > ends[0]


def digest_of(position: Position) -> str:
    rules = position.rules
    facts = position.columns, position.hidden, position.stock, rules.removal, rules.dealing
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]


def _folder() -> Path:
    return platformdirs.user_cache_path("cobweb") / "lines"


def _texts() -> Iterator[tuple[Path | None, str]]:
    yield from ((None, text) for text in _unwritten)
    for path in _files():
        with suppress(OSError, ValueError):
            yield path, path.read_text()


def _files() -> list[Path]:
    with suppress(OSError):
        return sorted(_folder().glob("*.json"))
    return []
