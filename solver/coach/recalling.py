"""Carrying the hidden cards that are known over to a later table of the same game.

Face-down cards and the stock stay where they were dealt. So does a card that lies on a face-down
one: had it moved, that would have turned up. Those show whether it is the same game.
"""

from collections import Counter
from dataclasses import replace

from solver.coach.drafts import draft_of
from solver.game.cards import UNKNOWN, Card, whole_run
from solver.game.doubts import Draft, spare_cards
from solver.game.position import Position, cards_of
from solver.game.sitting import Sitting

_MOST_SLIPS = 3  # either table may have a card or two wrong


def recalled(draft: Draft, sitting: Sitting) -> Draft | None:
    """With every known card that still fits. None if it is another game, or that adds nothing."""
    old, new = draft_of(sitting.start).position, draft.position
    if (old.game, len(old.columns)) != (new.game, len(new.columns)):
        return None
    piles = zip(old.columns, old.hidden, strict=True)
    unmoved = [column[: hidden + 1] if hidden else () for column, hidden in piles]
    new = replace(new, rules=old.rules)
    whole = _filled(new, unmoved, old.stock, but=set())
    spare = spare_cards(whole)
    surplus = {card for card in cards_of(whole) if card != UNKNOWN and spare[card] < 0}
    vanished = (_known(old) - _known(whole)).total()
    if _unlike(new, unmoved) + len(surplus) + vanished > _MOST_SLIPS:
        return None
    position = _filled(new, unmoved, old.stock, but=surplus)
    return draft._replace(position=position) if position != new else None


def _filled(
    new: Position, unmoved: list[tuple[Card, ...]], stock: tuple[Card, ...], but: set[Card]
) -> Position:
    def merged(now: tuple[Card, ...], before: tuple[Card, ...]) -> tuple[Card, ...]:
        pairs = zip(now, before + (UNKNOWN,) * len(now), strict=False)
        return tuple(old if card == UNKNOWN and old not in but else card for card, old in pairs)

    piles = zip(new.columns, unmoved, new.hidden, strict=True)
    columns = tuple(merged(now, before[:hidden]) for now, before, hidden in piles)
    return replace(new, columns=columns, stock=merged(new.stock[::-1], stock[::-1])[::-1])


def _unlike(new: Position, unmoved: list[tuple[Card, ...]]) -> int:
    """How many of the cards that cannot have moved differ."""
    piles = zip(new.columns, unmoved, new.hidden, strict=True)
    pairs = (zip(now[: n + 1], before, strict=False) for now, before, n in piles if n)
    return sum(a != b and UNKNOWN not in (a, b) for own in pairs for a, b in own)


def _known(position: Position) -> Counter[Card]:
    finished = (card for suit in position.removed or () for card in whole_run(suit))
    return Counter(card for card in (*cards_of(position), *finished) if card != UNKNOWN)
