"""Cobweb against a Solvitaire binary that you have built, on the same seeds, one core each.

Solvitaire is at github.com/thecharlieblake/Solvitaire. Cobweb plays by the rules that it declares:
own-column removal and relaxed dealing.
"""

import json
import resource
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from statistics import median

import click
from tqdm import tqdm

import solver
from bench.peer import STREAMLINERS, Timing, first_loose_card, run_peer
from bench.seeds import TUNING_SEEDS
from bench.tables import duration, heading, row
from solver.game.games import GAMES, game_named
from solver.game.result import UNDECIDED, VERDICTS, WINNABLE, Result
from solver.rates.plots import figure

PILOT = range(TUNING_SEEDS, TUNING_SEEDS + 16)
TURN = 20  # deals
PEER_TICK = 0.001  # Solvitaire reports whole milliseconds


def solved(game: str, seed: int, seconds: float) -> Result:
    return solver.solve(solver.deal(game, seed, removal="own-column", dealing="relaxed"), seconds)


def run_own(game: str, seconds: float, seed: int) -> Timing:
    """The time includes cleaning the line and replaying it."""
    result = solved(game, seed, seconds)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return Timing(result.verdict, result.total_seconds, len(result.moves), megabytes)


def decided(timings: list[Timing]) -> list[float]:
    return sorted(timing.seconds for timing in timings if timing.verdict != UNDECIDED)


def time_to_decide(timings: list[Timing], deals: int) -> float:
    """The time for all, under the least limit that decides this many."""
    quickest = decided(timings)[:deals]
    return sum(quickest) + quickest[-1] * (len(timings) - len(quickest))


def best_setting(binary: Path, game: str, seconds: float) -> str:
    def merit(setting: str) -> tuple[int, float]:
        times = decided([run_peer(binary, game, seed, seconds, setting) for seed in PILOT])
        return len(times), -sum(times)

    return max(STREAMLINERS, key=merit)


def in_turns(
    binary: Path, game: str, seeds: range, seconds: float, setting: str
) -> tuple[list[Timing], list[Timing]]:
    """Ours and theirs, so that both meet the same drifts in the machine's speed."""
    ours: list[Timing] = []
    theirs: list[Timing] = []
    with ProcessPoolExecutor(1, get_context("spawn")) as fresh:  # for its peak memory
        for start in tqdm(range(0, len(seeds), TURN), disable=None):
            turn = seeds[start : start + TURN]
            theirs += (run_peer(binary, game, seed, seconds, setting) for seed in turn)
            ours += fresh.map(partial(run_own, game, seconds), turn, chunksize=TURN)
    return ours, theirs


def say_figures(title: str, ours: list[Timing], theirs: list[Timing]) -> None:
    deals = min(len(decided(theirs)), len(decided(ours)))
    totals = [time_to_decide(timings, deals) for timings in (ours, theirs)]
    heading(title, *VERDICTS, f"time to decide {deals}", "median line", "peak memory")
    for name, timings, total in zip(("Cobweb", "Solvitaire"), (ours, theirs), totals, strict=True):
        counts = (sum(t.verdict == verdict for t in timings) for verdict in VERDICTS)
        length = round(median(t.length for t in timings if t.verdict == WINNABLE))
        row(name, *counts, duration(total), length, f"{max(t.megabytes for t in timings):,.0f} MiB")
    both = [(a, b) for a, b in zip(ours, theirs, strict=True) if a.verdict == b.verdict == WINNABLE]
    in_all = sum(b.seconds for _, b in both) / sum(a.seconds for a, _ in both)
    typical = median(b.seconds / a.seconds for a, b in both)
    click.echo(f"\nSolvitaire takes {totals[1] / totals[0]:,.0f} times as long to decide {deals}.")
    click.echo(
        f"On the {len(both)} deals that both win it takes {in_all:,.0f} times as long in all,"
    )
    click.echo(f"and {typical:,.0f} times as long on the median deal.")


def draw(path: Path, title: str, programs: dict[str, list[Timing]]) -> None:
    with figure(path, title, "time limit a deal (s)", "deals decided") as axes:
        for name, timings in programs.items():
            times = [max(seconds, PEER_TICK / 2) for seconds in decided(timings)]
            axes.step(times, range(1, len(times) + 1), where="post", label=name)
        axes.set_xscale("log")


@click.command(help=__doc__)
@click.argument("binary", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("game", callback=lambda _context, _parameter, name: game_named(name))
@click.option("--first-seed", default=0)
@click.option("--deals", default=200)
@click.option("--timeout", default=10.0)
@click.option("--out", default="runs", type=click.Path(file_okay=False, path_type=Path))
def main(binary: Path, game: str, first_seed: int, deals: int, timeout: float, out: Path) -> None:
    seeds, binary = range(first_seed, first_seed + deals), binary.resolve()
    setting = best_setting(binary, game, timeout / 5)
    click.echo(f"Solvitaire does best on {len(PILOT)} other deals with --streamliners {setting}.")
    ours, theirs = in_turns(binary, game, seeds, timeout, setting)
    say_figures(GAMES[game].title, ours, theirs)
    draw(out / f"{game}.png", GAMES[game].title, {"Cobweb": ours, "Solvitaire": theirs})
    heading("seed", "Cobweb", "Solvitaire", "evidence")
    for seed, own, peer in zip(seeds, ours, theirs, strict=True):
        if own.verdict == peer.verdict or UNDECIDED in (own.verdict, peer.verdict):
            continue
        if own.verdict == WINNABLE:
            evidence = f"{game}-{seed}.json"
            line = solver.to_json(replace(solved(game, seed, 2 * timeout), seed=seed))
            (out / evidence).write_text(json.dumps(line) + "\n")
        elif move := first_loose_card(binary, game, seed, setting):
            evidence = f"its move {move:,} takes a single card off the table"
        else:
            evidence = "none: look into this"
        row(str(seed), own.verdict, peer.verdict, evidence)


if __name__ == "__main__":
    main()
