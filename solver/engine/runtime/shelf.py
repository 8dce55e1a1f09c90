"""Where a built library is kept, and never finding one that is stale or damaged.

Each target has a file of its own: a seal, and then the object files. The *seal* is a digest of the
engine's source, the target and that content, so a change to any of them breaks it.
"""

import hashlib
import marshal
import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from solver.engine.runtime.targets import Target
from solver.version import __version__

ENGINE = Path(__file__).parent.parent
_SEAL_BYTES = hashlib.sha256().digest_size


def folders() -> Iterator[Path]:
    """The first that can be written keeps the library."""
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen)
        return
    yield ENGINE / "__pycache__"
    from platformdirs import user_cache_path

    yield user_cache_path("cobweb", appauthor=False)


def name_of(target: Target) -> str:
    digest = hashlib.sha256(repr(target).encode()).hexdigest()[:12]
    return f"cobweb-{__version__}-{target.processor}-{digest}.engine"


def find(target: Target) -> list[bytes] | None:
    return next((objects for _, objects in _sound_files(target)), None)


def file_for(target: Target) -> Path | None:
    return next((path for path, _ in _sound_files(target)), None)


def _sound_files(target: Target) -> Iterator[tuple[Path, list[bytes]]]:
    for folder in folders():
        with suppress(OSError):
            kept = (path := folder / name_of(target)).read_bytes()
            seal, content = kept[:_SEAL_BYTES], kept[_SEAL_BYTES:]
            if seal == _seal(target, content):
                yield path, marshal.loads(content)


def sealed(target: Target, objects: list[bytes]) -> bytes:
    content = marshal.dumps(objects, 2)  # a version that every Python reads
    return _seal(target, content) + content


def _seal(target: Target, content: bytes) -> bytes:
    return hashlib.sha256(source_digest() + repr(target).encode() + content).digest()


@cache
def source_digest() -> bytes:
    digest = hashlib.sha256()
    for path in sorted(map(str, ENGINE.rglob("*.py"))):
        digest.update(Path(path).read_bytes())
    return digest.digest()
