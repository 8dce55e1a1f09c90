"""The strategies that the schedule shares its nodes between. The first takes any turn that no other
wants."""

from solver.engine.proof.prover import PROOF, SCRUTINY
from solver.engine.proof.screened_restarts import SCREENED_ATTEMPTS
from solver.engine.shorten.tidy import warm_up_tidying
from solver.engine.strategy import Strategy
from solver.engine.win.restarts import ATTEMPTS

STRATEGIES: list[Strategy] = [ATTEMPTS, SCREENED_ATTEMPTS, PROOF, SCRUTINY]


def warm_up(every_strategy: bool = False) -> None:
    """Before any clock starts. The first attempt wins most deals, and needs no other strategy."""
    for strategy in STRATEGIES if every_strategy else [ATTEMPTS]:
        strategy.warm_up()
    warm_up_tidying()
