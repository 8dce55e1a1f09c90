"""How many suits a file's cards have, and which.

Programs differ in the suits of their easier games. Cobweb works in ♠, or ♠ and ♥, so a two-suit
game in ♣ and ♦ is renamed as it is read, and `Position.shown_suits` gives the names back.
"""

from collections import Counter
from dataclasses import replace

from solver.game.cards import DECK_SUITS, SUITS, UNKNOWN, Card
from solver.game.errors import plural
from solver.game.games import GAMES
from solver.game.position import Position, cards_of


def in_usual_suits(position: Position, suits: int | None) -> tuple[Position, tuple[str, ...]]:
    """The position in `suits` suits, or as many as its cards show, and what that assumed."""
    counts = Counter(cards_of(position))
    unknown = counts.pop(UNKNOWN, 0)
    seen = sorted({card[1] for card in counts}.union(position.removed or ()), key="SCHD".index)
    mostly_unknown = unknown > counts.total()
    number = suits or _suits_shown(counts, seen, GAMES[position.game].decks, mostly_unknown)
    position = replace(position, rules=replace(position.rules, suits=number))
    if len(seen) <= number <= 2 and not set(seen) <= set(DECK_SUITS[number]):
        position = _renamed(position, "".join(seen))
    if suits or not mostly_unknown or number == 4:
        return position, ()
    return position, (f"the game has {plural(number, 'suit')}, as seen so far; or give --suits",)


def _suits_shown(counts: Counter[Card], seen: list[str], decks: int, mostly_unknown: bool) -> int:
    """One or two extra copies of a card are slips. More of them show a game in fewer suits."""

    def overflows(suits: int) -> bool:
        return sum(count > decks * 4 // suits for count in counts.values()) > 2

    if set(seen) <= {"S"} or (len(seen) == 1 and (mostly_unknown or overflows(2))):
        return 1
    if set(seen) <= {"S", "H"} or (len(seen) <= 2 and (mostly_unknown or overflows(4))):
        return 2
    spades_doubled = sum(n > decks for card, n in counts.items() if card[1] == "S") > 2
    return 3 if "D" not in seen and spades_doubled else 4


def _renamed(position: Position, seen: str) -> Position:
    names = str.maketrans(seen, SUITS[: len(seen)])
    *columns, stock, removed = (
        tuple(name.translate(names) for name in pile)
        for pile in (*position.columns, position.stock, position.removed or ())
    )
    return replace(
        position,
        columns=tuple(columns),
        stock=stock,
        removed=position.removed and removed,
        shown_suits=seen + SUITS[len(seen) :],
    )
