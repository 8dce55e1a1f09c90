"""How much a search may spend, and how it tells what it has spent."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from numbers import Integral, Real
from typing import Final, Literal, Self, TypeAlias

from solver.game.errors import InputError, quoted
from solver.game.platform import IN_BROWSER

DEFAULT_TIMEOUT = 60.0
DEFAULT_MEMORY = 128 << 20 if IN_BROWSER else 1 << 30
LEAST_MEMORY = 8 << 20
DEFAULT_EFFORT, MOST_EFFORT = 5, 10  # the strength of the blind player
_UNITS = "KMGT"

# Called now and then with a unit such as "positions", the amount done, and the total if known.
Progress: TypeAlias = Callable[[str, int, int | None], object]

# What is spent on a shorter line: seconds, or the nodes of about a fifth of one.
Extra: TypeAlias = float | Literal["brief"]
BRIEF: Final = "brief"


@dataclass(frozen=True)
class Limits:
    """Seconds, expansions and bytes. `None` is no limit."""

    timeout: float | None = DEFAULT_TIMEOUT
    max_nodes: int | None = None
    memory: int = DEFAULT_MEMORY

    @property
    def seconds(self) -> float:
        return math.inf if self.timeout is None else self.timeout

    @property
    def nodes(self) -> int:
        return min(self.max_nodes or 1 << 62, 1 << 62)

    def within(self, seconds: float) -> Self:
        """For one of several searches that share the time limit, if there is one."""
        return self if self.timeout is None else replace(self, timeout=max(seconds, 1e-6))

    def less(self, nodes: int) -> Self:
        """What is left once so many have been spent."""
        return (
            self if self.max_nodes is None else replace(self, max_nodes=max(1, self.nodes - nodes))
        )


def limits_from(
    timeout: float | None = None, max_nodes: int | None = None, memory: int | str | None = None
) -> Limits:
    """Checked limits. A node limit given alone replaces the default time limit, so that the
    outcome does not depend on the machine."""
    if timeout is None:
        timeout = DEFAULT_TIMEOUT if max_nodes is None else math.inf
    if isinstance(timeout, bool) or not isinstance(timeout, Real) or not float(timeout) > 0:
        raise InputError(f"the timeout must be a number of seconds above 0, not {quoted(timeout)}")
    return Limits(
        None if math.isinf(timeout) else float(timeout),
        None if max_nodes is None else positive(max_nodes, "the node limit"),
        DEFAULT_MEMORY if memory is None else parse_size(memory),
    )


def unwatched(unit: str, done: int, total: int | None) -> None:
    """The `Progress` of a caller who wants none."""


def extra_seconds(shorten: object) -> float:
    if not isinstance(shorten, Real) or not 0 <= float(shorten) <= math.inf:
        raise InputError(f"shorten must be a number of seconds, 0 or more, not {quoted(shorten)}")
    return float(shorten)


def positive(value: object, name: str) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < 1:
        raise InputError(f"{name} must be a whole number above 0, not {quoted(value)}")
    return int(value)


def parse_size(size: int | str) -> int:
    """Bytes, from a number or from text such as "512M" or "1.5 GiB"."""
    match = re.fullmatch(r"(\d{1,18}(?:\.\d{1,9})?) ?(?:([KMGT])I?)?B?", str(size).strip().upper())
    if not match:
        raise InputError(f"the memory limit must be a size such as 512M or 2G, not {quoted(size)}")
    total = int(float(match[1]) * 1024 ** (_UNITS.index(match[2]) + 1 if match[2] else 0))
    if total < LEAST_MEMORY:
        least = format_size(LEAST_MEMORY)
        raise InputError(f"the memory limit must be at least {least}, not {quoted(size)}")
    return total


def format_size(size: int) -> str:
    power = min(max((size.bit_length() - 1) // 10, 1), len(_UNITS))
    return f"{size / 1024**power:.4g}{_UNITS[power - 1]}"
