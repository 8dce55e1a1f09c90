"""Tightening, cases and following a course, against brute force and the unpruned search."""

import random
from collections import Counter
from functools import partial
from itertools import permutations

import numpy as np
import pytest

import solver
from solver.analysis.verify import certificate_of
from solver.checker.outlines import Rank
from solver.checker.tightening import _matched
from solver.checker.verify import check_loss
from solver.engine.board.packing import Packed
from solver.engine.proof.exhaustion import Exhaustion
from solver.engine.proof.prover import SCRUTINY
from solver.engine.relaxed.known import Known
from solver.engine.relaxed.relaxed_game import RelaxedGame
from solver.engine.runtime.memory import Memory
from solver.engine.scrutiny.cases import seek_course
from solver.engine.strategy import Loss, Task
from solver.engine.win.following import follow
from solver.game.limits import Limits
from solver.game.position import along
from tests.support import ALL_RULES, exhaust, is_dead, losses_by_cases, small_position


def result_of(steps):
    """Of a generator, once it has run to its end."""
    while True:
        try:
            next(steps)
        except StopIteration as stop:
            return stop.value


def scrutinized(position):
    """True for a loss, or else the moves that follow a course, if one is found."""
    space, row = Packed(position).open(memory := Memory(1 << 28))
    relaxed_game = RelaxedGame(Known(memory), memory)
    found = result_of(seek_course(space, row, relaxed_game, np.random.default_rng(0), 10_000))
    if not isinstance(found, bool):
        found = result_of(follow(position, space.game, found, 1 << 12, memory.share()))
    memory.release()
    return found


@pytest.mark.parametrize("position", losses_by_cases()[:-1])
def test_loss_by_cases_is_one_and_its_certificate_needs_them(position, monkeypatch):
    assert exhaust(position, 3_000_000, prunes=False) is False
    clauses = list(certificate_of(position, Limits(), finder="scrutiny"))
    assert check_loss(position, clauses, Limits()).outcome == "confirmed"
    monkeypatch.setattr("solver.checker.certificate.doubts", lambda *_: ())
    assert check_loss(position, clauses, Limits()).outcome == "unconfirmed"


def test_cases_prove_losses_that_the_relaxed_game_cannot_and_no_others():
    outcomes = Counter()
    for seed in range(900):
        width, longest = (6, 4) if seed % 3 == 0 else (7, 2)
        position = small_position(seed, ALL_RULES[seed % 24], 4, width, longest=longest)
        won = exhaust(position, 20_000, prunes=False)
        if won is not None and not is_dead(position):
            found = scrutinized(position)
            outcomes[won, found is True] += 1
            if found is True:
                clauses = certificate_of(position, Limits(), finder="scrutiny")
                assert check_loss(position, clauses, Limits()).outcome == "confirmed"
            elif found:
                position.play(*found)
    assert outcomes[True, True] == 0 and outcomes[True, False] > 150 and outcomes[False, True] > 2


@pytest.mark.parametrize("seed", [55692, 1, 2])
def test_no_position_of_a_winning_line_is_lost_by_cases(seed):
    result = solver.solve(solver.deal("mop", seed), max_nodes=10**6)
    positions = list(along(result.position, result.moves[:60]))[::3]
    assert len(positions) > 20 and not any(scrutinized(p) is True for p in positions)


def test_scrutiny_alone_agrees_with_the_unpruned_search():
    outcomes = Counter()
    for seed in range(500):
        position = small_position(seed, ALL_RULES[seed % 24], 3, 5, seed % 3 // 2)
        if (won := exhaust(position, 5000, prunes=False)) is None:
            continue
        memory = Memory(1 << 28)
        task = Task(Packed(position), memory, partial(Known, memory.share()), slice=7)
        finding = result_of(SCRUTINY.run(task))
        assert position.play(*finding.line).won if won else isinstance(finding, Loss)
        outcomes[won, task.counts["scrutinies"] > 0] += 1
    assert outcomes[True, True] > 50 and outcomes[False, False] > 50


def test_counting_keeps_just_the_pairs_and_marks_of_some_seating():
    chance, narrowed = random.Random(0), 0
    for _ in range(400):
        children, parents = range(chance.randint(1, 4)), range(chance.randint(4, 5))
        pairs = {(c, p) for c in children for p in chance.sample(parents, chance.randint(1, 3))}
        bare = frozenset(p for p in parents if chance.random() < 0.7)
        seatings = [
            seats
            for seats in permutations(parents, len(children))
            if set(enumerate(seats)) <= pairs and set(parents) - set(seats) <= bare
        ]
        ranks = Rank(((1, 0),) * len(children), pairs=frozenset(pairs))
        ranks, before = (ranks, Rank(((1, 0),) * len(parents), bare=bare)), None
        while ranks and ranks != before:
            before, ranks = ranks, _matched(*ranks, True)
        assert bool(ranks) == bool(seatings)
        if ranks:
            assert ranks[0].pairs == {pair for seats in seatings for pair in enumerate(seats)}
            assert ranks[1].bare == {p for seats in seatings for p in set(parents) - set(seats)}
            narrowed += ranks[0].pairs != pairs
    assert narrowed > 50


def test_win_that_needs_deep_shuffles_is_found_by_following_a_course():
    result = solver.solve(solver.deal("mop", 729707), max_nodes=10**7, stats=True)
    assert (result.verdict, result.method) == ("winnable", "scrutiny")
    assert result.stats["scrutiny"]["definite courses"] and len(result.moves) < 500


def test_line_of_the_search_is_read_only_once_it_has_won(monkeypatch):
    reads, line = [], Exhaustion.line
    monkeypatch.setattr(Exhaustion, "line", lambda search: reads.append(1) or line(search))
    result = solver.solve(solver.deal("mop", 85488), max_nodes=1_000_000, stats=True)
    assert result.stats["scrutiny"]["definite courses"] and not reads


def test_deal_whose_win_is_hard_to_find_is_not_called_lost():
    """Its line is in `results/lines`."""
    assert solver.solve(solver.deal("mop", 143837), max_nodes=1_000_000).verdict != "unwinnable"


def test_scrutiny_does_not_starve_the_plain_proof():
    """Here scrutiny finds course after course, and none can be played."""
    result = solver.solve(solver.deal("mop", 3880, suits=1), max_nodes=2_000_000, stats=True)
    assert (result.verdict, result.method) == ("unwinnable", "depth-first")
    assert result.stats["scrutiny"]["scrutinies"] > 0


def test_drowning_proof_leaves_memory_and_turns_to_the_others():
    found = solver.solve(solver.deal("mop", 729707), max_nodes=10**7, memory="64M", stats=True)
    assert found.verdict == "winnable"
