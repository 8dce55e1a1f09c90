"""The coach's page, played in a real browser. What it is told to show is in `test_protocol.py`."""

import base64
import os
import re
import subprocess
import time

import pytest

import solver
from bench.drawn import drawn, encoded
from bench.page import give, settled
from solver import Deal
from solver.formats.typed.printing import table_text
from solver.game.position import cards_of
from tests import page as hands
from tests.drawn import painted_over
from tests.page import (
    IS_CRAMPED,
    LAPTOP,
    PHONE,
    PHONE_ON_ITS_SIDE,
    in_menu,
    said,
    tap,
)
from tests.support import COBWEB, DATA, ROOT, masked

MOP, SPIDER = solver.deal("mop", 1), solver.deal("spider", 1)
OPENING = "7h8h2s2h2d2ckskhkdkc"
AXE = ROOT / "node_modules/axe-core/axe.min.js"


def kept():
    return solver.Coach(file="cobweb-coach.json").sitting


def fresh_deal(page):
    tap(page, "Type the cards")
    tap(page, "A fresh deal")
    return page


@pytest.fixture(scope="module")
def one_doubt():
    """With a suit painted over."""
    return encoded(painted_over(SPIDER, [(6, 0)], 0.5, 0.97))


@pytest.mark.parametrize(
    ("game", "size", "enter"),
    [("spiderette", LAPTOP, hands.type_card), ("will-o-the-wisp", PHONE, hands.tap_card)],
)
def test_whole_game_is_won(visit, game, size, enter):
    position, given = solver.deal(game, 1, suits=2), []
    page = fresh_deal(visit(game, "--suits", "2", "--undo", "all", size=size))
    while (topic := settled(page)) != "end":
        assert not page.evaluate(IS_CRAMPED) and not page.locator(".fault").count()
        if topic == "card":
            given.append(hands.marked_card(page))
            enter(page, [*cards_of(position)][given[-1]])
        else:
            page.keyboard.press("n" if topic == "run" else "ArrowRight")
    assert "The game is won." in said(page) and len(given) == len(set(given))
    assert position.play(*kept().played).won


def test_five_taps_lead_from_a_screenshot_with_two_doubts_to_the_first_move(visit):
    two_doubts = encoded(painted_over(SPIDER, [(6, 0), (1, 0)], 0.04, 0.5))
    page, topics = visit(size=PHONE, has_touch=True), []
    with page.expect_file_chooser() as chooser:
        page.tap(".rank-main")
    chooser.value.set_files({"name": "shot.png", "mimeType": "image/png", "buffer": two_doubts})
    page.get_by_text("Reading your screenshot").wait_for()
    while (topic := settled(page)) != "step":
        assert not page.evaluate(IS_CRAMPED)
        if topic == "doubt":
            page.reload()
            assert (
                settled(page) == "doubt"
                and page.locator("#piece rect").bounding_box()["width"] > 150
            )
        topics.append(topic)
        time.sleep(0.5)
        page.locator("#panel .answers button").first.tap()
    assert topics == ["doubt", "doubt", "undo"]  # after the button, and the picture in the chooser
    assert "Very likely winnable." in said(page)


@pytest.mark.parametrize(
    ("size", "scheme"), [(PHONE, "light"), (PHONE_ON_ITS_SIDE, "dark"), (LAPTOP, "light")]
)
def test_every_screen_fits_and_passes_axe(visit, one_doubt, size, scheme):
    if not AXE.exists() and not os.environ.get("CI"):
        pytest.skip("axe is not installed: run npm ci")
    page, topics = visit(size=size, color_scheme=scheme), set()
    page.evaluate(AXE.read_text())

    def look(*labels):
        for label in labels or [None]:
            topics.add(tap(page, label) if label else settled(page))
            faults = page.evaluate("axe.run().then(({ violations }) => violations)")
            assert not faults and not page.evaluate(IS_CRAMPED), label

    look(None, "Deal by number", "Back", "Type the cards", "A game under way", "Finish", "Oops")
    give(page, "drop", one_doubt)
    look(None, "Another card", "Keep", "is right", "Any move", "Done")
    page.keyboard.type("".join(SPIDER.stock[:10]))
    look(None, "Q♦")
    page.keyboard.type(SPIDER.stock[4] + "\t")
    look(None, "Menu", "New game", "Try an example")
    hands.tap_number(page, 28)
    look(None, "Nowhere")
    give(page, "paste", text=table_text(solver.deal("mop", 233)))
    look(None, "is right", "Solve")
    assert topics >= {"start", "doubt", "editor", "undo", "step", "card", "deal", "chosen", "end"}


def test_command_serves_the_page_and_says_what_to_do_once_it_has_stopped(browser):
    command = [*COBWEB, "coach", "--page", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(m[0] for x in process.stderr if (m := re.search(r"http://\S+", x)))
            (page := browser.new_page()).goto(address)
            assert address.startswith("http://127.0.0.1:") and tap(page, "Try an example") == "step"
        finally:
            process.kill()
    tap(page, "Done")
    assert "open the address that it prints" in said(page)
    page.close()


def test_slips_own_moves_and_a_reload(visit):
    page = fresh_deal(visit("--undo", "all", size=PHONE_ON_ITS_SIDE))
    page.keyboard.type("7h8s7h7h")
    assert "a 7♥ too many" in said(page) and page.locator(".card.conflict").count() == 3
    page.keyboard.press("Control+z")
    assert "Took back the 7♥." in said(page)
    page.keyboard.type("2d2ckskhkdkcas")
    tap(page, "They are right")
    hands.tap_number(page, 5)
    page.keyboard.type("7d")
    hands.tap_number(page, 5)
    hands.tap_number(page, 11)
    page.reload()
    assert "Which card turned up in column 1?" in said(page)
    assert kept().table.columns[1][-2:] == ("8S", "7D")


def test_double_tap_and_enter_after_a_card_answer_nothing(visit, saved):
    page = fresh_deal(visit("--undo", "all"))
    page.keyboard.type(OPENING + "\n")
    assert settled(page) == "deal"
    page.dblclick("#panel .rank-main", delay=100)
    assert settled(page) == "step" and not kept().played
    page = visit("--file", saved(solver.to_json(MOP)), "--save", "cobweb-coach.json", "--new")
    page.dblclick("#panel .rank-main")
    assert settled(page) and len(kept().played) == 1
    time.sleep(0.5)
    page.click("#panel .rank-main")
    assert settled(page) and len(kept().played) == 2


def test_card_in_the_stock_is_changed_from_its_list(visit, saved):
    saved((DATA / "format-1/mid.coach.json").read_bytes(), "cobweb-coach.json")
    page, before = visit(), kept()
    in_menu(page, "Known face-down cards", "Shown")
    page.click(f".known [data-number='{(number := before.places.stock[0])}']")
    hands.type_card(page, "AC" if before.cards[number] != "AC" else "AD")
    assert settled(page) and kept().cards[number] != before.cards[number]
    tap(page, "Oops")
    assert (kept().start, kept().played) == (before.start, before.played)


def test_any_position_is_typed_across_a_reload_mended_and_solved(visit):
    page = visit(size=PHONE)
    tap(page, "Type the cards")
    page.get_by_label("Game").first.select_option(label="Mrs. Mop")
    tap(page, "A game under way")
    first, *others = MOP.columns
    for number, column in enumerate([("2C", *first[2:]), *others]):
        page.keyboard.type("".join(column) + "\n")
        if number == 5:
            settled(page), page.reload(), settled(page)
    hands.tap_number(page, 0)
    hands.type_card(page, first[1])
    hands.tap_number(page, 0)
    tap(page, "Insert above")
    hands.tap_card(page, first[0])
    assert tap(page, "Solve") == "step" and kept().start == MOP


def test_cells_copied_from_a_spreadsheet_are_text_and_a_refusal_keeps_what_was_typed(visit):
    page = visit()
    tap(page, "Type the cards")
    page.fill("textarea", "<b>nothing</b>")
    page.get_by_text("Use this text").click()
    assert "no cards" in said(page) and page.input_value("textarea") == "<b>nothing</b>"
    cells = "\r\n".join("\t".join(row) for row in zip(*MOP.columns, strict=True))
    assert give(page, "paste", drawn(SPIDER), text=cells) == "doubt"  # of which way it runs
    assert tap(page, "That is right") == "step" and kept().start == MOP
    assert give(page, "paste", drawn(SPIDER, 80), text="shot.png") == "editor"


def test_stale_tab_takes_nothing_until_it_is_resumed(visit, browser):
    page = fresh_deal(visit())
    (other := browser.new_page()).goto(page.url)
    settled(other)
    page.keyboard.type("7h")
    settled(page)
    other.keyboard.type("2s3s 4s\n5s")
    settled(other)
    assert len(kept().asked) == 9 and other.is_visible("#stale")
    other.click("#resume")
    other.wait_for_timeout(100)
    other.keyboard.type("2s")
    assert settled(other) and kept().cards[11] == "2S"


# As in a hidden tab, the page's own timers never fire. Each look finds a flying card further on.
SHARE_A_CANVAS = """() => {
  const canvas = Object.assign(document.createElement("canvas"), { width: 1500, height: 900 });
  const [pen, look] = [canvas.getContext("2d"), createImageBitmap];
  let [picture, flying] = [null, false];
  window.present = async (bytes, moves) => {
    const file = new Blob([Uint8Array.from(atob(bytes), (c) => c.charCodeAt())]);
    [picture, flying, window.looks] = [await look(file), moves, 0];
  };
  window.createImageBitmap = () => {
    pen.fillRect(0, 0, 1500, 900);
    pen.drawImage(picture, 0, 0);
    if (flying) pen.drawImage(picture, 0, 0, 400, 600, (150 * looks++) % 1100, 700, 400, 600);
    return look(canvas);
  };
  window.setTimeout = window.setInterval = () => 0;
  navigator.mediaDevices.getDisplayMedia = async () => canvas.captureStream();
}"""


def test_shared_window_is_followed_without_the_pages_timers_once_its_cards_stand_still(visit):
    def present(position, flying=False):
        picture = base64.b64encode(encoded(drawn(position, 80))).decode()
        page.evaluate("([bytes, moves]) => present(bytes, moves)", [picture, flying])

    def until(condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline
            page.wait_for_timeout(50)

    page, requests = visit("--undo", "all"), []
    page.on("request", lambda request: requests.append(request.url))
    page.evaluate(SHARE_A_CANVAS)
    present(SPIDER)
    page.get_by_text("Watch my app").click()
    until(lambda: settled(page) == "step")
    present(SPIDER.play(Deal()), flying=True)
    until(lambda: page.evaluate("looks") > 6)
    assert not kept().played
    present(SPIDER.play(Deal()))
    until(lambda: kept().table == masked(SPIDER.play(Deal())))
    present(solver.deal("spider", 2))
    until(lambda: settled(page) == "astray")
    page.click("#unwatch")
    assert settled(page) == "step" and "Watching" not in page.inner_text("body")
    assert all(url.startswith(page.url) for url in requests)


@pytest.mark.parametrize(
    ("sharing", "advice"),
    [
        ("() => Promise.reject(new DOMException('', 'NotAllowedError'))", "did not share a window"),
        ("Object.defineProperty(window, 'isSecureContext', { value: false }) && null", "--host"),
        ("null", "Give screenshots instead"),
    ],
)
def test_watch_that_cannot_begin_says_why(visit, sharing, advice):
    page = visit()
    page.evaluate(f"() => {{ navigator.mediaDevices.getDisplayMedia = {sharing}; }}")
    tap(page, "Watch my app")
    assert advice in page.inner_text(".fault")


@pytest.mark.parametrize("size", [PHONE, PHONE_ON_ITS_SIDE, LAPTOP])
def test_plot_leads_to_a_mistake_and_back_into_the_game(visit, size):
    coach = solver.Coach(solver.deal("spider", 3), True, file="cobweb-coach.json")
    coach.play(Deal(), *solver.play(coach.table.play(Deal()), effort=1).moves[:40])
    page = visit(size=size)
    assert in_menu(page, "Review my game") == "review" and not page.evaluate(IS_CRAMPED)
    dot = page.locator("circle.mistake").first.bounding_box()
    page.mouse.dblclick(dot["x"] + 12, dot["y"] + 5)
    assert "1. Deal from the stock" in said(page) and "before you deal" in said(page)
    assert not page.evaluate(IS_CRAMPED)
    if AXE.exists() or os.environ.get("CI"):
        page.evaluate(AXE.read_text())
        assert not page.evaluate("axe.run()")["violations"]
    tap(page, "Better play")
    assert page.frame_locator("iframe").locator("h1").inner_text() == "In place of move 1"
    tap(page, "Close")
    page.keyboard.press("ArrowRight")
    assert "2. Move" in said(page)
    assert tap(page, "Try again") == "step" and kept().played == (Deal(),)
    tap(page, "I undid one"), tap(page, "I dealt")
    assert "That cost 23 points" in said(page) and not page.evaluate(IS_CRAMPED)


def test_goal_is_set_on_a_phone_and_survives_a_reload(visit):
    page = visit(size=PHONE)
    tap(page, "Try an example"), in_menu(page, "Set a goal")
    page.get_by_label("I want to").select_option(label="Finish 1 run")
    assert "Now: 1 run." in said(page) and not page.evaluate(IS_CRAMPED)
    page.get_by_label("In at most").fill("40")
    page.keyboard.press("Enter")
    assert settled(page) == "step"
    page.reload()
    assert "Goal: 1 run within 40 moves." in said(page) and kept().goal == solver.Goal(1, 40)
