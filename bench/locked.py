"""Look for fresh four-suit Spider deals that cannot be won, among those with the fewest moves.

Lost deals are too rare to come across by solving seeds in turn. But whatever is played, the cards
that end the columns after each deal are known from the shuffle. Seeds in which few of those fit on
each other are picked out at about a million a second, and only they are solved.
This finds examples. It says nothing of how often Spider is lost.
"""

import click
import numba
import numpy as np

import solver
from bench.tables import duration, heading, row
from solver.engine.runtime.kernel import Array
from solver.game.games import SPIDER
from solver.game.result import WINNABLE

_BLOCK = 1 << 22
_DRAWS = 54  # enough to place the stock, since a draw is hardly ever thrown away


@numba.njit  # type: ignore[untyped-decorator]
def _shuffle(seed: int, state: Array, ranks: Array) -> None:
    """The ranks of the standard deal, from place 54 up. Only the twister's first words are made."""
    state[0] = seed
    for i in range(1, 398 + _DRAWS):
        state[i] = 1812433253 * (state[i - 1] ^ state[i - 1] >> 30) + i & 0xFFFFFFFF
    for i in range(104):
        ranks[i] = i % 52 // 4
    i = 103
    for draw in range(_DRAWS):
        word = state[draw] & 0x80000000 | state[draw + 1] & 0x7FFFFFFF
        word = state[draw + 397] ^ word >> 1 ^ (word & 1) * 0x9908B0DF
        word ^= word >> 11
        word ^= word << 7 & 0x9D2C5680
        word ^= word << 15 & 0xEFC60000
        j = (word ^ word >> 18) // ((1 << 32) // (i + 1))
        if j <= i:
            ranks[i], ranks[j], i = ranks[j], ranks[i], i - 1


@numba.njit  # type: ignore[untyped-decorator]
def _count_fits(first_seed: int, fits: Array) -> None:
    """For each seed, how many stock cards can go onto another card of their own deal."""
    state, ranks = np.empty(400 + _DRAWS, np.int64), np.empty(104, np.int64)
    counts = np.empty(14, np.int64)
    for index in range(len(fits)):
        _shuffle(first_seed + index, state, ranks)
        fits[index] = 0
        for start in range(54, 104, 10):
            counts[:] = 0
            for place in range(start, start + 10):
                counts[ranks[place]] += 1
            for rank in range(12):
                fits[index] += min(counts[rank], counts[rank + 1])


def most_locked(seeds: range, deals: int) -> list[tuple[int, int]]:
    """The fits and the seed of each."""
    best: list[tuple[int, int]] = []
    for start in seeds[::_BLOCK]:
        fits = np.empty(min(_BLOCK, seeds.stop - start), np.uint8)
        _count_fits(start, fits)
        best += [(int(fits[i]), start + int(i)) for i in np.argsort(fits, kind="stable")[:deals]]
        best = sorted(best)[:deals]
    return best


@click.command(help=__doc__)
@click.option("--first-seed", default=0)
@click.option("--seeds", default=100_000_000)
@click.option("--deals", default=300, help="How many of them to solve.")
@click.option("--max-nodes", default=1_000_000)
def main(first_seed: int, seeds: int, deals: int, max_nodes: int) -> None:
    heading("seed", "fits", "verdict", "proof", "time")
    won = 0
    for fits, seed in most_locked(range(first_seed, first_seed + seeds), deals):
        result = solver.solve(solver.deal(SPIDER, seed), max_nodes=max_nodes)
        won += result.verdict == WINNABLE
        if result.verdict != WINNABLE:
            row(str(seed), fits, result.verdict, result.exhausted or "", duration(result.seconds))
    click.echo(f"\n{won} of {deals} were won.")


if __name__ == "__main__":
    main()
