"""Every benchmark and trainer, each on a tiny input."""

import importlib
import os
import shutil

import pytest
from click.testing import CliRunner

import solver
from solver.engine.blind.planner import TERMS_FILE
from solver.engine.score.guides import TUNED_FILE
from tests.support import ROOT

# Its verdicts and times are fixed. `bench.compare` and `bench.gap` need only its form of output.
FAKE_PEER = """#!/bin/sh
echo "1, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 200, solved"
"""
RUNS = {
    "against": (f"{ROOT} --deals 3", "Opposite verdicts: 0. The same nodes: 3 of 3."),
    "against batches": (
        f"{ROOT} --game spider --deals 3 --batches --max-nodes 9",
        "ms | 3 |",
    ),
    "audit": ("--deals 30 --max-nodes 5000", "| losses that it refuted | 0 |"),
    "calibrate": ("--deals 2 --effort 1 --jobs 1 --suits 2", "| all |"),
    "training.calibrate": ("--deals 2 --effort 1 --jobs 1 --suits 2 --cramped 1", "on 3 games"),
    "coach": ("--deals 2 --suits 1", "| 1 | 2 | 0 | 0 |"),
    "coach goal": ("--deals 2 --suits 1 --runs 1", "| 1 | 2 | 0 | 0 |"),
    "compare": ("./peer spider --deals 2 --timeout 5", "| Cobweb | 2 | 0 | 0 |"),
    "gap": ("./peer --deals 3", "| 3 | 3 | 0 | 0 |"),
    "goals": ("--deals 1", "| 4 | 2 | 1 |"),
    "grades": ("--per-grade 1 --jobs 1", "| Spider, 4 | 5 |"),
    "hard": ("--deals 1 --timeout 0.05 --positions 5000", "| 50,000 |"),
    "hard_set": (f"{ROOT} --row mrs-mop-2 --timeout 0.001", "| mrs-mop-2 | 1 | 1 |"),
    "lines": ("--deals 2 --shorten 0.01", "| Spider | 2 |"),
    "lines peer": ("--peer lines --shorten 0.01", "| 1 | 1 | 0 | 0 |"),
    "losses": ("--first-seed 0 --deals 8", "| 8 | 2 | 2 |"),
    "locked": ("--first-seed 26303000 --seeds 1000 --deals 1", "| 26303854 | 5 | unwinnable |"),
    "midgames": ("--games 1 --timeout 0.05", "| all | 5 |"),
    "profile": ("--deals 5", "| all |"),
    "reviews": ("--first-seed 3000003 --games 1 --out planted", "| 1 | 1 |"),
    "serving": ("--deals 2 --requests 20", "| 20 | "),
    "simon": ("--deals 20", "| unwinnable | 0 |"),
    "speed": ("--deals 10 --report-size 100", "| Spider | 1 | 5 s | 10 | 0 | 0 |"),
    "start": ("--peer peer --deals 1 --commands 2 --game spider", " s | 1 | "),
    "worth": ("--hard 1 --typical 2 --max-nodes 20000", "| the network for beams |"),
    "training.grades": ("--deals 2 --jobs 1", "will-o-the-wisp, 4: ["),
    "training.tune": ("mop search --generations 1 --population 4 --deals 1", "0: cost"),
    "training.tune_blind": ("--generations 1 --population 4 --deals 1", "0: cost"),
    "training.train": ("spider --rounds 2 --lessons 4 --to .", "round 1:"),
    "training.train elusive": ("spider elusive --rounds 1 --lessons 2 --to .", "round 0:"),
    "training.train beam": ("spider beam --rounds 1 --lessons 2 --to .", "round 0:"),
    "training.train_blind": ("--rounds 2 --games 8 --jobs 1 --to net", "round 1,"),
}


WITH_PICTURES = "pictures", "screenshots", "watched", "web_app"  # in `test_picture_tools.py`


def test_every_benchmark_is_run_here():
    modules = [*(ROOT / "bench").glob("*.py"), *(ROOT / "bench/training").glob("*.py")]
    runnable = (path for path in modules if "__main__" in path.read_text())
    names = {".".join(path.relative_to(ROOT / "bench").with_suffix("").parts) for path in runnable}
    assert names == {*(name.split()[0] for name in RUNS), *WITH_PICTURES, "site"}  # see its test


@pytest.mark.tools
@pytest.mark.parametrize("name", RUNS)
def test_benchmark_runs(name, saved, monkeypatch):
    if name == "simon" and not shutil.which("fc-solve") and not os.environ.get("CI"):
        pytest.skip("Freecell Solver is not installed")
    if name.startswith("training.t") and not os.environ.get("CI"):
        pytest.importorskip("torch" if ".train" in name else "cma")
    saved({"position": solver.to_json(solver.deal("spider", 1)), "moves": 300}, "lines")
    saved(FAKE_PEER, "peer").chmod(0o755)
    monkeypatch.setattr("bench.training.calibrate.CALIBRATION_FILE", saved("{}", "calibration"))
    monkeypatch.setattr("bench.training.grades.BOUNDARIES_FILE", saved("{}", "boundaries"))
    if ".tune" in name:
        monkeypatch.setattr("bench.training.tune.TUNED_FILE", saved(TUNED_FILE.read_text()))
        monkeypatch.setattr("bench.training.tune_blind.TERMS_FILE", saved(TERMS_FILE.read_text()))
    arguments, expected = RUNS[name]
    main = importlib.import_module(f"bench.{name.split()[0]}").main
    ran = CliRunner().invoke(main, arguments.split(), catch_exceptions=False)
    assert ran.exit_code == 0 and expected in ran.output
