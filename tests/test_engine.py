import random
from dataclasses import replace

import numpy as np
import pytest

import solver
from solver.analysis.count import count_positions
from solver.analysis.decide import decide, decide_each
from solver.engine.board.columns import FACE_DOWN
from solver.engine.board.keys import key_of
from solver.engine.board.moves import DEALS_LEFT, MOVES, list_moves, moves_owed, play
from solver.engine.board.packing import CARD_CODES, Packed, decode_line, encode_line, position_at
from solver.engine.proof.exhaustion import Exhaustion
from solver.engine.relaxed.known import ENTRY, recall, remember
from solver.engine.relaxed.outline import OUTLINE
from solver.engine.runtime import fingerprints
from solver.engine.runtime.building.jit import jitted
from solver.engine.runtime.kernel import struct
from solver.engine.runtime.memory import Memory
from solver.engine.runtime.status import EXHAUSTED, PAUSED
from solver.engine.score.guides import tuned
from solver.engine.score.judge import (
    NO_EFFECT,
    begin,
    find_effect,
    score_after,
    take_in_hand,
    tend_effects,
)
from solver.engine.win.attempt import Attempt
from solver.game.bound import lower_bound
from solver.game.games import GAMES
from solver.game.limits import Limits
from solver.game.position import deals_left
from tests.support import ALL_RULES, breadth_first, identity, small_position, table

CARDS = {code: card for card, code in CARD_CODES.items()}
# Unwinnable Mrs. Mop deals, each counted by two independent programs.
COUNTS = {
    4: 74713, 7: 90712, 102: 41196, 139: 182, 144: 51, 190: 11731,
    207: 192, 209: 7349, 233: 28, 263: 77, 310: 13556, 370: 214,
}  # fmt: skip


def encode(move):
    return int(encode_line([move])[0])


@jitted
def step_and_note(space, row, move, notes) -> None:
    play(space, row, move)
    notes[0], notes[1] = key_of(space, row)
    notes[2] = moves_owed(space, row)


def step(space, row, move):
    """Returns the keys of the new row, and the moves that it owes."""
    step_and_note(space, row, move, notes := np.empty(3, np.int64))
    return tuple(notes[:2].tolist()), notes[2]


def unpacked(space, column):
    cards, hidden = [], 0
    while column:
        run = int(space.columns[column]["run"])
        cards[:0] = [CARDS[(run & 63) - i] for i in range(run >> 6 & 15)]
        hidden += run >= FACE_DOWN
        column = space.columns[column]["beneath"]
    return tuple(cards), hidden


def worth_making(position, move):
    """The engine leaves out moves that only permute the columns of a table with no stock."""
    if position.stock or not isinstance(move, solver.Shift) or position.columns[move.target - 1]:
        return True
    whole = move.count == len(position.columns[move.source - 1])
    return not whole and move.target - 1 == position.columns.index(())


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_moves_equal_the_referees_in_random_play(rules):
    chance, moves, keys = random.Random(1), struct(MOVES), {}
    starts = [solver.deal(game, 3, **vars(rules)) for game in GAMES]
    starts += [
        small_position(s, rules, 2, 5, s % 3, s % 2, 9, "spiderette" if s > 6 else "spider")
        for s in range(12)
    ]
    for number, position in enumerate(starts):
        space, row = Packed(position).open(Memory(1 << 28))
        for _ in range(80):
            listed = decode_line(moves["codes"][: list_moves(space, row, moves)])
            legal = [move for move in position.legal_moves() if worth_making(position, move)]
            assert sorted(listed, key=encode) == sorted(legal, key=encode)
            if not legal:
                break
            # Favouring short lower bounds reaches finished runs, which even play seldom does.
            move = min(chance.choices(legal, k=3), key=lambda m: lower_bound(position.play(m)))
            key, owed = step(space, row, encode(move))
            position = position.play(move)
            columns = [unpacked(space, column) for column in row[: len(position.columns)]]
            assert columns == list(zip(position.columns, position.hidden, strict=True))
            assert owed == lower_bound(replace(position, stock=())) + deals_left(position)
            assert keys.setdefault((number, key), identity(position)) == identity(position)


@pytest.mark.parametrize(("seed", "positions"), COUNTS.items())
def test_reference_deal_has_its_count_and_is_lost(seed, positions):
    position = solver.deal("mrs-mop", seed)
    assert count_positions(position, Limits()) == (positions, None)
    assert solver.solve(position).verdict == "unwinnable"


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_counts_verdicts_and_shortest_lines_equal_a_naive_search(rules):
    verdicts = []
    for seed in range(36):
        runs, width = (1, 2) if seed % 3 else (2, 3)
        position = small_position(
            seed, rules, runs, width, seed % 2, True, 8, "spiderette" if seed % 4 == 1 else "spider"
        )
        if (naive := breadth_first(position, 700)) is None:
            continue
        positions, shortest = naive
        assert count_positions(position, Limits())[0] == positions
        result = decide(position, Limits(), optimal=True)
        assert result.verdict == ("unwinnable" if shortest is None else "winnable")
        if shortest is not None:
            assert lower_bound(position) <= shortest == len(result.moves) == result.lower_bound
        verdicts.append(result.verdict)
    assert min(map(verdicts.count, ["winnable", "unwinnable"])) >= 2


@jitted
def insert_all(table, keys) -> int:
    added = 0
    for key in keys:
        added += fingerprints.is_free(table, fingerprints.slot_of(table, key, 1))
        fingerprints.insert(table, key, 1)
    return added


def test_fingerprints_survive_growth_at_under_24_bytes_each():
    keys = np.random.default_rng(1).integers(-(2**63), 2**63, 1_500_000)
    visited, held = fingerprints.Fingerprints(Memory(1 << 28)), 0
    while (capacity := visited.capacity) < len(keys):
        held += insert_all(visited.table, keys[held:capacity])
        list(visited.grown())
        assert insert_all(visited.table, keys[:held]) == 0
        assert held < 200_000 or visited.table.nbytes / held < 22.5


def test_more_copies_of_a_card_than_the_pack_has_are_refused():
    with pytest.raises(solver.InputError, match="3 of 5♠, but a pack in 4 suits has 2"):
        Exhaustion(Packed(table("5S 5S 5S", "")), tuned("spider", "search"), Memory(1 << 28), None)


@jitted
def store(known, outlines, copy) -> None:
    remember(known, outlines[0], 1, 1, copy)


@jitted
def is_stored(known, outlines, copy) -> bool:
    return recall(known, outlines[0], copy)


@pytest.mark.parametrize("field", ["parents", "choices"])
def test_half_written_entry_of_the_shared_cache_is_not_believed(field):
    arrays = known, outlines, _ = np.zeros(2, ENTRY), np.zeros(1, OUTLINE), np.zeros(1, ENTRY)
    outlines["key"], outlines["check"], outlines["parents"] = 6, 7, 8
    store(*arrays)
    assert is_stored(*arrays)
    known[field][:, 5] += 1
    assert not is_stored(*arrays)


@jitted
def note_sums(space, judge, row, deals, move, notes) -> None:
    sums, effect = take_in_hand(space, judge, row, deals), judge.notes.effects[NO_EFFECT]
    if move:
        tend_effects(judge.notes)
        effect = judge.notes.effects[find_effect(space, judge, row, move)]
    notes[0] = score_after(judge.notes, sums, effect)
    notes[1], notes[2] = sums.key + effect.key, sums.check + effect.check
    notes[3], notes[4] = sums.classes + effect.classes, sums.level + effect.level
    notes[5], notes[6] = sums.empties + effect.empties, sums.owed + effect.owed


def judged(space, judge, row, deals=0, move=0):
    """The score and the sums, after so many deals or else a move."""
    note_sums(space, judge, row, deals, move, notes := np.empty(7, np.int64))
    return tuple(notes.tolist())


@pytest.mark.parametrize("game", GAMES)
def test_sums_kept_move_by_move_equal_fresh_ones_and_the_score_falls_along_a_win(game):
    result, memory = solver.solve(solver.deal(game, 1, removal="manual")), Memory(1 << 28)
    packed, guide, moves, scores = Packed(result.position), tuned(game, "search"), struct(MOVES), []
    space, row = packed.open(memory)
    kept, fresh = (guide.judge(space.game, packed.deals_left, Memory(1 << 28)) for _ in range(2))
    for move in result.moves:
        for code in moves["codes"][: list_moves(space, row, moves)].tolist():
            child = row.copy()
            keys, _ = step(space, child, code)
            begin(space.game, fresh, packed.deals_left)
            sums = judged(space, fresh, child, 0)
            assert sums[1:3] == keys
            if code == encode(solver.Deal()):
                assert judged(space, kept, row, 1) == sums
            else:
                assert judged(space, kept, row, move=code) == sums
        step(space, row, encode(move))
        scores.append(judged(space, kept, row, 0)[0])
    assert scores[0] > scores[len(scores) // 2] > scores[-1]


def test_attempt_is_the_same_in_tables_that_another_game_has_used():
    def searched(game, memory):
        attempt = Attempt(
            Packed(solver.deal(game, 5)), tuned(game, "search"), 1024, memory, complete=False
        )
        attempt.advance(300)
        memory.release()
        return attempt.rows[1:].tolist(), attempt.generated  # row 0 is never written

    first = {game: searched(game, Memory(1 << 28)) for game in GAMES}
    for game in reversed(GAMES):
        assert searched(game, Memory(1 << 28)) == first[game]


def test_row_gives_back_its_position():
    for seed, rules in enumerate(ALL_RULES):
        position = small_position(seed, rules, face_down=True)
        assert position_at(position, *Packed(position).open(Memory(1 << 28))) == position


def test_attempt_with_every_move_skips_no_position():
    exhausted = 0
    for seed in range(1200):
        rules, memory = ALL_RULES[seed % len(ALL_RULES)], Memory(1 << 28)
        position = small_position(seed, rules, 2, 4 + seed % 2, seed % 3, seed % 5 < 2)
        attempt = Attempt(Packed(position), tuned("spider", "search"), 1024, memory, complete=True)
        while (status := attempt.advance(1024)) == PAUSED:
            pass
        if status == EXHAUSTED:
            rows = attempt.rows[1:, : DEALS_LEFT + 1].tolist()
            met = {tuple(row if row[-1] else [*sorted(row[:-1]), 0]) for row in rows}
            assert (len(met), None) == count_positions(position, Limits())
            exhausted += len(met) > 20
        memory.release()
    assert exhausted > 100


@pytest.mark.parametrize("game", ["mrs-mop", "spider"])
def test_deals_decided_together_are_decided_as_they_are_alone(game):
    positions, limits = [solver.deal(game, seed) for seed in range(40)], Limits(None, 20_000)
    for together in decide_each(positions, limits):
        alone = decide(together.position, limits)
        assert 0 < together.seconds <= together.total_seconds
        assert replace(together, seconds=alone.seconds, total_seconds=alone.total_seconds) == alone
