"""No tunable changes a verdict."""

import pytest
from hypothesis import Phase, assume, find, given, settings
from hypothesis import strategies as st

from solver.engine.schedule import search
from solver.engine.strategy import Loss, Win
from solver.engine.tunables import TUNABLES, Tuning
from solver.game.limits import Limits
from tests.support import ALL_RULES, exhaust, small_position

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=400)
# Small positions end early, so the stages must begin early too.
STAGES = "early_one_deck", "early_two_decks", "scrutiny_from", "starving_from"
SOON = dict.fromkeys(STAGES, 60)

tunings = st.builds(
    Tuning, **{n: st.integers(row.least, SOON.get(n, row.most)) for n, row in TUNABLES.items()}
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
    finding = search(position, Limits(None, 2_000_000), tuning=tuning).finding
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
    def faulty(position, limits, tuning):
        found = real(position, limits, tuning=tuning)
        return found._replace(finding=None) if tuning.burst > 9 else found

    real = search
    monkeypatch.setitem(globals(), "search", faulty)
    quick = settings(SEEDED, phases=[Phase.generate, Phase.shrink])
    position = small_position(0, ALL_RULES[0])
    assert find(tunings, lambda tuning: not agrees(position, tuning), settings=quick).burst == 10


def test_value_out_of_its_range_is_refused():
    with pytest.raises(ValueError, match="first_size must be from 10 to 14"):
        Tuning(first_size=9)
