"""Following a game by its screenshots, in the terminal and on the page."""

import base64
import io
import random
import time

from PIL import Image

import solver
from solver import Coach, Deal
from solver.analysis.coach.wording import outlook_text, watched_text
from solver.formats.pictures import sight_of
from solver.game.doubts import Draft, number_at
from solver.game.places import with_card
from solver.game.position import cards_of
from tests.drawn import drawn, encoded, laid_out, smudged
from tests.page import settled, tap, tap_card, tap_number
from tests.support import DATA, masked

MOP, SPIDER = solver.deal("mop", 1), solver.deal("spider", 1)
TWINS = "9S", "9C"
PICTURE = DATA / "pictures/mrs-mop.png"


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


def test_three_taps_lead_from_the_page_to_a_line(visit):
    page = visit(size=(390, 660))
    with page.expect_file_chooser() as chooser:
        page.click("#choose-first")
    chooser.value.set_files(PICTURE)
    page.wait_for_selector("#picture")
    assert "104 of 104 cards" in page.inner_text("#aside")
    state = tap(page, "#solve")
    assert state["certain"] and page.inner_text("#outlook") == "This game can be won."
    assert MOP.play(*Coach(file="cobweb-coach.json").advise().moves).won


GIVE = """([kind, bytes]) => {
  const files = new DataTransfer();
  files.items.add(new File([Uint8Array.from(atob(bytes), (c) => c.charCodeAt())], "shot.png"));
  document.dispatchEvent(kind === "drop" ? new DragEvent(kind, { dataTransfer: files })
    : new ClipboardEvent(kind, { clipboardData: files }));
}"""


def give(page, kind, image):
    page.evaluate(GIVE, [kind, base64.b64encode(encoded(image)).decode()])
    return settled(page)


def test_dropped_picture_has_its_doubt_marked_and_mended(visit):
    page = visit()
    assert "found no table" in give(page, "drop", Image.new("RGB", (800, 600)))["error"]
    assert [3, 1] in give(page, "drop", smudged(MOP, 2))["draft"]["doubtful"]
    assert "doubt" in page.locator(".card").nth(16).get_attribute("class")
    tap_number(page, 16)
    tap_card(page, MOP.columns[0][0])
    assert settled(page)["draft"]["fault"] and page.locator(".card.conflict").count() == 3
    tap_number(page, 16)
    tap_card(page, MOP.columns[2][0])
    draft = settled(page)["draft"]
    assert not draft["fault"] and [3, 1] not in draft["doubtful"]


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
    assert "rests on 2 cards" in outlook_text(Coach(file="game").sitting)
    assert "is really the 9♠" in watched_text(coach.watch(glimpse))
    assert coach.table == MOP and not coach.sitting.doubtful


def test_naming_one_doubtful_card_settles_its_twin(visit):
    misread, spots = with_twins_swapped()
    draft = Draft(misread, tuple(spots), dict(zip(spots, (TWINS[::-1], TWINS), strict=True)))
    Coach(file="cobweb-coach.json").edit(draft)
    page = visit()
    tap_number(page, number_at(misread, spots[0]))
    tap_card(page, TWINS[0])
    draft = settled(page)["draft"]
    assert draft["columns"] == solver.to_json(MOP)["columns"] and not draft["doubtful"]


def test_picture_that_does_not_add_up_opens_in_the_editor(visit, saved):
    columns = [list(column) for column in masked(SPIDER).columns]
    columns[2].insert(0, "??")
    image = laid_out(columns, deals=5, width=80)
    state = give(visit(), "drop", image)
    assert state["draft"]["columns"] == columns and "55 cards that were counted" in state["note"]
    assert settled(visit("--file", saved(encoded(image))))["draft"]["columns"] == columns


def test_pasted_picture_says_what_turned_up_and_another_game_loses_nothing(visit, saved):
    page = visit("--file", saved(solver.to_json(masked(SPIDER))), "--undo", "all")
    state = give(page, "paste", drawn(SPIDER.play(Deal()), 80))
    assert (state["played"], state["asked"], state["draft"]) == (1, [], None)
    assert "not where the advice leads" in give(page, "paste", drawn(MOP))["note"]
    assert tap(page, "#leave")["played"] == 1


# The page's looks are counted, and each finds a flying card further on, however slow the machine.
SHARE_A_CANVAS = """() => {
  const canvas = Object.assign(document.createElement("canvas"), { width: 1500, height: 900 });
  const [pen, look] = [canvas.getContext("2d"), drawn];
  let [picture, flying] = [null, false];
  window.present = async (bytes, moves) => {
    const file = new Blob([Uint8Array.from(atob(bytes), (c) => c.charCodeAt())]);
    [picture, flying, window.looks] = [await createImageBitmap(file), moves, 0];
  };
  window.drawn = (_video, width, height) => {
    pen.fillRect(0, 0, 1500, 900);
    pen.drawImage(picture, 0, 0);
    if (flying) pen.drawImage(picture, 0, 0, 400, 600, (150 * looks++) % 1100, 700, 400, 600);
    return look(canvas, width, height);
  };
  setInterval(() => pen.fillRect(0, 0, 1, 1), 40);
  navigator.mediaDevices.getDisplayMedia = async () => canvas.captureStream();
}"""


def test_shared_window_is_followed_once_its_cards_stand_still(visit):
    def present(position, flying=False):
        picture = base64.b64encode(encoded(drawn(position, 80))).decode()
        page.evaluate("([bytes, moves]) => present(bytes, moves)", [picture, flying])

    def until(condition):
        deadline = time.monotonic() + 60
        while not condition(state := settled(page)):
            assert time.monotonic() < deadline
            page.wait_for_timeout(50)
        return state

    page, requests = visit("--undo", "all"), []
    page.on("request", lambda request: requests.append(request.url))
    page.evaluate(SHARE_A_CANVAS)
    present(SPIDER)
    tap(page, "#share-first")
    if until(lambda state: state["draft"] or state["steps"])["draft"]:
        tap(page, "#solve")
    present(SPIDER.play(Deal()), flying=True)
    assert until(lambda _: page.evaluate("looks") > 6)["played"] == 0
    present(SPIDER.play(Deal()))
    assert until(lambda state: state["played"])["cards"][54:64] == list(SPIDER.stock[:10])
    present(solver.deal("spider", 2))
    assert until(lambda state: state.get("strayed"))["played"] == 1 and page.is_visible("#adopt")
    assert all(url.startswith(page.url) for url in requests)
