"""What the readers of other programs' saved games share."""

import logging
import operator
import struct
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from xml.etree.ElementTree import Element, ParseError

from solver.formats.loaded import Loaded, Settings
from solver.game.cards import RANKS, Card
from solver.game.deck import unseen_cards
from solver.game.errors import IllegalMoveError, InputError
from solver.game.moves import Move
from solver.game.position import Position
from solver.game.rules import Rules

_RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king".split()  # noqa: SIM905
_SUIT_WORDS = {"spades": "S", "hearts": "H", "diamonds": "D", "clubs": "C"}
_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, StopIteration, OverflowError)

_log = logging.getLogger(__name__)


@contextmanager
def reading(kind: str) -> Iterator[None]:
    """Turn whatever a damaged save trips over into one error."""
    try:
        yield
    except InputError:
        raise
    except ParseError as error:
        raise InputError(f"this {kind} save is damaged: {error}") from None
    except (*_DAMAGE, struct.error, MemoryError):
        raise InputError(f"this {kind} save is damaged or cut short") from None


def parse_xml(text: str) -> Element:
    from defusedxml.ElementTree import fromstring

    root: Element = fromstring(text.lstrip(), forbid_dtd=True)
    return root


def card_in_words(rank: str, suit: str) -> Card:
    return RANKS[_RANK_WORDS.index(rank.lower())] + _SUIT_WORDS[suit.lower()]


def stated(game: str, rules: Rules, suits: int | None = None) -> Settings:
    return Settings(suits, rules.removal, rules.dealing, game)


def with_history(loaded: Loaded, start: Position, moves: Sequence[Move], flags: Settings) -> Loaded:
    """A save with the moves that led to it, if the referee finds that they do.

    The save may have more cards face down: PySolFC lets a player deal onto a card not yet turned.
    """
    start, saved = replace(start, rules=flags.applied_to(start.rules)), loaded.position
    unseen_cards(start)  # a wrong number of suits may fit the last table, but not the first
    with suppress(IllegalMoveError):
        end = start.play(*moves)
        turned = all(map(operator.le, end.hidden, saved.hidden))
        if turned and replace(end, hidden=saved.hidden) == saved:
            return replace(loaded, start=start.play(), moves=tuple(moves), played=True)
    _log.warning("The save's moves do not lead to its table under these rules; using the table.")
    return loaded
