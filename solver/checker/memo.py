"""Results that the checker remembers, since most outlines differ in only a few ranks."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

_Function = TypeVar("_Function", bound=Callable[..., Any])
_BYTES_PER_RESULT = 1200
_caches: list[Any] = []


def remembered(function: _Function) -> _Function:
    _caches.append(cache(function))
    return cast(_Function, _caches[-1])


def keep_within(room: int) -> None:
    """Forget everything, if it takes more than so many bytes."""
    if sum(results.cache_info().currsize for results in _caches) * _BYTES_PER_RESULT > room:
        forget()


def forget() -> None:
    for results in _caches:
        results.cache_clear()
