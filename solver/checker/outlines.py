"""The relaxed game in plain sets, section by section as `docs/proofs.md` argues it.

Dealing has a file of its own. A card is its place among the exposed cards of its rank. Suits are
bits: ♠ 1, ♥ 2, ♦ 4, ♣ 8.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, pairwise, product, repeat
from operator import attrgetter
from typing import NamedTuple, TypeAlias

from solver.checker.memo import remembered
from solver.game.cards import RANK, SUITS, Card
from solver.game.table import Table

Cards: TypeAlias = frozenset[int]
Pile: TypeAlias = tuple[tuple[int, int], ...]  # the rank and the suits of each card, descending
Counts: TypeAlias = tuple[int, ...]  # by rank

ACE, KING = 1, 13
RANKS = range(ACE, KING + 1)
NO_CARDS: Counts = (0,) * (KING + 1)


@dataclass(frozen=True, eq=False)
class Rank:
    """The exposed cards of one rank."""

    cards: tuple[tuple[int, int], ...] = ()  # the suits of each, and the column that it came from
    loose: Cards = frozenset()
    bare: Cards = frozenset()
    grounded: Cards = frozenset()
    pairs: frozenset[tuple[int, int]] = frozenset()  # a card, and a parent that it may lie on

    @cached_property
    def everyone(self) -> Cards:
        return frozenset(range(len(self.cards)))

    @cached_property
    def with_parent(self) -> int:
        return len({child for child, _ in self.pairs})

    @cached_property
    def key(self) -> str:
        return f"{[suits for suits, _ in self.cards]} {sorted(self.loose)}"


class Cover(NamedTuple):
    """The piles of which one lies beneath a break. `deal` is 0 unless there are several."""

    piles: frozenset[Pile]
    deal: int
    beneath: "Cover | None"  # None is the bare table


class Break(NamedTuple):
    rank: int
    card: int
    cover: Cover | None


class Outline(NamedTuple):
    deals_left: int
    breaks: tuple[Break | None, ...]  # the last one of each column
    ranks: tuple[Rank, ...]  # from 0 to 14, so that each real rank has neighbours
    needs: tuple[Counts, ...]  # by deal: the cards that its open covers hold between them

    @property
    def key(self) -> object:
        """All but the choices."""
        return self.deals_left, self.breaks, self.needs, *map(attrgetter("key"), self.ranks)

    def holds(self, other: "Outline") -> bool:
        """Given that their keys are equal."""
        return all(map(_holds, self.ranks, other.ranks))


@remembered
def _holds(rank: Rank, other: Rank) -> bool:
    return other.pairs <= rank.pairs and other.bare <= rank.bare and other.grounded <= rank.grounded


NO_RANK = Rank()


# Exposing cards


def outline_of(table: Table) -> Outline:
    """The outline that holds just this position."""
    width = len(table.columns)
    deals_left = -(-len(table.stock) // width)
    outline = Outline(deals_left, (None,) * width, (NO_RANK,) * 15, (NO_CARDS,) * 6)
    for column, (cards, hidden) in enumerate(zip(table.columns, table.hidden, strict=True)):
        pile: Pile = ()
        cover = None
        for height, card in enumerate(cards):
            if pile and (height <= hidden or pile[-1][0] != RANK[card] + 1):
                pile, cover = (), Cover(frozenset([pile]), 0, cover)
            pile += pile_of(card)
        outline = exposed(outline, column, pile, cover)
    return outline


def pile_of(card: Card) -> Pile:
    return ((RANK[card], 1 << SUITS.index(card[1])),)


def exposed(outline: Outline, column: int, pile: Pile, cover: Cover | None) -> Outline:
    ranks, breaks, parent = list(outline.ranks), list(outline.breaks), None
    breaks[column] = None
    for rank, suits in pile:
        on_break = parent is None and (cover is not None or outline.deals_left > 0)
        is_last = rank == pile[-1][0]
        ranks[rank], card = _with_card(ranks[rank], (suits, column), parent, not on_break, is_last)
        ranks[rank - 1] = _with_new_parent(ranks[rank - 1], card)
        for index, other in enumerate(breaks):
            if other and other.rank == rank and other.card >= card:
                breaks[index] = Break(rank, other.card + 1, other.cover)
        if on_break:
            breaks[column] = Break(rank, card, cover)
        parent = card
    return Outline(outline.deals_left, tuple(breaks), tuple(ranks), outline.needs)


@remembered
def _with_card(
    rank: Rank, name: tuple[int, int], parent: int | None, loose: bool, bare: bool
) -> tuple[Rank, int]:
    """The new card takes its place in order, and those after it move up by one."""
    new = bisect_right(rank.cards, name)

    def moved_up(cards: Cards, with_new: bool) -> Cards:
        return frozenset([card + (card >= new) for card in cards] + [new] * with_new)

    pairs = {(card + (card >= new), other) for card, other in rank.pairs}
    return Rank(
        (*rank.cards[:new], name, *rank.cards[new:]),
        moved_up(rank.loose, loose),
        moved_up(rank.bare, bare),
        moved_up(rank.grounded, False),
        frozenset(pairs if parent is None else pairs | {(new, parent)}),
    ), new


@remembered
def _with_new_parent(rank: Rank, new: int) -> Rank:
    return replace(rank, pairs=frozenset((card, p + (p >= new)) for card, p in rank.pairs))


# Counting room


@remembered
def in_suit(rank: Rank, above: Rank, children: Cards) -> Cards:
    """The cards above on which one of these children may lie in suit."""
    return frozenset(
        parent
        for child, parent in rank.pairs
        if child in children and rank.cards[child][0] & above.cards[parent][0]
    )


def finishing_kings(outline: Outline) -> Cards:
    """The kings that may head a run down to an ace."""
    heads = outline.ranks[ACE].everyone
    for rank, above in pairwise(outline.ranks[ACE : KING + 1]):
        if not (heads := in_suit(rank, above, heads)):
            break
    return heads


def spare_of(outline: Outline) -> int:
    ranks = outline.ranks
    room = outline.breaks.count(None) + len(finishing_kings(outline) & ranks[KING].loose)
    return room - sum(map(_unseated, ranks, ranks[1:]))


@remembered
def _unseated(rank: Rank, above: Rank) -> int:
    """How many loose cards of a rank must lie on the bare table."""
    return len(rank.loose) - min(rank.with_parent, len(above.cards))


def _is_roomy(rank: Rank, above: Rank) -> bool:
    return len(above.cards) > rank.with_parent


def trimmed(outline: Outline) -> Outline | None:
    """Without the bare cards that counting rules out. None if it rules out every position."""
    if (spare := spare_of(outline)) != 0:
        return outline if spare > 0 else None
    ranks = outline.ranks
    ranks = (*ranks[: ACE + 1], *map(_trimmed, ranks[ACE:], ranks[ACE + 1 :]))
    return Outline(outline.deals_left, outline.breaks, ranks, outline.needs)


@remembered
def _trimmed(rank: Rank, above: Rank) -> Rank:
    return _none_bare(above) if above.bare and not _is_roomy(rank, above) else above


@remembered
def _none_bare(rank: Rank) -> Rank:
    return replace(rank, bare=frozenset())


# Closing an outline


def movable_cards(outline: Outline, spare: int) -> list[Cards]:
    """By rank. `heads` may head the run that ends a column; `free` ones with no spare in use."""
    heads = free = outline.ranks[ACE].everyone
    movable: list[Cards] = [frozenset()]
    for rank, above in pairwise(outline.ranks[ACE:]):
        cards, heads, free = _climbed(rank, above, spare, heads, free)
        movable.append(cards)
    return movable


@remembered
def _climbed(
    rank: Rank, above: Rank, spare: int, heads: Cards, free: Cards
) -> tuple[Cards, Cards, Cards]:
    """A rank's movable cards, and the `heads` and `free` cards of the rank above."""
    roomy = _is_roomy(rank, above)
    room = spare + roomy
    return (
        heads if room >= 2 else free if room == 1 else frozenset(),
        in_suit(rank, above, heads) | above.bare,
        in_suit(rank, above, free) | (above.bare if roomy else frozenset()),
    )


def is_closed(outline: Outline, movable: list[Cards], grounds: bool) -> bool:
    """`grounds` says whether a card that goes to an empty column must be marked."""
    ranks = outline.ranks[ACE:]
    return all(map(_is_closed, ranks, ranks[1:], movable[ACE:], repeat(grounds)))


@remembered
def _is_closed(rank: Rank, above: Rank, movable: Cards, grounds: bool) -> bool:
    movers = movable & rank.loose
    return (
        {parent for child, parent in rank.pairs if child in movers} <= above.bare
        and set(product(movers, above.bare)) <= rank.pairs
        and (movers <= rank.grounded or not grounds)
    )


# Undoing a break


def unbroken(
    outline: Outline, column: int, last: Break, grounds: bool
) -> Iterator[tuple[Outline, int]]:
    """What may follow when the card on a column's last break moves, and that card's new place."""
    ranks, cover = list(outline.ranks), last.cover or Cover(frozenset([()]), 0, None)
    below, rank, above = ranks[last.rank - 1 : last.rank + 2]
    ranks[last.rank - 1 : last.rank + 1] = _moved(below, rank, above, last.card, grounds)
    outline = Outline(outline.deals_left, outline.breaks, tuple(ranks), outline.needs)
    for pile in cover.piles:
        after: Outline | None = exposed(outline, column, pile, cover.beneath)
        if after and cover.deal:
            after = counted(after, cover.deal, outline.needs[cover.deal], [pile])
        if after:
            new = [bisect_right(rank.cards, (suits, column)) for r, suits in pile if r == last.rank]
            yield after, last.card + sum(place <= last.card for place in new)


@remembered
def _moved(below: Rank, rank: Rank, above: Rank, card: int, grounds: bool) -> tuple[Rank, Rank]:
    suits = rank.cards[card][0]
    kept = {(c, parent) for c, parent in below.pairs if parent != card or below.cards[c][0] & suits}
    return replace(below, pairs=frozenset(kept)), replace(
        rank,
        loose=rank.loose | {card},
        grounded=rank.grounded | {card} if grounds else rank.grounded,
        pairs=rank.pairs | {(card, parent) for parent in above.bare},
    )


# Counting the cards in open covers


def counted(outline: Outline, deal: int, needs: Counts, decided: list[Pile]) -> Outline | None:
    """With these piles taken from a deal's needs. None if its open covers cannot hold the rest."""
    left, covers = list(needs), []
    for rank, _ in chain(*decided):
        left[rank] -= 1
    for last in outline.breaks:
        cover = last.cover if last else None
        while cover and cover.deal != deal:
            cover = cover.beneath
        covers += [cover.piles] if cover else []
    if not can_hold(covers, left):
        return None
    return outline._replace(needs=(*outline.needs[:deal], tuple(left), *outline.needs[deal + 1 :]))


def can_hold(choices: list[frozenset[Pile]], counts: Sequence[int]) -> bool:
    """False if the bounds show that no pile from each of the choices can give these counts."""
    if not all(choices):
        return False
    bounds = [_bounds(piles) for piles in choices] or [_bounds(frozenset([()]))]
    least, most = (map(sum, zip(*side, strict=True)) for side in zip(*bounds, strict=True))
    return all(a <= n <= b for a, n, b in zip(least, _measures(counts), most, strict=True))


def _measures(counts: Sequence[int]) -> list[int]:
    """Each rank's count, and by how much it exceeds that of the rank below."""
    return [*counts, *(upper - lower for lower, upper in pairwise(counts))]


@remembered
def _bounds(piles: frozenset[Pile]) -> tuple[list[int], list[int]]:
    """The least and the most of each measure."""
    each = [_measures([rank in dict(pile) for rank in range(KING + 1)]) for pile in piles]
    measures = list(zip(*each, strict=True))
    return list(map(min, measures)), list(map(max, measures))
