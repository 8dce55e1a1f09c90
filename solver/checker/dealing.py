"""How a deal covers an outline, as `docs/proofs.md` argues it."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from operator import or_
from typing import NamedTuple, TypeAlias

from solver.checker.memo import remembered
from solver.checker.outlines import (
    KING,
    NO_RANK,
    RANKS,
    Break,
    Cards,
    Counts,
    Cover,
    Outline,
    Pile,
    Rank,
    can_hold,
    counted,
    exposed,
    pile_of,
    spare_of,
    trimmed,
)
from solver.game.cards import Card

# A pile as the cards that may stand at each of its ranks, descending.
Chain: TypeAlias = tuple[tuple[int, Cards], ...]


class Way(NamedTuple):
    """For one column to take its card."""

    held: frozenset[Pile]  # one of these, before the deal
    pile: Pile  # that is exposed after it
    cover: Cover | None


def dealt(outline: Outline, cards: Sequence[Card], is_relaxed: bool) -> Iterator[Outline | None]:
    """What may follow a deal of these cards, and None each time that counting rules ways out."""
    deal, width = outline.deals_left, len(outline.breaks)
    counts = tuple(len(rank.cards) for rank in outline.ranks[: KING + 1])
    columns = []
    for column in range(width):
        piles = {_pile(outline, chain) for chain in _chains(outline, column, is_relaxed)}
        card = pile_of(cards[column]) if column < len(cards) else ()
        columns.append(_ways(outline, column, piles, card))
    undecided = [frozenset[Pile]().union(*(way.held for way in ways)) for ways in columns]
    for ways in _combinations([], columns, undecided, counts):
        after = Outline(deal - 1, (None,) * width, (NO_RANK,) * 15, outline.needs)
        for column, way in enumerate(ways):
            after = exposed(after, column, way.pile, way.cover)
        decided = [pile for way in ways if len(way.held) == 1 for pile in way.held]
        yield counted(after, deal, counts, decided) if ways else None


def _combinations(
    chosen: list[Way], columns: list[list[Way]], undecided: list[frozenset[Pile]], counts: Counts
) -> Iterator[list[Way]]:
    """Those that begin with the chosen ways, and [] for each beginning that the counts rule out."""
    if not can_hold([way.held for way in chosen] + undecided[len(chosen) :], counts):
        yield []
    elif len(chosen) == len(columns):
        yield chosen
    else:
        for way in columns[len(chosen)]:
            yield from _combinations([*chosen, way], columns, undecided, counts)


def _ways(outline: Outline, column: int, piles: set[Pile], card: Pile) -> list[Way]:
    beneath = last.cover if (last := outline.breaks[column]) else None
    fits = {pile for pile in piles if not pile or not card or pile[-1][0] == card[0][0] + 1}
    ways = [Way(frozenset([pile]), pile + card, beneath) for pile in fits]
    if misfits := frozenset(piles - fits):
        deal = outline.deals_left if len(misfits) > 1 else 0
        ways.append(Way(misfits, card, Cover(misfits, deal, beneath)))
    return ways


def _chains(outline: Outline, column: int, is_relaxed: bool) -> Iterator[Chain]:
    """What a column may hold above its cover: one for each first rank and last rank."""
    ranks, last = outline.ranks, outline.breaks[column]
    if not last and is_relaxed and spare_of(outline) > 0:
        yield ()
    firsts = {last.rank: frozenset([last.card])} if last else {r: ranks[r].grounded for r in RANKS}
    for first, cards in firsts.items():
        path: list[tuple[int, Cards]] = []
        for rank in range(first, 0, -1):
            if not cards:
                break
            path.append((rank, cards))
            if cards & ranks[rank].bare:
                yield _ending_bare(ranks, path)
            cards = frozenset(child for child, parent in ranks[rank - 1].pairs if parent in cards)


def _ending_bare(ranks: Sequence[Rank], path: list[tuple[int, Cards]]) -> Chain:
    """Without the cards from which no pairs lead down to a bare card of the last rank."""
    chain, ends = [], ranks[path[-1][0]].bare
    for rank, cards in reversed(path):
        ends &= cards
        chain.append((rank, ends))
        ends = frozenset(parent for child, parent in ranks[rank].pairs if child in ends)
    return tuple(reversed(chain))


def _pile(outline: Outline, chain: Chain) -> Pile:
    return tuple((rank, suits_of(outline.ranks[rank], cards)) for rank, cards in chain)


def suits_of(rank: Rank, cards: Cards) -> int:
    return reduce(or_, (rank.cards[card][0] for card in cards), 0)


# A short deal


def dealt_singly(
    outline: Outline, cards: Sequence[Card], is_relaxed: bool, column: int = 0
) -> Iterator[Outline | None]:
    """As `dealt`, for a last deal whose cards land one at a time, from this column on."""
    for chain in _chains(outline, column, is_relaxed):
        (way,) = _ways(outline, column, {_pile(outline, chain)}, pile_of(cards[column]))
        after = exposed(_lifted(outline, column, chain), column, way.pile, way.cover)
        if column + 1 == len(cards):
            yield _without_stock(after)
        elif possible := trimmed(after):
            yield from dealt_singly(possible, cards, is_relaxed, column + 1)
        else:
            yield None


def _lifted(outline: Outline, column: int, chain: Chain) -> Outline:
    """With one card of each of the chain's ranks withdrawn."""
    ranks, breaks = list(outline.ranks), list(outline.breaks)
    breaks[column] = None
    for rank, cards in reversed(chain):
        ranks[rank - 1], ranks[rank], origins = _withdrawn(ranks[rank - 1], ranks[rank], cards)
        for index, last in enumerate(breaks):
            if last and last.rank == rank:
                breaks[index] = Break(rank, origins.index(frozenset([last.card])), last.cover)
    return Outline(outline.deals_left, tuple(breaks), tuple(ranks), outline.needs)


@remembered
def _withdrawn(below: Rank, rank: Rank, cards: Cards) -> tuple[Rank, Rank, list[Cards]]:
    """Without one of these cards. The *origins* are the old cards that each new one may be."""
    origins = [frozenset([card]) for card in range(len(rank.cards)) if card not in cards]
    names = [name for card, name in enumerate(rank.cards) if card not in cards]
    at = bisect_right(names, twin := (suits_of(rank, cards), 0))
    origins[at:at], names[at:at] = [cards] * (len(cards) - 1), [twin] * (len(cards) - 1)

    def heirs(old: Cards | set[int]) -> Cards:
        return frozenset(card for card, origin in enumerate(origins) if origin & old)

    marks = heirs(rank.loose), heirs(rank.bare), heirs(rank.grounded)
    pairs = frozenset((new, parent) for card, parent in rank.pairs for new in heirs({card}))
    children = frozenset((child, new) for child, card in below.pairs for new in heirs({card}))
    return replace(below, pairs=children), Rank(tuple(names), *marks, pairs), origins


def _without_stock(outline: Outline) -> Outline:
    """A column's place matters no more, so no first card is on a break."""
    firsts = [last for last in outline.breaks if last and not last.cover]
    ranks = [
        _freed(own, frozenset(first.card for first in firsts if first.rank == rank))
        for rank, own in enumerate(outline.ranks)
    ]
    breaks = tuple(last if last and last.cover else None for last in outline.breaks)
    return Outline(0, breaks, tuple(ranks), outline.needs)


@remembered
def _freed(rank: Rank, firsts: Cards) -> Rank:
    return replace(rank, loose=rank.loose | firsts, grounded=frozenset())
