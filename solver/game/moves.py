"""The three kinds of move. Columns count from 1."""

from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True, slots=True)
class Shift:
    """Move the last `count` cards of column `source` onto column `target`."""

    source: int
    target: int
    count: int = 1


@dataclass(frozen=True, slots=True)
class Deal:
    """Deal one card from the stock onto every column."""


@dataclass(frozen=True, slots=True)
class Remove:
    """Take the finished run off a column, where the rules make that a move."""

    column: int


Move: TypeAlias = Shift | Deal | Remove
Line: TypeAlias = tuple[Move, ...]


def moves_in_common(one: Line, other: Line) -> int:
    """At their start."""
    unlike = (n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(unlike, min(len(one), len(other)))
