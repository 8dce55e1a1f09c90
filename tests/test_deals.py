import json

import pytest

import solver
from solver.engine.board.dealing import dealt_like
from solver.engine.board.packing import listing_of
from solver.game.deck import checked
from solver.game.games import GAMES
from solver.game.position import cards_of
from tests.support import DATA

REFERENCE = json.loads((DATA / "deals.json").read_text())


@pytest.mark.parametrize("known", REFERENCE, ids=lambda d: f"{d['numbering']}-{d['seed']}")
def test_deal_equals_the_source_programs(known):
    options = {key: known[key] for key in ("numbering", "suits")}
    position = solver.deal(known["game"], known["seed"], **options)
    assert [" ".join(column) for column in position.columns] == known["columns"]
    assert " ".join(position.stock) == known["stock"]


@pytest.mark.parametrize("numbering", ["standard", "pysol", "kpat", "windows"])
@pytest.mark.parametrize("suits", [1, 2, 4])
def test_every_numbering_deals_a_whole_deck(numbering, suits):
    position = solver.deal("spider", 99, numbering=numbering, suits=suits)
    assert checked(position) == position
    assert sum(position.hidden) == 44


def test_fewer_suits_keep_the_ranks_and_colours():
    four, two = (solver.deal("mop", 5, suits=suits).columns[0] for suits in (4, 2))
    assert [card.replace("C", "S").replace("D", "H") for card in four] == list(two)


def test_numbering_brings_its_rules_unless_overridden():
    assert solver.deal("spider", 1, numbering="pysol").rules.removal == "manual"
    assert solver.deal("spider", 1, numbering="kpat").rules.dealing == "relaxed"
    assert solver.deal("spider", 1, numbering="kpat", dealing="strict").rules.dealing == "strict"


@pytest.mark.parametrize("seed", [-1, 2**32, 1.5, "7", True, None])
def test_bad_seed_is_refused(seed):
    with pytest.raises(solver.InputError, match="seed"):
        solver.deal("spider", seed)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("suits", [1, 2, 3, 4])
def test_every_game_is_dealt_as_its_row_says(game, suits):
    position, row = solver.deal(game, 5, suits=suits), GAMES[game]
    assert checked(position) == position and position.game == game
    assert (tuple(map(len, position.columns)), len(position.stock)) == (row.heights, row.stock)
    assert len({card[1] for card in cards_of(position)}) == suits


@pytest.mark.parametrize(
    ("shown", "seed", "numbering"),
    [
        ("#ms24", 24, "pysol"),
        ("MS24", 24, "pysol"),
        ("1234-5678-9012", 123456789012, "pysol"),
        ("12,345", 12345, "pysol"),
        ("#00000000000000040000", 40000, "pysol"),
        ("ms40000", 40000, "pysol-ms"),
    ],
)
def test_pysol_numbers_are_taken_as_shown(cli, shown, seed, numbering):
    position = solver.deal("spider", seed, numbering=numbering)
    assert solver.deal("spider", shown, numbering="pysol") == position
    result = cli("solve", "spider", shown, "--numbering", "pysol", "--max-nodes", 1, "--json").json
    assert (result["seed"], result["numbering"]) == (seed, numbering)
    assert result["position"] == solver.to_json(position)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("suits", [1, 2, 3, 4])
def test_compiled_dealing_gives_the_standard_deals_ready_packed(game, suits):
    seeds = [0, 1, 2**31, 2**32 - 1, *range(1000, 1040)]
    for options in {}, {"face_up": True, "removal": "manual", "dealing": "relaxed"}:
        deals = [solver.deal(game, seed, suits=suits, **options) for seed in seeds]
        packed = dealt_like(deals[-1], seeds)
        assert [each.position for each in packed] == deals
        assert [each.listing.tobytes() for each in packed] == [
            listing_of(deal).tobytes() for deal in deals
        ]
