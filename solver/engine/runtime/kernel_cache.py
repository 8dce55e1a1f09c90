"""Keeping compiled kernels on disk, and never loading a stale one."""

import hashlib
import logging
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import FunctionCache

from solver.engine.runtime.internals import patch, require

_ENGINE = Path(__file__).parent.parent
_log = logging.getLogger(__name__)


def keep_on_disk(dispatcher: Any) -> None:
    require(FunctionCache, "load_overload", "_load_overload", "save_overload", "flush")
    try:
        kept = _EngineCache(dispatcher.py_func)
    except RuntimeError:  # how Numba says that it found no writable folder
        _explain_compiling("no cache folder is writable")
        return
    # Numba's own stamp covers only the function's file, not those of the kernels that it calls.
    patch(kept._cache_file, "_source_stamp", _engine_digest())
    patch(dispatcher, "_cache", kept)


@cache
def _engine_digest() -> str:
    sources = b"".join(path.read_bytes() for path in sorted(_ENGINE.rglob("*.py")))
    return hashlib.sha256(sources + repr(numba.config.BOUNDSCHECK).encode()).hexdigest()


@cache
def _announce_compiling() -> None:
    _log.info("Compiling the search engine. This happens once and takes up to half a minute.")


@cache
def _explain_compiling(cause: str) -> None:
    _log.warning(
        f"The search engine is compiled on every run, because {cause}. "
        "Set NUMBA_CACHE_DIR to a folder that can keep it."
    )


class _EngineCache(FunctionCache):  # type: ignore[misc]
    def load_overload(self, signature: Any, context: Any) -> Any:
        # The inherited method first imports all of the compiler, which costs 0.4 s and which
        # finished code does not need.
        try:
            compiled = self._load_overload(signature, context)
        except Exception:  # a damaged cache
            compiled = None
            with suppress(OSError):
                self.flush()
        if compiled is None:
            _announce_compiling()
        return compiled

    def save_overload(self, signature: Any, compiled: Any) -> None:
        try:
            super().save_overload(signature, compiled)
        except OSError as error:
            _explain_compiling(f"its cache folder cannot keep it ({error.strerror})")
