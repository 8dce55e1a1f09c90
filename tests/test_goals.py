"""Goals short of the win, against a breadth-first search by the plain rules."""

import random
from collections import Counter
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

import solver
from bench.coach import shown
from bench.goals import fewest_moves
from solver import Coach, Goal, InputError
from solver.analysis.goals import reach, shortest_if_small
from solver.analysis.rivals import holds_for_all
from solver.analysis.verify import certificate_of
from solver.checker.verify import check_loss
from solver.coach.commands.playing import SetGoal
from solver.engine.board.packing import Packed
from solver.engine.proof.prover import census
from solver.engine.runtime.memory import Memory
from solver.engine.shorten.optimal import Shortest
from solver.engine.strategies import STRATEGIES, strategies_for
from solver.game.bound import lower_bound
from solver.game.goal import runs_left
from solver.game.limits import BRIEF, Limits
from solver.game.position import along, has_unknown
from tests.player import Player
from tests.support import ALL_RULES, late_positions, masked, small_position

LIMITS = Limits(None, 200_000)
SPIDER = solver.deal("spider", 1, suits=2)


@pytest.fixture(scope="module")
def lost_game():
    """In which one run can still be finished."""
    return list(late_positions("spiderette", 139))[-1]


def finished(start, position):
    return runs_left(start) - runs_left(position)


@cache
def small_cases(part):
    """Under every rule set, some with stock and some with face-down cards. Most such tables can
    finish no run, so few of those are kept."""
    cases = []
    for seed in range(part, 1600, 4):
        kind, runs = seed // len(ALL_RULES), 2 + seed % 5 // 3
        shape = runs, 3 + seed % 7 // 3, kind % 3, kind % 2 == 0, 5 + kind % 4
        game = "spiderette" if seed % 11 == 0 else "spider"
        position = small_position(seed, ALL_RULES[seed // 4 % len(ALL_RULES)], *shape, game)
        size, is_whole = next(census(position, Limits(None, 500)))
        if not is_whole or runs_left(position) < 2:
            continue
        if reach(position, Goal(1), LIMITS).moves or (size > 20 and seed % 5 == 0):
            cases.append((position, fewest_moves(position, runs_left(position), 10_000)))
    return cases


def proved(result):
    position, goal = result.position, result.goal or Goal()
    clauses = list(certificate_of(position, LIMITS, finder=result.finder, goal=goal))
    assert check_loss(position, clauses, LIMITS, goal=goal).outcome == "confirmed"
    return clauses


@pytest.mark.parametrize("part", range(4))
def test_verdicts_and_shortest_lines_are_those_of_the_plain_rules(part):
    met = Counter()
    for position, fewest in small_cases(part):
        for runs in range(1, runs_left(position)):
            result = reach(position, Goal(runs), LIMITS, shorten=BRIEF)
            assert result.verdict == ("winnable" if runs in fewest else "unwinnable")
            met[result.verdict] += 1
            if runs not in fewest:
                proved(result)
                continue
            assert len(shortest_if_small(result, LIMITS.memory).moves) == fewest[runs]
            assert Goal(runs).moves_taken(position, result.moves) == len(result.moves)
            assert lower_bound(position, Goal(runs)) <= fewest[runs]
    assert min(met["winnable"], met["unwinnable"]) >= 5


@pytest.mark.parametrize("part", range(4))
def test_limit_on_the_moves_is_met_exactly_where_it_can_be(part):
    cases = [(p, runs, n) for p, fewest in small_cases(part) for runs, n in fewest.items() if n > 1]
    for position, runs, moves in cases:
        enough, too_few = Goal(runs, moves), Goal(runs, moves - 1)
        assert len(reach(position, enough, LIMITS).moves) == moves
        loss = reach(position, too_few, LIMITS)
        assert (loss.verdict, loss.method) == ("unwinnable", "A*")
        assert check_loss(position, proved(loss), LIMITS, goal=enough).outcome == "unconfirmed"
    assert len(cases) >= 10


def test_proof_that_the_win_is_lost_proves_nothing_of_fewer_runs():
    cases = [c for part in range(4) for c in small_cases(part) if 0 < len(c[1]) < runs_left(c[0])]
    for position, fewest in cases:
        clauses = proved(reach(position, Goal(), LIMITS))
        assert check_loss(position, clauses, LIMITS, goal=Goal(len(fewest))).outcome != "confirmed"
    assert len(cases) >= 3


def test_engines_bound_is_the_plain_one_and_falls_by_at_most_one():
    chance = random.Random(0)
    for seed, rules in enumerate(ALL_RULES):
        start = solver.deal("spider" if seed % 3 else "spiderette", seed, **vars(rules))
        goal, line = Goal(1 + seed % 3), reach(start, Goal(1 + seed % 3), LIMITS).moves
        tables = list(along(start, line))[:-1]
        bounds = [lower_bound(own, goal.after(start, line[:n])) for n, own in enumerate(tables)]
        assert (np.diff([*bounds, 0]) >= -1).all()
        for made in chance.sample(range(len(tables)), min(3, len(tables))):
            packed, memory = Packed(tables[made], goal.after(start, line[:made])), Memory(1 << 28)
            (search := Shortest(packed, 4000, memory)).advance(1)
            assert search.bound == bounds[made]
            memory.release()


def test_only_a_strategy_that_is_sound_for_a_goal_is_given_it():
    def provers(goal):
        return {own.name for own in strategies_for(Packed(SPIDER, goal)) if own.certify}

    assert provers(Goal()) == provers(Goal(8)) == {"proof", "scrutiny"}
    assert provers(Goal(7)) == {"no run", "exhaustion"}
    assert provers(Goal(1, 30)) == provers(Goal(None, 100)) == {"A*"}
    assert all(own.goals for own in STRATEGIES)


def test_result_names_its_goal_and_ends_on_the_last_run(cli, saved):
    found = cli("solve", "spider", 1, "--suits", 2, "--runs", 2, "--within", 60, "--json").json
    result = solver.from_json(found)
    assert found["goal"] == {"runs": 2, "within": 60} and result.verdict == "winnable"
    assert [finished(SPIDER, own) for own in along(SPIDER, result.moves)][-2:] == [1, 2]
    assert cli("verify", saved(found)).out.startswith("confirmed")
    for false in ({"runs": 3}, {"runs": 2, "within": len(result.moves) - 1}, None):
        assert cli("verify", saved(found | {"goal": false})).out.startswith("refuted")
    lost = found | {"verdict": "unwinnable", "moves": []}
    assert cli("verify", saved(lost)).out.startswith("refuted")
    assert cli("view", saved(found, "goal.json")).status == 0


def test_printed_line_to_a_goal_is_verified_as_it_stands(cli, saved):
    printed = saved(cli("solve", "spider", 1, "--suits", 1, "--runs", 1, "--within", 20).out)
    assert "reach 1 run within 20 moves" in cli("verify", printed).out
    pasted = saved(printed.read_text().replace(" ", "\xa0"))
    assert cli("verify", pasted).out == cli("verify", printed).out
    assert cli("verify", printed, "--runs", 2).out.startswith("refuted")


def test_limit_that_no_line_meets_is_proved_or_left_unknown():
    loss = solver.solve(SPIDER, runs=1, within=7, proof="proof.gz")
    assert loss.why == "No line of 7 moves or fewer finishes 1 run."
    assert solver.verify(loss, proof="proof.gz").outcome == "confirmed"
    assert solver.verify(replace(loss, goal=Goal(1, 50)), proof="proof.gz").outcome != "confirmed"
    assert solver.solve(SPIDER, runs=2, within=22, max_nodes=20_000).verdict == "unknown"


def test_lost_game_gives_the_most_runs_that_were_found(cli, saved, lost_game):
    result = solver.solve(lost_game)
    assert result.verdict == "unwinnable" and not result.moves
    end = result.position.play(*result.most_runs_moves)
    assert finished(result.position, end) == result.most_runs == 1
    file = saved(solver.to_json(lost_game))
    assert "1 run can still be finished" in cli("solve", "--file", file).out
    assert solver.from_json(solver.to_json(result)) == result
    assert solver.solve(solver.deal("mop", 233)).most_runs == 0


def test_other_readings_of_a_picture_are_held_to_the_goal(lost_game):
    hopeless = solver.solve(solver.deal("mop", 233), runs=1)
    assert not holds_for_all(hopeless, [lost_game], LIMITS)
    assert holds_for_all(solver.solve(lost_game, runs=1), [lost_game], LIMITS)
    quick = solver.solve(solver.deal("spider", 1, suits=1), runs=1, within=11)
    assert quick.moves and not holds_for_all(quick, [solver.deal("spider", 1)], LIMITS)


@pytest.mark.parametrize(
    ("goal", "cause"),
    [
        ({"runs": 0}, "runs must be a whole number above 0"),
        ({"runs": 9}, "8 runs left"),
        ({"runs": "1"}, "runs must be"),
        ({"within": -1}, "within must be"),
        ({"within": 4001}, "at most 4,000"),
    ],
)
def test_goal_that_makes_no_sense_is_refused(goal, cause):
    for function in (solver.solve, Coach):
        with pytest.raises(InputError, match=cause):
            function(SPIDER, **goal)


def followed(coach, deal):
    """The moves in the app at the end, and each piece of advice."""
    played, given = (), []
    while (advice := coach.advise()).steps:
        played = played[: len(played) - advice.undo] + advice.moves
        given.append(advice)
        coach.see(shown(deal.play(*played)))
        coach = Coach(file="game")
    return played, [*given, advice]


@pytest.mark.parametrize("undo", [True, "to-deal"])
def test_coach_finds_the_cards_and_then_restarts_to_meet_the_goal(undo):
    deal = solver.deal("spiderette", 1, suits=2)
    goal = Goal(1, len(solver.solve(deal, runs=1).moves) + 1)
    played, given = followed(Coach(shown(deal), undo, **vars(goal), file="game"), deal)
    assert goal.moves_taken(deal, played) == len(played) <= goal.within
    assert given[-2].restart and given[-2].verdict == given[-1].verdict == "winnable"


def test_coach_stops_at_the_runs_and_can_replay_them():
    deal = solver.deal("spiderette", 1, suits=1)
    played, _ = followed(Coach(shown(deal), True, runs=1, file="game"), deal)
    coach = Coach(file="game")
    assert Goal(1).moves_taken(deal, played) == len(played) and has_unknown(coach.table)
    assert coach.begin_again() == solver.Advice(len(played), played, "winnable", restart=True)


def test_coach_calls_a_goal_lost_only_by_a_proof_for_that_goal(lost_game):
    assert Coach(lost_game).advise().verdict == "unwinnable"
    assert Coach(lost_game, runs=1).advise().verdict == "winnable"
    assert Coach(SPIDER, runs=1, within=5).advise().verdict == "unwinnable"
    coach = Coach(masked(SPIDER), False, runs=1, within=1)
    coach.follow(), coach.play(solver.Deal()), coach.see(shown(SPIDER.play(solver.Deal())))
    assert coach.advise().why == "The moves have been used up."


def test_player_of_a_lost_game_plays_for_the_most_runs(lost_game):
    prompt = Player(Coach(lost_game, True)).tap("Most runs")
    assert prompt.headline.text == "Goal: 1 run."
    assert finished(lost_game, lost_game.play(*prompt.advice.moves)) == 1
    hopeless = Player(Coach(solver.deal("mop", 233), True)).tap("Most runs")
    assert (hopeless.topic, hopeless.note) == ("end", "No way to a run was found.")


def test_goal_is_set_from_the_menu_and_taken_back():
    player = Player(Coach(SPIDER, True))
    player.tap("Set a goal"), player.set("I want to", "Finish 2 runs")
    submit = player.prompt.fields[0].submit.command
    assert "a number such as 50" in player.session.send(replace(submit, value="many")).error
    prompt = player.send(replace(submit, value=" 60 "))
    assert prompt.headline.text == "Goal: 2 runs within 60 moves." and "to the goal" in prompt.help
    while player.prompt.topic == "step":
        player.tap("Done")
    assert player.prompt.headline.text == "The goal is met."
    assert finished(SPIDER, player.coach.table) == 2
    assert player.send(SetGoal()).topic == "step"
    assert player.tap("Oops").note == "Took back the goal."
