"""Working out from a look at the player's table what they did, and which cards turned up."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from solver.game.cards import RANK, RUN_LENGTH, UNKNOWN, Card, shown_as
from solver.game.errors import InputError
from solver.game.games import GAMES
from solver.game.moves import Line
from solver.game.position import lay_out
from solver.game.sitting import Sitting
from solver.game.table import Table
from solver.game.view import Glimpse

# Costs are as in a glimpse.
_UNLIKE = 6.0  # a card that costs more does not look like its name
_CLEAR = 2.5  # a new card is named if any other name costs so much more
_MOST_SLIPS = 2  # in a picture: cards that do not look like their names, and wrong counts
_OWN_TABLES = 4000  # that moves of the player's own are followed to
_OWN_MOVES = 3


class CopyTooManyError(InputError):
    """A card that has just turned up was named, but the pack has no more of it."""


class Match(NamedTuple):
    sitting: Sitting
    has_strayed: bool  # from the advice
    unlike: list[int]  # the numbers of the cards that do not look like their names
    corrected: tuple[int, ...] = ()  # and of the doubtful ones that it gave another


def matched(sitting: Sitting, glimpse: Glimpse) -> Match | None:
    """None if no few moves lead to such a table, as when cards are in flight."""
    if len(glimpse.hidden) != len(sitting.start.columns):
        return None
    best, least = None, 1 if glimpse.is_exact else 1 + _MOST_SLIPS
    for guess, has_strayed in _guesses(sitting, glimpse):
        guess = _with_aces_that_left(guess, glimpse)
        if _is_shaped_like(lay_out(guess.table), glimpse, aces=False):
            unlike = _unlike(guess, glimpse)
            counts = zip(guess.table.hidden, glimpse.hidden, strict=True)
            if (slips := len(unlike) + sum(abs(a - b) for a, b in counts)) < least:
                best, least = Match(guess, has_strayed, unlike), slips
        if least == 0:
            break
    if not best:
        return None
    sitting = _with_doubts_cleared(best.sitting, glimpse)
    corrected = tuple(n for n in best.sitting.doubtful if sitting.cards[n] != best.sitting.cards[n])
    return best._replace(sitting=_with_new_cards(sitting, glimpse), corrected=corrected)


def _guesses(sitting: Sitting, glimpse: Glimpse) -> Iterator[tuple[Sitting, bool]]:
    """Those of the right shape, the likeliest first, and whether each strays from the advice."""
    advice, played = sitting.advice, sitting.played
    if _is_shaped_like(lay_out(sitting.table), glimpse):
        yield sitting, False
    undo, moves = (advice.undo, advice.moves) if advice else (0, ())
    kept = len(played) - undo
    advised = _along(lay_out(sitting.start.play(*played[:kept])), moves)
    for made, table in enumerate(advised):
        if (made or undo) and _is_shaped_like(table, glimpse):
            yield sitting.followed(bool(undo) + made), False
    earlier = _along(lay_out(sitting.start), played)[:-1]
    for count, table in enumerate(reversed(earlier), 1):
        if _is_shaped_like(table, glimpse):
            yield sitting.taken_back(count), count > undo
    starts: list[tuple[int, Line, Table]] = [(len(played), (), lay_out(sitting.table))]
    starts += [(kept, moves[:made], table) for made, table in enumerate(advised[:12])]
    starts += [(len(earlier) - 1, (), table) for table in earlier[-1:]]
    for stop, line, table in islice(_own_moves(starts), _OWN_TABLES):
        if _is_shaped_like(table, glimpse):
            yield sitting.moved(stop, line), True


def _along(table: Table, moves: Line) -> list[Table]:
    tables = [table]
    for move in moves:
        tables.append(tables[-1].copy())
        tables[-1].play(move)
    return tables


def _own_moves(level: list[tuple[int, Line, Table]]) -> Iterator[tuple[int, Line, Table]]:
    """Breadth first, and never past a card that has not been named."""
    seen = set()
    for _ in range(_OWN_MOVES):
        parents, level = level, []
        for stop, line, table in parents:
            if any(column[-1:] == [UNKNOWN] for column in table.columns):
                continue
            for move in table.legal_moves():
                (child := table.copy()).play(move)
                if (key := repr((child.columns, child.hidden))) not in seen:
                    seen.add(key)
                    level.append((stop, (*line, move), child))
                    yield level[-1]


def _is_shaped_like(table: Table, glimpse: Glimpse, aces: bool = True) -> bool:
    """By the numbers of face-up cards. With `aces`, a dealt card may have left with its run."""
    return all(
        len(column) - hidden == len(seen)
        or (aces and len(column) >= RUN_LENGTH and column[-1] == UNKNOWN)
        for column, hidden, seen in zip(table.columns, table.hidden, glimpse.face_up, strict=True)
    )


def _face_up(sitting: Sitting, glimpse: Glimpse) -> Iterator[tuple[int, dict[Card, float]]]:
    """The number of each face-up card, and how it looks."""
    places = sitting.places
    for column, hidden, seen in zip(places.columns, places.hidden, glimpse.face_up, strict=True):
        yield from zip(column[hidden:], seen, strict=False)


def _with_aces_that_left(sitting: Sitting, glimpse: Glimpse) -> Sitting:
    places, aces = sitting.places, {}
    for column, hidden, seen in zip(places.columns, places.hidden, glimpse.face_up, strict=True):
        if column and column[-1] in sitting.may_have_left and len(seen) < len(column) - hidden:
            aces[column[-1]] = "A" + sitting.cards[column[-2]][1]
    return sitting.named(aces) if aces else sitting


def _unlike(sitting: Sitting, glimpse: Glimpse) -> list[int]:
    return [
        number
        for number, costs in _face_up(sitting, glimpse)
        if (card := sitting.cards[number]) != UNKNOWN
        and number not in sitting.doubtful
        and costs.get(shown_as(card, sitting.start.shown_suits), math.inf) > _UNLIKE
    ]


def _with_doubts_cleared(sitting: Sitting, glimpse: Glimpse) -> Sitting:
    """A doubtful card that now shows clearly takes that name. If the pack has none to spare,
    a doubtful one that had the name takes the old one in exchange."""
    looks = dict(_face_up(sitting, glimpse))
    for number in sitting.doubtful:
        if not (clear := _clear_name(sitting, looks.get(number, {}))):
            continue
        old, names = sitting.cards[number], {number: clear}
        if clear != old and not sitting.has_room_for(clear):
            twins = [n for n in sitting.doubtful if sitting.cards[n] == clear]
            twins = [n for n in twins if _clear_name(sitting, looks.get(n, {})) != clear]
            if not twins:
                continue
            names[twins[0]] = old
        doubtful = tuple(n for n in sitting.doubtful if n != number)
        sitting = replace(sitting if clear == old else sitting.named(names), doubtful=doubtful)
    return sitting


def _clear_name(sitting: Sitting, costs: dict[Card, float]) -> Card | None:
    """In Cobweb's suits, if the card looks like just one of the pack's."""
    start = sitting.start
    suits = set(GAMES[start.game].runs(start.rules.suits))
    own = {c: costs.get(shown_as(c, start.shown_suits), math.inf) for c in RANK if c[1] in suits}
    first, second, *_ = sorted(own, key=own.__getitem__)
    return first if own[first] < _CLEAR < own[second] - _CLEAR else None


def _with_new_cards(sitting: Sitting, glimpse: Glimpse) -> Sitting:
    """A card that could be either of two is left for the player to name."""
    asked = set(sitting.asked)
    for number, costs in [pair for pair in _face_up(sitting, glimpse) if pair[0] in asked]:
        names = []
        for name in sorted(costs.keys() - {UNKNOWN}, key=lambda name: (costs[name], name)):
            if glimpse.is_exact:
                sitting = with_new_card(sitting, number, name)
                break
            with suppress(InputError):
                own, card = sitting.in_own_suits(name)
                names += [name] * own.has_room_for(card)
        first, second, *_ = *(costs[name] for name in names), math.inf, math.inf
        if first < _UNLIKE and second - first > _CLEAR:
            sitting = with_new_card(sitting, number, names[0])
    return sitting


def with_new_card(sitting: Sitting, number: int, name: Card) -> Sitting:
    """`name` is in the player's own suits. A copy too many is refused."""
    sitting, card = sitting.in_own_suits(name)
    if not sitting.has_room_for(card):
        way = "fix or recheck" if sitting.copies_out_of_sight(card) else "fix one of"
        raise CopyTooManyError(f"{sitting.copies_text(card)}. If this card is right, {way} those")
    return sitting.named({number: card})
