"""Positions and results as plain HTML tables, for Jupyter."""

from html import escape
from itertools import zip_longest

from solver.formats.typed.printing import move_texts
from solver.game.cards import Card, face
from solver.game.games import GAMES
from solver.game.position import Position, as_shown
from solver.game.result import Result


def show_in_notebooks() -> None:
    """Jupyter looks for a method of this name. `game` cannot define it: it knows of no viewer."""
    Position._repr_html_ = position_html  # type: ignore[attr-defined]
    Result._repr_html_ = result_html  # type: ignore[attr-defined]


def position_html(position: Position) -> str:
    position = as_shown(position)
    numbers = "".join(f"<th>{number}</th>" for number in range(1, len(position.columns) + 1))
    rows = (
        "".join(
            f"<td>{_card(card, height < hidden) if card else ''}</td>"
            for card, hidden in zip(row, position.hidden, strict=True)
        )
        for height, row in enumerate(zip_longest(*position.columns))
    )
    body = "".join(f"<tr>{row}</tr>" for row in (numbers, *rows))
    stock = f"<p>Stock: {' '.join(map(_card, position.stock))}</p>" if position.stock else ""
    caption = f"<caption>{GAMES[position.game].title}: {position.rules}</caption>"
    return f"<table>{caption}{body}</table>{stock}"


def result_html(result: Result) -> str:
    texts = enumerate(move_texts(result.position, result.moves, _card), 1)
    rows = "".join(
        f'<tr><th>{n}</th><td style="text-align:left">{text}</td></tr>' for n, text in texts
    )
    moves = f"<details><summary>{len(result.moves)} moves</summary><table>{rows}</table></details>"
    verdict = f"<p><b>{escape(result.verdict)}</b> {escape(result.why or '')}</p>"
    return position_html(result.position) + verdict + (moves if result.moves else "")


def _card(card: Card, face_down: bool = False) -> str:
    text = f"[{face(card)}]" if face_down else face(card)
    style = "color:#d22;" * (card[1] in "HD") + "opacity:.6" * face_down
    return f'<span style="{style}">{escape(text)}</span>'
