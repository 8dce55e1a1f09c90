"""Why one play is better than another, in a player's words.

Each is followed as far as it can go before the next deal, counting on no card that turns up. The
reason is what the better one has more of by then.
"""

from collections.abc import Iterator
from itertools import chain, pairwise

from solver.game.cards import NEXT_IN_RUN, RANK, RUN_LENGTH, UNKNOWN, Card, face, shown_as
from solver.game.errors import in_words
from solver.game.moves import Line, Shift
from solver.game.view import View

_MOST_REASONS = 2


def reason(view: View, better: View, worse: View, shown_suits: str) -> str:
    """A sentence, such as "It lets you turn two cards and keep a column empty"."""
    gains = [*_gains(view, better, worse)] or [*_free_cards(better, worse, shown_suits)]
    if not gains:
        return "It leaves the table in better order."
    return f"It lets you {' and '.join(gains[:_MOST_REASONS])}."


def end_of(view: View, line: Line) -> View:
    """As `View.after`, but a card that has turned up may go on to an empty column, as any can."""
    for move in line:
        if isinstance(move, Shift) and view.face_up[source := move.source - 1][-1] == UNKNOWN:
            face_up, hidden = list(view.face_up), list(view.hidden)
            face_up[move.target - 1] = face_up[source]
            face_up[source] = (UNKNOWN,) if hidden[source] else ()
            hidden[source] = max(0, hidden[source] - 1)
            view = view._replace(face_up=tuple(face_up), hidden=tuple(hidden))
        else:
            view = view.after((move,))
    return view


def _gains(view: View, better: View, worse: View) -> Iterator[str]:
    """The weightiest first."""
    runs, other_runs = (len(own.finished) - len(view.finished) for own in (better, worse))
    cards, other_cards = (sum(view.hidden) - sum(own.hidden) for own in (better, worse))
    if runs > other_runs:
        yield f"finish {_against(runs, other_runs, 'run')}"
    if cards > other_cards:
        yield f"turn {_against(cards, other_cards, 'card')}"
    if _empty(better) > _empty(worse):
        if _empty(better) > _empty(view):
            yield f"empty {_so_many(_empty(better) - _empty(view), 'column')}"
        else:
            yield f"keep {_so_many(_empty(better), 'column')} empty"
    if (more := _joins(better) - _joins(worse)) > 0 and runs <= other_runs:
        yield f"build {in_words(more)} more {'card' if more == 1 else 'cards'} in suit"
    if (fewer := _breaks(worse) - _breaks(better)) > 0:
        yield f"leave {in_words(fewer)} {'card' if fewer == 1 else 'cards'} fewer out of order"


def _free_cards(better: View, worse: View, shown_suits: str) -> Iterator[str]:
    """An ace takes no card, so it is no gain to have one uncovered."""
    free, also_free = (
        {column[-1] for column in own.face_up if column and column[-1][0] not in "A?"}
        for own in (better, worse)
    )
    ranks = {RANK[card] for card in also_free}
    for card in sorted(card for card in free if RANK[card] not in ranks)[:1]:
        yield f"have the {face(shown_as(card, shown_suits))} free to build on"


def _against(count: int, other: int, noun: str) -> str:
    return _so_many(count, noun) + f" instead of {in_words(other)}" * bool(other)


def _so_many(count: int, noun: str) -> str:
    return f"a {noun}" if count == 1 else f"{in_words(count)} {noun}s"


def _empty(view: View) -> int:
    return view.face_up.count(())


def _joins(view: View) -> int:
    on_table = sum(NEXT_IN_RUN.get(under) == card for under, card in _pairs(view))
    return on_table + (RUN_LENGTH - 1) * len(view.finished)


def _breaks(view: View) -> int:
    return sum(RANK[under] != RANK[card] + 1 for under, card in _pairs(view))


def _pairs(view: View) -> Iterator[tuple[Card, Card]]:
    pairs = chain.from_iterable(map(pairwise, view.face_up))
    return (pair for pair in pairs if UNKNOWN not in pair)
