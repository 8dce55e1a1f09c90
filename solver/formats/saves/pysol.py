"""PySolFC's saved games: a row of pickles, read as plain data."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from typing import Any

from solver.deals import NUMBERINGS, PYSOL, PYSOL_MS, pysol
from solver.formats.loaded import Loaded, Settings, assemble
from solver.formats.saves.pickles import Inert, values_in
from solver.formats.saves.shared import reading, stated, with_history
from solver.game.cards import is_run
from solver.game.errors import IllegalMoveError, InputError
from solver.game.games import GAMES, MRS_MOP, SIMPLE_SIMON, SPIDER
from solver.game.moves import Deal, Move, Remove, Shift
from solver.game.position import Position, lay_out
from solver.game.rules import overridden
from solver.game.table import Table

_OPEN_SPIDER = 461
_GAMES = {  # by PySolFC's id
    10: (SPIDER, 4, "relaxed"),
    11: (SPIDER, 4, "strict"),
    24: ("spiderette", 4, "strict"),
    48: ("will-o-the-wisp", 4, "strict"),
    50: (SIMPLE_SIMON, 4, "strict"),
    269: (SPIDER, 1, "strict"),
    270: (SPIDER, 2, "strict"),
    309: (MRS_MOP, 4, "strict"),
    _OPEN_SPIDER: (SPIDER, 4, "strict"),
}
_OTHER_GAMES = {  # those that a player of Spider is likeliest to have saved
    2: "Klondike", 8: "FreeCell", 29: "Scorpion", 47: "Baby Spiderette",
    49: "Black Widow", 185: "Wasp", 359: "Spider Web",
    366: "Simon Jester", 384: "Big Spider", 445: "Big Spider (1 Suit)", 446: "Big Spider (2 Suits)",
    449: "Spider 3x3", 454: "Spider (4 Decks)", 458: "Spidike", 459: "Fred's Spider",
    460: "Fred's Spider (3 Decks)", 670: "Chinese Spider", 680: "Tarantula",
}  # fmt: skip
_TALON = 0  # then come the foundations, and then the columns
_MICROSOFT_SEED = 1 << 1000  # set in the seed of a game numbered like "ms123"
_MOST_MOVES = 200_000


def matches(content: bytes) -> bool:
    return b"PySol" in content[:24] and content[:1] in (b"X", b"U", b"\x80")


def read(content: bytes, flags: Settings) -> Loaded:
    with reading("PySolFC"):
        values = values_in(content)
        *_, game_id = (next(values) for _ in range(6))
        if game_id not in _GAMES:
            name = _OTHER_GAMES.get(game_id, f"its game number {game_id:d}")
            raise InputError(f"this PySolFC save is of {name}, which Cobweb does not play")
        seed, _ = next(values), next(values)
        game, suits, dealing = _GAMES[game_id]
        rules = overridden(NUMBERINGS["pysol"].rules, suits=suits, dealing=dealing)
        deck = dict(enumerate(pysol.new_deck(game, suits)))
        stacks = [_stack(values) for _ in range(next(values))]
        homes = len(GAMES[game].runs(suits))
        columns = [[deck[card] for card, _ in stack] for stack in stacks[1 + homes :]]
        hidden = [sum(not face_up for _, face_up in stack) for stack in stacks[1 + homes :]]
        stock = [deck[card] for card, _ in reversed(stacks[_TALON])]
        loaded = assemble(columns, hidden, stock, stated(game, rules, suits), flags)
        log = next(v.state for v in values if isinstance(v, Inert) and "history" in (v.state or ()))
        microsoft, number = divmod(seed, _MICROSOFT_SEED)
        numbering = PYSOL_MS if microsoft and number >= pysol.FIRST_LONG_NUMBER else PYSOL
        start = NUMBERINGS[numbering].deal(game, number, rules)
        if game_id == _OPEN_SPIDER:
            start = replace(start, hidden=(0,) * len(columns))
        if number in NUMBERINGS[numbering].seeds:
            loaded = replace(loaded, seed=number, numbering=numbering)
        turns = log["history"][: log["index"]]
        if sum(map(len, turns)) > _MOST_MOVES:
            raise ValueError("more moves than the file could hold")
        moves = [move for turn in turns for move in _moves(turn, homes)]
        if game == SIMPLE_SIMON:
            moves = _one_run_at_a_time(start, moves)
        return with_history(loaded, start, moves, flags)


def _stack(values: Iterator[Any]) -> list[tuple[int, bool]]:
    return [(next(values), bool(next(values))) for _ in range(next(values))]


def _moves(turn: list[Inert], homes: int) -> Iterator[Move]:
    """A turn is made of small steps, such as turning one card or dealing one."""
    for step in (step.state for step in turn if "to_stack_id" in (step.state or ())):
        source, target = step["from_stack_id"] - homes, step["to_stack_id"] - homes
        if step["from_stack_id"] == _TALON:
            yield from [Deal()] * (target == 1)
        else:
            yield Remove(source) if target < 1 else Shift(source, target, step.get("ncards", 1))


def _one_run_at_a_time(start: Position, moves: list[Move]) -> list[Move]:
    """In Simple Simon, PySolFC moves several runs at once where empty columns would allow that."""
    table, spelt = lay_out(start), list[Move]()
    with suppress(IllegalMoveError):
        for move in moves:
            for step in _by_way_of_empty_columns(table, move):
                table.play(step)
                spelt.append(step)
        return spelt
    return moves


def _by_way_of_empty_columns(table: Table, move: Move) -> list[Move]:
    if not isinstance(move, Shift):
        return [move]
    cards = table.columns[move.source - 1][-move.count :]
    starts = [i for i in range(len(cards)) if not is_run(cards[max(i - 1, 0) : i + 1]) or i == 0]
    runs = [stop - start for start, stop in pairwise([*starts, len(cards)])]
    empty = [n for n, column in enumerate(table.columns, 1) if not column and n != move.target]

    def carried(runs: list[int], source: int, target: int, spare: list[int]) -> list[Move]:
        """Half of the runs wait in one spare column, so each of those doubles how many can move."""
        if len(runs) < 2 or not spare:
            return [Shift(source, target, sum(runs))]
        (stop, *rest), half = spare, len(runs) // 2
        there, back = (
            carried(runs[half:], a, b, rest) for a, b in pairwise((source, stop, target))
        )
        return there + carried(runs[:half], source, target, rest) + back

    return carried(runs, move.source, move.target, empty)
