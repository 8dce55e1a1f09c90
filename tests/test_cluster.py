"""Batches on a Dask cluster of this machine's own processes."""

import json
import os
import shutil
import signal
import sys
import threading
import time
from pathlib import Path

import pytest

import solver
from tests.batches import QUICK, facts, records, wait_for_lines
from tests.support import COBWEB, ROOT, cobweb

DASK = sys.executable, "-m", "dask"
LOCAL = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"


@pytest.fixture
def scheduler(start):
    """Its address and its process."""
    process = start(*DASK, "scheduler", "--port", "0", "--scheduler-file", "scheduler", *LOCAL)
    wait_for_lines(3, "scheduler")
    time.sleep(0.2)
    return json.loads(Path("scheduler").read_text())["address"], process


@pytest.fixture
def join(start, scheduler):
    """Starts a worker, which has the `solver` of a folder if one is named."""

    def worker(folder=None):
        command = *DASK, "worker", scheduler[0], "--nthreads", "1", "--no-nanny", *LOCAL
        return start(*command, cwd=folder)

    return worker


@pytest.fixture
def cluster(scheduler, join):
    return *scheduler, join(), join()


def test_cluster_gives_the_same_results_though_a_worker_is_killed(cli, start, cluster):
    address, _, worker, _ = cluster
    arguments = *QUICK, "--seeds", "0-599", "--out"
    process = start(*COBWEB, *arguments, "out", "--scheduler", address)
    wait_for_lines(60)
    worker.kill()
    assert json.loads(process.communicate(timeout=120)[0]) == cli(*arguments, "local").json
    assert facts() == facts("local")


def test_cluster_gives_the_same_bank(cli, cluster):
    arguments = "bank", "simple-simon", "--per-grade", 1, "--shorten", 0.001, "--out"
    assert cobweb(*arguments, "out", "--scheduler", cluster[0]).returncode == 0
    assert cli(*arguments, "local").status == 0
    assert Path("out").read_text() == Path("local").read_text()


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGTERM])
def test_scheduler_that_goes_away_gets_one_line(cluster, stop):
    address, scheduler, *_ = cluster
    threading.Thread(target=lambda: (wait_for_lines(20), scheduler.send_signal(stop))).start()
    ran = cobweb(*QUICK, "--seeds", "0-999999", "--out", "out", "--scheduler", address)
    assert ran.returncode == 2 and "went away" in ran.stderr
    assert ran.stderr.count("\n") == 1 + ran.stderr.count("Waiting for one")


def other_install(kind):
    """A folder whose `solver` is of another release, of one that has no cluster code, or absent."""
    shutil.copytree(ROOT / "solver", f"{kind}/solver", ignore=shutil.ignore_patterns("*.nb?"))
    Path(kind, "solver/version.py").write_text('__version__ = "0.4.0"')
    if kind == "older":
        os.remove("older/solver/rates/cluster.py")
    if kind == "absent":
        Path("absent/solver/__init__.py").write_text("raise ModuleNotFoundError('solver')")
    return kind


@pytest.mark.parametrize(
    ("kind", "cause"), [("other", "has Cobweb 0.4.0: install"), ("absent", "lacks Cobweb")]
)
def test_worker_without_this_release_is_named_before_any_deal(cli, scheduler, join, kind, cause):
    join(other_install(kind))
    ran = cli(*QUICK, "--seeds", "0-9", "--out", "out", "--scheduler", scheduler[0])
    assert ran.status == 2 and cause in ran.err and "worker at tcp://" in ran.err
    assert not records()


@pytest.mark.parametrize("kind", ["other", "older"])
def test_worker_of_another_release_that_joins_later_files_nothing(scheduler, join, kind):
    good, folder = join(), other_install(kind)

    def swap():
        wait_for_lines(5)
        good.kill()
        join(folder)

    threading.Thread(target=swap).start()
    ran = cobweb(*QUICK, "--seeds", "0-999999", "--out", "out", "--scheduler", scheduler[0])
    assert ran.returncode == 2 and "has Cobweb 0.4.0" in ran.stderr
    assert "Traceback" not in ran.stderr


def test_batch_with_no_worker_says_so_and_then_stops(scheduler, monkeypatch, caplog):
    monkeypatch.setattr("solver.rates.cluster._FIRST_WORKER_SECONDS", 0.3)
    with pytest.raises(solver.InputError, match="no worker joined"):
        solver.batch("mop", seeds=[1], scheduler=scheduler[0])
    assert caplog.text.count(f"Waiting for one: dask worker {scheduler[0]}") == 1
