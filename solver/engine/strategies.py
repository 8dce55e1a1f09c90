"""The strategies that the schedule shares its nodes between. The first takes any turn that no other
wants."""

from solver.engine.proof.prover import PROOF, SCRUTINY
from solver.engine.strategy import Strategy
from solver.engine.win.restarts import ATTEMPTS, SCREENED_ATTEMPTS

STRATEGIES: list[Strategy] = [ATTEMPTS, SCREENED_ATTEMPTS, PROOF, SCRUTINY]
