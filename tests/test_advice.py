import json
import random
from dataclasses import replace
from functools import cache
from itertools import islice

import pytest

import solver
import solver.analysis.review as reviewing
from solver.analysis.placements import samples
from solver.analysis.unseen import _is_stuck
from solver.formats.json.cobweb import line_data, read_line, read_move
from solver.game.limits import Limits
from solver.game.position import along
from tests.support import DATA, exhaust, masked, small_position


@pytest.fixture(scope="module")
def lost_game():
    """A winnable deal, and random play that ends in a loss."""
    chance, start = random.Random(3), solver.deal("mop", 1)
    while True:
        moves, position = [], start
        while len(moves) < 25 and position.legal_moves():
            moves.append(chance.choice(position.legal_moves()))
            position = position.play(moves[-1])
        verdicts = [solver.solve(p, max_nodes=100_000).verdict for p in along(start, moves)]
        if verdicts[-1] == "unwinnable" and "unknown" not in verdicts:
            return start, tuple(moves), verdicts.index("unwinnable")


def test_all_marks_agree_with_solving_each_move(cli, saved, lost_game):
    start, moves, lost_at = lost_game
    position = start.play(*moves[: lost_at - 1])
    marks = cli("hint", "--file", saved(solver.to_json(position)), "--all", "--json").json["all"]
    moves = [read_move(mark["move"], "") for mark in marks]
    assert sorted(moves, key=position.legal_moves().index) == position.legal_moves()
    for mark in marks:
        verdict = solver.solve(position.play(read_move(mark["move"], ""))).verdict
        assert mark["mark"] == {"winnable": "safe", "unwinnable": "losing"}[verdict]
    assert {mark["mark"] for mark in marks} == {"safe", "losing"}


def test_review_finds_the_losing_move_and_a_win_instead(cli, saved, lost_game):
    start, moves, lost_at = lost_game
    file = saved({"position": solver.to_json(start), "moves": line_data(moves)})
    found = cli("review", file, "--json").json
    assert (found["outcome"], found["lost_at"]) == ("lost", lost_at)
    assert start.play(
        *moves[: lost_at - 1], *(read_move(m, "") for m in found["winning_moves"])
    ).won
    assert f"Lost at move {lost_at}:" in (out := cli("review", file).out) and found["why"] in out


def test_review_gives_a_range_where_a_step_stays_unknown(lost_game, monkeypatch):
    start, moves, lost_at = lost_game
    doubtful, decide = start.play(*moves[:lost_at]), reviewing.decide

    def unsure(position, limits):
        return (
            solver.Result(position, "unknown") if position == doubtful else decide(position, limits)
        )

    monkeypatch.setattr(reviewing, "decide", unsure)
    found = reviewing.review_line(start, (*moves, *start.play(*moves).legal_moves()[:1]), Limits())
    assert found.lost_at is None
    assert found.lost_between[0] == lost_at < found.lost_between[1]


def test_review_of_a_sound_game_and_of_a_lost_deal(cli, saved):
    assert cli("review", DATA / "pysol-spider.pso", "--json").json["outcome"] == "still-winnable"
    file = saved({"position": solver.to_json(solver.deal("mop", 4)), "moves": []})
    assert cli("review", file, "--json").json["outcome"] == "never-winnable"


@pytest.mark.parametrize("command", ["solve", "hint"])
def test_few_unknown_cards_give_a_share_and_no_guessed_verdict(cli, saved, command):
    file = saved(solver.to_json(masked(solver.deal("mop", 1), [(0, 0), (1, 0), (2, 0)])))
    found = cli(command, "--file", file, "--json").json
    assert (found["verdict"], found["winnable_share"], found["placements"]["tried"]) == (
        "unknown",
        1,
        6,
    )


def test_loss_in_every_placement_is_a_verdict(cli, saved):
    file = saved(solver.to_json(masked(solver.deal("mop", 233), [(0, 0), (1, 0)])))
    assert cli("solve", "--file", file, "--json").json["verdict"] == "unwinnable"


def test_one_unknown_card_is_known(cli, saved):
    found = cli(
        "solve", "--file", saved(solver.to_json(masked(solver.deal("mop", 1), [(0, 0)]))), "--json"
    ).json
    assert found["position"] == solver.to_json(solver.deal("mop", 1)) and found["moves"]


def test_undecided_placements_blame_the_limit_and_not_the_cards(cli):
    table = DATA / "typed/undecided-placements.txt"
    out = cli("solve", "--file", table, "--timeout", 0.05).out
    assert "stayed undecided" in out and "--timeout 0.5" in out and "depends" not in out


@cache
def stuck_games():
    """Where the blind player gave up with many cards face down, none of which can come up."""
    games = (solver.play("spider", seed, effort=1) for seed in range(8))
    ends = (game.position.play(*game.moves) for game in games if not game.won)
    ends = (end for end in ends if sum(end.hidden) > 8)
    return [end for end in ends if all(map(int.__ge__, solver.solve(end).covered, end.hidden))]


def test_solve_hint_and_the_coach_agree_that_a_stuck_game_is_lost(cli, saved):
    ends = stuck_games()
    assert len(ends) > 1
    for end in ends:
        file = saved(solver.to_json(view := masked(end)))
        answers = [cli(command, "--file", file, "--json").json for command in ("solve", "hint")]
        answers.append(solver.to_json(solver.Coach(view).advise()))
        why = f"Whatever is played, none of the {sum(end.hidden)} unseen cards can be turned up."
        assert {(answer["verdict"], answer["why"]) for answer in answers} == {("unwinnable", why)}
        assert solver.solve(end).verdict == "unwinnable"
    assert "unwinnable, wherever" in cli("hint", "--file", file).out


@pytest.mark.parametrize("plain_tables", [0, 3000])
def test_loss_wherever_the_cards_lie_agrees_with_the_unpruned_search(monkeypatch, plain_tables):
    monkeypatch.setattr("solver.analysis.unseen._PLAIN_TABLES", plain_tables)
    proved = 0
    for seed in range(400):
        position = small_position(seed, solver.Rules(), 2, 3 + seed % 2, face_down=True, longest=3)
        down = [
            c
            for column, n in zip(position.columns, position.hidden, strict=True)
            for c in column[:n]
        ]
        view = replace(masked(position), removed=None)
        if len(down) > 1 and _is_stuck(view, down, Limits(None, 20_000)):
            proved += 1
            assert not any(exhaust(table, 5000, False) for table in islice(samples(view, down), 4))
    assert proved > 20


@pytest.mark.long
def test_review_takes_the_coachs_file(cli):
    games = (solver.play("spider", seed, effort=1) for seed in range(8))
    end = next(game for game in games if game.position.play(*game.moves) in stuck_games()[-1:])
    solver.Coach(end.position, file="known").play(*end.moves)
    found = cli("review", "known", "--json").json
    assert found["lost_at"] == solver.review(end.position, end.moves).lost_at is not None
    coach = solver.Coach(masked(end.position), file="unseen")
    for count in range(1, len(end.moves) + 1):
        coach.see(masked(end.position.play(*end.moves[:count])))
    found = cli("review", "unseen", "--json").json
    assert found["outcome"] == "unknown" and found["lost_at"] is None and found["lost_after"] > 20


def test_review_takes_a_game_with_unseen_cards_from_any_source(cli, saved):
    game = json.loads((DATA / "review-unseen.json").read_text())
    found = cli("review", DATA / "review-unseen.json", "--json").json
    assert (found["outcome"], found["lost_after"]) == ("unknown", 43)
    start, moves = solver.from_json(game["position"]), read_line(game["moves"])
    assert solver.review(start, moves[:1]).outcome == "unknown"
    files = saved(game["position"]), saved({"moves": game["moves"][:1]})
    assert cli("review", "--file", *files, "--json").json["outcome"] == "unknown"
    assert cli("hint", "--file", saved(game), "--json").json["verdict"] == "unwinnable"
    unseen = solver.to_json(replace(masked(start), removed=None))
    ran = cli("review", saved(game | {"position": unseen}))
    assert ran.status == 2 and "is unknown: name it first" in ran.err
