"""Checking a certificate: positions and outlines that hold the start, hold no win, and that no
move leaves. Nothing is searched. `docs/proofs.md` has the format."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import Any

from solver.checker.clauses import Clauses
from solver.checker.dealing import dealt, dealt_singly
from solver.checker.outlines import (
    KING,
    Outline,
    finishing_kings,
    is_closed,
    movable_cards,
    outline_of,
    spare_of,
    trimmed,
    unbroken,
)
from solver.checker.starving import is_starved
from solver.checker.tightening import Place, cases, doubts, meet, tightened
from solver.game.bound import moves_owed
from solver.game.errors import plural, quoted
from solver.game.goal import WIN, Goal, cards_in_play
from solver.game.position import Position, deals_left, lay_out
from solver.game.table import Table

BYTES_PER_CLAUSE = 1600
_BYTES_PER_PAIR = 150  # of numbers, in a clause's piles or pairs
_UNBROKEN = "what follows when a break is undone"
_DAMAGE = (LookupError, TypeError, ValueError, AttributeError)


class FlawError(Exception):
    """The certificate does not prove the loss."""


class Certificate:
    """Built clause by clause. It is trusted in nothing, not even in being well formed."""

    def __init__(self, start: Position, goal: Goal = WIN) -> None:
        self._within, self._cards_kept = goal.within, goal.cards_kept(start)
        self._start, self._clauses = start, Clauses(start)
        self._deals_singly = False
        self.size = 0  # in bytes, roughly
        self.outlines: dict[object, list[Outline]] = {}
        self.positions: dict[str, tuple[str, bool]] = {}  # as written, and whether it is held
        self.reached: dict[str, tuple[str, int]] = {}  # as written, and in how many moves

    def add(self, clause: Any) -> None:
        try:
            self._add(*clause)
        except _DAMAGE:
            raise FlawError(f"it has the malformed clause {quoted(clause)}") from None

    def checks(self) -> Iterator[bool]:
        """Yields often, so that the caller can keep the clock: True after each position and
        outline, and False within one."""
        if self.reached:
            self._require_reached(lay_out(self._start), 0)
        else:
            self._require_listed(lay_out(self._start), "the start")
        try:
            for text, moves in self.reached.values():
                for child in self._children(self._clauses.table(text)):
                    self._require_reached(child, moves + 1)
                yield True
            for text, is_held in self.positions.values():
                self._check_position(self._clauses.table(text), is_held)
                yield True
            for outline in chain.from_iterable(self.outlines.values()):
                yield from self._check_outline(outline)
                yield True
        except _DAMAGE:
            raise FlawError("one of its clauses names a card that is not there") from None

    def _check_position(self, table: Table, is_held: bool) -> None:
        if is_held:
            self._require_short_of_goal(table)
            return self._require_held(outline_of(table), "a position that it hands to the outlines")
        for child in self._children(table):
            self._require_listed(child, "the position after a move")

    def _children(self, table: Table) -> Iterator[Table]:
        """Of a position that the certificate lists."""
        self._require_short_of_goal(table)
        for move in table.legal_moves():
            child = table.copy()
            child.play(move)
            yield child

    def _require_short_of_goal(self, table: Table) -> None:
        if cards_in_play(table) <= self._cards_kept:
            raise FlawError("one of its positions is won")

    def _require_reached(self, table: Table, moves: int) -> None:
        """Unless it is too late: a position that is listed with fewer moves has more to spare."""
        if self._within is None:
            raise FlawError("it counts moves, but the goal does not")
        is_listed = self.reached.get(_identity(table), ("", math.inf))[1] <= moves
        if not is_listed and moves + moves_owed(table, self._cards_kept) <= self._within:
            raise FlawError(f"it does not list a position that {plural(moves, 'move')} can reach")

    def _check_outline(self, outline: Outline) -> Iterator[bool]:
        rules, width = self._start.rules, len(outline.breaks)
        stock = self._start.stock[(deals_left(self._start) - outline.deals_left) * width :]
        if is_starved(outline, stock):
            return
        spare, kings = spare_of(outline), finishing_kings(outline)
        if kings if outline.deals_left else not any(outline.breaks) and spare >= 2:
            raise FlawError("one of its outlines may hold a win")
        leaving = kings & outline.ranks[KING].loose if rules.removal == "own-column" else kings
        if leaving and self._cards_kept:
            raise FlawError("one of its outlines may finish a run")
        movable, grounds = movable_cards(outline, spare), spare > 0 and outline.deals_left > 0
        if not is_closed(outline, movable, grounds):
            raise FlawError("a move of a loose card leaves one of its outlines")
        if rules.removal != "own-column":
            movable[KING] |= kings
        for column, last in enumerate(outline.breaks):
            if last and last.card in movable[last.rank]:
                for after, card in unbroken(outline, column, last, grounds):
                    if outline.deals_left:
                        self._require_held(after, _UNBROKEN)
                    elif not self._is_held(after):
                        yield from self._check_cases(after, (last.rank, card))
                    yield False
        if outline.deals_left:
            cards = stock[:width]
            deal = dealt_singly if self._deals_singly and len(cards) < width else dealt
            for way in deal(outline, cards, rules.dealing == "relaxed"):
                if way:
                    self._require_held(way, "what follows a deal")
                yield False

    def _require_listed(self, table: Table, what: str) -> None:
        if _identity(table) not in self.positions:
            raise FlawError(f"it does not list {what}")

    def _require_held(self, outline: Outline, what: str) -> None:
        if not self._is_held(outline):
            raise FlawError(f"none of its outlines holds {what}")

    def _is_held(self, outline: Outline) -> bool:
        real = trimmed(outline)
        return not real or any(other.holds(real) for other in self.outlines.get(real.key, ()))

    def _check_cases(self, after: Outline, moved: Place) -> Iterator[bool]:
        """Once a break is undone with no stock, it is enough that each case is held."""
        unheld = [(after, self.outlines.get(after.key, []))]
        while unheld:
            outline, listed = unheld.pop()
            tight = tightened(outline, moved)
            if tight and not any(other.holds(tight) for other in listed):
                listed = [other for other in listed if meet(tight, other)]
                votes = Counter(doubt for other in listed for doubt in doubts(tight, other))
                if not votes:
                    raise FlawError(f"none of its outlines holds {_UNBROKEN}")
                doubt = max(votes, key=votes.__getitem__)
                unheld += [(case, listed) for case in cases(tight, doubt)]
            yield False

    def _add(self, kind: str, *parts: Any) -> None:
        self.size += BYTES_PER_CLAUSE
        match kind, parts:
            case "cover", (_, _, piles):
                self._clauses.add_cover(*parts)
                self.size += _BYTES_PER_PAIR * sum(map(len, piles))
            case "rank", (*_, pairs):
                self._clauses.add_rank(*parts)
                self.size += _BYTES_PER_PAIR * len(pairs)
            case "outline", _:
                outline = self._clauses.outline(*parts)
                self.outlines.setdefault(outline.key, []).append(outline)
            case (("position" | "held"), (text,)):
                self.positions[_identity(self._clauses.table(text))] = text, kind == "held"
            case "reached", (int(moves), text):
                self.reached[_identity(self._clauses.table(text))] = text, moves
            case "singly", ():
                self._deals_singly = True
            case _:
                raise ValueError


def _identity(table: Table) -> str:
    """Column order matters only while there is stock."""
    pairs = zip(table.hidden, table.columns, strict=True)
    columns = [f"{hidden} {''.join(column)}" for hidden, column in pairs]
    return "/".join([str(len(table.stock)), *(columns if table.stock else sorted(columns))])
