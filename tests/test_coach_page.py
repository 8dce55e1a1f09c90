"""The coach's page, played in a real browser."""

import re
import socket
import subprocess
import time

import pytest

import solver
from solver.formats.typed.printing import table_text
from solver.game.position import cards_of
from solver.viewer import server
from solver.viewer.server import application
from tests.page import UNREACHABLE, settled, tap, tap_card, tap_number, type_card
from tests.support import COBWEB, DATA, masked

MOP = solver.deal("mop", 1)
OPENING = "7h8h2s2h2d2ckskhkdkc"


def kept():
    return solver.Coach(file="cobweb-coach.json").sitting


@pytest.fixture
def mid(visit, saved):
    """The page on a game of 46 moves."""
    saved((DATA / "format-1/mid.coach.json").read_bytes(), "cobweb-coach.json")
    return visit()


@pytest.mark.parametrize(
    ("game", "size", "enter"),
    [("spider", (1366, 768), type_card), ("will-o-the-wisp", (375, 600), tap_card)],
)
def test_whole_game_is_won(visit, game, size, enter):
    position = solver.deal(game, 1, suits=2)
    page, cards, given = (
        visit(game, "--suits", "2", "--undo", "all", size=size),
        list(cards_of(position)),
        [],
    )
    while (state := settled(page))["steps"] or state["asked"]:
        assert page.evaluate(UNREACHABLE) == 0 and "error" not in state
        if state["asked"]:
            given += state["asked"]
            enter(page, cards[given[-1]])
        else:
            for _ in range(state["steps"]):
                page.keyboard.press("ArrowRight")
    assert page.inner_text("#say") == "The game is won." and len(given) == len(set(given))
    assert position.play(*solver.Coach(file="cobweb-coach.json").sitting.played).won


def test_command_serves_the_page_at_the_address_that_it_prints(browser):
    command = [*COBWEB, "coach", "--page", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(m[0] for x in process.stderr if (m := re.search(r"http://\S+", x)))
            (page := browser.new_page()).goto(address)
            settled(page)
            page.keyboard.type("7h")
            assert address.startswith("http://127.0.0.1:") and settled(page)["cards"][5] == "7H"
            page.close()
        finally:
            process.kill()


def test_slips_own_moves_and_a_reload(visit):
    page = visit("--undo", "all", size=(750, 340))
    page.keyboard.type("7h8s7h7h")
    assert "only two 7♥" in settled(page)["text"] and page.locator(".card.conflict").count() == 3
    assert page.evaluate(UNREACHABLE) == 0
    tap(page, "#oops")
    page.keyboard.type("2d2ckskhkdkcas")
    settled(page)
    assert "only to see the stock's cards" in page.inner_text("#aside")
    tap(page, ".card.H:not(.down)")
    tap_card(page, "7D")
    tap(page, ".card.D:not(.down)")
    before = tap(page, ".card.S:not(.down)")
    assert page.inner_text("#say") == "What is the card in column 1, card 5?"
    page.reload()
    assert settled(page) == before and before["played"] == 1


def test_first_visit_asks_what_the_app_undoes_and_that_can_change(visit):
    page = visit()
    page.keyboard.type(OPENING)
    assert settled(page)["steps"] == 0 and "can be won" in page.inner_text("#outlook")
    without_undo = tap(page, "#ways [value=none]")
    assert kept().undo is False and isinstance(kept().advice.moves[0], solver.Shift)
    assert without_undo["steps"] and not without_undo["text"].lower().startswith("deal")
    page.select_option("#undo", "all")
    assert settled(page)["text"].lower().startswith("deal") and kept().undo is True


def test_double_tap_and_enter_after_a_card_record_no_move(visit, saved):
    page = visit("--undo", "all")
    page.keyboard.type(OPENING + "\n")
    assert settled(page)["played"] == 0
    page = visit("--file", saved(solver.to_json(MOP)))
    page.dblclick("#next")
    assert settled(page)["played"] == 1
    time.sleep(0.5)
    page.click("#next")
    assert settled(page)["played"] == 2
    tap(page, "#new")
    tap(page, "[value=edit]")
    page.evaluate("lastTap = null")
    page.dblclick("#solve", delay=60)
    assert (settled(page)["played"], settled(page)["draft"]) == (0, None)


def test_card_in_the_stock_can_be_changed_and_its_moves_come_back(mid):
    before = kept()
    mid.check("#peek")
    number = before.places.stock[0]
    tap(mid, f"#stock [data-number='{number}']")
    type_card(mid, "AC" if before.cards[number] != "AC" else "AD")
    assert settled(mid)["cards"][number] != before.cards[number]
    tap(mid, "#oops")
    assert (kept().start, kept().played) == (before.start, before.played)


def test_advice_to_undo_shows_the_table_to_stop_at(visit, saved):
    coach = solver.Coach(masked(deal := solver.deal("spider", 1)), True, file="cobweb-coach.json")
    for deals in range(1, 6):
        coach.see(masked(deal.play(*[solver.Deal()] * deals)))
    state = settled(visit())
    assert "so that your table is this one" in state["text"] and state["frame"]["stock"]


def test_no_setting_or_slip_loses_the_game_or_the_editors_table(mid):
    before = kept()
    tap(mid, "#new")
    tap(mid, "[value=tap]")
    assert "no cards" in tap(mid, "#solve")["error"]
    mid.keyboard.type("kh qh\n-5s")
    settled(mid)
    mid.fill("#removed", "s")
    mid.press("#removed", "Enter")
    for name, value in (
        ("game", "mrs-mop"),
        ("game", "spiderette"),
        ("suit-count", "2"),
        ("deals", "2"),
    ):
        settled(mid)
        mid.select_option(f"#{name}", value)
    draft = settled(mid)["draft"]
    assert (draft["columns"][:2], draft["removed"]) == ([["KH", "QH"], ["??", "5S"]], ["S"])
    assert len(draft["stock"]) == 10 and "27 of 52 cards" in mid.inner_text("#aside")
    assert tap(mid, "#leave")["draft"] is None and kept() == before
    assert tap(mid, "#oops")["draft"] == draft


@pytest.mark.parametrize(("seed", "ending"), [(1, "The rest is certain"), (4, "cannot be won")])
def test_any_position_can_be_entered_mended_and_solved(visit, seed, ending):
    page, position = visit(size=(390, 660)), solver.deal("mop", seed)
    tap(page, "#new")
    page.select_option("[name=game]", "mrs-mop")
    tap(page, "[value=tap]")
    first, *others = position.columns
    for number, column in enumerate([("2C", *first[2:]), *others]):
        page.keyboard.type("".join(column) + "\n")
        if number == 5:
            settled(page)
            page.reload()
            tap(page, ".label >> nth=6")
    tap_number(page, 0)
    type_card(page, first[1])
    tap_number(page, 0)
    tap(page, "#insert")
    type_card(page, first[0])
    assert page.evaluate(UNREACHABLE) == 0
    tap(page, "#solve")
    assert ending in page.inner_text("#controls") and kept().start == position
    assert tap(page, "#oops")["draft"]["columns"][0] == list(first)


def test_pasted_table_takes_the_dialogs_choices(visit):
    page = visit()
    tap(page, "#new")
    page.select_option("[name=suits]", "4")
    page.select_option("[name=dealing]", "relaxed")
    page.fill("[name=table]", "nothing")
    tap(page, "[value=typed]")
    assert "found no cards" in page.inner_text("#setup-fault")
    text = table_text(masked(solver.deal("spider", 1, suits=2))).partition("\n\n")[2]
    page.fill("[name=table]", text)
    rules = tap(page, "[value=typed]")["draft"]["rules"]
    assert (rules["suits"], rules["dealing"]) == (4, "relaxed")


def test_stale_tab_takes_nothing_until_it_is_resumed(visit, browser):
    page = visit()
    (other := browser.new_page()).goto(page.url)
    settled(other)
    page.keyboard.type("7h")
    settled(page)
    other.keyboard.type("2s3s 4s\n5s")
    settled(other)
    assert len(kept().asked) == 9 and other.is_visible("#stale")
    tap(other, "#resume")
    other.keyboard.type("2s")
    assert settled(other)["cards"][11] == "2S"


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


def test_page_that_others_can_reach_is_behind_a_secret(cli, monkeypatch):
    """The listener is this machine's own, and only says that it is on the network."""

    class Listener(socket.socket):
        def getsockname(self):
            return "192.0.2.7", 8642

    apps = []
    monkeypatch.setattr(server.socket, "create_server", lambda *_, **__: Listener())
    stopped = type("Server", (), {"run": lambda _: None})()
    monkeypatch.setattr(
        "waitress.server.create_server", lambda app, **_: apps.append(app) or stopped
    )
    runs = [cli("coach", "--page", "--host", "192.0.2.7").err for _ in range(2)]
    root, other = (err.partition("8642")[2].split()[0] for err in runs)
    client = apps[0].test_client()
    assert len(root) > 20 and root != other and runs[0].count("█") > 100
    assert client.get(root).status_code == client.post(f"{root}step", json={}).status_code == 200
    for path in ("/", "/coach.js", "/step", "/picture", other):
        for reply in (client.get(path), client.post(path, json={})):
            assert reply.status_code == 404 and root not in reply.text


def test_port_in_use_is_named(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ran = cli("coach", "--page", "--port", taken.getsockname()[1])
    assert ran.status == 2 and "cannot serve on 127.0.0.1" in ran.err
