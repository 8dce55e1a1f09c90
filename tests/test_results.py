"""The published results: their page, their lines, and reading their summaries."""

import gzip
import json
import re
import shutil
from pathlib import Path

import pytest

import solver
from results import certify, page, remake, store, wins
from results.rows import ROWS, SOLVED
from solver.formats.json.cobweb import read_line
from solver.rates.work import Item, position_of
from tests.support import ROOT

WISP = store.FOLDER / "will-o-the-wisp-solvitaire.json"


def test_results_page_is_what_its_data_give():
    assert page.filled(page.PAGE.read_text()) == page.PAGE.read_text()


@pytest.mark.parametrize("row", ["mrs-mop", "blind-1"])
def test_remaking_the_start_of_a_row_gives_the_published_outcomes(row, tmp_path, monkeypatch):
    published = store.load(row).digest.tally(10)
    monkeypatch.setattr(store, "FOLDER", tmp_path)
    monkeypatch.setattr(remake, "RUNS", tmp_path)
    remake.complete(row, 10, 1, 1)
    assert store.load(row).digest.tally() == published


def test_certifying_writes_the_published_certificate(tmp_path, monkeypatch):
    published = min(certify.FOLDER.glob("mrs-mop-*"), key=lambda path: path.stat().st_size)
    monkeypatch.setattr(certify, "FOLDER", tmp_path)
    certify.certify("mrs-mop", int(re.findall(r"\d+", published.name)[0]))
    ours, theirs = (gzip.decompress(p.read_bytes()) for p in (tmp_path / published.name, published))
    assert ours == theirs


@pytest.mark.parametrize("name", SOLVED)
def test_every_hard_win_has_its_line_and_every_line_wins(name):
    summary, kept = store.load(name), wins.kept(name)
    assert {seed for seed, hard in summary.hard.items() if hard.outcome == "winnable"} <= {*kept}
    for seed, record in kept.items():
        assert summary.has_won(seed)
        assert position_of(summary.series, Item(seed)).play(*read_line(record["moves"])).won


def test_no_deal_is_unknown_under_relaxed_dealing_that_is_won_under_strict():
    assert not any(map(store.load("spider").has_won, store.load("spider-relaxed").unknown))


@pytest.mark.parametrize("rules", [{"removal": "manual"}, {"removal": "own-column"}, {"suits": 1}])
def test_line_is_adapted_to_other_rules_and_back(rules):
    usual, other = solver.deal("spider", 1), solver.deal("spider", 1, **rules)
    line = solver.solve(usual).moves
    there = wins.adapted(other, line).moves
    assert other.play(*there).won and there[:20] == line[:20]
    assert "suits" in rules or usual.play(*wins.adapted(usual, there).moves).won


def test_row_that_is_made_afresh_loses_no_win(tmp_path, monkeypatch):
    summary = store.load("mrs-mop")
    shutil.copytree(store.FOLDER, "data")
    shutil.copytree(wins.FOLDER, "lines")
    monkeypatch.setattr(store, "FOLDER", tmp_path / "data")
    monkeypatch.setattr(wins, "FOLDER", tmp_path / "lines")
    summary.digest.unknown[:] = [143837]
    store.save("mrs-mop", summary)
    remake.borrow("mrs-mop")
    assert store.load("mrs-mop").has_won(143837)


@pytest.mark.parametrize("name", ROWS)
def test_summary_is_of_its_rows_game_and_rules(name):
    assert store.load(name).series == ROWS[name].series


def test_report_reads_a_summary(cli):
    data = json.loads(WISP.read_text())
    found = cli("report", WISP, "--csv", "rows.csv", "--plot", "plots", "--json").json
    counts = data["deals"], len(data["unwinnable"]), len(data["unknown"])
    assert (found["deals"], found["unwinnable"], found["unknown"]) == counts
    assert found["rules"] == data["rules"] and len([*Path("plots").iterdir()]) == 3
    assert len(Path("rows.csv").read_text().splitlines()) == data["deals"] + 1
    assert list(solver.report(WISP, list="unwinnable").seeds) == data["unwinnable"]
    (hardest,) = solver.report(WISP, hardest=1).seeds
    assert data["hard"][str(hardest)][1] == max(seconds for _, seconds, _ in data["hard"].values())
    assert "no --easiest" in cli("report", WISP, "--easiest", 1).err
    blind = store.FOLDER / "blind-4-least.json"
    assert solver.report(blind).won == 1000 - len(json.loads(blind.read_text())["gave_up"])


def test_summary_merges_with_a_batch_which_must_agree(cli):
    rules = {"removal": "own-column", "dealing": "relaxed"}
    solver.batch("will-o-the-wisp", seeds=[1, 10_000_000], jobs=1, out="own", **rules)
    rate = solver.report(WISP, "own")
    assert rate.deals == store.load(WISP.stem).digest.deals + 1
    assert [row["nodes"] is None for row in rate.rows()[:3]] == [True, False, True]
    assert "plotted alone" in cli("report", WISP, "own", "--plot", "plots").err
    Path("own").write_text(Path("own").read_text().replace('"winnable"', '"unwinnable"'))
    assert "seed 1 is winnable here" in cli("report", "own", WISP).err


@pytest.mark.parametrize(
    "change",
    [{"deals": 10**12}, {"unknown": [-1]}, {"unknown": [5, 5]}, {"hard": []}, {"game": 3}],
    ids=str,
)
def test_damaged_summary_gets_one_line(cli, saved, change):
    ran = cli("report", saved(json.loads(WISP.read_text()) | change))
    assert ran.status == 2 and ran.err.count("\n") == 1


def test_citation_names_this_release():
    assert f"\nversion: {solver.__version__}\n" in (ROOT / "CITATION.cff").read_text()
