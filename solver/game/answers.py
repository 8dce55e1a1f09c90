"""Answers, and marks for their fields."""

from dataclasses import Field, field, fields
from typing import Any


class Answer:
    """A dataclass that a command prints as JSON."""


def optional() -> Any:
    """A field that the JSON has only where it is not None."""
    return field(default=None, metadata={"optional": True})


def unprinted(default: object = None) -> Any:
    """A field that the JSON never has."""
    return field(default=default, compare=False, repr=False)


def printed_fields(answer: Any) -> list[Field[Any]]:
    """Of an answer, of its class, or of a dataclass within it."""
    return [each for each in fields(answer) if each.compare]
