"""KPatience's saved games: XML that lists, state by state, the cards that changed place."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from xml.etree.ElementTree import Element

from solver.deals import NUMBERINGS
from solver.formats.loaded import Loaded, Settings, assemble
from solver.formats.saves.shared import card_in_words, parse_xml, reading, stated, with_history
from solver.game.cards import Card
from solver.game.errors import InputError, quoted
from solver.game.games import SPIDER
from solver.game.moves import Deal, Move, Shift
from solver.game.position import Position
from solver.game.rules import overridden

_COLUMNS = [f"stack{index}" for index in range(10)]
_STOCKS = [f"redeals{index}" for index in range(5)]
_FINISHED = [f"legs{index}" for index in range(8)]


def matches(text: str) -> bool:
    return (
        text.lstrip().startswith("<")
        and re.search(r"<(kpat-game|dealer)\b", text[:1000]) is not None
    )


def read(text: str, flags: Settings) -> Loaded:
    if "<kpat-game" not in text[:1000]:
        raise InputError(
            "this is a KPatience save in its old <dealer> form: open it there and save it anew"
        )
    with reading("KPatience"):
        root = parse_xml(text)
        if (game := root.get("game-type")) != "spider":
            raise InputError(f"this KPatience save is of {quoted(game)}, not of Spider")
        suits = int(root.attrib["game-type-options"])
        rules = overridden(NUMBERINGS["kpat"].rules, suits=suits)
        tables = [replace(table, rules=rules) for table in _tables(root)]
        now = tables[-1]
        loaded = assemble(now.columns, now.hidden, now.stock, stated(SPIDER, rules, suits), flags)
        loaded = replace(loaded, seed=int(root.attrib["deal-number"]), numbering="kpat")
        settled = [table.play() for table in tables]
        moves = [_move(old, new) for old, new in pairwise(settled) if old != new]
        return with_history(loaded, settled[0], moves, flags)


def _tables(root: Element) -> Iterator[Position]:
    """The table after each state up to the current one. Later states were taken back."""
    piles: dict[str, list[int]] = {name: [] for name in _COLUMNS + _STOCKS + _FINISHED}
    cards: dict[int, Card] = {}
    face_up: dict[int, bool] = {}
    for state in root.findall("state"):
        for change in state.findall("move"):
            pile, height = piles[change.attrib["pile"]], int(change.attrib["position"])
            for offset, card in enumerate(change.findall("card")):
                number = int(card.attrib["id"])
                cards[number] = card_in_words(card.attrib["rank"], card.attrib["suit"])
                if "turn" in card.attrib:
                    face_up[number] = card.get("turn") == "face-up"
                for other in piles.values():
                    if number in other:
                        other.remove(number)
                pile.insert(height + offset, number)
        if len(cards) != 104:
            raise ValueError("not a whole deck")
        yield Position(
            tuple(tuple(cards[n] for n in piles[name]) for name in _COLUMNS),
            tuple(sum(not face_up[n] for n in piles[name]) for name in _COLUMNS),
            tuple(cards[n] for name in _STOCKS for n in reversed(piles[name])),
        )
        if state.get("current") == "true":
            return


def _move(old: Position, new: Position) -> Move:
    """The move between two tables. If there is none, the referee will reject the one returned."""
    if old.stock != new.stock:
        return Deal()
    changed = {i + 1 for i, column in enumerate(old.columns) if column != new.columns[i]}
    shifts = (m for m in old.legal_moves() if isinstance(m, Shift) and m.source in changed)
    return next((move for move in shifts if old.play(move) == new), Shift(0, 0))
