"""Positions and lines as text for people. `table` and `move_list` read them back."""

from collections.abc import Callable, Iterable, Iterator
from itertools import zip_longest

from solver.game.cards import SUITS, SYMBOLS, UNKNOWN, Card, face, shown_as
from solver.game.games import GAMES
from solver.game.moves import Deal, Move, Remove
from solver.game.position import Position, has_unknown, lay_out
from solver.game.table import Finished, Table, Turned

Namer = Callable[[Card], str]

_CELL = 6


def table_text(position: Position, name: Namer = face) -> str:
    """Columns side by side as on the screen, with face-down cards in brackets."""
    game, name = GAMES[position.game], _in_own_suits(name, position.shown_suits)
    face_up = ", face up" * (game.face_down and not any(position.hidden))
    lines = [f"Game: {game.title}", f"Rules: {position.rules}{face_up}"]
    if position.removed and has_unknown(position):
        symbols = (SYMBOLS[position.shown_suits[SUITS.index(s)]] for s in position.removed)
        lines.append("Removed: " + " ".join(symbols))
    lines.append("")
    lines.append(
        "".join(f" {number}".ljust(_CELL) for number in range(1, len(position.columns) + 1))
    )
    for height, row in enumerate(zip_longest(*position.columns)):
        cells = zip(row, position.hidden, strict=True)
        lines.append("".join(_cell(card, height < hidden, name) for card, hidden in cells))
    width = len(position.columns)
    if not any(position.columns):
        lines.append(" -".ljust(_CELL) * width)
    lines += [""] * bool(position.stock)
    for start in range(0, len(position.stock), width):
        lines.append("Stock: " + " ".join(map(name, position.stock[start : start + width])))
    return "\n".join(line.rstrip() for line in lines)


def move_texts(position: Position, moves: Iterable[Move], name: Namer = face) -> Iterator[str]:
    """Each move in words, with what follows from it."""
    table, own_name = lay_out(position), _in_own_suits(name, position.shown_suits)
    for move in moves:
        action = move_text(table, move, name)
        table.events.clear()
        table.play(move)
        events = table.events[isinstance(move, Remove) :]
        yield "; ".join([action, *(_event_text(event, own_name) for event in events)])


def move_text(table: Table, move: Move, name: Namer = face) -> str:
    name = _in_own_suits(name, table.shown_suits)
    if isinstance(move, Deal):
        dealt = table.stock[: len(table.columns)]
        return "deal from the stock" + (
            "" if UNKNOWN in dealt else f": {' '.join(map(name, dealt))}"
        )
    if isinstance(move, Remove):
        run = table.columns[move.column - 1]
        return f"take {name(run[-13])} to {name(run[-1])} off {move.column}"
    cards, taker = table.columns[move.source - 1][-move.count :], table.columns[move.target - 1]
    names = " ".join(map(name, cards))
    place = f"onto {name(taker[-1])}" if taker else "which is empty"
    return f"{names} from {move.source} to {move.target}, {place}"


def _in_own_suits(name: Namer, shown_suits: str) -> Namer:
    return lambda card: name(shown_as(card, shown_suits))


def _event_text(event: Turned | Finished, name: Namer) -> str:
    if isinstance(event, Turned):
        card = "a card" if event.card == UNKNOWN else name(event.card)
        return f"{card} turns up in {event.column}"
    return f"the run {name('K' + event.suit)} to {name('A' + event.suit)} leaves {event.column}"


def _cell(card: Card | None, face_down: bool, name: Namer) -> str:
    if card is None:
        return " " * _CELL
    text = f"[{name(card)}]" if face_down else f" {name(card)} "
    return text + " " * (_CELL - 2 - len(face(card)))
