"""Chances and mistakes, from what the player could see."""

import random
from dataclasses import replace

import pytest

import solver
from bench.coach import shown
from bench.reviews import is_blind
from solver import Coach, Deal, InputError, Shift
from solver.analysis.blind import play_blind
from solver.analysis.mistakes import assessed, summary
from solver.analysis.reasons import reason
from solver.coach.commands.playing import Play
from solver.coach.commands.reviewing import Review, TryAgain
from solver.game.view import View
from tests.player import Player
from tests.support import ALL_RULES, masked, run_of

SPIDER = solver.deal("spider", 3)


@pytest.fixture(scope="module")
def hasty():
    """A game that deals at move 4, with good moves left."""
    opening = (*play_blind(SPIDER, 1).moves[:3], Deal())
    return (*opening, *play_blind(SPIDER.play(*opening), 1).moves[:25])


def test_review_names_the_hasty_deal_and_a_better_play(cli, saved, hasty):
    game = {"position": solver.to_json(SPIDER), "moves": [*map(solver.to_json, hasty)]}
    found = cli("review", saved(game), "--json").json
    assert len(found["chances"]) == len(hasty) + 1 and all(0 < c < 1 for c in found["chances"])
    mistake = (review := solver.from_json(found)).mistakes[0]
    assert mistake.move == 4 and 0.1 < mistake.cost < review.chances[3]
    assert sum(SPIDER.play(*hasty[:3], *mistake.better).hidden) < sum(
        SPIDER.play(*hasty[:3]).hidden
    )
    assert mistake.why.startswith("It lets you turn") and mistake.why.endswith("before you deal.")
    assert "Move 4 gave away" in (out := cli("review", saved(game)).out) and mistake.why in out


def test_chance_moves_only_by_the_costs_and_the_luck(hasty):
    found = assessed(SPIDER, hasty[:4])
    change = found.luck - found.mistakes[0].cost
    assert found.chances[-1] - found.chances[0] == pytest.approx(change, abs=0.02)


def test_won_game_ends_at_certainty():
    game = play_blind(solver.deal("spiderette", 1, suits=1), 3)
    assert game.won and assessed(game.position, game.moves).chances[-1] == 1


def test_sound_game_that_is_lost_is_put_down_to_luck():
    games = (play_blind(solver.deal("spiderette", seed), 3) for seed in range(30))
    reviews = (assessed(own.position, own.moves) for own in games if own.moves and not own.won)
    found = next(own for own in reviews if own.setbacks)
    assert not found.mistakes and found.luck < 0
    assert summary(found.mistakes, found.luck)[0] == "Bad luck, and no clear mistake."


def random_line(start, chance, length):
    line, table = [], start
    while len(line) < length and (moves := table.legal_moves()):
        line.append(chance.choice(moves))
        table = table.play(line[-1])
    return tuple(line)


@pytest.mark.parametrize("seed", range(0, len(ALL_RULES), 5))
def test_cards_that_were_unseen_never_change_a_review(seed):
    game = ("spider", "spiderette", "will-o-the-wisp")[seed % 3]
    start, chance = solver.deal(game, seed, **vars(ALL_RULES[seed])), random.Random(seed)
    line = random_line(start, chance, 40)
    assert is_blind(start, line, chance)
    for mistake in assessed(start, line).mistakes:
        start.play(*line[: mistake.move - 1], *mistake.better)


def test_mistake_does_not_depend_on_the_cards_that_it_brings_up(hasty):
    other = replace(SPIDER, stock=SPIDER.stock[::-1])
    ours, theirs = (assessed(start, hasty[:4]) for start in (SPIDER, other))
    assert ours.mistakes == theirs.mistakes != () and ours.luck != theirs.luck


def test_move_that_loses_an_ending_in_full_sight_costs_everything():
    ending = replace(solver.deal("simple-simon", 1), game="spider")
    move = next(own.move for own in solver.hint(ending, all=True).all if own.mark == "losing")
    found = assessed(ending, (move,))
    assert found.chances == (1, 0) and found.mistakes[0].cost == 1
    assert ending.play(*found.mistakes[0].better).won


def test_open_game_has_no_chances(cli, saved):
    game = {"position": solver.to_json(solver.deal("mop", 1)), "moves": [{"from": 2, "to": 5}]}
    assert not {"chances", "mistakes"} & cli("review", saved(game), "--json").json.keys()


def view(*columns, hidden=(2, 2, 0), finished=()):
    face_up = tuple(tuple(column.split()) for column in columns)
    return View(face_up, hidden, 1, finished, solver.Rules(), "spider")


@pytest.mark.parametrize(
    ("better", "worse", "words"),
    [
        (
            view("??", "??", "", hidden=(1, 1, 0)),
            view("??", "9H", "5S", hidden=(1, 2, 0)),
            "turn two cards instead of one and keep a column empty",
        ),
        (view("5S", "9H", "", finished=("S",)), view("5S", "9H", run_of("S")[3:]), "finish a run"),
        (view("5S 4S", "5H", ""), view("5S", "5H 4S", ""), "build one more card in suit"),
        (view("5S 4H", "9H", ""), view("5S", "9H 4H", ""), "leave one card fewer out of order"),
        (view("5S 4C", "9H", "3H"), view("5S", "9H", "4C 3H"), "have the 4♦ free to build on"),
    ],
)
def test_reason_is_what_the_better_play_has_more_of(better, worse, words):
    assert reason(view("5S", "9H", ""), better, worse, "SHCD").startswith(f"It lets you {words}")


def test_every_move_is_ranked_alike_whether_or_not_the_cards_are_known(cli, saved):
    known, unseen = (solver.hint(own, all=True).all for own in (SPIDER, masked(SPIDER)))
    for marks in (known, unseen):
        chances = [own.chance for own in marks]
        assert chances == sorted(chances, reverse=True) and marks[-1].move == Deal()
        assert {own.move for own in marks} == set(SPIDER.legal_moves())
    assert {(own.move, own.chance) for own in known} == {(own.move, own.chance) for own in unseen}
    assert {own.mark for own in known} == {"safe"} and {own.mark for own in unseen} == {"unknown"}
    out = cli("hint", "--file", saved(solver.to_json(masked(SPIDER))), "--all").out
    assert out.endswith(f"{unseen[-1].chance:.0%}  deal from the stock\n")


def test_moves_are_ranked_with_a_few_unseen_cards_but_not_with_one_in_sight():
    assert solver.hint(masked(SPIDER, [(0, 0), (1, 0)]), all=True).all[-1].move == Deal()
    with pytest.raises(InputError, match="every face-up card"):
        solver.hint(masked(SPIDER, [(0, 5), (1, 0)]), all=True)


def test_open_table_has_its_safe_moves_first():
    tables = (solver.deal("simple-simon", seed) for seed in range(40))
    lists = ([own.mark for own in solver.hint(table, all=True).all] for table in tables)
    marks = next(own for own in lists if {"safe", "losing"} == set(own))
    assert marks == sorted(marks, reverse=True)


def test_coach_remarks_on_a_costly_move_but_never_on_its_own_advice():
    player = Player(Coach(masked(SPIDER), False))
    assert player.tap("I dealt").note.startswith("That cost 23 points of your chance. Better: move")
    player.tap("Oops")
    assert not player.send(Play((Shift(7, 8),))).note
    reading_the_stock = Player(Coach(masked(SPIDER), True))
    assert not reading_the_stock.send(Play((Deal(),))).note


def test_player_goes_from_the_plot_to_a_move_and_tries_again(hasty):
    (coach := Coach(SPIDER, True)).play(*hasty)
    player = Player(coach)
    plot = player.tap("Review my game").plot
    assert plot.chances == assessed(SPIDER, hasty).chances and plot.mistakes[0] == 4
    prompt = player.send(plot.taps[4])
    assert prompt.question == "4. Deal from the stock" and "before you deal" in prompt.help
    assert prompt.plot.chosen == 4 and len(prompt.board.frame.stock) == 50
    assert player.tap("Try again").topic == "step" and coach.sitting.played == hasty[:3]
    assert player.tap("Oops").plot is None and coach.sitting.played == hasty
    for command in (Review(0), Review(len(hasty) + 1), TryAgain(99)):
        assert "and no move" in player.session.send(command).error


def test_coachs_game_is_reviewed_though_its_last_cards_are_unnamed():
    coach = Coach(shown(SPIDER), False, file="game")
    coach.play(Deal())
    found = solver.review("game", max_nodes=1000)
    assert found.mistakes == assessed(SPIDER, (Deal(),)).mistakes and found.luck == 0
