"""Hints depend on the position alone, and following them never comes back to a table."""

import random
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

import solver
import solver.analysis.hint as hinting
from solver.analysis.onward import after_shuffle, onward
from solver.game.limits import Limits
from solver.game.position import along
from tests.support import ALL_RULES, DATA, masked, small_position


def followed(position, is_done, **options):
    """The tables on the way."""
    met = [position]
    while not is_done(position):
        position = position.play(solver.hint(position, **options).move)
        assert position not in met
        met.append(position)
    return met


def test_hints_win_from_a_table_where_two_searches_undo_each_other():
    met = followed(solver.load(DATA / "hint-cycle.json"), lambda table: table.won)
    firsts = {table: solver.solve(table).moves[0] for table in met[:-1]}
    afters = {table: table.play(move) for table, move in firsts.items()}
    assert any(
        after.play(*solver.solve(after).moves[:1]) == table for table, after in afters.items()
    )


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("spider", {}),
        ("spider", {"suits": 2, "removal": "own-column", "dealing": "relaxed"}),
        ("mop", {"removal": "manual"}),
        ("spiderette", {}),
        ("simple-simon", {}),
    ],
    ids=str,
)
def test_following_hints_wins(game, rules):
    position = solver.deal(game, 1, **rules)
    assert len(followed(position, lambda table: table.won)) < 2 * len(solver.solve(position).moves)


def test_even_the_most_wayward_search_is_followed_to_a_win():
    """Each line begins with random shuffles, so that there are circles within circles."""

    def search(table):
        chance, detour = random.Random(repr(table)), []
        for _ in range(chance.randint(0, 3)):
            if shuffles := [m for m in table.legal_moves() if after_shuffle(table, m)]:
                detour.append(chance.choice(shuffles))
                table = table.play(detour[-1])
        return (*detour, *hinting.decide(table, Limits()).moves)

    counts = Counter()
    for seed in range(24):
        position, met = small_position(seed, ALL_RULES[seed], 2, 4, seed % 2), set()
        if hinting.decide(position, Limits()).verdict != "winnable":
            continue
        cached = cache(search)
        while not position.won:
            assert position not in met
            met.add(position)
            line = onward(position, cached(position), cached)
            assert position.play(*line).won
            counts[line[0] == cached(position)[0]] += 1
            position = position.play(line[0])
    assert counts[False] > 10


def test_hint_is_the_same_whatever_came_before_and_leaves_no_file(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    position = solver.deal("mop", 12)
    later = position.play(solver.solve(position).moves[0])
    first = solver.hint(later)
    solver.hint(position)
    assert solver.hint(later) == first and not [*tmp_path.iterdir()]


def test_hints_repeat_with_more_cores_and_with_shortening():
    for position, options in (
        (solver.deal("mop", 55692), {"jobs": 2}),
        (solver.deal("spider", 1), {"shorten": 0.2}),
    ):
        assert solver.hint(position, **options) == solver.hint(position, **options)
    assert len(solver.hint(position, **options).moves) < 0.8 * len(solver.hint(position).moves)


def test_line_that_is_handed_back_spares_the_search_unless_the_player_strayed(cli, saved):
    first = solver.hint(position := solver.deal("mop", 1))
    second = solver.hint(after := position.play(first.move), line=first.moves)
    assert (second.move, *second.moves) == first.moves and second.result.nodes == 0
    files = "--file", saved(solver.to_json(after)), "--line", saved(solver.to_json(first))
    assert cli("hint", *files, "--json").json == solver.to_json(second)
    assert "winnable in" in cli("hint", *files).out
    for stale in (first.moves[1:], first.moves[:5]):
        assert solver.hint(after, line=stale) == solver.hint(after)


def test_guesses_never_cycle():
    position = masked(solver.deal("mop", 1, suits=2), [(0, 0), (1, 0)])
    assert len(followed(position, lambda table: ("??",) in table.columns)) > 10


def test_blind_hints_lead_to_the_next_new_card():
    game, lengths = solver.play("spider", 1, suits=2, effort=1), []
    for table in list(along(game.position, game.moves))[20:100:8]:
        hint = solver.hint(view := masked(table), effort=1)
        met = followed(view, lambda now, view=view: shows_more(view, now), effort=1)
        assert met[1] == view.play(hint.move)
        lengths.append(len(met))
    assert max(lengths) > 3


def shows_more(before, after):
    return (after.hidden, after.stock) != (before.hidden, before.stock)


@pytest.mark.parametrize("every", [False, True])
def test_all_the_searches_of_a_hint_share_its_time_limit(monkeypatch, every):
    """Each search is made to say that it took all the time that it was given."""
    given = []

    def slow(position, limits, *arguments, **options):
        given.append(limits.timeout)
        found = decide(
            position, replace(limits, timeout=None, max_nodes=5000), *arguments, **options
        )
        return replace(found, seconds=limits.timeout)

    decide = hinting.decide
    monkeypatch.setattr(hinting, "decide", slow)
    for position in (solver.deal("spider", 6179), solver.load(DATA / "hint-cycle.json")):
        given.clear()
        solver.hint(position, 3, all=every)
        assert 1.5 <= sum(given) < 3.01
