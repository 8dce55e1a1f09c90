"""Running and timing a whole `cobweb` command."""

import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent.parent
_AS_INSTALLED = {"PYTHONDONTWRITEBYTECODE": ""}


class Ran(NamedTuple):
    seconds: float
    out: str
    err: str


def run_program(*words: object, **options: object) -> Ran:
    start = time.perf_counter()
    done = subprocess.run(  # type: ignore[call-overload]
        list(map(str, words)), check=True, capture_output=True, encoding="utf-8", **options
    )
    return Ran(time.perf_counter() - start, done.stdout, done.stderr)


def run_command(*words: object, tree: Path = HERE, cache: object = None) -> Ran:
    """In a checkout. With an empty folder as its `cache` it must compile first."""
    env = os.environ | _AS_INSTALLED | ({"NUMBA_CACHE_DIR": str(cache)} if cache else {})
    return run_program(sys.executable, "-m", "solver", *words, cwd=tree, env=env)
