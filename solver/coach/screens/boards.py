"""The table that a prompt shows, and what a tap on it means."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count, islice

from solver.coach.command import Command
from solver.coach.commands.editing import Point
from solver.coach.commands.playing import Choose, Play
from solver.coach.desk import Desk
from solver.coach.drafts import piles_of
from solver.coach.faults import conflicts_in
from solver.coach.prompt import Board, Piece
from solver.game.cards import UNKNOWN
from solver.game.doubts import WHOLE_TABLE, Box, Draft, Spot, number_at
from solver.game.frames import Frame, frame_of
from solver.game.moves import Move, Shift
from solver.game.position import as_shown, cards_of
from solver.game.sitting import Sitting

_AROUND = 0.45  # of a card's width, shown on each side of it


def still_board(sitting: Sitting, move: Move | None = None, marked: Iterable[int] = ()) -> Board:
    """One that takes no taps."""
    frame = frame_of(sitting.places, move)
    frame = replace(frame, moving=[*frame.moving, *marked])
    labels = tuple(str(n) for n in range(1, len(frame.columns) + 1))
    return Board(tuple(cards_of(as_shown(sitting.start))), frame, labels, doubts=sitting.doubtful)


def game_board(desk: Desk, move: Move | None = None, marked: Iterable[int] = ()) -> Board:
    """One tap chooses a card, and a second on a column that it may go to moves it there."""
    sitting, moves = desk.sitting, moves_of_chosen(desk)
    places, column_taps = sitting.places, list[Command | None]()
    shown = range(len(sitting.cards)) if desk.peeks else places.face_up()
    taps: dict[int, Command] = {n: Choose(n) for n in shown if sitting.cards[n] != UNKNOWN}
    for index, column in enumerate(places.columns, 1):
        column_taps.append(play := next((Play((m,)) for m in moves if m.target == index), None))
        taps |= dict.fromkeys(column, play) if play else {}
    taps |= {} if desk.chosen is None else {desk.chosen: Choose()}
    return replace(
        still_board(sitting, move, marked),
        card_taps=tuple(map(taps.get, range(len(sitting.cards)))),
        column_taps=tuple(column_taps),
        chosen=next(iter(sitting.asked), None) if desk.chosen is None else desk.chosen,
        conflicts=tuple(sitting.conflicts),
        peeks=desk.peeks,
    )


def moves_of_chosen(desk: Desk) -> list[Shift]:
    sitting = desk.sitting
    if desk.chosen is None or desk.is_renaming or sitting.asked or sitting.conflicts:
        return []
    shifts = (move for move in sitting.table.legal_moves() if isinstance(move, Shift))
    return [move for move in shifts if sitting.places.carried(move)[0] == desk.chosen]


def draft_board(draft: Draft, spot: Spot, peeks: bool) -> Board:
    """With the card or the column at a spot marked."""
    own, numbers, piles = draft.position, count(), piles_of(draft)
    *columns, stock = (list(islice(numbers, len(pile))) for pile in piles)
    spots = [(n, card + 1) for n, pile in enumerate(piles, 1) for card in range(len(pile))]
    column, card = spot
    labels = (
        f"{n}{f'·{hidden}▾' if hidden else ''}{'?' * ((n, 0) in draft.doubtful)}"
        for n, hidden in enumerate(own.hidden, 1)
    )
    conflicts = conflicts_in(draft)
    in_sight = {n for pile, hidden in zip(columns, own.hidden, strict=True) for n in pile[hidden:]}
    return Board(
        tuple(cards_of(own)),
        Frame(
            columns, list(own.hidden), stock, [], [], column - 1 if column and not card else None
        ),
        tuple(labels),
        tuple(Point(WHOLE_TABLE if other == spot else other) for other in spots),
        tuple(Point((n, 0)) for n in range(1, len(columns) + 1)),
        number_at(own, spot) if card else None,
        tuple(conflicts),
        tuple(number_at(own, other) for other in draft.doubtful if other[1]),
        peeks or column > len(columns) or not in_sight.issuperset(conflicts),
    )


def piece_of(desk: Desk, spot: Spot, is_enlarged: bool) -> Piece | None:
    """Of the picture that the editor's table was read from, if that is still kept."""
    draft = desk.draft
    cutout = next((own for own in desk.coach.kept.pictures if own.name == draft.picture), None)
    if not cutout:
        return None
    mark = None if spot == WHOLE_TABLE else draft.boxes.get(spot, draft.boxes.get((spot[0], 0)))
    view = draft.boxes.get(WHOLE_TABLE, cutout.box)
    if is_enlarged:
        view = _widened(mark) if mark else cutout.box
    return Piece(f"data:image/png;base64,{cutout.png}", cutout.box, view, mark)


def _widened(box: Box) -> Box:
    left, top, width, height = box
    margin = round(_AROUND * width)
    return left - margin, top - margin, width + 2 * margin, height + 2 * margin
