"""Reading a certificate's clauses. Nothing is taken that a real pack could not give, so a clause
needs little memory and checking it little time."""

from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import starmap
from typing import Any

from solver.checker.outlines import KING, NO_CARDS, NO_RANK, Break, Counts, Cover, Outline, Rank
from solver.game.cards import RANK, RUN_LENGTH
from solver.game.position import Position, cards_of, deals_left
from solver.game.table import Table

_COPIES = 8  # of a rank
_DEALS = 5
_PARTS_KEPT = 4096
_SUITS = range(1, 16)
_MOST_PILES = RUN_LENGTH * (RUN_LENGTH + 1) // 2 + 1  # one for each first and last rank, or none


class Clauses:
    """Each method raises `ValueError`, `TypeError` or `LookupError` for a malformed clause."""

    def __init__(self, start: Position) -> None:
        self._start, self._cards = start, len(list(cards_of(start)))
        self._width = len(start.columns)
        self._covers: list[Cover | None] = [None]
        self._depths = [0]  # of each cover: how many lie beneath one another
        self._ranks: list[Rank] = [NO_RANK]
        # Most outlines repeat these parts of others.
        self._break = lru_cache(_PARTS_KEPT, typed=True)(self._read_break)
        self._needs = lru_cache(_PARTS_KEPT, typed=True)(self._read_needs)
        self._rank = lru_cache(_PARTS_KEPT, typed=True)(partial(_item, self._ranks))

    def add_cover(self, beneath: int, deal: int, piles: list[Any]) -> None:
        depth = _item(self._depths, beneath) + 1
        _require(depth <= self._cards + _DEALS and len(piles) <= _MOST_PILES)
        _require(all(len(pile) <= RUN_LENGTH for pile in piles))
        listed = frozenset(_pairs(pile, range(1, KING + 1), _SUITS) for pile in piles)
        self._covers.append(Cover(listed, _among(deal, range(_DEALS + 1)), self._covers[beneath]))
        self._depths.append(depth)

    def add_rank(self, cards: list[Any], loose: Any, bare: Any, grounded: Any, pairs: Any) -> None:
        _require(len(cards) <= _COPIES)
        own, named = range(len(cards)), _pairs(cards, _SUITS, range(self._width))
        loose, bare, grounded = (
            frozenset([_among(card, own) for card in marked]) for marked in (loose, bare, grounded)
        )
        lying = frozenset(_pairs(pairs, own, range(_COPIES)))
        self._ranks.append(Rank(named, loose, bare, grounded, lying))

    def outline(self, deals: int, breaks: list[Any], ranks: list[Any], needs: list[Any]) -> Outline:
        _require((len(breaks), len(ranks), len(needs)) == (self._width, RUN_LENGTH, _DEALS))
        return Outline(
            _among(deals, range(deals_left(self._start) + 1)),
            tuple([None if last is None else self._break(*last) for last in breaks]),
            (NO_RANK, *map(self._rank, ranks), NO_RANK),
            (NO_CARDS, *starmap(self._needs, needs)),
        )

    def table(self, text: str) -> Table:
        """From such as "10/2 KS5D7H/0 ": the stock, then face-down counts and cards."""
        _require(len(text) <= 2 * self._cards + 5 * (self._width + 1))
        left, *columns = text.split("/")
        downs, piles = zip(*(column.split(" ") for column in columns), strict=True)
        cards = [[pile[i : i + 2] for i in range(0, len(pile), 2)] for pile in piles]
        hidden, stock = list(map(int, downs)), self._start.stock
        _require(len(cards) == self._width and RANK.keys() >= set().union(*cards))
        _require(all(0 <= down <= len(own) for down, own in zip(hidden, cards, strict=True)))
        stock = stock[len(stock) - _among(int(left), range(len(stock) + 1)) :]
        return Table(cards, hidden, stock, self._start.rules)

    def _read_needs(self, *counts: int) -> Counts:
        _require(len(counts) in (0, RUN_LENGTH))
        _require(all(type(n) is int and abs(n) <= self._cards for n in counts))
        return (0, *counts) if counts else NO_CARDS

    def _read_break(self, rank: int, card: int, cover: int) -> Break:
        place = _among(rank, range(1, KING + 1)), _among(card, range(_COPIES))
        return Break(*place, _item(self._covers, cover))


def _require(fact: bool) -> None:
    if not fact:
        raise ValueError


def _among(number: int, allowed: range) -> int:
    if type(number) is not int or number not in allowed:
        raise ValueError
    return number


def _item(items: Sequence[Any], number: int) -> Any:
    return items[_among(number, range(len(items)))]


def _pairs(pairs: list[Any], firsts: range, seconds: range) -> tuple[tuple[int, int], ...]:
    return tuple([(_among(first, firsts), _among(second, seconds)) for first, second in pairs])
