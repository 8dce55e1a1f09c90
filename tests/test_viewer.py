from pathlib import Path

import pytest

import solver
from solver.game.cards import face, whole_run

MARKUP = "</script><img src=x onerror=alert(1)>&amp; $title"


@pytest.fixture
def visit(browser):
    """Opens a page offline, and fails the test on any console error or other request."""
    faults = []

    def open_page(name, width=1366, height=768):
        viewport = {"width": width, "height": height}
        page = browser.new_page(viewport=viewport, offline=True, reduced_motion="reduce")
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", faults.append)
        page.on("requestfailed", faults.append)
        page.goto(Path(name).resolve().as_uri())
        return page

    yield open_page
    for context in browser.contexts:
        context.close()
    assert not faults


def boxes(page):
    script = "cards => cards.map(card => card.getBoundingClientRect().toJSON())"
    return page.eval_on_selector_all(".card", script)


def test_line_steps_to_the_win_and_back(cli, visit):
    length = len(cli("solve", "spider", 1, "--json", "--view", "page.html").json["moves"])
    page = visit("page.html")
    opening = boxes(page)
    assert page.locator(".card.down").count() == 94
    assert page.locator(".moving").count() >= 1 and page.locator(".target").count() == 1
    for _ in range(length):
        page.keyboard.press("ArrowRight")
    assert page.inner_text("#next") == f"Won in {length} moves."
    assert len({(box["x"], box["y"]) for box in boxes(page)}) == 8
    for _ in range(length):
        page.keyboard.press("ArrowLeft")
    assert boxes(page) == opening


def test_controls_move_through_the_line(cli, visit):
    cli("solve", "spider", 1, "--view", "page.html")
    page = visit("page.html")
    page.locator("#moves button").nth(9).click()
    assert page.input_value("#slider") == "9"
    page.fill("#slider", "3")
    page.click("#play")
    page.wait_for_function("document.getElementById('slider').value >= 5")
    assert page.locator(".card.down b").first.is_hidden()
    page.check("#peek")
    assert page.locator(".card.down b").first.is_visible()


@pytest.mark.parametrize("size", [(390, 760), (1366, 700)])
def test_13_columns_and_30_cards_fit(cli, saved, visit, size):
    cards = [card for suit in "SHDC" * 2 for card in reversed(whole_run(suit))]
    columns = [cards[:30], *(cards[30 + i :: 12] for i in range(12))]
    cli("view", saved({"columns": columns}), "--out", "page.html")
    page = visit("page.html", *size)
    felt = page.locator("#felt").bounding_box()
    for box in boxes(page):
        assert box["left"] >= 0 and box["right"] <= felt["width"]
        assert box["bottom"] <= felt["y"] + felt["height"]


def test_markup_in_a_title_or_file_name_stays_text(cli, saved, visit):
    result = cli("solve", "mop", 1, "--json").json
    name = MARKUP.replace("/", "")
    cli("view", saved(result | {"title": MARKUP}), "--out", "titled.html")
    cli("view", saved(result | {"seed": None}, name), "--out", "named.html")
    for file, text in (("titled.html", MARKUP), ("named.html", f"Mrs. Mop from {name}")):
        page = visit(file)
        assert page.inner_text("h1") == page.title() == text
        assert page.locator("img").count() == 0


def test_notebook_shows_tables():
    result = solver.solve(solver.deal("spider", 1))
    assert result.position._repr_html_().count("<tr>") == 7
    assert result._repr_html_().count("<tr>") == 7 + len(result.moves)


def test_place_survives_a_reload_and_going_back(cli, visit):
    cli("solve", "mop", 1, "--view", "page.html")
    page = visit("page.html")
    page.fill("#slider", "40")
    page.reload()
    assert page.inner_text("#next").startswith("41 of") and page.url.endswith("#move=41")
    page.click("#forward")
    page.goto("about:blank")
    page.go_back()
    assert page.inner_text("#next").startswith("42 of")


@pytest.mark.parametrize("size", [(844, 390), (390, 760), (1366, 768)])
def test_lost_deal_says_so_and_has_no_playback(cli, visit, size):
    result = cli("solve", "mop", 233, "--view", "page.html", "--json").json
    page = visit("page.html", *size)
    assert page.get_by_text(result["why"]).is_visible()
    assert page.locator(".buried").count() == sum(result["covered"]) > 0
    assert page.get_by_text("This deal cannot be won").is_visible()
    assert page.locator("button:visible, #slider:visible").count() == 0


UNREADABLE = """() => {
  const felt = document.querySelector(".table").getBoundingClientRect();
  const target = document.querySelector(".target")?.getBoundingClientRect();
  if (target && (target.top < felt.top + 16 || target.bottom > felt.bottom + 2)) return 1;
  return [...document.querySelectorAll(".moving:not(.down) b span:first-child")].filter((rank) => {
    const box = rank.getBoundingClientRect(), x = box.x + box.width / 2;
    const shown = [0.2, 0.8].map((part) => document.elementFromPoint(x, box.y + box.height * part));
    const style = getComputedStyle(rank.closest(".card"));
    const spills = style.outlineStyle !== "none" || / [1-9]\\d*px$/.test(style.boxShadow);
    const outside = box.top < felt.top || box.bottom > felt.bottom + 2;
    return spills || outside || shown.some((e) => e !== rank);
  }).length;
}"""


@pytest.mark.parametrize("game", ["mop", "spider"])
@pytest.mark.parametrize("size", [(750, 340), (375, 553)])
def test_cards_to_move_and_their_target_can_be_read_at_every_step(cli, visit, size, game):
    length = len(cli("solve", game, 1, "--json", "--view", "page.html").json["moves"])
    page = visit("page.html", *size)
    jump = "slider.value = step, slider.dispatchEvent(new Event('input'))"
    script = f"() => [...Array({length}).keys()].filter((step) => ({jump}, ({UNREADABLE})()))"
    assert page.evaluate(script) == []


def test_controls_do_only_what_was_meant(cli, visit):
    cli("solve", "spider", 1, "--view", "page.html")
    page = visit("page.html", 844, 390)
    page.click("#forward")
    page.keyboard.press("Space")
    assert (page.input_value("#slider"), page.inner_text("#play")) == ("2", "Play")
    page.locator("#moves button").nth(14).dblclick(delay=20)
    assert page.inner_text("#next").startswith("15 of")
    forward, last = (page.locator(name).bounding_box() for name in ("#forward", "#last"))
    assert last["x"] - forward["x"] - forward["width"] >= 24


def test_deal_names_its_cards_and_peeking_shows_the_stock(cli, visit):
    cli("solve", "spider", 1, "--view", "page.html")
    page, first = visit("page.html"), " ".join(map(face, solver.deal("spider", 1).stock[:10]))
    assert page.get_by_text(f"deal from the stock: {first}").count() == 1
    assert page.locator(".known").is_hidden()
    page.check("#peek")
    assert page.locator(".known b:visible").count() == 50
    assert first in page.inner_text(".known").replace("\ufe0e", "")


def test_column_numbers_stay_in_sight_when_the_table_scrolls(cli, visit):
    cli("solve", "spider", 1, "--view", "page.html")
    page = visit("page.html", 750, 300)
    page.fill("#slider", "60")
    top = page.evaluate(
        "(table = document.querySelector('.table'), table.scrollTop = 999,"
        " table.scrollTop && table.getBoundingClientRect().top)"
    )
    assert top and page.locator(".label").first.bounding_box()["y"] >= top
