"""The schedule knows its strategies only by their records."""

import pytest

import solver
from solver.engine.blind.planner import NETWORK_FILE, Planner
from solver.engine.board.packing import Packed
from solver.engine.score.guides import FOLDER
from solver.engine.score.network import LAYOUT
from solver.engine.strategies import STRATEGIES
from solver.engine.strategy import Loss, Share, Step, Strategy, Writing
from solver.game.result import Facts
from tests.support import table

# A toy strategy, whole: a table with no legal move is lost, and is its own certificate.


def no_moves(task):
    position = task.packed.position
    task.counts["looks"] += 1
    yield Step(1)
    if not position.legal_moves() and not position.won:
        return Loss("no moves", 1, Facts((0,) * len(position.columns), True, True))
    return None


def write_down(task):
    position = task.packed.position
    pairs = zip(position.hidden, position.columns, strict=True)
    text = "/".join([str(len(position.stock)), *(f"{n} {''.join(cards)}" for n, cards in pairs)])
    yield Writing([["position", text]], 1, is_whole=True)


TOY = Strategy(
    "toy", Share(stuck=1, cramped=1), no_moves, ("win",), write_down, counters=("looks",), lead=5
)


@pytest.fixture
def written():
    calls = []
    STRATEGIES.append(TOY._replace(certify=lambda task: calls.append(1) or write_down(task)))
    yield calls
    STRATEGIES.pop()


def blocked():
    """Kings, aces and two sevens end the columns."""
    lasts = ["KS", "KH", "KD", "KC", "AS", "AH", "AD", "AC", "7S", "7H"]
    rest = [card for column in solver.deal("simple-simon", 1).columns for card in column]
    rest = [card for card in rest if card not in lasts]
    columns = tuple((*rest[n::10], last) for n, last in enumerate(lasts))
    return solver.Position(columns, (0,) * 10, game="simple-simon")


def test_new_strategies_loss_is_scheduled_counted_and_certified(written):
    result = solver.solve(blocked(), stats=True, proof="toy.gz")
    assert (result.verdict, result.method, result.why) == (
        "unwinnable",
        "no moves",
        "No move is left.",
    )
    assert result.stats["toy"].items() >= {"nodes": 1, "looks": 1}.items()
    assert (
        solver.verify(result, proof="toy.gz").outcome
        == solver.verify(result).outcome
        == "confirmed"
    )
    assert len(written) == 2


def test_strategy_that_finds_nothing_leaves_its_turns_to_the_others(written):
    result = solver.solve(solver.deal("mop", 55692), stats=True)
    assert (result.verdict, result.stats["toy"]["looks"]) == ("winnable", 1) and not written


def test_stats_add_up_and_say_why_a_proof_stalled(cli):
    arguments = "solve", "spiderette", 48, "--max-nodes", 200_000
    found = cli(*arguments, "--stats", "--json").json
    proof = found["stats"]["proof"]
    assert sum(strategy["nodes"] for strategy in found["stats"].values()) == found["nodes"]
    assert sum(n for name, n in proof.items() if name.startswith("hope")) <= proof["questions"]
    assert proof["hope: a relaxed win"] > 0 < proof["cache hits"] < proof["cache look-ups"]
    assert sum(n for name, n in proof.items() if "deals left" in name) == proof["nodes"]
    assert solver.to_json(solver.from_json(found)) == found
    assert "stats" not in cli(*arguments, "--json").json
    assert "hope: a relaxed win" in cli(*arguments, "--stats").err


@pytest.mark.parametrize(
    "position", [table(*["AS"] * 14), table("AS " * 105, ""), table("AS", "2S", stock="3S " * 11)]
)
def test_position_beyond_the_engines_sizes_is_refused(position):
    with pytest.raises(solver.InputError, match="the engine holds at most"):
        Packed(position)


def test_blind_player_refuses_a_game_whose_columns_it_would_borrow():
    with pytest.raises(solver.InputError, match="at most 10 columns"):
        Planner("mrs-mop", solver.Rules())


def test_network_of_other_features_is_refused():
    assert LAYOUT.read(FOLDER / "spider.network")["output"].any()
    stale = LAYOUT._replace(features=(*LAYOUT.features, "one more"))
    for layout, file in ((stale, FOLDER / "spider.network"), (LAYOUT, NETWORK_FILE)):
        with pytest.raises(RuntimeError, match="trained on other features"):
            layout.read(file)
