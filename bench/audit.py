"""The relaxed game against real deals of Mrs. Mop.

No position of a winning line may be called lost, and the unpruned search must not win a deal that
is called lost. The exit status is 1 if either happens.
"""

import sys
from collections import Counter

import click

import solver
from bench.tables import heading, row
from solver.engine.board.packing import Packed
from solver.engine.proof.exhaustion import Exhaustion
from solver.engine.relaxed.known import Known
from solver.engine.relaxed.relaxed_game import RelaxedGame
from solver.engine.runtime.memory import Memory
from solver.engine.runtime.search import SLICE
from solver.engine.runtime.status import EXHAUSTED, PAUSED, WON
from solver.engine.score.guides import tuned
from solver.game.games import MRS_MOP
from solver.game.position import Position, along
from solver.game.result import UNWINNABLE, WINNABLE
from solver.game.rules import OPTIONS

OUTCOMES = {
    EXHAUSTED: "losses that the unpruned search confirmed",
    PAUSED: "losses too large for it",
    WON: "losses that it refuted",
}
CONDEMNED = "positions of winning lines that were called lost"


def is_condemned(position: Position, nodes: int = 20_000) -> bool:
    """Whether the relaxed game alone proves it lost within so many nodes."""
    memory = Memory(1 << 28)
    search = Exhaustion(
        Packed(position), tuned(position.game, "search"), memory, RelaxedGame(Known(memory), memory)
    )
    status = PAUSED
    while status == PAUSED and search.positions <= 1 and search.nodes < nodes:
        status = search.advance(max(16, search.nodes))
    memory.release()
    return status == EXHAUSTED and search.positions == 1


def unpruned(position: Position, nodes: int) -> int:
    search = Exhaustion(Packed(position), tuned(MRS_MOP, "search"), Memory(1 << 30), None)
    while (status := search.advance(SLICE)) == PAUSED and search.nodes < nodes:
        pass
    return status


@click.command(help=__doc__)
@click.option("--first-seed", default=2_000_000)
@click.option("--deals", default=3000)
@click.option("--max-nodes", default=1_000_000, help="For the unpruned search of each loss.")
def main(first_seed: int, deals: int, max_nodes: int) -> None:
    counts = Counter(dict.fromkeys([CONDEMNED, *OUTCOMES.values()], 0))
    for seed in range(first_seed, first_seed + deals):
        position = solver.deal(MRS_MOP, seed, removal=str(OPTIONS["removal"][seed % 3]))
        result = solver.solve(position, 1)
        if result.verdict == UNWINNABLE:
            counts[OUTCOMES[unpruned(position, max_nodes)]] += 1
        elif result.verdict == WINNABLE:
            tight = list(along(position, result.moves[:70]))[::5]
            counts["positions of winning lines that were tested"] += len(tight)
            counts[CONDEMNED] += sum(map(is_condemned, tight))
    heading("check", "count")
    for check in sorted(counts):
        row(check, counts[check])
    sys.exit(bool(counts[CONDEMNED] or counts[OUTCOMES[WON]]))


if __name__ == "__main__":
    main()
