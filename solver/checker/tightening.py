"""Tightening an outline and splitting it into cases, as `docs/proofs.md` argues it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, combinations, pairwise

from solver.checker.memo import remembered
from solver.checker.outlines import ACE, KING, Cards, Outline, Rank, in_suit, spare_of, trimmed

Place = tuple[int, int]  # of a card: its rank, and its place among those of the rank


def tightened(outline: Outline, moved: Place) -> Outline | None:
    """For one with no stock, in which a card has just moved. None if it holds no position."""
    while real := trimmed(outline):
        ranks, all_seated = list(real.ranks), spare_of(real) == 0
        for rank in range(ACE, KING):
            if (pair := _matched(ranks[rank], ranks[rank + 1], all_seated)) is None:
                return None
            ranks[rank : rank + 2] = pair
        if not _keep_run(ranks, moved):
            return None
        if all(a is b for a, b in zip(ranks, outline.ranks, strict=True)):
            return outline
        outline = real._replace(ranks=tuple(ranks))
    return None


@remembered
def _matched(rank: Rank, above: Rank, all_seated: bool) -> tuple[Rank, Rank] | None:
    """By counting each set of children that must have parents, and of parents that must have
    children."""
    pairs, bare = set(rank.pairs), set(above.bare)
    housed = {child for child, _ in pairs} if rank.with_parent <= len(above.cards) else set()
    for children in _subsets(housed if all_seated else set()):
        parents = {parent for child, parent in pairs if child in children}
        if len(parents) < len(children):
            return None
        if len(parents) == len(children):
            pairs -= {(c, p) for c, p in pairs if p in parents and c not in children}
            bare -= parents
    for parents in _subsets(set(range(len(above.cards))) - bare):
        children = {child for child, parent in pairs if parent in parents}
        if len(children) < len(parents):
            return None
        if len(children) == len(parents):
            pairs -= {(c, p) for c, p in pairs if c in children and p not in parents}
    return _with_pairs(rank, pairs), _with_bare(above, bare)


def _subsets(cards: set[int]) -> Iterator[set[int]]:
    return map(set, chain(*(combinations(cards, size + 1) for size in range(len(cards)))))


def _keep_run(ranks: list[Rank], moved: Place) -> bool:
    """The card that has just moved heads a run that ends its column. False if it cannot."""
    top, card = moved
    heads: list[Cards] = [frozenset(), ranks[ACE].everyone]
    for rank, above in pairwise(ranks[ACE : top + 1]):
        heads.append(in_suit(rank, above, heads[-1]) | above.bare)
    if card not in heads[top]:
        return False
    for number in range(top - 1, 0, -1):
        rank, above = ranks[number : number + 2]
        children = {c for c in heads[number] if card in in_suit(rank, above, frozenset([c]))}
        pairs = {(c, p) for c, p in rank.pairs if p != card or c in children}
        is_forced = len(children) == 1 and card not in above.bare
        pairs -= {(c, p) for c, p in pairs if is_forced and c in children and p != card}
        ranks[number] = _with_pairs(rank, pairs)
        if not is_forced:
            break
        (card,) = children
    return True


def meet(outline: Outline, other: Outline) -> bool:
    """Whether each card may be bare in both, or have the same child in both."""
    return all(
        parent in above.bare & theirs.bare or parent in {p for _, p in rank.pairs & their.pairs}
        for (rank, above), (their, theirs) in zip(
            pairwise(outline.ranks[ACE:]), pairwise(other.ranks[ACE:]), strict=True
        )
        for parent in range(len(above.cards))
    )


def doubts(outline: Outline, other: Outline) -> Iterator[Place]:
    """The cards whose cases would bring an outline nearer to being held by another."""
    for number in range(ACE, KING):
        rank, above = outline.ranks[number : number + 2]
        bare = above.bare - other.ranks[number + 1].bare
        lacking = {c for c, _ in rank.pairs - other.ranks[number].pairs}
        for card in sorted(lacking | {c for c, p in rank.pairs if p in bare}):
            parents = {p for c, p in rank.pairs if c == card}
            rivals = {p for c, p in rank.pairs if c != card}
            if len(parents) > 1 or parents & (rivals | above.bare):
                yield number, card


def cases(outline: Outline, doubt: Place) -> Iterator[Outline]:
    """One for each parent on which a card may lie, and one for the bare table."""
    number, card = doubt
    rank, above = outline.ranks[number : number + 2]
    for parents in [*({p} for c, p in rank.pairs if c == card), set()]:
        pairs = {(c, p) for c, p in rank.pairs if (c == card) == (p in parents)}
        seated = _with_pairs(rank, pairs), _with_bare(above, above.bare - parents)
        yield outline._replace(
            ranks=(*outline.ranks[:number], *seated, *outline.ranks[number + 2 :])
        )


def _with_pairs(rank: Rank, pairs: set[tuple[int, int]]) -> Rank:
    return rank if pairs == rank.pairs else replace(rank, pairs=frozenset(pairs))


def _with_bare(rank: Rank, bare: set[int] | Cards) -> Rank:
    return rank if bare == rank.bare else replace(rank, bare=frozenset(bare))
