"""Reading the file of a batch that is running or has run."""

import json
import os
import time
from pathlib import Path

QUICK = "batch", "mop", "--max-nodes", "3000", "--json"


def records(name="out"):
    return [r for r in map(json.loads, Path(name).read_text().splitlines()) if "seed" in r]


def facts(name="out"):
    return [(r["seed"], r["verdict"], r["nodes"], r.get("moves")) for r in records(name)]


def wait_for_lines(count, name="out"):
    deadline = time.monotonic() + 120
    while not (os.path.exists(name) and Path(name).read_text().count("\n") > count):
        assert time.monotonic() < deadline
        time.sleep(0.02)
