"""The blind player: its network, its plans, and the chances that it gives."""

import json
import os
import random
import shutil
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pytest

import solver
from bench.training.calibrate import Game, fitted, kept_games
from bench.training.self_play import played, varied_deal
from solver import Deal, Shift
from solver.analysis.blind import Player, Playout, play_blind
from solver.analysis.calibration import Forecast, chance_of, win_chance
from solver.analysis.turning import best_to_turn
from solver.engine.blind.features import RANKED
from solver.engine.blind.planner import Ending, Planner, trained
from solver.engine.board.moves import IN_SUIT, MOVES, follow, generate
from solver.engine.board.packing import Packed, decode_line, encode_line
from solver.engine.runtime.building.jit import jitted
from solver.engine.runtime.kernel import struct
from solver.engine.runtime.memory import Memory
from solver.formats.json.cobweb import read_move
from solver.game.position import along
from solver.game.view import recalled_view, view_of
from tests.support import ALL_RULES, DATA, masked, table


def plans_of(position):
    with closing(Player(position, 1)) as player:
        return [(view, plan) for view, plan in player.play(position) if plan.odds is not None]


def forecasts(seed, network):
    """A game's lessons, and the odds that the engine gave to the last table of each plan."""
    position, odds = varied_deal(seed), []

    class Noting(Planner):
        def judged_rows(self, ending):
            odds.append(ending.odds + (self.rows[ending.row, -1] >> 12) / 1024)
            return [ending.row]

    with closing(Noting(position.game, position.rules, network=network)) as planner:
        return played(position, planner, 200, random.Random(0)), odds


@pytest.mark.parametrize("seed", range(8))
def test_odds_equal_plain_arithmetic_and_no_lane_nears_its_limit(seed):
    network = trained()
    for lesson, odds in zip(*forecasts(seed, network), strict=True):
        features = lesson["features"][: lesson["count"]]
        setting = network["settings"][lesson["circumstances"]].sum(0)
        lanes, lane_weights, units, unit_weights = np.split(setting, [256, 512, 544])
        halves = features[features < RANKED], features[features >= RANKED]
        lanes += np.concatenate([network["rows"][half].sum(0) for half in halves])
        units += network["layer"] @ lanes.clip(0) // 1024
        assert odds == (lanes.clip(0) @ lane_weights + units.clip(0) @ unit_weights) // 512 / 1024
        assert abs(lanes).max() < 3 << 13


def test_engine_gives_the_odds_of_the_model_that_is_trained():
    if not os.environ.get("CI"):
        pytest.importorskip("torch")
    import torch

    from bench.training.blind_model import BlindModel

    torch.manual_seed(0)
    model = BlindModel()
    for weights in model.parameters():
        weights.data += 0.1 * torch.randn(weights.shape)
    lessons, odds = forecasts(0, model.rounded())
    assert model(lessons)[0].tolist() == pytest.approx(odds, abs=0.1) and np.std(odds) > 0.5


def test_odds_depend_on_neither_the_order_of_the_columns_nor_the_names_of_the_suits():
    names = str.maketrans("SHDC", "CSHD")
    views = [view for view, _ in plans_of(solver.deal("spider", 1)) if view.deals_left]
    with closing(Planner("spider", views[0].rules)) as planner:
        for view in (view for view in views if all(view.face_up)):
            twin = view._replace(
                face_up=tuple(tuple(c.translate(names) for c in up) for up in view.face_up[::-1]),
                hidden=view.hidden[::-1],
                finished=tuple(suit.translate(names) for suit in view.finished),
            )
            assert planner.endings(twin, 1) == planner.endings(view, 1) != []


def test_plan_holds_only_the_moves_that_its_card_needs():
    lengths = []
    for view, plan in plans_of(solver.deal("spider", 2, suits=2)):
        if plan.moves[-1] != Deal():
            *before, end = along(view.with_cards(view.unseen()), plan.moves)
            assert before[-1].hidden == view.hidden != end.hidden
            needed = {plan.moves[-1].source}
            for move in reversed(plan.moves):
                assert needed & {move.source, move.target}
                needed |= {move.source, move.target}
            lengths.append(len(plan.moves))
    assert len(lengths) > 15 and max(lengths) > 4


@jitted
def replay(space, rows, line) -> None:
    for step, move in enumerate(line):
        follow(space, rows, step + 1, move, step + 2)


def test_card_is_turned_onto_a_parent_before_one_is_turned_into_a_hole():
    columns = "AS KS", "", "AS 5S", "AS 6S", "AS TS", "AS 3S QS", "AS KH"
    view = view_of(table(*columns, hidden=(1, 0, 1, 1, 1, 1, 1)))
    with closing(Planner(view.game, view.rules)) as planner:
        planner.endings(view, 1)
        replay(planner.space, planner.rows, encode_line([Shift(6, 7), Shift(1, 2), Shift(3, 4)]))
        assert planner.moves(Ending(0, row=4)) == (Shift(3, 4),)


def test_view_after_a_plan_is_the_referees_but_for_the_card_turned():
    position = solver.deal("spider", 2, suits=1)
    for view, plan in plans_of(position):
        before, position = position, position.play(*plan.moves)
        if plan.moves[-1] != Deal():
            after, real = view.after(plan.moves), view_of(position)
            turned = [now < then for now, then in zip(real.hidden, view.hidden, strict=True)]
            shown = (("??",) if new else up for new, up in zip(turned, real.face_up, strict=True))
            assert after == real._replace(face_up=tuple(shown))
            assert recalled_view(before).after(plan.moves) == recalled_view(position)
    assert view.finished


def test_sampling_prefers_the_plan_that_keeps_a_hole():
    view = view_of(solver.deal("spider", 1))
    columns = "", "5S", "6S", "9H", "9D", "2C", "2D", "KH", "KD", "QC"
    view = view._replace(face_up=tuple(tuple(c.split()) for c in columns), hidden=(0,) + (5,) * 9)
    wasteful, thrifty = (Shift(4, 1),), (Shift(2, 3),)
    with closing(Planner("spider", view.rules)) as planner:
        for plans in ([wasteful, thrifty], [thrifty, wasteful]):
            assert best_to_turn(view, plans, planner, 200) == thrifty


@jitted
def list_in_suit(space, row, moves) -> int:
    return generate(space, row, moves, IN_SUIT)


def test_planner_splits_a_run_onto_any_parent_of_its_suit():
    position = table("9S 8S 7S 6S", "KH 7S", "KH 7H", "")
    moves = struct(MOVES)
    total = list_in_suit(*Packed(position).open(Memory(1 << 24)), moves)
    listed = set(decode_line(moves["codes"][:total]))
    assert listed == {Shift(1, 2), Shift(2, 4), Shift(3, 4)}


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
    for seed, effort in enumerate([1, 1, 1, 1, 3, 3]):
        position = solver.deal("spider", seed)
        # Twins differ in the stock's last deal and in the deepest face-down cards.
        deepest = [column[0] for column in position.columns][::-1]
        columns = tuple(
            (card, *column[1:]) for card, column in zip(deepest, position.columns, strict=True)
        )
        twin = replace(
            position, columns=columns, stock=position.stock[:40] + position.stock[:39:-1]
        )
        shared = until_they_differ(player(position, effort), twin)
        assert len(shared) > 5
        agreed.append(player(twin, effort).moves[: len(shared)] == shared)
    assert all(agreed) == honest


def unseen(position):
    return sum(position.hidden) + len(position.stock)


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
@pytest.mark.parametrize("game", ["spider", "spiderette", "will-o-the-wisp"])
def test_blind_player_gives_up_only_when_it_can_show_no_further_card(game, rules):
    games = [play_blind(solver.deal(game, seed, **vars(rules)), 1) for seed in range(4)]
    for playout in games:
        end = playout.position.play(*playout.moves)
        assert all(unseen(end.play(move)) == unseen(end) for move in end.legal_moves())
    assert rules.suits > 1 or any(playout.won for playout in games)


def test_hints_with_unseen_cards_never_cycle():
    position, met = solver.deal("spider", 3), set()
    while position.stock and (move := solver.hint(masked(position), effort=1).move):
        assert position not in met
        met.add(position)
        position = position.play(move)
    assert len(met) > 60


def test_hint_gives_the_chance_that_the_benchmark_checks():
    for view, plan in plans_of(solver.deal("spider", 4))[:20:4]:
        hint = solver.hint(masked(view.with_cards(view.unseen())), effort=1)
        assert (hint.blind_win_chance, hint.interval, hint.games) == win_chance(view, plan.odds)


def test_hint_gives_no_chance_where_the_player_gives_up(cli, saved):
    games = (play_blind(solver.deal("spider", seed), 1) for seed in range(40))
    ends = (game.position.play(*game.moves) for game in games)
    file = saved(solver.to_json(masked(next(end for end in ends if sum(end.hidden) > 12))))
    arguments = "hint", "--file", file, "--effort", 1
    hint = cli(*arguments, "--json").json
    assert (hint["move"], hint["blind_win_chance"]) == (None, 0)
    assert "no way to turn" in cli(*arguments).out


def test_calibration_finds_each_known_bias_and_counts_each_game_once():
    chance, games = random.Random(0), []
    for game, shift, slope in 8000 * [("spider", 0.5, 1), ("spiderette", 0, 0.5)]:
        odds = chance.gauss(0, 2)
        won = chance.random() < chance_of(shift + slope * odds)
        games.append(Game([Forecast(game, 4, 0, odds)], won))
    once, thrice = fitted(games), fitted([Game(3 * game.forecasts, game.won) for game in games])
    assert once.weights == pytest.approx([0.5, 1, 0, -0.5, -0.5, 0], abs=0.1)
    assert thrice.covariances[0][0] == pytest.approx(once.covariances[0][0], rel=0.05)


def test_calibration_plays_only_the_games_that_it_has_not_kept(tmp_path):
    dealer, kept = partial(solver.deal, "spider", suits=1), tmp_path / "kept"
    first = kept_games(kept, dealer, range(2), 1, 1)
    more = kept_games(kept, dealer, range(3), 1, 1)
    assert len(kept.read_text().splitlines()) == 3 and more[:2] == first and more[2].forecasts


def test_games_of_two_players_are_never_mixed(cli):
    old = Path(shutil.copy(DATA / "format-1/blind.jsonl", "old"))
    arguments, before = ("play", "spider", "--effort", 1, "--json", "--seeds"), old.read_text()
    assert cli(*arguments, "0-5", "--out", old).json["player"] == 1
    longer = cli(*arguments, "0-6", "--out", old)
    assert longer.status == 2 and "earlier blind player" in longer.err and old.read_text() == before
    assert cli(*arguments, "5-6", "--out", "new").json["player"] == 2
    assert "cannot merge" in cli("report", "new", old).err
    assert cli("report", "new", old, "--compare", "--json").json["shared"] == 1


def test_file_that_already_mixes_two_players_opens_with_a_warning(cli, saved):
    added = {"limits": {}, "version": "0.4.0"}, {"seed": 6, "won": True, "nodes": 1, "seconds": 1}
    text = (DATA / "format-1/blind.jsonl").read_text() + "".join(
        json.dumps(r) + "\n" for r in added
    )
    ran = cli("report", saved(text), "--json")
    assert ran.json["deals"] == 7 and "two blind players" in ran.err


def test_play_runs_seeds_and_tries_through_batch_files(cli):
    arguments = "play", "spider", "--suits", 1, "--effort", 1, "--json"
    many = cli(*arguments, "--seeds", "0-5", "--out", "many").json
    assert many["deals"] == 6 and many["won"] >= 4
    assert cli("report", "many", "--json").json == many
    assert cli(*arguments, 3, "--tries", 4, "--out", "tries").json["deals"] == 4
    assert cli("report", "tries", "--json").json["deals"] == 4
