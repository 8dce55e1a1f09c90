"""One self-contained HTML page. The referee works out every frame; the page only draws them."""

import html
import json
from collections.abc import Iterator, Sequence
from importlib.resources import files
from itertools import count, islice
from string import Template
from typing import Any

from solver.analysis.bound import length_text, lower_bound
from solver.formats.typed.printing import move_texts
from solver.game.cards import RUN_LENGTH
from solver.game.errors import plural
from solver.game.moves import Deal, Line, Remove, Shift
from solver.game.position import Position, as_shown, cards_of, lay_out
from solver.game.result import UNDECIDED, UNWINNABLE, Verdict
from solver.game.table import Finished

_ENDINGS = {
    UNWINNABLE: "This deal cannot be won.",
    UNDECIDED: "The search ran out before it could say whether this deal can be won.",
}


def page(
    position: Position,
    moves: Line,
    verdict: Verdict | None,
    title: str,
    why: str | None,
    covered: Sequence[int],
) -> str:
    won, length = position.play(*moves).won, len(moves)
    if won:
        summary, ending = length_text(length, lower_bound(position)), f"Won in {length} moves."
    elif verdict in _ENDINGS and not moves:
        summary, ending = verdict, _ENDINGS[verdict]
    else:
        summary, ending = f"{plural(length, 'move')} played", "End of the moves." * bool(moves)
    is_lost = verdict == UNWINNABLE and not moves
    game = {
        "cards": list(cards_of(as_shown(position))),
        "frames": list(_frames(position, moves)),
        "texts": list(move_texts(position, moves)),
        "ending": ending,
        "why": why if is_lost else "",
        "buried": list(covered) if is_lost else [],
    }
    return Template(_asset("page.html")).substitute(
        title=html.escape(title),
        summary=html.escape(f"{summary} · {position.rules}"),
        style=_asset("page.css"),
        script=_asset("page.js"),
        game=json.dumps(game, separators=(",", ":")).replace("<", "\\u003c"),
    )


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def _frames(position: Position, moves: Line) -> Iterator[dict[str, Any]]:
    """Where each card lies before each move and after the last, and what moves next.

    Cards go by number, so that the page can tell twins apart as they travel.
    """
    table, numbers = lay_out(position), count()
    columns = [list(islice(numbers, len(column))) for column in position.columns]
    stock = list(islice(numbers, len(position.stock)))
    finished: list[list[int]] = []
    for move in (*moves, None):
        frame = {
            "columns": [column.copy() for column in columns],
            "hidden": table.hidden.copy(),
            "stock": stock.copy(),
            "finished": finished.copy(),
            "moving": [],
            "target": None,
        }
        if isinstance(move, Shift):
            giver = columns[move.source - 1]
            frame |= {"moving": giver[-move.count :], "target": move.target - 1}
            columns[move.target - 1] += giver[-move.count :]
            del giver[-move.count :]
        elif isinstance(move, Deal):
            frame["moving"] = stock[: len(columns)]
            for column in columns[: len(stock)]:
                column.append(stock.pop(0))
        elif isinstance(move, Remove):
            frame["moving"] = columns[move.column - 1][-RUN_LENGTH:]
        yield frame
        if move is not None:
            table.events.clear()
            table.play(move)
            for event in (event for event in table.events if isinstance(event, Finished)):
                finished.append(columns[event.column - 1][-RUN_LENGTH:])
                del columns[event.column - 1][-RUN_LENGTH:]
