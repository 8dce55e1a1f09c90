"""One blind game, as the tables at the ends of its plans."""

import random

import numpy as np

from solver.analysis.calibration import chance_of
from solver.analysis.decide import decide
from solver.deals import deal
from solver.engine.blind.chance import Forecaster, is_turning
from solver.engine.blind.features import (
    MOST_FEATURES,
    circumstances,
    column_features,
    unseen_features,
)
from solver.engine.blind.planner import Planner
from solver.engine.board.columns import Space
from solver.engine.runtime.building.jit import jitted
from solver.engine.runtime.kernel import Array, Struct, struct
from solver.game.games import SPIDER
from solver.game.limits import Limits
from solver.game.position import Position, lay_out
from solver.game.result import WINNABLE
from solver.game.table import Finished, Table
from solver.game.view import View

# What follows a table. A game may be left when it is as good as lost or won.
LOST, LEFT_LOST, GOES_ON, LEFT_WON, WON = range(5)
LESSON = np.dtype(
    [
        ("sequel", "u2"),
        ("circumstances", "u2", (5,)),
        ("count", "u2"),
        ("features", "u2", (MOST_FEATURES,)),
    ]
)
_SURE = 0.002  # a game whose forecast is this near to 0 or 1 teaches little,
_CUT_SHORT = 0.2  # so after each such plan it is left with this chance
_LAST_TRY = 8  # times the nodes of a plan
_RULES = {
    ("automatic", "strict"): 88,
    ("automatic", "relaxed"): 4,
    ("manual", "strict"): 4,
    ("own-column", "relaxed"): 4,
}


def varied_deal(seed: int, suits: int | None = None) -> Position:
    """Mostly Spider under the default rules, but some of every other kind."""
    chance = random.Random(f"deal {seed}")
    rules = chance.choices(list(_RULES), list(_RULES.values()))[0]
    game = chance.choices([SPIDER, "spiderette", "will-o-the-wisp"], [22, 1, 1])[0]
    suits = suits or chance.choices([4, 3, 2, 1], [50, 2, 28, 20])[0]
    return deal(game, seed, suits=suits, removal=rules[0], dealing=rules[1])


@jitted
def _describe(space: Space, forecaster: Forecaster, row: Array, lesson: Struct) -> bool:
    count = unseen_features(forecaster.notes.copies, lesson.features)
    for index in range(space.game.width):
        count = column_features(space, row[index], lesson.features, count)
    lesson.count, lesson.sequel = count, GOES_ON
    return is_turning(space, row)


def _lesson(planner: Planner, view: View, row: int) -> Struct:
    lesson = struct(LESSON)
    turning = _describe(planner.space, planner.forecaster, planner.rows[row], lesson)
    lesson["circumstances"] = circumstances(view.game, view.rules, view.deals_left, turning)
    return lesson


def _view(table: Table, game: str) -> View:
    """As `view_of`, but quickly, for a table that began with a whole pack."""
    face_up = tuple([tuple(c[n:]) for c, n in zip(table.columns, table.hidden, strict=True)])
    finished = tuple([event.suit for event in table.events if isinstance(event, Finished)])
    deals_left = -(-len(table.stock) // len(face_up))
    return View(face_up, tuple(table.hidden), deals_left, finished, table.rules, game)


def played(position: Position, planner: Planner, nodes: int, chance: random.Random) -> Array:
    """The game's lessons, in order."""
    table, lessons, sequel = lay_out(position), [], GOES_ON
    while sequel == GOES_ON:
        view = _view(table, position.game)
        if not view.deals_left and not any(view.hidden):
            result = decide(view.with_cards([]), Limits(None, _LAST_TRY * nodes), shorten=None)
            sequel = WON if result.verdict == WINNABLE else LOST
        elif endings := planner.best_endings(view, nodes, _LAST_TRY * nodes):
            best = endings[0]
            lessons += [_lesson(planner, view, row).tobytes() for row in planner.judged_rows(best)]
            table.play_line(planner.moves(best))
            if chance_of(-abs(best.odds)) < _SURE and chance.random() < _CUT_SHORT:
                sequel = LEFT_WON if best.odds > 0 else LEFT_LOST
        else:
            sequel = LOST
    game = np.frombuffer(bytearray().join(lessons), LESSON)
    game["sequel"][-1] = sequel
    return game
