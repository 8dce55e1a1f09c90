"""Tables that are not of our games: those that look like another's, and those that ours could never
lead to."""

from collections.abc import Sequence
from itertools import pairwise

from solver.formats.pictures.counts import Count
from solver.formats.pictures.neighbours import fall, is_red
from solver.game.games import Game

# Each column's face-down and face-up cards, as they are dealt.
_OPENINGS = (
    ("Yukon", [(0, 1), *((down, 5) for down in range(1, 7))]),
    ("Scorpion", [(3, 4)] * 4 + [(0, 7)] * 3),
    ("Scorpion", [(3, 4)] * 3 + [(0, 7)] * 4),
    ("FreeCell", [(0, 7)] * 4 + [(0, 6)] * 4),
    ("Forty Thieves", [(0, 4)] * 10),
)
_MOST_CHANGED = 2  # columns, as by one move or two slips
_ALTERNATING = 6  # so many cards on a parent of the other colour, for each on one of its own


def opened_as(columns: Sequence[Count]) -> str | None:
    """The game whose opening these columns are, or nearly are. An opening has no empty column, so
    an empty place in its row is a foundation or a gap."""
    counts = [(column.hidden, len(column.faces)) for column in columns if column.faces]
    if 3 * sum(len(column.breaks) for column in columns) < sum(up - 1 for _, up in counts):
        return None
    for name, dealt in _OPENINGS:
        for own in (counts, counts[::-1]) if len(counts) == len(dealt) else ():
            if sum(a != b for a, b in zip(own, dealt, strict=True)) <= _MOST_CHANGED:
                return name
    return None


def named_by_shape(columns: Sequence[Count], has_stock: bool) -> str | None:
    """For a table that is not one of ours: whose it may be."""
    if len(columns) == 7:
        return "Klondike or Scorpion" if has_stock else "Klondike, Yukon or Scorpion"
    if any(column.hidden for column in columns):
        return None
    if len(columns) == 8:
        return "FreeCell"
    return "Forty Thieves" if len(columns) == 10 and has_stock else None


def alternates(columns: Sequence[Count]) -> bool:
    """Whether red has been built on black and black on red, more than chance could explain."""
    built = [pair for column in columns for pair in pairwise(column.faces) if fall(*pair) == 1]
    alike = sum(is_red(parent) == is_red(child) for parent, child in built)
    return len(built) - alike > _ALTERNATING * (alike + 1)


def builds_upwards(columns: Sequence[Count]) -> bool:
    falls = [fall(*pair) for column in columns for pair in pairwise(column.faces)]
    return falls.count(-1) > 2 + 2 * falls.count(1) + len(falls) / 6


def stray_breaks(columns: Sequence[Count], game: Game, stock: int) -> int:
    """How many more cards lie out of sequence than the game could have put there.

    No move puts a card on anything but its parent. So each such card was dealt: it is among the
    first of its column, or it came from the stock, which gives a column one card a deal.
    """
    from_stock, longer = divmod(game.stock - stock, game.width)
    is_open = not any(column.hidden for column in columns)
    # Apps differ in which columns are the long ones, so the worst column gets the most.
    if not game.stock:
        depths = (max(column.breaks, default=0) + 1 for column in columns)
        return sum(max(0, a - b) for a, b in zip(sorted(depths), sorted(game.heights), strict=True))
    first = max(game.heights) * is_open  # a game with a stock may be dealt face up
    counts = sorted(sum(depth >= first for depth in column.breaks) for column in columns)
    return sum(max(0, n - from_stock - (i < longer)) for i, n in enumerate(reversed(counts)))
