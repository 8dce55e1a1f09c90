"""Following a game by its screenshots."""

import base64
import io
import random

import numpy as np
import pytest
from PIL import Image

import solver
from bench.drawn import drawn, encoded, laid_out
from solver import Coach, Deal
from solver.api.coaching import coach_for
from solver.coach.commands.beginning import Paste, Watch
from solver.coach.commands.editing import Erase
from solver.coach.outlook import headline_of
from solver.coach.wording import watched_text
from solver.formats.loaded import Settings
from solver.formats.pictures import sight_of
from solver.formats.typed.printing import table_text
from solver.game.doubts import Draft
from solver.game.places import with_card
from solver.game.position import cards_of
from tests.drawn import smudged
from tests.player import Player, in_base64
from tests.support import masked

pytestmark = pytest.mark.long

MOP, SPIDER = solver.deal("mop", 1), solver.deal("spider", 1)
TWINS = "9S", "9C"


def test_coach_wins_from_pictures_alone():
    deal, played = solver.deal("spiderette", 1, suits=2), ()
    coach = Coach(masked(deal), True)
    while (advice := coach.advise()).verdict != "winnable":
        played = played[: len(played) - advice.undo] + advice.moves
        match = coach.watch(sight_of(encoded(drawn(deal.play(*played), 80))).glimpse)
        assert not match.has_strayed and not coach.asked
    assert deal.play(*played[: len(played) - advice.undo], *advice.moves).won


def test_coach_sees_a_few_moves_of_the_players_own_and_undoing():
    coach, chance, table = Coach(MOP), random.Random(0), MOP
    advised = coach.advise().moves[0]
    for _ in range(2):
        table = table.play(chance.choice([m for m in table.legal_moves() if m != advised]))
    assert coach.watch(sight_of(encoded(drawn(table))).glimpse).has_strayed and coach.table == table
    coach.watch(sight_of(encoded(drawn(MOP))).glimpse)
    assert coach.sitting.played == ()
    assert coach.watch(sight_of(encoded(drawn(solver.deal("mop", 2)))).glimpse) is None


def test_terminal_takes_a_screenshot_for_the_cards(cli, saved, monkeypatch):
    file = saved(encoded(drawn(SPIDER.play(Deal()), 80)), "My Shot.png")
    monkeypatch.setattr("sys.stdin", io.StringIO(f'see "{file}"\n'))
    assert cli("coach", "--file", saved(encoded(drawn(SPIDER, 80))), "--save", "game").status == 0
    assert solver.load("game") == masked(SPIDER.play(Deal()))


def with_twins_swapped():
    """A deal whose 9♠ and 9♣ may have been read for each other: the reading, and their spots."""
    cards = list(cards_of(MOP))
    numbers = [next(n for n, c in enumerate(cards) if c == name and n % 8 < 7) for name in TWINS]
    misread = with_card(with_card(MOP, numbers[0], TWINS[1]), numbers[1], TWINS[0])
    return misread, [(number // 8 + 1, number % 8 + 1) for number in numbers]


def test_later_picture_corrects_doubtful_cards_and_no_others():
    misread, spots = with_twins_swapped()
    glimpse, coach = sight_of(encoded(drawn(MOP, 80))).glimpse, Coach(file="game")
    coach.begin(misread)
    assert len(coach.watch(glimpse).unlike) == 2 and coach.table == misread
    coach.begin(misread, doubts=spots)
    (coach := Coach(file="game")).advise()
    assert "rests on 2 cards" in headline_of(coach.sitting, None).detail
    assert "is really the 9♠" in watched_text(coach.sitting, coach.watch(glimpse))
    assert coach.table == MOP and not coach.sitting.doubtful


def test_naming_one_doubtful_card_settles_its_twin():
    misread, spots = with_twins_swapped()
    draft = Draft(misread, tuple(spots), dict(zip(spots, (TWINS[::-1], TWINS), strict=True)))
    (coach := Coach()).edit(draft)
    player = Player(coach)
    assert "The last check." in player.prompt.help
    player.tap(player.labels("answer")[0])
    assert coach.table == MOP and player.prompt.topic == "step"


def test_doubt_has_its_piece_of_the_picture_upright_and_after_a_restart():
    image, player = smudged(MOP, 2), Player(Coach(file="game"))
    player.show(image.rotate(90, expand=True))
    prompt = Player(Coach(file="game")).prompt
    assert prompt.topic == "doubt" and prompt.piece == player.prompt.piece
    piece, plain = prompt.piece, Player().show(image).piece
    assert max(abs(a - b) for a, b in zip(piece.mark, plain.mark, strict=True)) < 5
    shown = Image.open(io.BytesIO(base64.b64decode(piece.address.partition(",")[2])))
    left, top, width, height = piece.box
    original = image.crop((left, top, left + width, top + height)).resize(shown.size)
    assert np.abs(np.asarray(shown, int) - np.asarray(original.convert("RGB"))).mean() < 8
    column = (piece.mark[0] - left) * 13 // width + 1
    assert f"column {column}?" in prompt.question and piece.view[2] < 2 * piece.mark[2]


def test_picture_always_belongs_to_the_table_beside_it():
    player, pictures = Player(Coach(SPIDER)), [drawn(solver.deal("mop", n)) for n in (1, 2, 3)]
    first, second = (player.show(picture).piece for picture in pictures[:2])
    assert first.address != second.address and player.tap("Oops").piece == first
    assert player.send(Paste(table_text(MOP))).piece is None
    for picture in pictures[1:]:
        player.show(picture)
    for _ in range(3):
        player.tap("Oops")
    assert player.coach.sitting.draft.picture and player.prompt.piece is None  # it is long gone


def test_picture_that_does_not_add_up_opens_in_the_editor_and_says_what_to_do(saved):
    columns = [list(column) for column in masked(SPIDER).columns]
    columns[2].insert(0, "??")
    image = laid_out(columns, deals=5, width=80)
    file = str(saved(encoded(image)))
    begun = Player(
        coach_for(file, Settings(), None, solver.Goal(), None, False, 3, has_editor=True)[0]
    )
    for prompt in Player().show(image), begun.prompt:
        assert prompt.topic == "editor" and prompt.piece and "55 cards that were" in prompt.help
        assert prompt.question.startswith("One card is too many: tap one and Erase it")
    begun.send(Erase((3, 1)))
    assert begun.tap("Solve").table == masked(SPIDER)


def test_picture_says_what_it_saw_and_another_game_loses_nothing():
    player = Player(Coach(masked(SPIDER), True))
    assert player.show(drawn(SPIDER.play(Deal()), 80)).note == "Saw a deal and 10 cards."
    assert "takes the place of the game in hand" in player.show(drawn(MOP)).help
    player.tap("Discard this table")
    assert player.coach.table == masked(SPIDER.play(Deal()))


def test_watching_follows_the_window_and_never_advises_for_a_table_that_is_gone():
    player = Player(Coach(undo=True))
    player.send(Watch(in_base64(Image.new("RGB", (800, 600)))))
    assert "no table is in sight" in player.prompt.watch
    for table in SPIDER, SPIDER.play(Deal()):
        assert player.show(drawn(table, 80), Watch).topic == "step"
    assert player.coach.table == masked(SPIDER.play(Deal()))
    assert player.show(drawn(solver.deal("spider", 2), 80), Watch).topic == "astray"
    player.tap("Go on from my app's table")
    assert player.tap("Discard this table").topic == "astray"
    prompt = player.tap("Stop watching")
    assert (prompt.topic, prompt.watch) == ("step", "")


def test_moves_made_while_the_editor_is_open_are_seen():
    player = Player(Coach(masked(SPIDER), True))
    player.tap("Edit the table")
    player.show(drawn(SPIDER.play(Deal()), 80), Watch)
    assert "Read my app's table again" in player.labels()
    assert player.tap("Solve").table == masked(SPIDER.play(Deal()))
    assert player.tap("Oops").topic == "editor"
