"""What a worker does: turn deals into records."""

import time
from dataclasses import dataclass
from typing import Literal, NamedTuple

from solver.analysis import grading
from solver.analysis.blind import play_blind
from solver.analysis.decide import decide_each, decide_seeds
from solver.deals import STANDARD, deal
from solver.formats.json.batch_file import CRASHED, Record, Series
from solver.formats.json.cobweb import line_data
from solver.game.limits import BRIEF, Limits
from solver.game.moves import Line
from solver.game.position import Position
from solver.game.result import UNDECIDED, UNWINNABLE, WINNABLE, Result


class Item(NamedTuple):
    """A seed, the number of a try, or the number of an author's own position."""

    key: int
    position: Position | None = None
    name: str | None = None
    digest: str | None = None
    line: Line = ()  # a win that is already known


@dataclass(frozen=True)
class Job:
    """All that a worker needs besides the items."""

    series: Series
    limits: Limits
    lines: bool = False
    shorten: float = 0.0
    for_bank: Literal["grades", "pars"] | None = None
    variation: int = 0  # of the grades


def run_items(job: Job, items: list[Item]) -> list[Record]:
    if job.for_bank == "grades":
        records = [_on_the_ladder(job, result) for result in _decided(job, items)]
    elif job.for_bank == "pars":
        records = [_with_pars(job, item) for item in items]
    elif job.series.is_blind:
        records = [_played(job, item, position_of(job.series, item)) for item in items]
    elif job.series.tries:
        records = [_graded(job, result) for result in _decided(job, items)]
    else:
        records = [record_of(result, job.lines) for result in _decided(job, items)]
    return [_labels(job, item) | record for item, record in zip(items, records, strict=True)]


def _decided(job: Job, items: list[Item]) -> list[Result]:
    series, shorten = job.series, job.shorten if job.lines else None
    if items and series.numbering == STANDARD and not items[0].position:
        seeds = [item.key for item in items]
        return decide_seeds(position_of(series, items[0]), seeds, job.limits, shorten)
    return decide_each([position_of(series, item) for item in items], job.limits, shorten)


def crashed(job: Job, item: Item) -> Record:
    outcome = {"won": None} if job.series.is_blind else {"verdict": UNDECIDED}
    spent = {"nodes": 0, "seconds": 0.0, "length": None, "limit": CRASHED}
    return _labels(job, item) | outcome | spent


def _labels(job: Job, item: Item) -> Record:
    own = {"name": item.name, "digest": item.digest} if item.position else {}
    if job.series.tries_of is not None:
        return {"seed": job.series.tries_of, "try": item.key, **own}
    return {"seed": item.key, **own}


def position_of(series: Series, item: Item) -> Position:
    seed = item.key if series.tries_of is None else series.tries_of
    return item.position or deal(
        series.game, seed, numbering=series.numbering, face_up=series.face_up, **vars(series.rules)
    )


def record_of(result: Result, lines: bool) -> Record:
    record: Record = {
        "verdict": result.verdict,
        "nodes": result.nodes,
        "seconds": round(result.seconds, 6),
        "total_seconds": round(result.total_seconds, 6),
        "length": len(result.moves) if result.verdict == WINNABLE else None,
    }
    record |= {"limit": result.limit} if result.limit else {"method": result.method}
    record |= {"why": result.why} if result.why else {}
    record |= vars(result.cause) if result.cause else {}
    if lines and result.verdict == WINNABLE:
        record["moves"] = line_data(result.moves)
    return record


def _played(job: Job, item: Item, position: Position) -> Record:
    variation = 0 if job.series.tries_of is None else item.key
    game = play_blind(position, job.series.effort or 1, variation)
    record: Record = {
        "won": game.won,
        "nodes": game.nodes,
        "seconds": round(game.seconds, 6),
        "length": len(game.moves),
    }
    return record | {"moves": line_data(game.moves)} if job.lines else record


def _graded(job: Job, result: Result) -> Record:
    """The verdict, and how many varied blind games win. None can win a deal that is lost."""
    record, series = record_of(result, job.lines), job.series
    position, tries = result.position, range(1, (series.tries or 0) + 1)
    if record["verdict"] == UNWINNABLE:
        return record | {"tries_won": 0}
    games = (play_blind(position, series.effort or 1, variation) for variation in tries)
    wins = [game.moves for game in games if game.won]
    if wins and record.pop("limit", None):
        record |= {"verdict": WINNABLE, "method": "blind play", "length": len(wins[0])}
        record |= {"moves": line_data(wins[0])} if job.lines else {}
    return record | {"tries_won": len(wins)}


def _on_the_ladder(job: Job, result: Result) -> Record:
    """The records for a bank are not filed as they are, so they hold values and not JSON."""
    record: Record = {"verdict": result.verdict, "seconds": result.total_seconds}
    if result.verdict != WINNABLE:
        return record
    start, position = time.perf_counter(), result.position
    ease = grading.ease_of(position, job.variation)
    record["seconds"] += time.perf_counter() - start
    graded = {"ease": ease, "grade": grading.grade_of(position, ease)}
    return record | graded | {"position": position, "line": result.moves}


def _with_pars(job: Job, item: Item) -> Record:
    start, position = time.perf_counter(), position_of(job.series, item)
    pars = grading.pars_of(position, item.line, job.shorten or BRIEF, job.limits.memory)
    return {"verdict": WINNABLE, "pars": pars, "seconds": time.perf_counter() - start}
