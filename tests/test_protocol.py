"""The coach's commands and prompts, with no client."""

import base64
import json
import random
from dataclasses import replace

import pytest

import solver
from solver import Coach, Deal, Shift
from solver.analysis.blind import play_blind
from solver.api.converting import built, converter
from solver.coach.command import COMMANDS, Command
from solver.coach.commands import beginning, editing, playing
from solver.coach.drafts import draft_of
from solver.coach.recalling import recalled
from solver.formats.json.coach_file import state_of
from solver.formats.typed.printing import table_text
from solver.game.cards import RANKS
from solver.game.doubts import Draft
from solver.game.position import cards_of
from solver.service.coaching import Coaching
from tests.player import Player
from tests.support import DATA, masked

MOP, SPIDER = solver.deal("mop", 1), solver.deal("spider", 1)
SMALL = solver.deal("will-o-the-wisp", 1, suits=2)
OPENING = "7H", "8H", "2S", "2H", "2D", "2C", "KS", "KH", "KD", "KC"


def with_stock_read(deal):
    player = Player(Coach(masked(deal), True))
    while player.prompt.question == "Deal from the stock" and "??" in player.coach.table.stock:
        player.tap("Done")
        player.enter(*([*cards_of(deal)][number] for number in player.coach.sitting.asked))
        player.tap("They are right")
    return player


def offers(prompt, chance):
    """Every input of a prompt that needs no file, by kind."""
    settings = [option.command for setting in prompt.settings for option in setting.options]
    taps = [*prompt.board.card_taps, *prompt.board.column_taps] if prompt.board else []
    kinds = [[c.command for c in prompt.choices if not c.needs], settings, [*filter(None, taps)]]
    kinds += [
        [c.command for c in prompt.choices if c.rank in ("main", "answer") and not c.needs]
    ] * 2
    if keypad := prompt.keypad:
        card = chance.choice(RANKS) + chance.choice(keypad.suits or [""])
        kinds += [[replace(keypad.command, value=card)]] * 3
    return [kind for kind in kinds if kind]


def doubtful_draft(coach):
    own = masked(SMALL)
    likely = {(1, 3): (own.columns[0][2], "KS"), (2, 3): (own.columns[1][2], "AH", "KS")}
    coach.edit(Draft(own, ((0, 0), (1, 3), (2, 0), (2, 3), (5, 0)), likely, ("it is so",)))


@pytest.mark.parametrize(
    "seed", [0, 3, *(pytest.param(n, marks=pytest.mark.long) for n in (1, 2, 4, 5, 6, 7))]
)
def test_every_offered_command_is_accepted_and_oops_gives_the_state_before(seed):
    chance, start = random.Random(seed), [None, masked(SMALL), SMALL, None][seed % 4]
    coach = Coach(start, file="game", timeout=0.01)
    if seed % 4 == 3:
        doubtful_draft(coach)
    player, states, tags = Player(coach), [], set()
    for _ in range(120):
        command = chance.choice(chance.choice(offers(player.prompt, chance)))
        if getattr(command, "seconds", None) or command == playing.Restart():
            continue  # they only take long
        sent = built(json.loads(json.dumps(converter.unstructure(command, Command))), Command, "")
        before, inputs = state_of(coach.sitting), coach.kept.past.size
        player.send(sent)
        tags.add(sent.tag)
        if sent == playing.Oops() and states:
            after, earlier = state_of(coach.sitting), states.pop()
            assert after == earlier | {"advice": after["advice"]} and sent == command
            assert earlier["advice"] in ("null", after["advice"])
        elif sent != playing.Oops():
            assert coach.kept.past.size - inputs in (0, 1)
            states += [before] * (coach.kept.past.size - inputs)
        assert state_of(Coach(file="game").sitting) == state_of(coach.sitting)
    assert len(tags) > 6 and "oops" in tags


@pytest.mark.parametrize("tag", COMMANDS)
def test_command_out_of_place_or_with_wild_values_is_refused_or_obeyed_but_never_a_fault(tag):
    chance, coaching = random.Random(0), Coaching(Coach(masked(SMALL), True, timeout=0.01))
    wild = [-1, 0, 1, 8, 99, "", "7h", "x", True, [0, 0], [1, 0], [8, 0], [8, 1], [3, 9], None]
    for attempt in range(30):
        if attempt == 15:
            coaching.send(editing.Edit(), think=False)
        values = {name: chance.choice(wild) for name in COMMANDS[tag].__dataclass_fields__}
        try:
            command = built({"do": tag, **values}, Command, "command")
        except solver.InputError:
            continue
        before = coaching.send(think=False)
        after = coaching.send(
            replace(command, seconds=None) if tag == "think" else command, None, False
        )
        assert not after["error"] or after == before | {"error": after["error"]}
        coaching.open(coaching.save(), "again")


def test_first_screen_says_what_it_does_and_offers_four_ways():
    player = Player()
    assert player.prompt.topic == "start" and player.prompt.board is None
    assert {"Choose a screenshot", "Watch my app", "Type the cards"} < {*player.labels()}
    assert player.tap("Try an example").headline.text == "This game can be won."


def test_fresh_deal_is_typed_checked_and_given_its_outlook():
    player = Player()
    player.tap("Type the cards")
    player.tap("A fresh deal")
    assert player.enter(*OPENING).topic == "deal" and player.labels("card")[:2] == ["7♥", "8♥"]
    player.tap("8♥")
    player.enter("8S")
    prompt = player.tap("They are right")
    assert prompt.topic == "undo" and prompt.headline.text.endswith("winnable.")
    assert "of 20 guesses at the 94 unseen cards" in prompt.headline.detail
    assert "only to see" not in player.tap("Nothing").help
    assert player.set("My app undoes", "Any move, deals too").help.startswith("This is only to see")


def test_deal_is_begun_by_its_number():
    player = Player()
    player.tap("Deal by number")
    player.set("Numbered by", "PySolFC")
    player.set("Suits", "2")
    prompt = player.send(replace(player.prompt.fields[0].submit.command, value="#24"))
    assert prompt.table == solver.deal("spider", 24, numbering="pysol", suits=2)


@pytest.mark.parametrize("answer", ["Nothing", "Any move"])
def test_player_who_cannot_undo_is_not_stuck_when_every_card_is_known(answer):
    player = Player(Coach(MOP))
    for move in MOP.legal_moves():
        if player.send(playing.Play((move,))).topic == "undo":
            break
        player.tap("I undid one")
    player.tap(answer)
    if answer != "Nothing":
        assert player.prompt.question == "Undo 1 move"
        player.tap("My app cannot")
    advice = player.prompt.advice
    assert advice.undo == 0 and player.coach.table.play(*advice.moves).won


def test_undoing_one_held_move_takes_back_only_that(saved):
    coach = Coach(file=saved((DATA / "format-1/mid.coach.json").read_bytes()))
    played = coach.sitting.played
    coach.correct("8s", "3h", 1)
    coach.take_back(1)
    coach.correct("3h", "8s", 1)
    assert coach.sitting.played == played[:-1]


def test_oops_never_steps_into_a_state_that_was_taken_back():
    player, made = Player(Coach(MOP)), []
    for label in ["Done"] * 6 + ["Oops"] * 3 + ["Done"] + ["Oops"] * 3:
        player.tap(label)
        made.append(len(player.coach.sitting.played))
    assert made[5:] == [6, 5, 4, 3, 4, 3, 2, 1] and player.prompt.note == "Took back 1 move."
    player.tap("Back to before Oops")
    assert len(player.coach.sitting.played) == 6


def test_later_table_of_the_same_game_keeps_the_stock_that_was_read():
    player, moves = with_stock_read(SPIDER), play_blind(SPIDER, 1).moves
    later = SPIDER.play(*moves[: moves.index(Deal()) + 3])
    prompt = player.send(beginning.Paste(table_text(masked(later))))
    assert prompt.question == "Is this the same deal as before?" and "the 40 hidden" in prompt.help
    assert player.tap("Yes").table == replace(masked(later), stock=later.stock)
    player.tap("Oops")
    assert player.tap("No").table == masked(later)


def test_other_games_are_given_none_of_the_known_cards():
    sitting = Coach(SPIDER).sitting
    for seed in range(2, 12):
        moves = play_blind(other := solver.deal("spider", seed), 1).moves
        for table in other, other.play(*moves[:20]), other.play(*moves[:60]):
            assert recalled(draft_of(masked(table)), sitting) is None


def test_known_card_that_no_longer_fits_is_dropped_alone():
    coach = Coach(SPIDER)
    coach.rename(103, wrong := SPIDER.columns[0][-1])
    whole = recalled(draft_of(masked(SPIDER)), coach.sitting).position
    pairs = list(zip(cards_of(whole), cards_of(SPIDER), strict=True))
    assert {right for own, right in pairs if own != right} == {wrong, SPIDER.stock[-1]}
    assert {own for own, right in pairs if own != right} == {"??"}


def test_player_is_led_to_a_slip_in_the_stock():
    deal = solver.deal("spiderette", 1, suits=1)
    player, cards = with_stock_read(deal), [*cards_of(deal)]
    player.tap("Done")
    slip = next(n for n in range(51, 28, -1) if cards[n] != "KS")
    for number in [n for n, card in enumerate(cards) if card == "KS"] + [slip]:
        player.send(playing.Rename(number, "K"))
    assert player.prompt.question == "There is a K♠ too many"
    player.tap(player.labels("main")[0])
    while player.coach.sitting.cards[slip] == "??":
        player.enter(cards[player.prompt.board.chosen][0]) if player.prompt.keypad else player.tap(
            player.labels("main")[0]
        )
    assert player.coach.sitting.cards[slip] == cards[slip] and not player.coach.sitting.conflicts


def test_own_move_is_two_taps_and_only_legal_ones_are_offered():
    player, move = Player(Coach(MOP)), Shift(2, 5)
    board = player.send(player.prompt.board.card_taps[15]).board
    targets = {m.target for m in MOP.legal_moves() if m.source == 2}
    assert {n for n, tap in enumerate(board.column_taps, 1) if tap} == targets
    assert player.send(board.card_taps[35]).table == MOP.play(move)


def test_editor_keeps_its_place_and_a_card_is_let_go_without_closing_it():
    player = Player(Coach(file="game"))
    player.tap("Type the cards")
    player.tap("A game under way")
    player.enter("KH", "QH")
    player.tap("Next column")
    player.tap("Face down")
    player = Player(Coach(file="game"))
    player.enter("5S")
    player.send(player.prompt.board.card_taps[0])
    assert player.tap("Keep K♥").topic == "editor"
    assert player.coach.sitting.draft.position.columns[:2] == (("KH", "QH"), ("??", "5S"))
    for label, words in ("Game", "Mrs. Mop"), ("Game", "Spiderette"), ("Deals left", "2"):
        player.set(label, words)
    assert player.set("Finished ♦ runs", "1").question.startswith("25 cards are missing")


def test_editor_says_what_to_do_about_each_fault():
    player = Player(Coach(masked(SPIDER), True))
    player.tap("Edit the table")
    assert player.send(editing.Erase((1, 1))).question.startswith("One card is missing: tap")
    player.send(editing.AddFaceDown(1))
    player.tap("Finish")
    player.set("Deals left", "0")
    assert player.tap("The stock has 5 deals left").question == "Is this your table?"
    for column in 2, 3:
        player.send(editing.Put((column, 6), SPIDER.columns[0][-1]))
    assert "too many: tap the marked" in player.prompt.question
    assert len(player.prompt.board.conflicts) == 3


def test_saved_game_brings_its_moves_and_the_coachs_file_its_game():
    for name in "pysol-spider.pso", "format-1/mid.coach.json":
        player = Player()
        player.send(beginning.Open(base64.b64encode((DATA / name).read_bytes()).decode()))
        assert player.coach.table == solver.load(DATA / name) and player.coach.sitting.played


def test_command_for_an_older_state_is_refused():
    player = Player(Coach(MOP))
    old = player.prompt.stamp
    player.tap("Done")
    prompt = player.session.send(playing.Follow(1), old)
    assert prompt.is_stale and len(player.coach.sitting.played) == 1


def test_history_of_an_earlier_release_is_stepped_through_with_new_inputs(saved):
    player = Player(Coach(file=saved((DATA / "release-0.5.0/coach.json").read_bytes())))
    before, inputs = player.coach.table, player.coach.kept.past.size
    player.tap("Edit the table")
    assert player.tap("Oops").table == before and inputs
    for _ in range(inputs):
        player.tap("Oops")
    assert "Oops" not in player.labels()
