"""The decided deals of the hard set, in every row of `results/data`: are they still decided?

Each deal that stays unknown is then given to the OTHERS, checkouts of Cobweb, for a third of the
time. The verdicts are written to --out, so a run resumes.
"""

import json
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

import solver
from bench.commands import run_command
from bench.tables import duration, heading, row
from results.rows import ROWS
from results.store import load
from solver.formats.json.batch_file import Series
from solver.game.result import UNDECIDED


def decided_seeds(name: str) -> list[int]:
    return sorted(seed for seed, entry in load(name).hard.items() if entry.outcome != UNDECIDED)


def options_of(series: Series) -> dict[str, Any]:
    return {"numbering": series.numbering, **vars(series.rules)}


def decided_by(tree: Path, series: Series, seeds: list[int], timeout: float) -> list[int]:
    flags = [word for name, value in options_of(series).items() for word in (f"--{name}", value)]
    with TemporaryDirectory() as folder:
        out, listed = Path(folder, "out.jsonl"), ",".join(map(str, seeds))
        work = "--seeds", listed, "--timeout", timeout, "--jobs", 1, "--out", out
        run_command("batch", series.game, *flags, *work, tree=tree)
        _, *records = map(json.loads, out.read_text().splitlines())
    return [record["seed"] for record in records if record["verdict"] != UNDECIDED]


@click.command(help=__doc__)
@click.argument("others", nargs=-1, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--row", "names", multiple=True, default=list(ROWS), type=click.Choice(list(ROWS)))
@click.option("--timeout", default=30.0)
@click.option("--jobs", default=1)
@click.option("--out", default="runs", type=click.Path(file_okay=False, path_type=Path))
def main(others: list[Path], names: list[str], timeout: float, jobs: int, out: Path) -> None:
    out.mkdir(exist_ok=True)
    heading(
        "row", "deals", "unknown", "time", *(f"of those, {tree.name} decides" for tree in others)
    )
    for name in filter(decided_seeds, names):
        series, seeds, hard = ROWS[name].series, decided_seeds(name), load(name).hard
        file, rules = out / f"hard-set-{name}.jsonl", options_of(series)
        rate = solver.batch(series.game, seeds=seeds, timeout=timeout, jobs=jobs, out=file, **rules)
        found = list(rate.rows())
        left = [record["seed"] for record in found if record["verdict"] == UNDECIDED]
        if any(r["verdict"] not in (UNDECIDED, hard[r["seed"]].outcome) for r in found):
            raise click.ClickException(f"a verdict of {name} is the opposite of the published one")
        theirs = (decided_by(tree, series, left, timeout / 3) if left else [] for tree in others)
        seconds = duration(sum(record["seconds"] for record in found))
        row(
            name, len(seeds), len(left), seconds, *(" ".join(map(str, s)) or "none" for s in theirs)
        )


if __name__ == "__main__":
    main()
