"""The strategies that the schedule shares its nodes between. Of those for a goal, the first takes
any turn that no other wants."""

from solver.engine.board.packing import Packed
from solver.engine.proof.prover import EXHAUSTION, NO_RUN, PROOF, SCRUTINY
from solver.engine.shorten.bounded import A_STAR, BEAMS
from solver.engine.strategy import Strategy
from solver.engine.win.restarts import ATTEMPTS, SCREENED_ATTEMPTS

STRATEGIES = [ATTEMPTS, SCREENED_ATTEMPTS, PROOF, SCRUTINY, NO_RUN, EXHAUSTION, A_STAR, BEAMS]


def strategies_for(packed: Packed) -> list[Strategy]:
    kind = packed.goal.kind(packed.position)
    return [strategy for strategy in STRATEGIES if kind in strategy.goals]
