"""Whole commands by a user's clock: the wait for the compiler, and each run after that.

This tree takes turns with the OTHERS, checkouts of Cobweb, and with a Solvitaire binary if given.
"""

import json
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

import click

from bench.commands import HERE, Ran, run_command, run_program
from bench.tables import duration, heading, row
from solver.game.games import GAMES, MRS_MOP, SPIDER

# What a new user tries, after the README. Files go in the folder `{0}`.
FIRST_COMMANDS = """\
solve spider 1
solve spider 2
solve mrs-mop 1
solve spider 24 --numbering pysol --suits 2
solve spider 1 --shorten 0.5 --view {0}/page.html
solve mrs-mop 233 --proof {0}/lost.proof.gz
solve mrs-mop 7
batch mrs-mop --seeds 0-499 --timeout 1 --out {0}/mop.jsonl
report {0}/mop.jsonl --list unwinnable
verify {0}/mop.jsonl --timeout 1
play spider 1 --effort 1
deal spider 3
hint spider 3 --all --timeout 2
count mrs-mop 4
solve spiderette 48 --timeout 1
solve simple-simon 1 --optimal --timeout 1
solve mrs-mop 1849
solve mrs-mop 729707 --timeout 5
solve spider 5 --jobs 2
batch spider --seeds 0-99 --timeout 1
""".splitlines()


def first_commands(tree: Path, cache: Path, count: int) -> list[Ran]:
    with TemporaryDirectory() as folder:
        lines = ([word.format(folder) for word in line.split()] for line in FIRST_COMMANDS[:count])
        return [run_command(*words, tree=tree, cache=cache) for words in lines]


def time_waits(caches: dict[Path, Path], count: int) -> None:
    heading("tree", "first run", f"of the first {count} commands, those that compile", "all")
    for tree, cache in caches.items():
        runs = first_commands(tree, cache, count)
        waits = sum("Compiling" in ran.err for ran in runs)
        row(tree.name, duration(runs[0].seconds), waits, duration(sum(r.seconds for r in runs)))


def time_solves(caches: dict[Path, Path], game: str, seeds: range, peer: Path | None) -> None:
    commands = {
        f"{tree.name}, {label}": (tree, options)
        for label, options in (("`--shorten 0`", ["--shorten", "0"]), ("default", []))
        for tree in caches
    }
    runs: dict[str, list[Ran]] = {name: [] for name in commands}
    theirs = []
    for seed in seeds:
        for name, (tree, options) in commands.items():
            words = "solve", game, seed, "--json", *options
            runs[name].append(run_command(*words, tree=tree, cache=caches[tree]))
        if peer:
            flags = "--classify", "--streamliners", "both", "--timeout", 10_000
            theirs.append(run_program(peer, "--type", game, "--random", seed, *flags).seconds)
    heading(GAMES[game].title, "median", "mean", "mean line")
    for name, own in runs.items():
        lines = [moves for ran in own if (moves := json.loads(ran.out).get("moves"))]
        seconds = [ran.seconds for ran in own]
        length = f"{mean(map(len, lines)):.1f}"
        row(name, duration(median(seconds)), duration(mean(seconds)), length)
    if theirs:
        row("Solvitaire", duration(median(theirs)), duration(mean(theirs)), "")


@click.command(help=__doc__)
@click.argument("others", nargs=-1, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--peer", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--game", "games", multiple=True, default=[MRS_MOP, SPIDER], type=click.Choice(GAMES))
@click.option("--first-seed", default=2_000_000)
@click.option("--deals", default=41)
@click.option("--commands", default=20, type=click.IntRange(1, len(FIRST_COMMANDS)))
def main(
    others: list[Path],
    peer: Path | None,
    games: list[str],
    first_seed: int,
    deals: int,
    commands: int,
) -> None:
    with TemporaryDirectory() as folder:
        caches = {tree: Path(folder, str(n)) for n, tree in enumerate([HERE, *others])}
        time_waits(caches, commands)
        for game in games:
            time_solves(
                caches, game, range(first_seed, first_seed + deals), peer and peer.resolve()
            )


if __name__ == "__main__":
    main()
