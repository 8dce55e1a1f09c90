"""Solvitaire's JSON deals. A lower-case suit is face down, and the stock's last card is dealt
first."""

import re
from typing import Any

from solver.formats.json.values import check_keys, expect
from solver.formats.loaded import Loaded, Settings, assemble
from solver.game.cards import RANKS, UNKNOWN, Card
from solver.game.errors import InputError, quoted
from solver.game.games import GAMES, MRS_MOP
from solver.game.position import Position, has_unknown

PILES = "tableau piles"
_RULES = Settings(removal="own-column", dealing="relaxed")
_MASKED = "##"  # how Solvitaire prints a face-down card
_CARD = re.compile(r"(1[0-3]|[1-9ATJQK])([SHDC])", re.IGNORECASE | re.ASCII)


def deal_data(position: Position) -> dict[str, Any]:
    if has_unknown(position):
        raise InputError("Solvitaire's form cannot hold unknown cards")
    piles = [
        [_name(card, height < hidden) for height, card in enumerate(column)]
        for column, hidden in zip(position.columns, position.hidden, strict=True)
    ]
    stock = [_name(card, False) for card in reversed(position.stock)]
    return {PILES: piles, "stock": stock} if stock else {PILES: piles}


def read(data: dict[str, Any], flags: Settings) -> Loaded:
    filled = {key: value for key, value in data.items() if value}
    check_keys(filled, (PILES, "stock", "foundations"), "Solvitaire's deal")
    piles = [
        expect(pile or [], list, f"pile {number}")
        for number, pile in enumerate(expect(data[PILES], list, f'"{PILES}"'), 1)
    ]
    columns = [[_card(name, f"pile {n}") for name in pile] for n, pile in enumerate(piles, 1)]
    stock = [_card(name, "the stock") for name in expect(data.get("stock") or [], list, '"stock"')]
    open_game = len(piles) == GAMES[MRS_MOP].width
    hidden = [0 if open_game else _face_down(pile, n) for n, pile in enumerate(piles, 1)]
    return assemble(columns, hidden, stock[::-1], _RULES, flags)


def _name(card: Card, face_down: bool) -> str:
    return card[0].replace("T", "10") + (card[1].lower() if face_down else card[1])


def _card(name: object, where: str) -> Card:
    if name == _MASKED:
        return UNKNOWN
    if not isinstance(name, str) or not (match := _CARD.fullmatch(name)):
        raise InputError(f"{where}: {quoted(name)} is not a card")
    rank, suit = (part.upper() for part in match.groups())
    return (RANKS[int(rank) - 1] if rank.isdigit() else rank) + suit


def _face_down(pile: list[str], number: int) -> int:
    down = [name == _MASKED or name[-1].islower() for name in pile]
    if down != sorted(down, reverse=True):
        raise InputError(f"pile {number}: a face-down (lower-case) card lies on a face-up one")
    return sum(down)
