"""The tables and plots of `results/README.md`. Its prose stands between them as written."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from results.rows import BLIND, ROWS, SOLVED
from results.store import load
from solver.analysis.wilson import percent_range
from solver.game.games import GAMES, MRS_MOP, SPIDER
from solver.game.result import UNDECIDED, VERDICTS
from solver.rates.plots import draw_all
from solver.rates.summary import Summary

PAGE = Path(__file__).with_name("README.md")

Cells = Sequence[object]


def rates(data: dict[str, Summary]) -> Iterator[Cells]:
    yield "game", "deals", *VERDICTS, "win rate (95%)", "reach"
    for name, row in SOLVED.items():
        if (tally := data[name].digest.tally()).total():
            counts, reach = (tally[verdict] for verdict in VERDICTS), f"±{tally.half_width:.3%}"
            yield row.title, tally.total(), *counts, percent_range(tally.interval), reach


def blind(data: dict[str, Summary]) -> Iterator[Cells]:
    yield "Spider, played blind", "games", "won", "win rate (95%)", "mean time a game"
    for name, row in BLIND.items():
        if (tally := data[name].digest.tally()).total():
            seconds = f"{data[name].digest.seconds / tally.total():.2f} s"
            yield row.title, tally.total(), tally.wins, percent_range(tally.interval), seconds


def hard(data: dict[str, Summary]) -> Iterator[Cells]:
    yield "game", "deals", "open after 1 s", *VERDICTS
    for game in (MRS_MOP, SPIDER):
        title = GAMES[game].title
        counts = Counter(deal.outcome for deal in data[game].hard.values())
        yield title, data[game].digest.deals, counts.total(), *(counts[v] for v in VERDICTS)


def not_won(data: dict[str, Summary]) -> Iterator[Cells]:
    yield "game", "unwinnable", "unknown"
    for name, row in SOLVED.items():
        lists = data[name].not_won, data[name].unknown
        if row.command.split()[1] == SPIDER and any(lists):
            yield row.title, *(", ".join(map(str, seeds)) or "none" for seeds in lists)


def commands(data: dict[str, Summary]) -> Iterator[Cells]:
    yield "data", "command", "`--timeout` by stage", "least that an unknown deal had", "search time"
    for name, row in ROWS.items():
        if digest := data[name].digest.deals and data[name].digest:
            had = [d.timeout or 0 for d in data[name].hard.values() if d.outcome == UNDECIDED]
            yield (
                f"[{name}](data/{name}.json)",
                f"`cobweb {row.command} --seeds {row.first_seed}-{data[name].seeds[-1]}`",
                ", ".join(map(str, row.timeouts)),
                f"{min(had)} s" if had else "",
                f"{digest.seconds / 60:.1f} min",
            )


def markdown(rows: Iterable[Cells]) -> str:
    head, *body = ([f"{c:,}" if isinstance(c, int) else str(c) for c in row] for row in rows)
    return "".join(f"| {' | '.join(cells)} |\n" for cells in (head, ["---"] * len(head), *body))


def filled(text: str) -> str:
    """The page, with each `<!-- NAME -->` table as the data now give it."""
    data = {name: load(name) for name in ROWS}
    tables = {table.__name__: table for table in (rates, blind, hard, not_won, commands)}
    return re.sub(
        r"(<!-- (\w+) -->\n)(?:\|.*\n)*", lambda m: m[1] + markdown(tables[m[2]](data)), text
    )


def write_page() -> None:
    PAGE.write_text(filled(PAGE.read_text()))
    for game in (MRS_MOP, SPIDER):
        title = GAMES[game].title
        draw_all({title: load(game).digest}, PAGE.parent / "plots" / game)
