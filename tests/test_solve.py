import random
from collections import Counter
from dataclasses import replace
from functools import partial

import pytest

import solver
from solver import Position, Shift
from solver.engine.shorten.shortcuts import straightened
from solver.engine.shorten.tidy import tidied
from solver.game.bound import lower_bound
from solver.game.games import GAMES
from solver.game.position import along
from solver.game.score import windows_score
from tests.support import ALL_RULES, DATA, identity, table

HARD = solver.deal("spider", 233)


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
@pytest.mark.parametrize("game", GAMES)
def test_line_wins_and_has_no_loop(game, rules):
    result = solver.solve(solver.deal(game, 1, **vars(rules)))
    positions = list(along(result.position, result.moves))
    assert positions[-1].won
    assert len(set(map(identity, positions))) == len(positions) > result.lower_bound


def test_wandering_line_is_cut_down():
    result = solver.solve(solver.load(DATA / "long-line.json"))
    assert result.verdict == "winnable" and len(result.moves) <= 300


@pytest.mark.parametrize("game", GAMES)
def test_line_with_detours_is_straightened(game):
    result, chance = solver.solve(solver.deal(game, 2, removal="manual")), random.Random(0)
    wandering = []
    for position, move in zip(along(result.position, result.moves), result.moves, strict=False):
        for there in chance.choices(position.legal_moves(), k=5):
            back = isinstance(there, Shift) and Shift(there.target, there.source, there.count)
            after = position.play(there)
            if back in after.legal_moves() and after.play(back) == position:
                wandering += [there, back]
        wandering.append(move)
    line = straightened(result.position, tuple(wandering), 1 << 22)
    assert len(line) <= len(result.moves) < len(wandering) and result.position.play(*line).won


@pytest.mark.parametrize("jobs", [1, 3])
def test_node_limit_alone_repeats_what_every_strategy_does(jobs):
    nodes = Counter()
    for game, seed in [
        ("spider", 1),
        ("mop", 4),
        ("mop", 55692),
        ("spiderette", 70),
        ("spiderette", 128),
        ("spiderette", 135),
        ("mop", 729707),
    ]:
        position = solver.deal(game, seed)
        first, second = (
            solver.solve(position, max_nodes=900_000, jobs=jobs, stats=True) for _ in range(2)
        )
        assert (first.verdict, first.moves) == (second.verdict, second.moves)
        nodes.update({name: own["nodes"] for name, own in first.stats.items()})
    assert len(nodes) == 4 and min(nodes.values()) > 10_000


@pytest.mark.parametrize("limit", [{"timeout": 60}, {"max_nodes": 10**7}], ids=str)
def test_cores_agree_on_losses_and_on_elusive_wins(limit):
    for game, seed, verdict in [
        ("mop", 4, "unwinnable"),
        ("spider", 26303854, "unwinnable"),
        ("mop", 55692, "winnable"),
    ]:
        assert solver.solve(solver.deal(game, seed), jobs=3, **limit).verdict == verdict


@pytest.mark.parametrize("nodes", [1, 100, 5000])
def test_node_limit_holds(nodes):
    result = solver.solve(HARD, max_nodes=nodes)
    assert (result.verdict, result.limit, result.nodes) == ("unknown", "max-nodes", nodes)


@pytest.mark.parametrize(("limit", "value"), [("timeout", 0.001), ("memory", "8M")])
def test_limit_gives_unknown_and_is_named(limit, value):
    result = solver.solve(solver.deal("mop", 698712), **{limit: value})
    assert (result.verdict, result.limit, result.moves) == ("unknown", limit, ())


def test_won_position_is_winnable_in_no_moves():
    result = solver.solve(Position(((),) * 10, (0,) * 10))
    assert (result.verdict, result.moves) == ("winnable", ())


@pytest.mark.parametrize(
    "bad",
    [
        {"timeout": 0},
        {"timeout": float("nan")},
        {"timeout": "1"},
        {"max_nodes": -1},
        {"memory": "lots"},
        {"memory": 1000},
        {"jobs": 0},
        {"shorten": -1},
    ],
    ids=str,
)
def test_bad_limit_is_refused(bad):
    with pytest.raises(solver.InputError):
        solver.solve(HARD, **bad)


@pytest.mark.parametrize(
    "change",
    [
        {"stock": HARD.stock[1:]},
        {"stock": ("AS",) * 50},
        {"hidden": (9,) * 10},
        {"hidden": ()},
        {"columns": HARD.columns[1:]},
        {"stock": ("??", *HARD.stock)},
        {"stock": ("1X", *HARD.stock[1:])},
    ],
)
def test_bad_position_never_reaches_a_kernel(change):
    with pytest.raises(solver.InputError):
        solver.solve(replace(HARD, **change))


def test_card_that_moves_twice_moves_once():
    position = table("KS QS JS TS 9S 8S 7S 6S 5S 4S", "AS 3S 2S", "", "")
    wasteful = [Shift(2, 3, 2), Shift(3, 4, 2), Shift(4, 1, 2), Shift(2, 1)]
    assert tidied(position, wasteful, 100) == (Shift(2, 1, 2), Shift(2, 1))


@pytest.mark.parametrize("game", ["mrs-mop", "spider"])
def test_command_shortens_a_little_and_alike_unless_told_not_to(cli, game):
    arguments = "solve", game, 2, "--removal", "manual", "--json"
    first, again, plain = (cli(*arguments, *more).json for more in ((), (), ("--shorten", 0)))
    assert first["moves"] == again["moves"] and len(first["moves"]) < 0.9 * len(plain["moves"])
    assert solver.from_json(plain).moves == solver.solve(solver.from_json(plain).position).moves


def test_shortening_keeps_within_little_memory():
    position = solver.deal("spider", 2)
    short = solver.solve(position, memory="8M", shorten="brief")
    assert len(short.moves) < len(solver.solve(position).moves)


def test_score_is_windows_own_in_which_a_deal_is_free(cli):
    found = cli("solve", "spider", 1, "--shorten", 0, "--json").json
    assert found["score"] == 500 - (len(found["moves"]) - 5) + 800
    result = solver.from_json(found)
    assert solver.to_json(result) == found
    assert f"Windows score {result.score:,}" in cli("solve", "spider", 1, "--shorten", 0).out
    later = result.position.play(*result.moves[:30])
    assert solver.solve(later).score is solver.solve(solver.deal("mop", 1)).score is None


def test_score_never_falls_below_nothing():
    position = next(p for p in map(partial(solver.deal, "spider"), range(99)) if shuffles(p))
    there, back = shuffles(position)
    assert windows_score(position, (there, *(back, Shift(back.target, back.source)) * 300)) == 0


def shuffles(position):
    """A move after which the card can go to a second parent, and that second move."""
    for there in position.legal_moves()[:-1]:
        onward = position.play(there).legal_moves()[:-1]
        if back := next((m for m in onward if (m.source, m.count) == (there.target, 1)), None):
            return there, back
    return None


def test_bound_counts_the_stock_cards_that_no_deal_can_put_on_their_parents():
    run = "KS QS JS TS 9S 8S 7S 6S 5S"
    assert lower_bound(table(run, "AS", stock="4S 2S 3S")) == 2 + 1 + 1  # deals, the ace, the two
    assert lower_bound(table(run, "AS", stock="4S 3S 2S")) == 2 + 1 + 1  # the three comes too soon
    assert lower_bound(table(run + " 4S", "AS", stock="3S KH 2S")) == 2 + 1


def test_unproved_line_is_not_called_shortest():
    result = solver.solve(solver.deal("mop", 1), max_nodes=5000, optimal=True)
    assert result.lower_bound < len(result.moves)
    assert solver.to_json(result)["shortest"] is False
