"""What users do, on Windows' Python. `.ci/elsewhere` runs this under Wine, on the built wheel."""

import ctypes
import json
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

import solver

DATA = Path(__file__).with_name("data")  # a copy of tests/data
COBWEB = [sys.executable, "-m", "solver"]
BATCH = "batch", "mop", "--max-nodes", "3000", "--out", "out.jsonl", "--json", "--seeds"

# Otherwise a command would start Wine's desktop, which would then hold the command's pipes open.
ctypes.windll.user32.GetDesktopWindow()


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    assert sys.platform == "win32"
    monkeypatch.chdir(tmp_path)


def cobweb(*arguments, typed=""):
    ran = subprocess.run([*COBWEB, *arguments], input=typed, capture_output=True, text=True)
    assert ran.returncode == 0 and "Error" not in ran.stderr, ran.stderr
    return ran.stdout


def test_deal_is_solved_and_verified():
    Path("won.json").write_text(cobweb("solve", "spider", "1", "--json"))
    assert cobweb("verify", "won.json").startswith("confirmed")


def test_screenshot_is_read():
    picture = DATA / "pictures/mrs-mop.png"
    assert solver.load(picture) == solver.load(picture.with_suffix(".json"))


def test_running_batch_can_be_reported_and_a_killed_one_resumes(monkeypatch, tmp_path):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*COBWEB, *BATCH, "0-999999"], **pipes) as batch:
        try:
            deadline, out = time.monotonic() + 300, Path("out.jsonl")
            while not out.exists() or out.read_text().count("\n") < 10:
                assert time.monotonic() < deadline and batch.poll() is None
                time.sleep(0.2)
            monkeypatch.setenv("USERPROFILE", str(tmp_path))
            assert json.loads(cobweb("report", "~/*.jsonl", "--json"))["deals"] >= 9
            with pytest.raises(solver.InputError, match="another batch"):
                solver.batch("mop", seeds=[1], out=out)
        finally:
            batch.kill()
    last = out.read_text().count("\n") + 9
    assert json.loads(cobweb(*BATCH, f"0-{last}"))["deals"] == last + 1
    assert [path.name for path in Path().glob("*.jsonl*")] == ["out.jsonl"]


def test_script_with_no_main_guard_gets_verdicts():
    script = "import solver, tqdm\nlist(tqdm.trange(1))\n"
    Path("job.py").write_text(
        script + "print(solver.batch('mop', seeds=range(4), jobs=1).winnable)"
    )
    ran = subprocess.run([sys.executable, "job.py"], input="", capture_output=True, text=True)
    assert ran.stdout.split() == ["4"]


def test_ctrl_c_does_not_wait_for_the_running_deal():
    """Seed 6179 takes far longer than this test allows."""
    script = """import _thread, threading, time, solver
solver.batch("mop", seeds=[1], jobs=1)
threading.Timer(8, _thread.interrupt_main).start()
start = time.monotonic()
try:
    solver.batch("spider", seeds=[6179], jobs=1, timeout=200)
except solver.Interrupted:
    print(time.monotonic() - start)
"""
    ran = subprocess.run([sys.executable, "-c", script], input="", capture_output=True, text=True)
    assert float(ran.stdout) < 30


def test_service_cancels_a_call_and_serves_the_next():
    hard = solver.to_json(solver.deal("spiderette", 48))

    def send(**message):
        print(json.dumps({"jsonrpc": "2.0", **message}), file=process.stdin, flush=True)

    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-m", "solver", "serve"], **pipes) as process:
        send(id=1, method="solve", params={"position": hard, "timeout": 300})
        assert json.loads(process.stdout.readline())["method"] == "progress"
        send(method="cancel", params={"id": 1})
        send(id=2, method="coach", params={"command": {"do": "try-example"}})
        replies = (reply for reply in map(json.loads, process.stdout) if "id" in reply)
        assert next(replies)["error"]["code"] == -32800
        assert "♥" in next(replies)["result"]["question"]


def test_coach_takes_cards_and_resumes_while_its_file_is_open_elsewhere():
    cobweb("coach", typed="7h\n8s\n")
    with open("cobweb-coach.json", "rb"):
        cobweb("coach", typed="2d\n2c\noops\n")
    assert len(solver.Coach(file="cobweb-coach.json").asked) == 7
    assert [path.name for path in Path().iterdir()] == ["cobweb-coach.json"]


def test_saved_game_goes_on_though_its_lines_end_as_on_windows():
    save = Path(shutil.copy(DATA / "format-1/mid.coach.json", "."))
    save.write_bytes(save.read_bytes().replace(b"\n", b"\r\n"))
    assert "What turned up" in cobweb("coach", "--file", str(save), typed="back 2\n")
    assert len(solver.Coach(file=save).sitting.played) == 44


@pytest.mark.parametrize("arguments", [["deal", "spider", "1"], ["--help"]])
def test_closed_pipe_is_no_error(arguments):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*COBWEB, *arguments], **pipes) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)
