"""Outlines that will never have a spare column, as `docs/proofs.md` argues it.

An *end* is a card that ends a column. Ends are counted by rank.
"""

from collections.abc import Sequence
from functools import reduce
from itertools import pairwise
from operator import and_, or_
from typing import NamedTuple, TypeAlias

from solver.checker.dealing import suits_of
from solver.checker.memo import remembered
from solver.checker.outlines import (
    ACE,
    KING,
    Break,
    Cards,
    Cover,
    Outline,
    Pile,
    Rank,
    in_suit,
    pile_of,
    spare_of,
)
from solver.game.cards import RANK, Card

Ends: TypeAlias = list[int]  # by rank, from 0 to 14


class _Terms(NamedTuple):
    """Of a cover: the kindest that any of its piles offers."""

    parents: frozenset[int]  # the ranks of which its head needs one
    mixed: frozenset[int]  # the ranks that are all needed, to move children of other suits away
    lasts: frozenset[int]


class _Shaft:
    """A column, dug as deep as it may be."""

    def __init__(self, last: Break) -> None:
        self.last = last
        self.dug: list[Cover] = []
        self.debt = [0] * (KING + 2)  # how far its ends are below the most that they have been

    def dig(self, supply: Ends, heads: list[Cards]) -> bool:
        """Adds to the supply. True if the column is emptied."""
        while True:
            if not self.dug:
                if self.last.card not in heads[self.last.rank]:
                    return False
                parents, cover = frozenset([self.last.rank + 1]), self.last.cover
            else:
                (parents, mixed, _), cover = _terms(self.dug[-1].piles), self.dug[-1].beneath
                ends = {rank for rank in parents | mixed if supply[rank] > self.debt[rank]}
                if not (mixed <= ends and parents & ends):
                    return False
            if cover is None:
                return True
            self.dug.append(cover)
            if len(parents) == 1:
                self.debt[min(parents)] += 1
            for rank in _terms(cover.piles).lasts:
                if self.debt[rank]:
                    self.debt[rank] -= 1
                else:
                    supply[rank] += 1


def is_starved(outline: Outline, stock: Sequence[Card]) -> bool:
    """The stock is all that is left to deal."""
    if len(stock) >= len(outline.breaks) or spare_of(outline):
        return False
    ranks = outline.ranks
    supply = [0, *map(_childless, ranks, ranks[1:])]
    shafts = {column: _Shaft(last) for column, last in enumerate(outline.breaks) if last}
    if _may_empty(outline, shafts, supply, ()):
        return False
    for card in stock:
        supply[RANK[card]] += 1
    if stock and _may_empty(outline, shafts, supply, stock):
        return False
    piles = [pile for shaft in shafts.values() for cover in shaft.dug for pile in cover.piles]
    return not _may_finish(outline, [*piles, *map(pile_of, stock)], supply)


def _may_empty(
    outline: Outline, shafts: dict[int, _Shaft], supply: Ends, dealt: Sequence[Card]
) -> bool:
    before = None
    while before != supply:
        before = supply.copy()
        heads = _heads(outline, supply)
        if any(map(_has_first, outline.ranks, outline.ranks[1:], heads)):
            return True
        for column, shaft in shafts.items():
            is_clear = column >= len(dealt) or supply[RANK[dealt[column]] + 1]
            if is_clear and shaft.dig(supply, heads):
                return True
    return False


@remembered
def _childless(below: Rank, rank: Rank) -> int:
    return max(len(rank.cards) - below.with_parent, 0)


def _heads(outline: Outline, supply: Ends) -> list[Cards]:
    """By rank, the exposed cards that may come to head an end's run and have a parent to go to."""
    ranks, none = outline.ranks, frozenset[int]()
    heads, found = ranks[ACE].everyone, [none]
    for rank, above, ends in zip(ranks[ACE:], ranks[ACE + 1 :], supply[ACE + 1 :], strict=False):
        found.append(heads if ends else none)
        heads = _heads_above(rank, above, heads, ends > 0)
    return found


@remembered
def _heads_above(rank: Rank, above: Rank, heads: Cards, may_move: bool) -> Cards:
    parents = {parent for child, parent in rank.pairs if child in heads}
    return above.bare | (parents if may_move else in_suit(rank, above, heads))


@remembered
def _has_first(rank: Rank, above: Rank, cards: Cards) -> bool:
    """Whether one of these cards is loose and may lie on the bare table."""
    seated = {child for child, _ in rank.pairs} if rank.with_parent <= len(above.cards) else set()
    return bool(cards & (rank.loose - seated))


@remembered
def _terms(piles: frozenset[Pile]) -> _Terms:
    mixed = [{rank for (rank, a), (_, b) in pairwise(pile) if not a & b} for pile in piles]
    parents, lasts = (pile[0][0] + 1 for pile in piles), (pile[-1][0] for pile in piles)
    return _Terms(frozenset(parents), frozenset(reduce(and_, mixed)), frozenset(lasts))


def _may_finish(outline: Outline, piles: list[Pile], supply: Ends) -> bool:
    """Whether some suit has, in each rank, a card that may come to have its child on it."""
    suits = 15
    for number in range(KING, ACE, -1):
        below, rank = outline.ranks[number - 1 : number + 1]
        if supply[number]:
            cards = rank.everyone
            more = [own for pile in piles for r, own in pile if r == number]
        else:
            cards = in_suit(below, rank, below.everyone)
            more = [a & b for pile in piles for (r, a), (_, b) in pairwise(pile) if r == number]
        if not (suits := suits & reduce(or_, more, suits_of(rank, cards))):
            return False
    return True
