"""Banks of graded deals, and the ladder that grades them."""

import json
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import pytest

import solver
from bench.grades import rank_correlation
from bench.greedy import joined_share
from solver import InputError
from solver.analysis.grading import ease_of, grade_of
from solver.engine.ladder import Rung, progress_of
from solver.game.games import GAMES
from tests.support import ALL_RULES, table

QUICK = "bank", "spiderette", "--suits", 2, "--shorten", 0.001, "--jobs", 1, "--out", "bank"


def lines(name="bank"):
    return [json.loads(line) for line in Path(name).read_text().splitlines()]


def write(records, name="bank"):
    Path(name).write_text("".join(json.dumps(record) + "\n" for record in records))


@pytest.mark.parametrize("game", GAMES)
def test_every_game_fills_every_grade_with_lines_that_win(cli, game):
    ran = cli("bank", game, "--per-grade", 1, "--shorten", 0.001, "--out", "bank", "--json")
    header, *deals = lines()
    assert ran.json["counts"] == [1] * 5 and header["game"] == game
    assert [own["grade"] for own in sorted(deals, key=lambda own: -own["ease"])] == [1, 2, 3, 4, 5]
    for own in deals:
        result = solver.from_json(own)
        assert result.position == solver.deal(game, own["seed"])
        assert result.position.play(*result.moves).won
        assert len(result.moves) == own["par"] <= (own["fair_par"] or own["par"])
    assert cli("verify", "bank").out == "confirmed: 5 of 5 deals confirmed\n"


def test_bank_is_the_same_however_it_was_stopped_and_shared_out(cli):
    assert "bank has 10 deals of Spiderette, 2 suits" in cli(*QUICK, "--per-grade", 2).out
    whole = Path("bank").read_bytes()
    for length in (0, 20, whole.index(b"\n"), len(whole) // 2, len(whole) - 1, len(whole)):
        Path("bank").write_bytes(whole[:length])
        assert cli(*QUICK, "--per-grade", 2, "--jobs", 2).status == 0
        assert Path("bank").read_bytes() == whole


def test_bank_grows_to_what_a_fresh_one_would_be(cli):
    cli(*QUICK, "--per-grade", 1), cli(*QUICK, "--per-grade", 2)
    fresh = solver.bank("spiderette", suits=2, per_grade=2, shorten=0.001, jobs=1)
    assert sorted((own["seed"], own["par"]) for own in lines()[1:]) == [
        (own.seed, own.par) for own in fresh.deals
    ]
    assert solver.from_json(solver.to_json(fresh)) == fresh


def test_bank_that_an_editor_saved_again_is_resumed(cli):
    cli(*QUICK, "--per-grade", 1)
    text = "\ufeff" + Path("bank").read_text().replace("\n", "\r\n\r\n")
    Path("bank").write_bytes(text.encode())
    assert cli(*QUICK, "--per-grade", 1, "--json").json["counts"] == [1] * 5
    assert Path("bank").read_bytes() == text.encode() and cli("verify", "bank").status == 0


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        (("--suits", 1), "holds Spiderette, 2 suits"),
        (("--variation", 1), "graded in variation 1"),
        (("--variation", -1), "--variation must be"),
        (("--per-grade", 0), "--per-grade must be"),
        (("--shorten", -1), "shorten must be"),
        (("--out", "notes"), "notes, line 1: not a bank"),
        (("--out", "damaged"), 'damaged, line 3: "grade" must be from 1 to 5'),
    ],
)
def test_other_file_or_bad_option_is_refused_and_nothing_is_lost(cli, more, cause):
    cli(*QUICK, "--seeds", "1-2")
    Path("notes").write_text("mine")
    write([*lines()[:2], lines()[2] | {"grade": 6}], "damaged")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    ran = cli(*QUICK, "--per-grade", 1, *more)
    assert ran.status == 2 and cause in ran.err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_bank_needs_a_size_and_a_file(cli):
    assert "--per-grade 100" in cli(*QUICK).err and not Path("bank").exists()
    assert "--out bank.jsonl" in cli("bank", "mop", "--per-grade", 1).err


def test_own_deals_are_graded_as_their_seeds_are_and_lost_ones_left_out(cli):
    positions = [solver.deal("mop", seed) for seed in (1, 4, 2, 1)]
    write([*map(solver.to_json, positions), {"columns": []}], "deals")
    arguments = "bank", "--deals", "deals", "--shorten", 0.001, "--out", "bank", "--json"
    ran = cli(*arguments, "--per-grade", 3)
    assert (ran.status, ran.json["unwinnable"], ran.json["skipped"]) == (2, 1, 1)
    assert "Fewer than 3" in ran.err and "the deals ran out" in ran.err
    assert [(own["seed"], own["name"]) for own in lines()[1:]] == [(1, "line 1"), (3, "line 3")]
    assert [own["ease"] for own in lines()[1:]] == [ease_of(positions[n]) for n in (0, 2)]
    write(lines()[2:], "one")
    assert cli("verify", "bank").status == cli("verify", "one").status == 0
    again = solver.bank(deals="bank", variation=1, shorten=0.001, jobs=1)
    assert [own.position for own in again.deals] == positions[::2] and not again.skipped
    write(map(solver.to_json, positions[2:]), "deals")
    assert "made from another position as deal 1" in cli(*arguments).err


def test_search_for_a_grade_that_never_comes_ends(monkeypatch, caplog):
    monkeypatch.setattr("solver.rates.bank._PATIENCE", 5)
    monkeypatch.setattr("solver.analysis.grading.grade_of", lambda *_: 2)
    monkeypatch.setattr("solver.rates.pools.IN_BROWSER", True)
    found = solver.bank("spiderette", suits=1, per_grade=1, shorten=0.001)
    assert found.counts == (0, 1, 0, 0, 0) and "grade 1, 3, 4, 5: 5 seeds in a row" in caplog.text


def test_false_line_par_or_seed_is_refuted(cli):
    cli(*QUICK, "--seeds", "1-3")
    header, first, second, third = lines()
    short = {"moves": second["moves"][:-1], "par": second["par"] - 1}
    write([header, first | {"par": 3}, second | short, third | {"seed": 9}])
    assert cli("verify", "bank", "--json").json["refuted"] == [1, 2, 9]
    with pytest.raises(InputError, match="this is a bank"):
        solver.load("bank")


def test_ladder_never_looks_at_a_card_out_of_sight():
    """Either of two moves turns a card. Only the first card would then fit, but it is not known
    where that lies, so the player fares alike wherever it does."""
    columns = "KS 4S 9H", "KH 2D 9H", "TH", "5S"
    ours = table(*columns, hidden=(2, 2, 0, 0))
    swapped = table("KS 2D 9H", "KH 4S 9H", *columns[2:], hidden=(2, 2, 0, 0))
    lucky, unlucky = (table(own, "KC", "TH", "5S", hidden=(2, 0, 0, 0)) for own in columns[:2])
    fares = [progress_of(own, Rung(700, 1), 400, 1) for own in (ours, swapped)]
    blind = progress_of(replace(ours, hidden=(0,) * 4), Rung(700, 1), 400, 1)
    assert fares[0] == pytest.approx(fares[1], abs=0.02) and fares[0] < blind - 0.03
    assert progress_of(lucky, Rung(9, 1), 9, 1) > progress_of(unlucky, Rung(9, 1), 9, 1)


@pytest.mark.parametrize("rules", ALL_RULES[::5], ids=str)
def test_higher_rung_gets_further_under_any_rules(rules):
    deals = [solver.deal(game, 1, **vars(rules)) for game in GAMES]
    low, high = (fmean(progress_of(d, rung, 8, 0) for d in deals) for rung in ((1, 12), (150, 3)))
    assert 0 < low < high <= 1


@pytest.mark.parametrize(("game", "suits"), [("mrs-mop", 4), ("spider", 1)])
def test_grades_spread_out_repeat_and_foretell_a_greedy_player(game, suits):
    deals = [solver.deal(game, seed, suits=suits) for seed in range(30)]
    first, second = ([ease_of(own, variation) for own in deals] for variation in (0, 1))
    assert first != second and rank_correlation(first, second) > 0.8
    assert rank_correlation(first, [*map(joined_share, deals)]) > 0.3
    assert set(map(grade_of, deals, first)) == {1, 2, 3, 4, 5}
