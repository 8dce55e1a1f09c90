"""The engine is built once, whatever else happens, and a run only loads it."""

import errno
import logging
import os
import shutil
import signal
import subprocess
import threading
import time
from pathlib import Path

import psutil
import pytest

import solver
from solver.engine.runtime import library, native, shelf
from solver.engine.runtime.building import keeping
from solver.engine.runtime.targets import usable_targets
from tests.support import COBWEB, DATA, ROOT, cobweb, python

OWN, PORTABLE = usable_targets()
OBJECTS = shelf.find(OWN) or shelf.find(PORTABLE)


def imported(*command):
    code = f"import sys, solver.cli; solver.cli.main({list(map(str, command))})"
    ran = python(f"{code}; print(*sys.modules)")
    assert "Error" not in ran.stderr and "Compiling" not in ran.stderr
    return set(ran.stdout.splitlines()[-1].split())


@pytest.mark.parametrize(
    ("command", "needless"),
    [
        ("--version", "numpy solver.game.position solver.cli.solve"),
        ("--help", "numpy solver.engine"),
        ("deal spider 1 --json", "numpy solver.formats.load solver.rates solver.analysis"),
        ("solve spider 1 --json", "solver.rates solver.formats.load solver.engine.relaxed tqdm"),
        ("solve mop 173547 --proof proof", "solver.rates"),
        ("play spider 1 --effort 1", "solver.coach"),
    ],
)
def test_command_imports_only_what_it_uses_and_never_numba(command, needless):
    modules = imported(*command.split())
    assert "click" in modules and not modules & {"numba", *needless.split()}


def test_win_is_verified_without_the_engine(cli, saved):
    assert not imported("verify", saved(cli("solve", "mop", 1, "--json").json)) & {"numpy"}


def test_every_public_name_is_found():
    assert all(hasattr(solver, name) for name in solver.__all__)


@pytest.fixture
def builds(monkeypatch, tmp_path):
    """An empty cache, and the list of targets that were built, each in no time."""

    def built(targets):
        time.sleep(0.2)
        made.extend(targets)
        return [OBJECTS for _ in targets]

    made = []
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(keeping, "built", built)
    return made


def load():
    """As a new run would."""
    library._loaded.__wrapped__()


@pytest.mark.parametrize(
    "damage",
    [lambda b: b"", lambda b: b[:20], lambda b: b[:-1], lambda b: b[:999] + b"?" + b[1000:]],
)
def test_damaged_library_is_built_again_once(builds, damage):
    load()
    path = shelf.file_for(OWN)
    path.write_bytes(damage(path.read_bytes()))
    load()
    load()
    assert builds == [OWN, OWN]


def test_library_of_other_source_is_not_loaded(builds, monkeypatch):
    shutil.copytree(shelf.ENGINE, "engine", ignore=shutil.ignore_patterns("__pycache__"))
    monkeypatch.setattr(shelf, "ENGINE", Path("engine"))
    monkeypatch.setattr(shelf, "source_digest", shelf.source_digest.__wrapped__)
    load()
    load()
    with open("engine/relaxed/piles.py", "a") as file:
        file.write("\n")
    load()
    assert builds == [OWN, OWN] and len(list(Path("cache").glob("*.engine"))) == 1


def test_processors_that_share_a_cache_each_keep_their_own(builds, monkeypatch):
    other = OWN._replace(features="")
    for target in OWN, other, OWN, other:
        monkeypatch.setattr(native, "usable_targets", lambda target=target: [target, PORTABLE])
        load()
    assert builds == [OWN, other]
    shutil.copy(shelf.file_for(OWN), shelf.file_for(other))
    assert shelf.find(other) is None


def test_build_ahead_serves_another_processor(builds, cli, monkeypatch):
    files = cli("build").out.splitlines()
    assert cli("build").out.splitlines() == files and len(files) == 2
    monkeypatch.setattr(native, "usable_targets", lambda: [OWN._replace(features=""), PORTABLE])
    load()
    assert builds == [OWN, PORTABLE]
    assert all(os.stat(file).st_mode & 0o044 for file in files)


def test_of_two_first_runs_one_builds(builds):
    runs = [threading.Thread(target=load) for _ in range(2)]
    for step in threading.Thread.start, threading.Thread.join:
        list(map(step, runs))
    assert builds == [OWN]


def test_read_only_install_keeps_it_in_the_users_folder(builds, monkeypatch, saved, tmp_path):
    monkeypatch.delenv("NUMBA_CACHE_DIR")
    monkeypatch.setattr(shelf, "ENGINE", saved("even root can make no folder in a file"))
    monkeypatch.setattr("platformdirs.user_cache_path", lambda name, appauthor: tmp_path / name)
    load()
    load()
    assert builds == [OWN] and shelf.file_for(OWN).parent == tmp_path / "cobweb"


def test_full_disk_is_explained_and_the_run_goes_on(builds, monkeypatch, caplog, cli):
    def refuse(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", refuse)
    with caplog.at_level(logging.WARNING):
        load()
    assert "every run" in caplog.text and "No space" in caplog.text and "CACHE_DIR" in caplog.text
    assert [path.name for path in Path("cache").iterdir()] == ["cobweb-engine.lock"]
    ran = cli("build")
    assert ran.status == 2 and "cannot be kept" in ran.err


@pytest.mark.parametrize(
    ("victim", "how", "status"),
    [("run", signal.SIGKILL, -9), ("group", signal.SIGINT, 130), ("worker", signal.SIGKILL, 2)],
)
def test_build_that_is_cut_short_leaves_no_process_and_no_library(victim, how, status, tmp_path):
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    options = {"stderr": subprocess.PIPE, "text": True, "start_new_session": True}
    with subprocess.Popen([*COBWEB, "solve", "mop", "1"], env=environment, **options) as run:
        assert "Compiling" in run.stderr.readline()
        time.sleep(0.5)
        workers = psutil.Process(run.pid).children()
        os.kill({"run": run.pid, "group": -run.pid, "worker": workers[0].pid}[victim], how)
        said = run.stderr.read()
    assert run.returncode == status and not list(tmp_path.glob("*.engine"))
    assert said.startswith("Error: the search engine could not be") if status == 2 else not said
    deadline = time.monotonic() + 30
    while any(w.is_running() and w.status() != psutil.STATUS_ZOMBIE for w in workers):
        assert time.monotonic() < deadline
        time.sleep(0.1)


@pytest.mark.recompiles
def test_new_user_waits_once_and_the_portable_library_searches_the_same_nodes(tmp_path):
    cache, table = {"NUMBA_CACHE_DIR": str(tmp_path)}, DATA / "pictures/mrs-mop.json"
    firsts = [subprocess.Popen([*COBWEB, "build"], env=os.environ | cache) for _ in range(2)]
    assert [first.wait() for first in firsts] == [0, 0]
    (own,) = set(tmp_path.glob("*.engine")) - {tmp_path / shelf.name_of(PORTABLE)}
    own.unlink()
    for command in ("solve spider 2", f"hint --file {table}", "batch mop --seeds 0-20"):
        ran = cobweb(*command.split(), env=cache)
        assert ran.returncode == 0 and "ompiling" not in ran.stderr
    check = "from tests.test_signature import test_counts_are_the_signature as check; check()"
    assert "ompiling" not in python(check, PYTHONPATH=str(ROOT), **cache).stderr
