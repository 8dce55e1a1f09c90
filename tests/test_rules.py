from contextlib import suppress
from itertools import product, starmap

import pytest

from solver import Deal, IllegalMoveError, Remove, Rules, Shift
from tests.support import run_of, small_position, table


def test_run_moves_onto_another_suit():
    assert table("8H 7H", "9S").play(Shift(1, 2, 2)) == table("", "9S 8H 7H")


def test_any_tail_of_a_run_may_move():
    moves = table("9H 8H 7H", "9S", "8C").legal_moves()
    assert set(moves) == {Shift(1, 2, 2), Shift(1, 3, 1), Shift(3, 2, 1)}


def test_king_goes_only_to_an_empty_column():
    assert table("2S KS", "AH", "").legal_moves() == [Shift(1, 3), Shift(2, 3)]


def test_card_turns_up_when_it_is_last():
    after = table("KD 5C 8H", "9S", hidden=(2, 0)).play(Shift(1, 2))
    assert after.hidden == (1, 0)


def test_face_down_card_is_no_part_of_a_run():
    position = table(run_of("S"), "", hidden=(1, 0))
    assert position.play() == position
    assert position.play(Shift(1, 2, 12), Shift(2, 1, 12)).won


def test_turning_and_removal_repeat_when_a_position_is_read():
    position = table(f"5D {run_of('H')} {run_of('S')}", hidden=(1,))
    assert position.play() == table("5D")


def test_deal_can_finish_a_run():
    assert table(run_of("S")[:-3], "3D", stock="AS 4H").play(Deal()) == table("", "3D 4H")


def test_short_last_deal_goes_onto_the_first_columns():
    assert table("5D", "9C", "KS", stock="AS 4H").play(Deal()) == table("5D AS", "9C 4H", "KS")


@pytest.mark.parametrize(
    ("removal", "allowed"), [("manual", {1, 2}), ("own-column", {1}), ("automatic", set())]
)
def test_removal_is_a_move_as_the_rules_say(removal, allowed):
    moves = table(run_of("S"), f"5D {run_of('H')}", removal=removal).legal_moves()
    assert {move.column for move in moves if isinstance(move, Remove)} == allowed


@pytest.mark.parametrize(("dealing", "allowed"), [("strict", False), ("relaxed", True)])
def test_only_relaxed_dealing_fills_empty_columns(dealing, allowed):
    assert (Deal() in table("5D", "", stock="AS 4H", dealing=dealing).legal_moves()) == allowed


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        (Shift(0, 1), "no column 0"),
        (Shift(1, 6), "no column 6"),
        (Shift(1, 1), "another column"),
        (Shift(4, 1), "is empty"),
        (Shift(1, 4, 0), "at least one"),
        (Shift(1, 4, -1), "at least one"),
        (Shift(1, 4, 2), "descend in suit"),
        (Shift(2, 4, 2), "face-up"),
        (Shift(3, 4, 2), "does not end in 2"),
        (Shift(3, 1), "does not go onto"),
        (Remove(1), "does not end in a king-to-ace run"),
        (Deal(), "the stock is empty"),
    ],
)
def test_illegal_move_is_refused_with_its_reason(move, reason):
    position = table("9H 8S", "6D 5D", "KC", "", hidden=(0, 1, 0, 0), removal="manual")
    with pytest.raises(IllegalMoveError, match=reason):
        position.play(move)


def test_a_shift_is_played_only_if_it_is_listed_as_legal():
    numbers, counts = range(-1, 7), range(-1, 15)
    for seed in range(12):
        position = small_position(seed, Rules(1 + seed % 2), 2, 5, 0, seed % 3 == 0)
        for _ in range(6):
            legal, played = position.legal_moves(), []
            for move in starmap(Shift, product(numbers, numbers, counts)):
                with suppress(IllegalMoveError):
                    position.play(move)
                    played.append(move)
            assert set(played) == set(legal)
            position = position.play(*legal[-1:])
