"""Writing a proof down: from the journal's notes to the clauses of a certificate.

`docs/proofs.md` has the format. Nothing here is trusted, since the checker takes nothing on trust.
"""

from collections.abc import Iterator
from itertools import chain
from typing import Any, TypeAlias

from solver.engine.board.columns import KING, Space
from solver.engine.board.moves import DEALS_LEFT
from solver.engine.board.packing import cards_in
from solver.engine.relaxed.journal import COVER_NOTE, HELD_NOTE, OUTLINE_NOTE, Journal
from solver.engine.relaxed.outline import BARE, EXPOSED, GROUNDED, LOOSE
from solver.engine.runtime.kernel import Array
from solver.engine.runtime.sizes import MAX_DEALS
from solver.game.position import Position, deals_left

Clause: TypeAlias = list[Any]

_RANK_WORDS = slice(2, 2 + 3 * KING)  # of an outline's note
_NEED_WORDS = slice(_RANK_WORDS.stop, _RANK_WORDS.stop + MAX_DEALS)


class Clauses:
    """Collects the notes slice by slice, since a later outline may make an earlier one needless."""

    def __init__(self, position: Position) -> None:
        self._position = position
        self._covers: dict[int, list[int]] = {}  # the notes, by hash
        self._outlines: dict[int, dict[int, Array]] = {}  # by key, then by their choices
        self._positions: list[Clause] = []
        self._written = 0  # covers
        self._texts = RowTexts(position)

    def __len__(self) -> int:
        return len(self._outlines) + len(self._positions) + len(self._covers)

    def take(self, journal: Journal, space: Space) -> None:
        notes, at = journal.notes[: journal.facts["noted"]], 0
        while at < len(notes):
            kind, length = notes[at : at + 2].tolist()
            words, at = notes[at + 2 : at + 2 + length], at + 2 + length
            if kind == COVER_NOTE:
                self._covers.setdefault(int(words[0]), words[1:].tolist())
            elif kind == OUTLINE_NOTE:
                self._add_outline(words.copy())
            else:
                name = "held" if kind == HELD_NOTE else "position"
                self._positions.append([name, self._texts.of(words.tolist(), space)])
        journal.facts["noted"] = 0

    def __iter__(self) -> Iterator[Clause]:
        if len(self._position.stock) % len(self._position.columns):
            yield ["singly"]
        yield from self._positions
        covers: dict[int, int] = {}
        self._written = 0
        ranks = {(0, 0, 0): 0}
        for note in chain.from_iterable(map(dict.values, self._outlines.values())):
            words = note.tolist()
            triples = list(zip(*[iter(words[_RANK_WORDS])] * 3, strict=True))
            for triple in triples:
                if triple not in ranks:
                    ranks[triple] = len(ranks)
                    yield _rank_clause(*triple)
            breaks = []
            for cover, card in zip(*[iter(words[_NEED_WORDS.stop :])] * 2, strict=True):
                if card and cover not in covers:
                    yield from self._cover_clauses(cover, covers)
                breaks.append(
                    [card >> 8, (card & 255).bit_length() - 1, covers[cover]] if card else None
                )
            needs = [_nibbles(counts) if counts else [] for counts in words[_NEED_WORDS]]
            yield ["outline", words[1], breaks, [ranks[triple] for triple in triples], needs]

    def _add_outline(self, words: Array) -> None:
        """In place of those that it holds. Every third word is of tags, which do not matter."""
        key, choices = int(words[0]), words[_RANK_WORDS].reshape(KING, 3)[:, :2]
        bits, old = int.from_bytes(choices.tobytes()), self._outlines.get(key, {})
        kept = {other: note for other, note in old.items() if other | bits != bits}
        self._outlines[key] = kept | {bits: words}

    def _cover_clauses(self, cover: int, numbers: dict[int, int]) -> Iterator[Clause]:
        """Those of a cover and of all beneath it that have no number yet. The table's is 0."""
        beneath, deal, *piles = self._covers[cover]
        if piles and beneath not in numbers:
            yield from self._cover_clauses(beneath, numbers)
        self._written += bool(piles)
        numbers[cover] = self._written if piles else 0
        if piles:
            yield ["cover", numbers[beneath], deal, [_pile(word) for word in piles]]


class RowTexts:
    """Rows as a certificate writes them."""

    def __init__(self, start: Position) -> None:
        self._start = start
        self._columns: dict[int, str] = {}  # by number

    def of(self, row: list[int], space: Space) -> str:
        width, stock = len(self._start.columns), len(self._start.stock)
        left = max(0, stock - width * (deals_left(self._start) - row[DEALS_LEFT]))
        return "/".join([str(left), *(self._column_text(number, space) for number in row[:width])])

    def _column_text(self, number: int, space: Space) -> str:
        if number not in self._columns:
            cards, hidden = cards_in(space, number)
            self._columns[number] = f"{hidden} {''.join(cards)}"
        return self._columns[number]


def _bits(word: int) -> list[int]:
    return [bit for bit in range(8) if word >> bit & 1]


def _nibbles(word: int) -> list[int]:
    return [word >> 4 * rank & 15 for rank in range(1, KING + 1)]


def _pile(word: int) -> list[list[int]]:
    return [[rank, suits] for rank, suits in enumerate(_nibbles(word), 1) if suits][::-1]


def _rank_clause(parents: int, marks: int, tags: int) -> Clause:
    slots = _bits(marks >> EXPOSED)
    cards = [[tags >> 8 * slot + 4 & 15, tags >> 8 * slot & 15] for slot in slots]
    pairs = [[slot, parent] for slot in slots for parent in _bits(parents >> 8 * slot)]
    return ["rank", cards, *(_bits(marks >> mark) for mark in (LOOSE, BARE, GROUNDED)), pairs]
