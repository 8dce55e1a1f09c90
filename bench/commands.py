"""Timing a whole `cobweb` command."""

import os
import subprocess
import sys
import time
from pathlib import Path

HERE = Path(__file__).parent.parent
_AS_INSTALLED = {"PYTHONDONTWRITEBYTECODE": ""}


def time_command(*words: object, tree: Path = HERE, cache: object = None) -> float:
    """Its seconds in a checkout. With an empty folder as its `cache` it must compile first."""
    command = [sys.executable, "-m", "solver", *map(str, words)]
    env = os.environ | _AS_INSTALLED | ({"NUMBA_CACHE_DIR": str(cache)} if cache else {})
    start = time.perf_counter()
    subprocess.run(command, cwd=tree, env=env, check=True, capture_output=True)
    return time.perf_counter() - start
