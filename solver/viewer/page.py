"""One self-contained HTML page. The referee works out every frame; the page only draws them."""

import base64
import html
import json
import re
from collections.abc import Sequence
from pathlib import Path
from string import Template

from solver.formats.typed.printing import move_texts
from solver.game.bound import length_text, lower_bound
from solver.game.errors import plural
from solver.game.frames import frame_of
from solver.game.goal import WIN, Goal
from solver.game.moves import Line
from solver.game.places import places_along
from solver.game.position import Position, as_shown, cards_of
from solver.game.result import UNDECIDED, UNWINNABLE, Verdict

WEB = Path(__file__).with_name("web")
_PARTS_BESIDE = """<link rel="stylesheet" href="table.css">
<link rel="stylesheet" href="replay.css">
<script type="module" src="replay.js"></script>"""
_ENDINGS = {
    UNWINNABLE: "This deal cannot {}.",
    UNDECIDED: "The search ran out before it could say whether this deal can {}.",
}


def page(
    position: Position,
    moves: Line,
    verdict: Verdict | None,
    title: str,
    why: str | None,
    covered: Sequence[int],
    goal: Goal = WIN,
    stands_alone: bool = True,
) -> str:
    """One that does not stand alone takes its style and its script from beside the coach's page."""
    length = len(moves)
    aim = "be won" if goal == WIN else f"give {goal}"
    if goal.is_finished_on(position.play(*moves), position):
        summary = length_text(position, moves, lower_bound(position, goal), goal)
        feat = "Won" if goal.runs is None else f"{plural(goal.runs, 'run')} finished"
        ending = f"{feat} in {plural(length, 'move')}."
    elif verdict in _ENDINGS and not moves:
        summary, ending = verdict, _ENDINGS[verdict].format(aim)
    else:
        summary, ending = f"{plural(length, 'move')} played", "End of the moves." * bool(moves)
    is_lost = verdict == UNWINNABLE and not moves
    game = {
        "cards": list(cards_of(as_shown(position))),
        "frames": [*map(vars, map(frame_of, places_along(position, moves), (*moves, None)))],
        "texts": list(move_texts(position, moves)),
        "ending": ending,
        "why": why if is_lost else "",
        "buried": list(covered) if is_lost else [],
    }
    return Template(asset("replay.html")).substitute(
        title=html.escape(title),
        summary=html.escape(f"{summary} · {position.rules}"),
        parts=_parts_within() if stands_alone else _PARTS_BESIDE,
        game=json.dumps(game, separators=(",", ":")).replace("<", "\\u003c"),
    )


def asset(name: str) -> str:
    return (WEB / name).read_text(encoding="utf-8")


def _parts_within() -> str:
    style, script = asset("table.css") + asset("replay.css"), _standing_alone("replay.js")
    return f'<style>\n{style}</style>\n<script type="module">\n{script}</script>'


def _standing_alone(module: str) -> str:
    """Its source, with that of each module that it imports in place of the address."""

    def address(found: re.Match[str]) -> str:
        source = base64.b64encode(_standing_alone(found[1]).encode()).decode()
        return f'from "data:text/javascript;base64,{source}"'

    return re.sub(r'from "\./([\w-]+\.js)"(?=;)', address, asset(module))
