"""Every pruning against the unpruned search, which `test_engine` checks against the plain rules."""

import random
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

import solver
from solver import Rules
from solver.checker.outlines import outline_of, trimmed
from solver.checker.starving import is_starved
from solver.engine.board.packing import Packed
from solver.engine.runtime.memory import Memory
from solver.engine.runtime.status import EXHAUSTED, PAUSED
from solver.engine.score.guides import tuned
from solver.engine.win.attempt import Attempt
from solver.game.games import GAMES
from solver.game.position import along, cards_of, lay_out
from tests.support import ALL_RULES, exhaust, is_dead, late_positions, reachable, small_position

POSITIONS = 1000  # for each of the 24 rule sets
PACKS = ("spider", "spider", "spiderette")  # one deck has a short last deal too


@cache
def decided(rules):
    """Small positions, and whether the unpruned search wins them."""
    pairs = []
    for seed in range(POSITIONS):
        runs = 2 + seed % 2
        position = small_position(
            seed,
            rules,
            runs,
            runs + 2 + seed % 3 // 2,
            max(0, seed % 5 - 2),
            seed % 4 == 0,
            game=PACKS[seed // 5 % 3],
        )
        if (won := exhaust(position, 4000, prunes=False)) is not None:
            pairs.append((position, won))
    return pairs


def wrongly_dead(pairs, test):
    return [position for position, won in pairs if won and test(position)]


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_pruned_search_agrees_with_unpruned(rules):
    pairs = decided(rules)
    assert min(Counter(won for _, won in pairs).values()) > 100
    pruned = [exhaust(position, 10_000, prunes=True) for position, _ in pairs]
    # With stock and room to spare, the relaxed game may be slow to find hope. It must not deny it.
    assert all(found in (won, None) for found, (_, won) in zip(pruned, pairs, strict=True))
    assert pruned.count(None) < len(pairs) / 20


@pytest.mark.parametrize("has_stock", [False, True])
@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_relaxed_game_alone_proves_most_losses(rules, has_stock):
    lost = [p for p, won in decided(rules) if not won and bool(p.stock) == has_stock][:100]
    assert sum(map(is_dead, lost)) > len(lost) / 2


@pytest.mark.parametrize("game", GAMES)
def test_no_position_on_or_beside_a_winning_line_is_condemned(game):
    chance, outcomes = random.Random(0), Counter()
    for seed in range(48):
        rules = ALL_RULES[seed % 6 if seed < 24 else seed % 24]
        result = solver.solve(solver.deal(game, seed, **vars(rules)), max_nodes=30_000)
        if not result.moves:
            continue
        line = list(along(result.position, result.moves[:-1]))
        for position in [p for p in line if p.stock][::-15] + [p for p in line if not p.stock][
            :60:4
        ]:
            assert not is_dead(position)
            if not position.stock:
                asides = map(position.play, chance.choices(position.legal_moves(), k=4))
                for aside in {aside for aside in asides if not aside.won and is_dead(aside)}:
                    outcomes[exhaust(aside, 100_000, prunes=False)] += 1
    assert outcomes[True] == 0 and outcomes[False] > 2  # only a finished search confirms a loss


@pytest.mark.parametrize("game", ["simple-simon", "spiderette", "will-o-the-wisp"])
def test_losses_of_the_one_deck_games_stand_without_pruning(game):
    """Random play up to the last deal loses most games."""
    outcomes = Counter()
    for position in late_positions(game, 240):
        if (won := exhaust(position, 20_000, prunes=False)) is not None:
            found = exhaust(position, 200_000, prunes=True)
            assert found in (won, None)
            outcomes[found] += 1
    assert min(outcomes[False], outcomes[True]) > 5 and outcomes[None] <= outcomes.total() / 20


def starved(position):
    outline = trimmed(outline_of(lay_out(position)))
    return is_starved(outline, position.stock)


@pytest.mark.parametrize("game", ["simple-simon", "spider", "spiderette", None])
def test_starved_table_never_has_an_empty_column_or_a_finished_run(game):
    small = (p for rules in (Rules(), Rules(2)) for p, _ in decided(rules))
    tried = 0
    for position in filter(starved, late_positions(game, 120) if game else small):
        cards, others = len([*cards_of(position)]), reachable(position, 200) or ()
        for other in others:
            assert all(other.columns) and len([*cards_of(other)]) == cards
        tried += len(others) > 1
    assert tried > 1


def never_split_a_run(position):
    attempt = Attempt(
        Packed(position), tuned("mrs-mop", "search"), 4096, Memory(1 << 28), complete=False
    )
    while (status := attempt.advance(4096)) == PAUSED:
        pass
    return status == EXHAUSTED


def forget_the_last_column(position):
    return (
        not position.won
        and not position.stock
        and is_dead(
            replace(position, columns=position.columns[:-1], hidden=position.hidden[:-1], stock=())
        )
    )


@pytest.mark.parametrize("unsound", [never_split_a_run, forget_the_last_column])
def test_these_positions_catch_an_unsound_pruning(unsound):
    assert wrongly_dead(decided(Rules()) + decided(Rules(2)), unsound)
