import csv
import errno
import json
import multiprocessing
import os
import pickle
import resource
import signal
import subprocess
import sys
import time
import tracemalloc
from pathlib import Path

import psutil
import pytest

import solver
from solver.analysis.wilson import wilson
from solver.rates.interval import Tally
from solver.rates.processes import workers_for
from solver.rates.seeds import parse_seeds
from tests.batches import QUICK, facts, records, wait_for_lines
from tests.support import COBWEB, cobweb


def test_wilson_interval_has_its_textbook_value():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert (wilson(0, 9)[0], wilson(9, 9)[1]) == (0, 1)


def test_unknown_deals_widen_the_interval_both_ways():
    tally = Tally(winnable=90, unwinnable=6, unknown=4)
    assert tally.interval == (wilson(90, 100)[0], wilson(94, 100)[1])


def test_seeds_come_from_ranges_lists_and_files(saved):
    assert list(parse_seeds("7, 1-3,2 9..10")) == [1, 2, 3, 7, 9, 10]
    assert list(parse_seeds(str(saved("seed\r\n5 # five\r\n1-2\r\n".encode("utf-16"))))) == [
        1,
        2,
        5,
    ]
    assert parse_seeds("0-4294967295").size == 2**32


def test_jobs_change_no_verdict_or_line(cli):
    for jobs in "13":
        cli(*QUICK, "--seeds", "0-59", "--jobs", jobs, "--lines", "--out", jobs)
    assert facts("1") == facts("3")
    assert [seed for seed, *_ in facts("1")] == list(range(60))


@pytest.mark.parametrize("keep", [0, 20, 400, -30, -1])
def test_torn_file_resumes_with_each_deal_once(cli, keep):
    whole = cli(*QUICK, "--seeds", "0-19", "--out", "out").json
    before = facts()
    Path("out").write_bytes(Path("out").read_bytes()[:keep])
    assert cli(*QUICK, "--seeds", "0-19", "--out", "out").json == whole
    assert facts() == before


def test_larger_limits_retry_only_the_unknown_deals(cli):
    first = cli(*QUICK, "--seeds", "0-39", "--out", "out").json
    assert cli(*QUICK, "--seeds", "0-39", "--out", "out").json == first and len(records()) == 40
    second = cli(*QUICK, "--seeds", "0-39", "--out", "out", "--max-nodes", 300_000).json
    assert first["unknown"] > second["unknown"]
    assert [r["seed"] for r in records()[40:]] == [
        r["seed"] for r in records()[:40] if "limit" in r
    ]
    assert cli("report", "out", "out", "--json").json == second


@pytest.mark.parametrize("content", [b"my notes", b"{}\n", b"\xff\xfe\n", None])
def test_other_files_and_other_rules_are_left_alone(cli, content):
    cli(*QUICK, "--seeds", "0-3", "--out", "out", "--suits", 2)
    Path("out").write_bytes(content := content or Path("out").read_bytes())
    assert cli(*QUICK, "--seeds", "0-9", "--out", "out").status == 2
    assert Path("out").read_bytes() == content


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_stopped_batch_leaves_a_prefix_and_resumes(cli, start, stop):
    process = start(*COBWEB, *QUICK, "--seeds", "0-4000000000", "--out", "out")
    wait_for_lines(30)
    assert "another batch" in cli(*QUICK, "--seeds", "0-9", "--out", "out").err
    workers = psutil.Process(process.pid).children()
    process.send_signal(stop)
    out, _ = process.communicate(timeout=30)
    done = Path("out").read_text().count("\n") - 1
    if stop == signal.SIGINT:
        assert process.returncode == 130 and 0 < json.loads(out)["deals"] <= done
    assert cli(*QUICK, "--seeds", f"0-{done + 9}", "--out", "out").json["deals"] == done + 10
    assert [r["seed"] for r in records()] == list(range(done + 10))
    assert all(not w.is_running() or w.status() == psutil.STATUS_ZOMBIE for w in workers)


def test_dead_worker_costs_only_a_retry(start):
    process = start(*COBWEB, *QUICK, "--seeds", "0-499", "--jobs", "2", "--out", "out")
    wait_for_lines(10)
    psutil.Process(process.pid).children()[-1].kill()
    assert json.loads(process.communicate(timeout=120)[0])["deals"] == 500
    assert [r["seed"] for r in records() if r["nodes"]] == list(range(500))


def test_full_disk_loses_nothing(cli):
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    ran = cobweb(*QUICK, "--seeds", "0-49", "--out", "out", preexec_fn=small_disk)
    assert ran.returncode == 2 and "resumes" in ran.stderr and "Traceback" not in ran.stderr
    cli(*QUICK, "--seeds", "0-49", "--out", "out")
    assert [r["seed"] for r in records()] == list(range(50))


def test_precision_picks_the_number_of_deals(cli):
    low, high = (found := cli("batch", "mop", "--suits", 1, "--precision", "3%", "--json").json)[
        "interval"
    ]
    assert 0.025 < (high - low) / 2 <= 0.03 and found["deals"] > 50


def test_own_deals_name_the_bad_one_and_stay_text_in_csv(cli, saved):
    good = [solver.to_json(solver.deal("mop", seed)) | {"title": "=1+1"} for seed in (1, 4)]
    file = saved("\n".join([json.dumps(good[0]), '{"columns": []}', json.dumps(good[1])]))
    ran = cli("batch", "--deals", file, "--out", "out", "--json")
    assert ran.status == 2 and "line 2: found 0 columns" in ran.err
    assert [(r["seed"], r["verdict"]) for r in records()] == [(1, "winnable"), (3, "unwinnable")]
    cli("report", "out", "--csv", "table")
    assert next(csv.DictReader(Path("table").read_text().splitlines()))["name"] == "'=1+1"
    file.write_text(json.dumps(good[1]))
    assert "another position" in cli("batch", "--deals", file, "--out", "out").err


@pytest.mark.parametrize("indent", [None, 1])
def test_own_deals_in_one_json_array_get_one_error(cli, saved, indent):
    file = saved(json.dumps([solver.to_json(solver.deal("mop", 1))], indent=indent))
    (message,) = cli("batch", "--deals", file).err.splitlines()
    assert "one position a line" in message


@pytest.mark.parametrize("stump", ["{", "[", '[{"format'])
def test_own_deals_outlive_a_torn_first_line(cli, saved, stump):
    file = saved(f"{stump}\n\n{json.dumps(solver.to_json(solver.deal('mop', 1)))}\n")
    ran = cli("batch", "--deals", file, "--json")
    assert ran.status == 2 and "line 1: " in ran.err and ran.json["winnable"] == 1


def test_own_deals_come_from_a_folder(cli):
    os.mkdir("deals")
    for seed in (1, 2):
        Path(f"deals/{seed}.txt").write_text(cli("deal", "spider", seed).out)
    assert cli("batch", "--deals", "deals", "--json").json["winnable"] == 2


def test_report_merges_lists_compares_and_draws(cli):
    for name, seeds, suits in (("a", "0-9", 4), ("b", "5-14", 4), ("c", "0-9", 1)):
        cli("batch", "mop", "--seeds", seeds, "--suits", suits, "--out", name)
    assert cli("report", "a", "b", "--json").json["deals"] == 15
    assert cli("report", "a", "--list", "unwinnable").out == "4\n7\n"
    assert (
        cli("report", "a", "--hardest", 1).out
        == f"{max(records('a'), key=lambda r: r['nodes'])['seed']}\n"
    )
    assert cli("report", "a", "c").status == 2
    compared = cli("report", "a", "c", "--compare", "--plot", "plots", "--json").json
    assert (compared["shared"], compared["outcomes"]["winnable"]["winnable"]) == (10, 8)
    assert [path.read_bytes()[:4] for path in Path("plots").iterdir()] == [b"\x89PNG"] * 3
    assert cli("report", "a", "--csv", "b").status == 2


def test_contradiction_and_damage_are_errors_with_their_place(cli):
    cli("batch", "mop", "--seeds", "0-4", "--out", "a")
    text = Path("a").read_text()
    Path("b").write_text(text.replace('"unwinnable"', '"winnable"'))
    assert "b, line 6: seed 4 is winnable" in cli("report", "a", "b").err
    Path("b").write_text(text.replace('"seed": 2', '"seed": '))
    assert "b, line 4" in cli("report", "b").err


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"unwinnable"', '"winnable"', "seed 233 refuted: it cannot be won"),
        ('"to": ', '"to": 9', "move 1 is illegal"),
    ],
)
@pytest.mark.parametrize("lines", [[], ["--lines"]])
def test_verify_checks_every_deal_of_a_batch(cli, old, new, cause, lines):
    cli("batch", "mop", "--seeds", "1,2,233", "--out", "out", *lines)
    assert cli("verify", "out")[:2] == (0, "confirmed: 3 of 3 deals confirmed\n")
    text = Path("out").read_text()
    Path("out").write_text(text.replace(old, new))
    ran = cli("verify", "out")
    assert (ran.status == 1 and cause in ran.out) == (old in text)


def test_lock_failure_is_not_blamed_on_another_batch(cli, monkeypatch):
    def no_locks(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr("portalocker.portalocker.LOCKER", no_locks)
    message = cli(*QUICK, "--seeds", 1, "--out", "out").err
    assert "No locks available" in message and "another batch" not in message


def test_batch_spares_the_callers_processes():
    mine = multiprocessing.get_context("spawn").Process(target=time.sleep, args=(60,))
    mine.start()
    solver.batch("mop", seeds=[1], jobs=1)
    assert mine.is_alive()
    mine.kill()


def test_default_jobs_keep_within_the_cpu_quota(monkeypatch):
    monkeypatch.setattr("loky.backend.context._cpu_count_cgroup", lambda _cores: 1)
    assert workers_for(None) == 1


@pytest.mark.parametrize("method", ["spawn", "forkserver"])
def test_script_with_no_main_guard_is_not_run_again_by_workers(saved, method):
    script = f"""import multiprocessing, solver
multiprocessing.set_start_method("{method}")
rate = solver.batch("mop", seeds=range(10), jobs=2)
print(rate.winnable, rate.unwinnable, rate.unknown)
"""
    command = [sys.executable, saved(script, "job.py")]
    ran = subprocess.run(command, capture_output=True, text=True, check=True)
    assert ran.stdout.split() == ["8", "2", "0"]


def test_workers_that_cannot_start_give_an_error_and_no_verdicts(monkeypatch):
    monkeypatch.setattr("solver.rates.processes._serve_parent", lambda _parent: os._exit(1))
    monkeypatch.setattr("multiprocessing.get_start_method", lambda **_: "fork")
    with pytest.raises(solver.InputError, match="workers die before"):
        solver.batch("mop", seeds=[1], jobs=1)


def write_batch(name, verdicts, suits=4):
    header = {"format": 1, "game": "mrs-mop", "rules": {"suits": suits}, "limits": {}}
    deals = ({"seed": n, "verdict": v, "nodes": n, "seconds": 0.1} for n, v in enumerate(verdicts))
    Path(name).write_text("".join(json.dumps(record) + "\n" for record in [header, *deals]))


def test_report_holds_no_row_in_memory(cli):
    write_batch("large", ["winnable"] * 30_000)
    tracemalloc.start()
    ran = cli("report", "large", "--hardest", 1, "--csv", "rows.csv")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert ran.out == "29999\n" and peak < 30 * 30_000


def test_rate_keeps_its_rows_when_pickled_and_seeds_may_pass_64_bits(cli):
    cli("batch", "mop", "--numbering", "pysol", "--seeds", f"{10**20},7", "--out", "out")
    rate = pickle.loads(pickle.dumps(solver.report("out")))
    assert [row["seed"] for row in rate.rows()] == [7, 10**20]


def test_paired_difference_has_its_interval_and_unknown_deals_widen_it(cli):
    """Bonett and Price's ends for 20 and 4 discordant pairs of 98 are 0.16 ± 0.0947."""
    won, lost = ["winnable"], ["unwinnable"]
    write_batch("a", 20 * won + 4 * lost + 74 * won)
    write_batch("b", 20 * lost + 4 * won + 74 * won, suits=2)
    write_batch("c", 20 * lost + 4 * won + 70 * won + 4 * ["unknown"], suits=2)
    low, high = solver.report("a", "b", compare=True).difference
    assert (low, high) == pytest.approx((0.0651, 0.2549), abs=1e-4)
    wider = solver.report("a", "c", compare=True).difference
    assert wider[0] == low and wider[1] > high + 0.04
    assert "+6.51 to +25.49 points" in cli("report", "a", "b", "--compare").out


def test_rows_of_losses_say_why_and_own_deals_keep_their_names(cli, saved):
    file = saved(solver.to_json(lost := solver.deal("mop", 4)) | {"name": "Tuesday"})
    (row,) = solver.batch(deals=file, out="out").rows()
    assert (row["name"], row["why"]) == ("Tuesday", solver.solve(lost).why)


def test_row_of_a_loss_has_the_facts_behind_why_as_fields(cli):
    won, lost = solver.batch("mop", seeds=[1, 233], jobs=1, out="out").rows()
    covered = solver.solve(solver.deal("mop", 233)).covered
    facts = {"no_move": False, "never_deals": False, "never_finishes": True, "never_empties": True}
    facts |= {"blocked_columns": sum(map(bool, covered)), "covered_cards": sum(covered)}
    assert lost.items() >= facts.items() and {won[name] for name in facts} == {None}
    assert f"so {sum(covered)} cards can never be uncovered" in lost["why"]
    cli("report", "out", "--csv", "table")
    row = list(csv.DictReader(Path("table").read_text().splitlines()))[1]
    assert all(row[name] == str(value) for name, value in facts.items())


def test_patterns_and_the_home_folder_are_expanded(cli, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    for name, seeds in (("a", "0-1"), ("b", "2-3")):
        cli(*QUICK, "--seeds", seeds, "--out", f"~/{name}.jsonl")
    assert cli("report", "~/*.jsonl", "--json").json["deals"] == 4
    assert "cannot read *.none" in cli("report", "*.none").err
