"""Screenshots: reading them, refusing them, and following a game by them."""

import base64
import io
import itertools
import os
import random
import shutil
import struct
import subprocess
import sys
import time
import zlib

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image, ImageDraw

import solver
from bench import pictures, screenshots
from solver import Coach, Deal
from solver.formats.pictures import network, sight_of
from solver.formats.pictures.pack import NAMES, margins, packs_for
from solver.game.position import along
from tests.drawn import drawn, encoded
from tests.page import settled, tap, tap_card, tap_number
from tests.support import DATA, ROOT, cobweb, masked

MOP, SPIDER = solver.deal("mop", 1), solver.deal("spider", 1)
PICTURE = DATA / "pictures/mrs-mop.png"


def under_way(start, condition):
    line = solver.solve(start, max_nodes=100_000).moves
    return next(table for table in along(start, line) if condition(table))


def noise(width, height):
    return Image.fromarray(
        np.random.default_rng(0).integers(256, size=(height, width, 3), dtype="u1")
    )


def cards_on(table):
    return sum(map(len, table.columns))


def has_finished_run(table):
    return any(isinstance(move, solver.Remove) for move in table.legal_moves())


def smudged(position, column):
    """With the rank of a column's first card painted over."""
    image = drawn(position)
    middle, top, width = sight_of(encoded(image)).columns[column].place
    box = middle - width * 0.46, top + 3, middle, top + width * 0.33
    ImageDraw.Draw(image).rectangle(box, image.getpixel((middle, top + 4)))
    return image


@pytest.mark.parametrize(
    "make",
    [
        lambda: SPIDER,
        lambda: SPIDER.play(Deal(), Deal()),
        lambda: solver.deal("simple-simon", 1),
        lambda: solver.deal("spiderette", 1).play(Deal()),
        lambda: solver.deal("will-o-the-wisp", 1),
        lambda: under_way(solver.deal("spider", 1, suits=2), lambda t: not all(t.columns[1:-1])),
        lambda: under_way(solver.deal("spider", 2, suits=1), lambda t: cards_on(t) % 10 != 4),
        lambda: under_way(solver.deal("mop", 1, removal="manual"), has_finished_run),
        lambda: under_way(MOP, lambda table: cards_on(table) < 104),
    ],
)
def test_game_suits_stock_and_finished_runs_follow_from_the_picture(saved, make):
    position = make()
    assert solver.load(saved(encoded(drawn(position, 80)))) == masked(position)


def on_a_desktop(image):
    desktop = Image.new("RGB", (2560, 1440), (60, 80, 140))
    desktop.paste(image, (700, 300))
    return desktop


def lying(image):
    exif = Image.Exif()
    exif[0x0112] = 6
    return encoded(image.rotate(90, expand=True), "JPEG", quality=92, exif=exif)


@pytest.mark.parametrize(
    "stored",
    [
        lambda image: encoded(image, "JPEG", quality=85),
        lambda image: encoded(image, "WEBP", quality=90),
        lambda image: encoded(image.convert("RGBA")),
        lambda image: encoded(on_a_desktop(image)),
        lambda image: encoded(image.crop((0, -700, image.width, 1700))),
        lambda image: encoded(image.rotate(270, expand=True)),
        lambda image: encoded(image.rotate(180)),
        lying,
    ],
)
def test_any_format_and_either_way_up_read_the_same(saved, stored):
    assert solver.load(saved(stored(drawn(MOP, 80)))) == MOP


def test_json_has_the_doubts_and_reads_back(cli, saved):
    ran = cli("deal", "--file", saved(encoded(drawn(SPIDER))), "--json")
    assert ran.status == 0 and "doubtful" in ran.json
    assert cli("deal", "--file", saved(ran.json), "--json").json["columns"] == ran.json["columns"]


def test_pack_names_a_card_that_cannot_be_seen_and_says_so(cli, saved):
    ran = cli("deal", "--file", saved(encoded(smudged(MOP, 2))), "--json")
    assert solver.from_json(ran.json) == MOP
    assert [3, 1] in ran.json["doubtful"] and "column 3, card 1" in ran.err


def test_finished_suit_that_the_picture_leaves_open_is_asked_for(cli, saved):
    columns = [
        ["??"] * 4 + [rank + suit] for rank, suit in zip("A23456789T", "SHDC" * 3, strict=False)
    ]
    columns[0].append("KS")
    position = solver.Position(columns, (4,) * 10, ("??",) * 40, removed=("D",))
    file = saved(encoded(drawn(position, 80)))
    assert "--removed" in cli("deal", "--file", file).err
    assert cli("deal", "--file", file, "--removed", "d", "--json").json["removed"] == ["D"]


def huge_png():
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", 9000, 9000, 8, 2, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", b"") + chunk(b"IEND", b"")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: encoded(noise(640, 400)), "found no table"),
        (lambda: encoded(Image.new("RGB", (800, 600), "green")), "found no table"),
        (lambda: encoded(drawn(MOP).crop((0, 0, 480, 600))), "found no table"),
        (lambda: encoded(drawn(MOP).reduce(3)), "too small"),
        (lambda: encoded(Image.new("1", (1, 1))), "too small"),
        (lambda: encoded(Image.new("L", (30000, 1))), "found no table"),
        (lambda: PICTURE.read_bytes()[:5000], "damaged"),
        (huge_png, "more than 36 million pixels"),
        (lambda: b"\xff\xd8\xff" + bytes(33 << 20), "larger than 32MB"),
    ],
)
def test_picture_of_no_table_is_refused_with_the_cause(cli, saved, content, cause):
    ran = cli("deal", "--file", saved(content()))
    assert ran.status == 2 and cause in ran.err and ran.err.count("\n") == 1


def test_output_never_replaces_a_screenshot(cli):
    shutil.copy(PICTURE, "shot.png")
    assert cli("solve", "mop", 1, "--view", "shot.png").status == 2


def test_commands_that_read_no_picture_load_nothing_for_it(saved):
    file = saved(solver.to_json(MOP))
    ran = cobweb("deal", "--file", file, env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert ran.returncode == 0 and "PIL" not in ran.stderr and "pictures.network" not in ran.stderr


def test_names_and_margins_are_those_of_trying_every_reading():
    """One deck in one suit, with three runs gone: each rank has one card."""
    chance = np.random.default_rng(0)
    for _ in range(30):
        costs = np.full((4, len(NAMES)), 50, np.float32)
        costs[:, :5] = chance.uniform(0, 5, (4, 5))
        pack = packs_for(costs, 1, 3, [], 1)[0]
        totals = {way: costs[range(4), way].sum() for way in itertools.permutations(range(5), 4)}
        best = min(totals, key=totals.get)
        others = [min(v for way, v in totals.items() if way[n] != best[n]) for n in range(4)]
        assert tuple(pack.names) == best
        assert margins(costs, pack) == pytest.approx(others - totals[best], abs=1e-3)


@pytest.mark.tools
def test_trainer_runs_resumes_and_its_weights_give_the_same_answers(monkeypatch, tmp_path):
    if not os.environ.get("CI"):
        pytest.importorskip("torch")
    import torch

    from bench.training.pictures import __main__ as trainer
    from bench.training.pictures.art import Art

    monkeypatch.setattr("bench.training.pictures.lessons._POOL", 20)
    monkeypatch.setattr(trainer, "gathered", lambda _: Art([], [], []))
    monkeypatch.setattr(network, "WEIGHTS_FILE", tmp_path / "weights.npz")
    for rounds in (1, 2):
        courses = {name: own._replace(rounds=rounds) for name, own in trainer.COURSES.items()}
        monkeypatch.setattr(trainer, "COURSES", courses)
        ran = CliRunner().invoke(
            trainer.main, ["--steps", "2", "--out", "."], catch_exceptions=False
        )
    assert "reader 2:" in ran.output and "reader 1:" not in ran.output
    monkeypatch.setattr(network, "_weights", network._weights.__wrapped__)
    pixels = np.asarray(drawn(MOP))[100:164, :72]
    for name, course in courses.items():
        model = trainer.Model(course.design).eval()
        model.load_state_dict(torch.load(f"{name}.pt")[1])
        theirs = model(torch.from_numpy(network.scaled(pixels))[None])[0].detach().numpy()
        assert network.run(course.design, pixels) == pytest.approx(theirs, abs=0.02)


def test_shipped_weights_are_small():
    assert network.WEIGHTS_FILE.stat().st_size < 3_000_000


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


@pytest.mark.tools
def test_real_app_is_photographed_read_and_followed():
    if not os.path.exists("/usr/games/kpat") and not os.environ.get("CI"):
        pytest.skip("KPatience is not installed")

    def run(bench, arguments):
        return CliRunner().invoke(bench.main, arguments, catch_exceptions=False).output

    run(screenshots, "kpat shots --deals 1 --deck svg-tigullio-international")
    _, _, cards, _, refused, unmarked, *_ = run(pictures, "shots").splitlines()[-1].split("|")
    right, _, of, _ = cards.split()
    assert int(right) > 0.95 * int(of) > 0 and int(refused) == int(unmarked) == 0
    # It starts Playwright, which cannot be where the other tests' browser is.
    command = [sys.executable, "-m", "bench.watched", "--steps", "1"]
    env = os.environ | {"PYTHONPATH": str(ROOT)}
    assert "| Stopped. | 1 |" in subprocess.check_output(command, env=env, text=True)
