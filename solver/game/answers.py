"""Marks for the fields of an *answer*: a dataclass that a command prints as JSON."""

from dataclasses import field
from typing import Any


def optional() -> Any:
    """A field that the JSON has only where it is not None."""
    return field(default=None, metadata={"optional": True})


def unprinted(default: object = None) -> Any:
    """A field that the JSON never has."""
    return field(default=default, compare=False, repr=False)
