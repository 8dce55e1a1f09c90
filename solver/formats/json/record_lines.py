"""JSON Lines as runs append them: a header, and then a record a line."""

import json
from collections.abc import Iterator
from typing import IO, Any

from solver.game.errors import InputError

_LONGEST_LINE = 64 << 20
_DECODER = json.JSONDecoder()


class RecordLines:
    """A last line that was cut short is passed over; `whole_bytes` then says where it begins."""

    def __init__(self, stream: IO[bytes], name: str) -> None:
        self._stream, self._name, self._line_number = stream, name, 1
        first = stream.readline(_LONGEST_LINE)
        self._header, self.whole_bytes = parsed_line(first), len(first)

    @property
    def place(self) -> str:
        """Of the line in hand."""
        return f"{self._name}, line {self._line_number}"

    def fault(self, cause: str) -> InputError:
        return InputError(f"{self.place}: {cause}")

    def _records(self) -> Iterator[Any]:
        """None for a line that is no JSON."""
        while text := self._stream.readline(_LONGEST_LINE):
            self._line_number += 1
            record = parsed_line(text)
            if record is None and not text.endswith(b"\n") and len(text) < _LONGEST_LINE:
                return
            if record is not None or text.strip():
                yield record
            self.whole_bytes += len(text)


def encoded(record: dict[str, Any]) -> bytes:
    return json.dumps(record).encode() + b"\n"


def parsed_line(text: bytes) -> Any:
    """As `json.loads`, less its overhead for each call. None if that fails."""
    try:
        content = text.decode().strip("\ufeff \t\r\n")
        value, end = _DECODER.raw_decode(content)
    except (ValueError, RecursionError):
        return None
    return value if end == len(content) else None
