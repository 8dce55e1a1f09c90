"""The coach's page, served by the real command and played in a real browser."""

import re
import socket
import subprocess

import pytest

import solver
from solver.game.position import cards_of
from solver.viewer.server import application
from tests.support import COBWEB

UNREACHABLE = """() => [...document.querySelectorAll("#controls button")].filter((button) => {
  const box = button.getBoundingClientRect();
  return box.width && (box.bottom > innerHeight || box.right > innerWidth || box.height < 30);
}).length"""


@pytest.fixture
def visit(browser):
    """Starts the command, opens its page, and fails the test on any fault in the browser."""
    servers, faults = [], []

    def open_page(*arguments, size=(1366, 768)):
        command = [*COBWEB, "coach", "--page", "--port", "0", *arguments]
        servers.append(subprocess.Popen(command, stderr=subprocess.PIPE, text=True))
        address = next(m[0] for x in servers[-1].stderr if (m := re.search(r"http://\S+", x)))
        assert address.startswith("http://127.0.0.1:")
        viewport = {"width": size[0], "height": size[1]}
        page = browser.new_page(viewport=viewport, reduced_motion="reduce")
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", faults.append)
        page.goto(address)
        return page

    yield open_page
    for server in servers:
        server.kill()
        server.communicate()
    assert not faults


def settled(page):
    return page.evaluate("async () => (await queue, game)")


def tap_card(page, card):
    page.click(f"#ranks [value='{card[0]}']")
    page.click(f"#suits [value='{card[1]}']")


def type_card(page, card):
    page.keyboard.type(card.replace("T", "10").lower())


@pytest.mark.parametrize(
    ("game", "size", "enter"),
    [("spider", (1366, 768), type_card), ("will-o-the-wisp", (375, 600), tap_card)],
)
def test_whole_game_is_won(visit, game, size, enter):
    position = solver.deal(game, 1, suits=2)
    page, cards, given = visit(game, "--suits", "2", size=size), list(cards_of(position)), []
    while (state := settled(page))["steps"] or state["asked"]:
        assert page.evaluate(UNREACHABLE) == 0 and "error" not in state
        if state["asked"]:
            given += state["asked"]
            enter(page, cards[given[-1]])
        else:
            page.keyboard.type(" " * state["steps"])
    assert page.inner_text("#say") == "The game is won." and len(given) == len(set(given))
    assert position.play(*solver.Coach(file="cobweb-coach.json").sitting.played).won


def test_slips_own_moves_and_a_reload(visit):
    page = visit(size=(750, 340))
    page.keyboard.type("7h8s7h7h")
    assert "only two 7♥" in settled(page)["error"] and page.evaluate(UNREACHABLE) == 0
    page.keyboard.type("2d2ckskhkdkcas")
    settled(page)
    assert page.inner_text("#aside") == "1 step to the next question."
    page.locator(".card.H:not(.down)").first.click()
    tap_card(page, "7D")
    settled(page)
    page.locator(".card.D:not(.down)").first.click()
    page.locator(".card.S:not(.down)").first.click()
    before = settled(page)
    assert page.inner_text("#say") == "What is the card in column 1, card 5?"
    page.reload()
    assert settled(page) == before and before["played"] == 1


@pytest.mark.parametrize(("seed", "ending"), [(1, "The rest is certain"), (4, "cannot be won")])
def test_any_position_can_be_entered_and_solved(visit, seed, ending):
    page = visit(size=(390, 660))
    settled(page)
    page.click("#new")
    page.select_option("[name=game]", "mrs-mop")
    page.click("summary")
    page.click("[value=tap]")
    for number, column in enumerate(solver.deal("mop", seed).columns):
        page.keyboard.type("".join(column) + "\n")
        if number == 5:
            settled(page)
            page.reload()
    page.click("#solve")
    settled(page)
    assert ending in page.inner_text("#controls")


@pytest.mark.parametrize(
    ("request_", "status"),
    [
        ({"json": {}}, 200),
        ({"json": {}, "headers": {"Origin": "http://localhost"}}, 200),
        ({"json": {}, "headers": {"Origin": "http://elsewhere.test"}}, 403),
        ({"json": {}, "headers": {"Origin": "null"}}, 403),
        ({"json": {}, "headers": {"Host": "elsewhere.test"}}, 403),
        ({"data": "{}", "content_type": "text/plain"}, 415),
    ],
    ids=str,
)
def test_other_sites_are_refused(request_, status):
    client = application(solver.Coach(), "127.0.0.1").test_client()
    assert client.post("/step", **request_).status_code == status


def test_step_from_a_stale_window_changes_nothing():
    coach = solver.Coach()
    client = application(coach, "127.0.0.1").test_client()
    step = {"card": "7H", "number": 5, "stamp": client.post("/step", json={}).json["stamp"]}
    client.post("/step", json=step)
    assert "another window" in client.post("/step", json=step | {"number": 11}).json["error"]
    assert len(coach.asked) == 9


def test_port_in_use_is_named(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ran = cli("coach", "--page", "--port", taken.getsockname()[1])
    assert ran.status == 2 and "cannot serve on 127.0.0.1" in ran.err
