import random
from dataclasses import replace

import pytest

import solver
import solver.analysis.review as reviewing
from solver.analysis.blind import Playout, play_blind
from solver.analysis.remembered import shows_more
from solver.formats.json.cobweb import line_data, read_move
from solver.game.limits import Limits
from solver.game.position import along
from solver.game.view import view_of
from tests.support import ALL_RULES, DATA, masked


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


def test_following_hints_wins_even_after_straying(cli, saved):
    position, left = solver.deal("mop", 1, suits=2), 999
    for turn in range(400):
        hint = cli("hint", "--file", saved(solver.to_json(position), "now.json"), "--json").json
        assert len(hint["moves"]) < left or position.won
        if position.won:
            break
        move, left = read_move(hint["move"], ""), len(hint["moves"])
        if turn == 60:
            move, left = position.legal_moves()[0], 999
        position = position.play(move)
    assert position.won


def test_damaged_cache_is_passed_over(cli, tmp_path):
    first = cli("hint", "mop", 1, "--json").json
    (remembered,) = (tmp_path / "cache").rglob("*.json")
    remembered.write_text(remembered.read_text().replace('"to"', '"on"'))
    assert cli("hint", "mop", 1, "--json").json == first


def test_all_marks_agree_with_solving_each_move(cli, saved, lost_game):
    start, moves, lost_at = lost_game
    position = start.play(*moves[: lost_at - 1])
    marks = cli("hint", "--file", saved(solver.to_json(position)), "--all", "--json").json["all"]
    assert [mark["move"] for mark in marks] == line_data(position.legal_moves())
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


def test_many_unknown_cards_give_the_blind_players_plan(cli, saved):
    position = solver.deal("spider", 1, suits=1)
    file = saved(solver.to_json(masked(position)))
    hint = cli("hint", "--file", file, "--effort", 1, "--json").json
    after = position.play(*(read_move(move, "") for move in [hint["move"], *hint["moves"]]))
    assert hint["verdict"] == "unknown" and sum(after.hidden) == 43
    assert 0.7 < hint["interval"][0] <= hint["blind_win_chance"] <= hint["interval"][1]


def until_they_differ(game, twin):
    """The moves of a game that are made before its table looks different from the twin's."""
    position = game.position
    for number, move in enumerate(game.moves):
        if view_of(position) != view_of(twin):
            return game.moves[:number]
        position, twin = position.play(move), twin.play(move)
    return game.moves


def peeking(position, effort):
    """A player who cheats."""
    return Playout(position, True, solver.solve(position).moves, 0, 0)


@pytest.mark.parametrize(("player", "honest"), [(play_blind, True), (peeking, False)])
def test_blind_game_does_not_depend_on_cards_yet_to_be_seen(player, honest):
    agreed = []
    for seed in range(6):
        position = solver.deal("spider", seed)
        # Twins differ in the stock's last deal and in the deepest face-down cards.
        deepest = [column[0] for column in position.columns][::-1]
        columns = tuple(
            (card, *column[1:]) for card, column in zip(deepest, position.columns, strict=True)
        )
        twin = replace(
            position, columns=columns, stock=position.stock[:40] + position.stock[:39:-1]
        )
        shared = until_they_differ(player(position, 1), twin)
        assert len(shared) > 5
        agreed.append(player(twin, 1).moves[: len(shared)] == shared)
    assert all(agreed) == honest


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
@pytest.mark.parametrize("game", ["spider", "spiderette", "will-o-the-wisp"])
def test_blind_player_gives_up_only_when_it_can_show_no_further_card(game, rules):
    games = [play_blind(solver.deal(game, seed, **vars(rules)), 1) for seed in range(4)]
    for played in games:
        end = played.position.play(*played.moves)
        assert not any(shows_more(end, end.play(move)) for move in end.legal_moves())
    assert rules.suits > 1 or any(played.won for played in games)


def test_hints_with_unseen_cards_never_cycle(monkeypatch):
    monkeypatch.setattr("solver.analysis.hint._SAMPLED_EFFORT", 1)
    position, met = solver.deal("spider", 3), set()
    while position.stock and (move := solver.hint(masked(position), 1e-6, effort=1).move):
        assert position not in met
        met.add(position)
        position = position.play(move)
    assert len(met) > 60


def test_guesses_never_cycle():
    position, met = masked(solver.deal("mop", 1, suits=2), [(0, 0), (1, 0)]), set()
    while ("??",) not in position.columns:
        assert position not in met
        met.add(position)
        position = position.play(solver.hint(position).move)
    assert len(met) > 10


def test_hints_follow_one_line_with_no_cache_folder(monkeypatch, saved):
    monkeypatch.setenv("XDG_CACHE_HOME", str(saved("not a folder")))
    hint = solver.hint(position := solver.deal("mop", 12))
    assert solver.hint(position.play(hint.move)).result.moves == hint.moves


def test_undecided_placements_blame_the_limit_and_not_the_cards(cli):
    table = DATA / "typed/undecided-placements.txt"
    out = cli("solve", "--file", table, "--timeout", 0.05).out
    assert "stayed undecided" in out and "--timeout 0.5" in out and "depends" not in out


def test_play_runs_seeds_and_tries_through_batch_files(cli):
    arguments = "play", "spider", "--suits", 1, "--effort", 1, "--json"
    many = cli(*arguments, "--seeds", "0-5", "--out", "many").json
    assert many["deals"] == 6 and many["won"] >= 4
    assert cli("report", "many", "--json").json == many
    assert cli(*arguments, 3, "--tries", 4, "--out", "tries").json["deals"] == 4
    assert cli("report", "tries", "--json").json["deals"] == 4
