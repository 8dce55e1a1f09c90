"""No output replaces a game or results, and no stream's state hides a verdict."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import COBWEB, DATA

OLD = DATA / "format-1"
TABLE = (DATA / "typed/unmarked-opening.txt").read_text()
PRECIOUS = {
    "batch with a mark": b"\xef\xbb\xbf" + (OLD / "batch.jsonl").read_bytes(),
    "result in UTF-16": (OLD / "won.json").read_text().encode("utf-16"),
    "table": TABLE,
    "table with a slip": TABLE.replace("AD", "BD"),
    "moves": "move 2 8 1\n",
    "pysol": (DATA / "pysol-spider.pso").read_bytes(),
    "kpat": (DATA / "kpat-spider.kpat").read_bytes(),
}


@pytest.mark.parametrize("kind", PRECIOUS)
def test_game_or_results_are_never_replaced(cli, saved, kind):
    before = (path := saved(PRECIOUS[kind])).read_bytes()
    for command in (
        ["solve", "mop", 1, "--view"],
        ["view", OLD / "won.json", "--out"],
        ["report", OLD / "batch.jsonl", "--csv"],
        ["report", path, "--csv"],
        ["batch", "mop", "--seeds", 1, "--suits", 1, "--out"],
    ):
        assert cli(*command, path).status == 2 and path.read_bytes() == before


def test_name_that_was_not_given_replaces_only_cobwebs_own_output(cli, saved):
    result = saved((OLD / "won.json").read_bytes(), "res.json")
    commands = {
        "res.html": ["view", result],
        "cobweb.html": ["solve", "mop", 1, "--view"],
        "interval.svg": ["report", OLD / "batch.jsonl", "--plot", ".", "--plot-format", "svg"],
    }
    for name, command in commands.items():
        mine = saved("<p>My holiday</p>", name)
        assert cli(*command).status == 2 and mine.read_text() == "<p>My holiday</p>"
        mine.unlink()
        assert cli(*command).status == cli(*command).status == 0


def test_output_replaces_only_its_own_kind(cli, saved):
    path = saved("some notes")
    csv = "report", OLD / "batch.jsonl", "--csv", path
    assert cli(*csv).status == 2 and path.read_text() == "some notes"
    path.write_text("")
    assert cli(*csv).status == cli(*csv).status == 0
    assert cli("solve", "mop", 1, "--view", path).status == 2


def into_closed_pipe(*arguments):
    reader, writer = os.pipe()
    os.close(reader)
    ran = subprocess.run([*COBWEB, *map(str, arguments)], stdout=writer, stderr=writer, check=False)
    os.close(writer)
    return ran.returncode


def test_closed_pipe_changes_neither_the_files_nor_the_status(saved):
    assert into_closed_pipe("solve", "spider", 1, "--view", "h.html") == 0
    assert Path("h.html").stat().st_size > 10_000
    bad = json.loads((OLD / "won.json").read_text())
    assert into_closed_pipe("verify", saved(bad | {"moves": bad["moves"][1:]})) == 1
    assert into_closed_pipe("solve", "chess", 1) == 2


@pytest.mark.parametrize(
    ("command", "status"),
    [("deal mop 1 >&-", 0), ("count mop 233 2>&-", 0), ("deal --file - <&-", 2), ("--help >&-", 0)],
)
def test_closed_streams_give_no_traceback(command, status):
    line = f'"{sys.executable}" -m solver {command}'
    ran = subprocess.run(line, shell=True, capture_output=True, text=True, check=False)
    assert ran.returncode == status and "Traceback" not in ran.stderr


@pytest.mark.parametrize("module", ["click", "numpy.linalg", "llvmlite.binding.ffi"])
def test_ctrl_c_during_start_up_is_quiet(module):
    code = (
        "import os, signal, sys; from solver.cli import run; sys.argv[1:] = ['solve', 'mop', '1']\n"
        f"def hook(event, args):\n  if event == 'import' and args[0] == {module!r}:\n"
        "    os.kill(os.getpid(), signal.SIGINT)\n"
        "sys.addaudithook(hook); run()"
    )
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert (ran.returncode, ran.stderr) == (130, "")
