"""The Python functions, and what programs and files of the first release rely on."""

import json
import shutil
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest

import solver
from solver import Deal, InputError, Position, Shift
from solver.game.position import along
from tests.support import DATA, ROOT, masked

OLD = DATA / "format-1"
SPIDER = solver.deal("spider", 1)
CALLS = {
    "deal spiderette 1": lambda: solver.deal("spiderette", 1),
    "hint mop 233 --all": lambda: solver.hint(solver.deal("mop", 233), all=True),
    "hint spider 1": lambda: solver.hint(SPIDER, timeout=5),
    "count mop 233": lambda: solver.count(solver.deal("mop", 233)),
    f"review {OLD / 'won.json'}": lambda: solver.review(OLD / "won.json"),
    f"verify {OLD / 'batch.jsonl'}": lambda: solver.verify(OLD / "batch.jsonl"),
    "play spider 1 --tries 3 --effort 1": lambda: solver.play("spider", 1, tries=3, effort=1),
    "play spiderette --seeds 1-3 --tries 2": lambda: solver.play(
        "spiderette", seeds=[1, 2, 3], tries=2
    ),
    "bank simple-simon --seeds 1-2": lambda: solver.bank("simple-simon", seeds=[1, 2]),
    "batch mop --seeds 0-9": lambda: solver.batch("mrs-mop", seeds=range(10), jobs=1),
    f"report {OLD / 'batch.jsonl'} --hardest 2": lambda: solver.report(
        OLD / "batch.jsonl", hardest=2
    ),
}


@pytest.mark.parametrize("command", CALLS, ids=lambda command: command.split()[0])
def test_function_returns_what_its_command_prints(cli, command):
    answer, printed = CALLS[command](), cli(*command.split(), "--json").json
    assert solver.to_json(answer) == printed and solver.from_json(printed) == answer
    assert all(hasattr(answer, name) for name in printed.keys() - {"format"})


def test_from_json_inverts_to_json():
    values = [
        solver.solve(SPIDER),
        solver.solve(masked(solver.deal("mop", 1), [(0, 0), (1, 0)])),
        solver.play(SPIDER, effort=1),
        solver.report(OLD / "blind.jsonl", solver_batch("spider"), compare=True),
        masked(SPIDER),
        Shift(1, 2, 3),
        Deal(),
    ]
    for value in values:
        assert solver.from_json(json.dumps(solver.to_json(value))) == value


def solver_batch(game):
    solver.batch(game, seeds=range(6), out="solved.jsonl", jobs=1)
    return "solved.jsonl"


def test_solve_takes_whatever_load_gives(saved):
    result = solver.solve(solver.deal("mop", 2))
    late = next(p for p in along(result.position, result.moves) if sum(map(len, p.columns)) < 104)
    tall = max(range(13), key=lambda index: len(late.columns[index]))
    assert (
        solver.solve(solver.load(saved(solver.to_json(masked(late, [(tall, 0)]))))).position == late
    )
    assert solver.hint(
        solver.load(saved(solver.to_json(masked(late, [(tall, 0), (tall, 1)]))))
    ).move


@pytest.mark.parametrize(
    "call",
    [
        lambda: Position(SPIDER.columns, (1, 2), SPIDER.stock).legal_moves(),
        lambda: replace(SPIDER, rules={"suits": 2}).legal_moves(),
        lambda: solver.solve(replace(SPIDER, rules={"suits": 2})),
        lambda: solver.solve(replace(SPIDER, game="chess")),
        lambda: Position(None, ()).play(),
        lambda: Position(("KS QS",), (0,)).play(),
        lambda: SPIDER.play("x"),
        lambda: SPIDER.play(Shift("1", 2)),
        lambda: SPIDER.play(Shift(1, 2, 1.0)),
        lambda: masked(SPIDER, [(0, 5)]).legal_moves(),
        lambda: masked(SPIDER, [(0, 5)]).play(Shift(2, 1)),
        lambda: solver.hint("x"),
        lambda: solver.hint(SPIDER, effort=11),
        lambda: solver.count(None),
        lambda: solver.review(SPIDER, ["x"]),
        lambda: solver.review(SPIDER, 3),
        lambda: solver.verify(3),
        lambda: solver.view(SPIDER, out=3),
        lambda: solver.load(3),
        lambda: solver.play(SPIDER, tries=0),
        lambda: solver.play(3),
        lambda: solver.batch("mop", seeds=5),
        lambda: solver.batch("mop", seeds=["x"]),
        lambda: solver.batch("mop", seeds=range(0)),
        lambda: solver.batch("mop", seeds=[1], jobs=0),
        lambda: solver.batch(deals=[SPIDER, "x"]),
        lambda: solver.report(),
        lambda: solver.report(OLD / "batch.jsonl", list="lost"),
        lambda: solver.to_json(3),
        lambda: solver.from_json([]),
        lambda: solver.from_json({"verdict": "winnable"}),
        lambda: solver.from_json({"positions": "many", "complete": True, "limit": None}),
    ],
)
def test_malformed_value_raises_input_error(call):
    with pytest.raises(InputError):
        call()


@pytest.mark.parametrize("out", [None, "out.jsonl"])
def test_batch_goes_into_pandas(out):
    import pandas

    rate = solver.batch("mop", seeds=range(8), max_nodes=3000, out=out)
    frame = pandas.DataFrame(rate.rows())
    assert list(frame.seed) == list(range(8))
    assert (frame.limit == "max-nodes").sum() == rate.unknown > 0
    assert (frame.method == "best-first").sum() == rate.winnable > 0


def test_own_deals_are_graded_by_blind_tries(cli, saved):
    deals = [solver.deal("spiderette", seed, suits=1) for seed in range(6)]
    file = saved("".join(json.dumps(solver.to_json(deal)) + "\n" for deal in deals))
    graded = solver.play(deals=deals, tries=4, effort=1)
    alone = [solver.play(deal, tries=4, effort=1, jobs=1).won for deal in deals]
    assert [grade.won for grade in graded.grades] == alone and len(set(alone)) > 1
    for _resumed in range(2):
        printed = cli(
            "play", "--deals", file, "--tries", 4, "--effort", 1, "--out", "g", "--json"
        ).json
        assert [grade["share"] for grade in printed["grades"]] == [won / 4 for won in alone]
    one = saved(solver.to_json(deals[0]))
    assert cli("play", "--file", one, "--tries", 4, "--effort", 1, "--json").json["won"] == alone[0]
    assert cli("play", "--deals", file, "--effort", 1, "--json").json["deals"] == 6
    assert cli("verify", "g", "--deals", file).status == 0


def test_files_of_format_1_open_whole():
    assert solver.load(OLD / "position.json") == SPIDER
    assert solver.load(OLD / "face-up.txt") == solver.deal("spider", 1, face_up=True)
    for name in ("won", "lost", "unknown", "played"):
        stored = json.loads((OLD / f"{name}.json").read_text())
        assert solver.to_json(solver.from_json(stored)).items() >= stored.items()
    for name in ("won.json", "lost.json", "printed.txt", "batch.jsonl", "blind.jsonl"):
        assert solver.verify(OLD / name).outcome == "confirmed"
    rates = [solver.report(OLD / f"{name}.jsonl") for name in ("batch", "own", "blind", "tries")]
    assert [(r.deals, r.winnable, r.won) for r in rates] == [
        (4, 3, None),
        (1, 1, None),
        (6, None, 2),
        (3, None, 3),
    ]


def test_files_of_release_0_5_0_open_whole():
    folder = Path(shutil.copytree(DATA / "release-0.5.0", "old"))
    for name in ("won.json", "lost.json"):
        stored = json.loads((folder / name).read_text())
        assert solver.to_json(solver.from_json(stored)) == stored
        assert solver.verify(folder / name).outcome == "confirmed"
    assert solver.verify(folder / "lost.json", proof="old/lost.proof.gz").outcome == "confirmed"
    rate = solver.batch("mop", seeds=[3, 4, 233], jobs=1, out=folder / "batch.jsonl")
    assert [row["never_empties"] for row in rate.rows()] == [None, True, None]
    assert (rate.winnable, rate.unwinnable) == (1, 2)
    deal, before = solver.deal("spiderette", 1), (folder / "own.jsonl").read_bytes()
    assert solver.batch(deals=[deal], jobs=1, out=folder / "own.jsonl").winnable == 1
    assert (folder / "own.jsonl").read_bytes() == before
    (coach := solver.Coach(deal, file=folder / "coach.json")).redo()
    assert len(coach.sitting.played) == 3 and coach.table.play(*coach.advise().moves).won


def test_batches_of_format_1_resume_unchanged():
    for name, repeated, call in [
        ("own", "verdict", partial(solver.batch, deals=OLD / "position.json")),
        ("tries", "seed", partial(solver.play, "spider", 1, tries=3, effort=1)),
    ]:
        copy = Path(shutil.copy(OLD / f"{name}.jsonl", "."))
        stored = [row[repeated] for row in call(out=copy).rows()]
        assert copy.read_bytes() == (OLD / copy.name).read_bytes()
        assert [row[repeated] for row in call().rows()] == stored


def test_game_given_up_is_not_called_unwinnable(cli):
    blind = OLD / "blind.jsonl"
    assert cli("report", blind, "--list", "unwinnable").out == ""
    assert cli("report", blind, "--list", "gave-up").out == "0\n2\n3\n4\n"
    assert (
        cli("report", blind, "--list", "winnable").out
        == cli("report", blind, "--list", "won").out
        == "1\n5\n"
    )
    compared = solver.report(blind, solver_batch("spider"), compare=True)
    assert compared.outcomes["gave-up"]["winnable"] == 4 and compared.differ == (0, 2, 3, 4)
    assert "unwinnable" not in compared.outcomes
    stored = solver.to_json(compared)
    stored["pairs"] = stored.pop("outcomes")
    assert solver.from_json(stored) == compared
    assert not [f for f in (ROOT / "results/data").glob("blind-*") if "unwinnable" in f.read_text()]
