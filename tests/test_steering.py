"""No number that steers the search changes a verdict."""

from contextlib import ExitStack
from unittest.mock import patch

from hypothesis import Phase, assume, find, given, settings
from hypothesis import strategies as st

from solver.engine.schedule import search
from solver.engine.score.guides import first_guide, second_guide
from solver.engine.strategy import Loss, Win
from solver.engine.win import restarts
from solver.game.limits import Limits
from tests.support import ALL_RULES, exhaust, small_position

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=400)
SOON = st.integers(0, 60)  # small positions end early, so the stages must begin early too


def sizes(least, most):
    return st.integers(least, most).map(lambda power: 1 << power)


tunings = st.fixed_dictionaries(
    {
        "turns._EARLY": SOON,
        "turns._FRESH": SOON,
        "turns._LONG_EARLY": SOON,
        "turns._LONG_STOCK": st.integers(1, 100),
        "schedule._STARVING_FROM": SOON,
        "score.guides._WORST_POINTS": st.integers(-50, 100),
        "win.restarts._SECOND_SIZE": sizes(10, 14),
        "win.restarts._PLAIN_SIZES": st.tuples(sizes(10, 20), sizes(10, 22)),
        "win.restarts._SCREENED_SIZES": st.tuples(sizes(10, 20), sizes(10, 22)),
        "win.restarts._PLAIN_SPREADS": st.tuples(st.floats(0, 2), st.floats(0, 8)),
        "win.restarts._SCREENED_SPREADS": st.tuples(st.floats(0, 2), st.floats(0, 8)),
        "win.restarts._EASY_EVERY": st.integers(1, 100),
        "win.restarts._COMPLETE_EVERY": st.integers(1, 100),
        "win.restarts._BURST": st.integers(0, 64),
        "win.restarts._ENOUGH_ROOM": st.integers(1, 13),
        "relaxed.known._MOST_SHARE": st.floats(0, 0.8),
        "schedule._FIRST_SLICE": st.integers(1, 4096),
        "proof.prover._DROWNING": SOON,
        "proof.opinion._COURSE": sizes(8, 24),
        "proof.opinion._ARRANGING": sizes(12, 20),
        "proof.opinion._FINISH": sizes(10, 20),
    }
)
positions = st.builds(
    small_position,
    seed=st.integers(0, 10**6),
    rules=st.sampled_from(ALL_RULES),
    runs=st.integers(2, 3),
    width=st.integers(4, 5),
    deals=st.integers(0, 2),
    face_down=st.booleans(),
    game=st.sampled_from(["spider", "spiderette"]),
)


def agrees(position, tuning):
    won = exhaust(position, 5000, prunes=False)
    assume(won is not None)
    with ExitStack() as patches:
        for cached in first_guide, second_guide:
            cached.cache_clear()
            patches.callback(cached.cache_clear)
        for name, value in tuning.items():
            patches.enter_context(patch(f"solver.engine.{name}", value))
        finding = search(position, Limits(None, 2_000_000)).finding
    return (
        isinstance(finding, Win) and position.play(*finding.line).won
        if won
        else isinstance(finding, Loss)
    )


@SEEDED
@given(positions, tunings)
def test_any_tuning_under_any_rules_agrees_with_the_unpruned_search(position, tuning):
    assert agrees(position, tuning)


def test_fault_that_needs_a_tuning_is_found_and_shrunk(monkeypatch):
    def faulty(position, limits):
        found = real(position, limits)
        return found._replace(finding=None) if restarts._BURST > 9 else found

    real = search
    monkeypatch.setitem(globals(), "search", faulty)
    quick = settings(SEEDED, phases=[Phase.generate, Phase.shrink])
    position = small_position(0, ALL_RULES[0])
    found = find(tunings, lambda tuning: not agrees(position, tuning), settings=quick)
    assert found["win.restarts._BURST"] == 10
