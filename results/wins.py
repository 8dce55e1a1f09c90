"""The line of every hard win, kept in `results/lines` as a batch file for each row.

A later engine may miss a win that an earlier one found, and a deal may be easy under one set of
rules and hard under another. So a deal is left unknown only after the lines known for its seed have
been tried on it.
"""

import time
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from results.rows import SOLVED
from results.store import load
from solver.analysis.decide import decide
from solver.checker.verify import check_win
from solver.formats.json.batch_file import Reader, Record, header_line
from solver.formats.json.cobweb import read_line
from solver.formats.json.record_lines import encoded
from solver.formats.writing import replace_whole
from solver.game.limits import Limits
from solver.game.moves import Line, Move, Remove
from solver.game.position import Position
from solver.game.result import WINNABLE, Result
from solver.rates.work import Item, position_of, record_of

FOLDER = Path(__file__).with_name("lines")
_EASY_WIN = Limits(None, 3_000_000)
_BACK = 4  # moves, from one try to the next
_ENDING = Limits(None, 100_000)


def listed_in(path: Path) -> dict[int, Record]:
    """Of a batch file with lines, by seed."""
    if not path.exists():
        return {}
    with open(path, "rb") as stream:
        return {record["seed"]: record for record in Reader(stream, path.name) if "moves" in record}


def kept(name: str) -> dict[int, Record]:
    return listed_in(FOLDER / f"{name}.jsonl")


def keep(name: str, wins: dict[int, Record]) -> None:
    if wins:
        records = (record for _, record in sorted((wins | kept(name)).items()))
        header = header_line(SOLVED[name].series, Limits(None))
        FOLDER.mkdir(exist_ok=True)
        replace_whole(FOLDER / f"{name}.jsonl", header + b"".join(map(encoded, records)))


def borrowed_win(name: str, seed: int) -> Record | None:
    """A win under this row's rules, made from one of the same seed under any."""
    start, position = time.perf_counter(), position_of(SOLVED[name].series, Item(seed))
    for line in _known_lines(name, seed):
        if win := adapted(position, line):
            seconds = time.perf_counter() - start
            win = replace(win, seconds=seconds, total_seconds=seconds, method="borrowed")
            return {"seed": seed} | record_of(win, lines=True)
    return None


def adapted(position: Position, line: Line) -> Result | None:
    """Follow a line as far as these rules allow. Search on from there, or from ever earlier."""
    if check_win(position, line).outcome == "confirmed":
        return Result(position, WINNABLE, line)
    moves = list(_legal_start(position, line))
    for length in range(len(moves), 0, -_BACK):
        ending = decide(position.play(*moves[:length]), _ENDING)
        whole = (*moves[:length], *ending.moves)
        if ending.verdict == WINNABLE and check_win(position, whole).outcome == "confirmed":
            return Result(position, WINNABLE, whole, ending.nodes)
    return None


def _known_lines(name: str, seed: int) -> Iterator[Line]:
    """Those of the rows that deal the same cards, suits aside. An easy win is found again."""
    own = SOLVED[name].series
    for other, row in SOLVED.items():
        if (row.series.game, row.series.numbering) != (own.game, own.numbering):
            continue
        if record := kept(other).get(seed):
            yield read_line(record["moves"])
        elif row.series.rules.suits >= own.rules.suits and load(other).has_won(seed):
            yield decide(position_of(row.series, Item(seed)), _EASY_WIN).moves


def _legal_start(position: Position, line: Iterable[Move]) -> Iterator[Move]:
    """The rules differ in when a run leaves. Here it goes as soon as it may."""
    for move in (move for move in line if not isinstance(move, Remove)):
        if move not in position.legal_moves():
            return
        yield move
        position = position.play(move)
        while removal := next((m for m in position.legal_moves() if isinstance(m, Remove)), None):
            yield removal
            position = position.play(removal)
