import json
import os
import pty
import re
import signal
import subprocess
import sys
import time

import pytest

import solver
from tests.support import COBWEB, DATA, ROOT, cobweb


def test_solve_shows_table_verdict_and_moves(cli):
    out = cli("solve", "spider", 1).out
    assert "[3♥]" in out and "winnable in" in out and "turns up" in out and "leaves" in out
    assert re.search(r"\d+\. (\w+[♠♥♦♣] ){2,}from \d+ to \d+, onto \w+[♠♥♦♣]", out)


def test_loss_says_how_much_was_exhausted(cli):
    assert re.search(r"unwinnable: exhausted [\d,]+ positions", cli("solve", "MrsMop", 4).out)


def test_unknown_says_how_to_raise_the_limit(cli):
    ran = cli("solve", "spider", 1, "--max-nodes", 5)
    assert ran.status == 0 and "raise it with --max-nodes 50" in ran.out


def test_count_says_whether_it_is_complete(cli):
    assert (
        cli("count", "mop", 233, "--json").json.items()
        >= {"positions": 28, "complete": True}.items()
    )
    assert cli("count", "mop", 233, "--max-nodes", 28, "--json").json["complete"]
    assert not cli("count", "mop", 233, "--max-nodes", 27, "--json").json["complete"]


@pytest.mark.parametrize(
    "arguments",
    [
        "solve chess 1",
        "solve spider",
        "solve spider x",
        "solve spider -1",
        "solve spider 4294967296",
        "solve spider 1 --suits 5",
        "solve spider 1 --suits 3 --numbering pysol",
        "solve spiderette 1 --numbering kpat",
        "solve spider ms24 --numbering kpat",
        "solve spider ms8589934592",
        "verify spider 1",
        "solve spider 6179 --view no/such/folder",
        "solve spider 6179 --proof .",
        "play simple-simon 1",
        "play spider 1 --seeds 1-2",
        "solve spider 1 --timeout 0",
        "solve spider 1 --memory much",
        "solve mop 1 --numbering kpat",
        "solve --file missing",
        "solve --file .",
        "solve spider 1 --wrong",
        "batch spider",
        "batch spider --seeds 9-1",
        "batch spider --seeds 0-9999999999",
        "batch spider --seeds 0-10,000",
        "batch spider --seeds x",
        "batch spider --seeds 1 --memory 900T",
        "batch spider --seeds 1 --out no/such/folder",
        "batch spider --precision 7",
        "play mop 1",
        "play mop --seeds 1-2",
        "report missing",
        "nonsense",
    ],
)
def test_bad_input_gets_one_line_and_status_2(cli, arguments):
    ran = cli(*arguments.split())
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)


@pytest.mark.parametrize(
    ("edit", "status", "illegal"),
    [
        (lambda moves: None, 0, None),
        (lambda moves: moves.pop(), 1, None),
        (lambda moves: moves.insert(4, {"from": 1, "to": 1}), 1, 5),
        (lambda moves: moves.insert(0, {"from": 1, "to": 99}), 1, 1),
        (lambda moves: moves.insert(0, {"from": 1, "to": 2, "count": 3}), 1, 1),
        (lambda moves: moves.insert(2, {"deal": True}), 1, 3),
        (lambda moves: moves.insert(1, {"remove": 1}), 1, 2),
    ],
)
def test_verify_replays_a_win(cli, saved, edit, status, illegal):
    result = cli("solve", "mop", 1, "--json").json
    edit(result["moves"])
    ran = cli("verify", saved(result), "--json")
    assert (ran.status, ran.json["illegal_move"]) == (status, illegal)


def test_verify_confirms_a_loss_or_says_that_it_could_not(cli, saved):
    file = saved(cli("solve", "mop", 370, "--json").json)
    assert cli("verify", file).status == 0
    assert cli("verify", file, "--max-nodes", 10).status == 3


def test_verify_refutes_a_false_loss(cli, saved):
    result = solver.solve(solver.deal("spider", 1))
    ending = solver.to_json(result.position.play(*result.moves[:-1]))
    assert cli("verify", saved({"position": ending, "verdict": "unwinnable"})).status == 1


def test_ascii_output_reads_back_from_standard_input():
    text = cobweb("deal", "spider", 1, env={"PYTHONIOENCODING": "ascii"}).stdout
    assert text.isascii() and "[10S]" in text
    shown = json.loads(cobweb("deal", "--file", "-", "--json", input=text).stdout)
    assert shown == solver.to_json(solver.deal("spider", 1))


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_red_suits_are_coloured_on_a_terminal(no_color, coloured):
    ours, theirs = pty.openpty()
    env = os.environ | {"NO_COLOR": no_color, "TERM": "xterm"}
    subprocess.run([*COBWEB, "deal", "mop", "1"], stdout=theirs, env=env, check=True)
    assert (b"\x1b[31m" in os.read(ours, 4096)) == coloured


def test_closed_pipe_is_quiet():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COBWEB, "solve", "mop", "1"], **pipes) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def interrupted(arguments, cue):
    """Send Ctrl-C once the progress on a terminal shows `cue`."""
    ours, theirs = pty.openpty()
    env = os.environ | {"TQDM_NCOLS": "80", "TQDM_NROWS": "24"}
    subprocess.run(["stty", "rows", "24", "cols", "80"], stdin=theirs, check=True)
    process = subprocess.Popen(
        [*COBWEB, *arguments.split()], stdout=subprocess.PIPE, stderr=theirs, env=env
    )
    os.close(theirs)
    shown = b""
    while cue not in shown:
        shown += os.read(ours, 4096)
    time.sleep(0.1)
    process.send_signal(signal.SIGINT)
    return process.communicate(timeout=30)[0], process.returncode


def test_ctrl_c_stops_a_search():
    assert interrupted("count spider 1", b"positions") == (b"", 130)


def test_ctrl_c_keeps_the_shortest_line_so_far(cli, saved):
    out, status = interrupted("solve mop 1 --shorten 100 --json", b"shortening")
    assert status == 130 and cli("verify", saved(out)).status == 0
    assert len(json.loads(out)["moves"]) < len(solver.solve(solver.deal("mop", 1)).moves)


def test_readme_examples_run():
    readme = (ROOT / "README.md").read_text()
    commands = re.findall(r"^cobweb .*", readme, re.MULTILINE)
    assert len(commands) > 5
    for command in commands:
        line = command.replace("cobweb", f'"{sys.executable}" -m solver', 1)
        ran = subprocess.run(line, shell=True, capture_output=True, text=True, check=False)
        assert ran.returncode == 0, (command, ran.stderr)


@pytest.mark.parametrize(
    "page",
    ["README.md", *map("docs/{}.md".format, ("python", "authors", "coach", "goals", "banks"))],
)
def test_python_examples_run(page):
    import doctest

    text = (ROOT / page).read_text().replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    assert doctest.DocTestRunner().run(examples) == (0, len(examples.examples))
    assert examples.examples


def test_typed_table_in_the_manual_is_a_position(cli, saved):
    tables = re.findall(r"```text\n(.*?)```", (ROOT / "docs/files.md").read_text(), re.DOTALL)
    assert [cli("deal", "--file", saved(text)).status for text in tables] == [0, 0]


@pytest.mark.parametrize("label", [{"seed": 1}, {"numbering": "pysol"}])
def test_result_of_one_seed_is_not_confirmed_for_another(cli, saved, label):
    for seed in (233, 2):
        result = cli("solve", "mop", seed, "--json").json
        ran = cli("verify", saved(result | label))
        assert ran.status == 1 and "the position is not the deal of seed" in ran.out


def test_result_of_a_saved_game_is_confirmed_but_not_for_its_opening(cli, saved):
    ran = cli("verify", saved(cli("solve", "--file", DATA / "pysol-mrs-mop.pso", "--json").json))
    assert ran.status == 0 and "a game under way" in ran.out
