"""Positions with unknown cards: the ways to place them, and how many of those can be won."""

import math
import random
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from solver.analysis.goals import reach
from solver.game.cards import UNKNOWN, Card
from solver.game.deck import check_shape, unseen_cards
from solver.game.goal import WIN, Goal
from solver.game.limits import Limits, Progress, unwatched
from solver.game.moves import Line
from solver.game.position import Position
from solver.game.result import UNWINNABLE, VERDICTS, Placements, Result, Stats

MOST_PLACEMENTS = 120  # as many as five different cards have
SAMPLE = 100


def with_forced_cards(position: Position) -> tuple[Position, list[Card]]:
    """The checked position and its unseen cards. Those that can lie only one way are filled in."""
    check_shape(position)
    unseen = unseen_cards(position)
    if not unseen:
        return position.play(), []
    return (position, unseen) if orders_of(unseen) > 1 else (filled(position, unseen), [])


def filled(position: Position, cards: Sequence[Card]) -> Position:
    """With these cards in place of the unknown ones."""
    supply = iter(cards)
    *columns, stock = (
        tuple(next(supply) if card == UNKNOWN else card for card in pile)
        for pile in (*position.columns, position.stock)
    )
    return replace(position, columns=tuple(columns), stock=stock).play()


def orders_of(cards: Sequence[Card]) -> int:
    return math.factorial(len(cards)) // math.prod(map(math.factorial, Counter(cards).values()))


def samples(position: Position, unseen: Sequence[Card]) -> Iterator[Position]:
    """Placements drawn evenly, the same ones every time."""
    chance = random.Random(0)
    while True:
        yield filled(position, chance.sample(unseen, len(unseen)))


def survey(
    position: Position,
    unseen: Sequence[Card],
    limits: Limits,
    progress: Progress = unwatched,
    sample: int = SAMPLE,
    stats: bool = False,
    goal: Goal = WIN,
) -> tuple[Result, list[Result]]:
    """The result for the position, and that of each placement tried.

    The placements share the time limit. One that runs out of its share counts as unknown.
    """
    from solver.engine.runtime.library import load_engine

    possible = orders_of(unseen)
    if possible <= MOST_PLACEMENTS * sample // SAMPLE:
        tables = [filled(position, order) for order in _orders(Counter(unseen))]
    else:
        tables = list(islice(samples(position, unseen), sample))
    load_engine()
    deadline, results = time.perf_counter() + limits.seconds, []
    for index, table in enumerate(tables):
        left, waiting = deadline - time.perf_counter(), len(tables) - index
        share = left / (2 * math.sqrt(waiting)) if waiting > 1 else left
        results.append(reach(table, goal, limits.within(share), stats=stats))
        progress("placements", index + 1, len(tables))
    counts = Counter(result.verdict for result in results)
    placements = Placements(possible, len(tables), *(counts[verdict] for verdict in VERDICTS))
    limit = next((result.limit for result in results if result.limit), None)
    why = "It is lost wherever the unknown cards lie." if placements.verdict == UNWINNABLE else None
    whole = Result(position, placements.verdict, limit=limit, why=why, placements=placements)
    return replace(whole, stats=_summed(results)) if stats else whole, results


def likeliest_line(results: Sequence[Result]) -> Line:
    """A win that begins with the commonest first move of those that every placement allows."""
    allowed = set.intersection(*(set(result.position.legal_moves()) for result in results))
    lines = [result.moves for result in results if allowed.intersection(result.moves[:1])]
    firsts = Counter(line[0] for line in lines)
    return max(lines, key=lambda line: firsts[line[0]], default=())


def _summed(results: Sequence[Result]) -> Stats:
    sums: Stats = {}
    for strategy, counts in (pair for result in results for pair in (result.stats or {}).items()):
        own = sums.setdefault(strategy, {})
        own |= {name: round(own.get(name, 0) + count, 6) for name, count in counts.items()}
    return sums


def _orders(cards: Counter[Card]) -> Iterator[tuple[Card, ...]]:
    if not cards:
        yield ()
    for card in cards:
        yield from ((card, *rest) for rest in _orders(cards - Counter([card])))
