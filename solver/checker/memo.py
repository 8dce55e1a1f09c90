"""Results that the checker remembers, since most outlines differ in only a few ranks."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, cast

_Function = TypeVar("_Function", bound=Callable[..., Any])
_BYTES_PER_RESULT = 1200
_caches: list[Any] = []


def remembered(function: _Function) -> _Function:
    _caches.append(lru_cache(maxsize=1 << 16)(function))
    return cast(_Function, _caches[-1])


def keep_within(room: int) -> None:
    """Forget everything, if it takes more than so many bytes."""
    if sum(cache.cache_info().currsize for cache in _caches) * _BYTES_PER_RESULT > room:
        for cache in _caches:
            cache.cache_clear()
