"""The static site in a real browser, from a subfolder of a plain file server."""

import base64
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import quote

import pytest

import solver
from bench.commands import run_program
from bench.drawn import drawn, encoded
from bench.hosting import CALL, START, hosted
from bench.page import give, played_by_screenshots, settled
from solver.game.limits import unwatched
from solver.service.functions import METHODS
from solver.site import parts
from tests.page import PHONE, in_menu, said, tap
from tests.support import COBWEB, DATA, ROOT, masked

MOP, SPIDER = solver.deal("mop", 1), solver.deal("spider", 1)
HARD = solver.to_json(solver.deal("spiderette", 48))


@pytest.fixture(scope="session")
def built_site(tmp_path_factory):
    """CI gives the one that it built from the wheel."""
    if not (folder := os.environ.get("COBWEB_SITE")):
        subprocess.run([*COBWEB, "site", folder := tmp_path_factory.mktemp("site")], check=True)
    return Path(folder)


@pytest.fixture
def host(built_site, tmp_path):
    shutil.copytree(built_site, tmp_path / "www/games/cobweb")
    with hosted(tmp_path / "www") as own:
        own.folder, own.top = tmp_path / "www/games/cobweb", f"{own.address}games/cobweb/"
        yield own


@pytest.fixture
def visit(browser, host):
    """Each visit is a tab of one profile. Any fault, or request of another address, fails."""
    viewport, faults = dict(zip(("width", "height"), PHONE, strict=True)), []
    context = browser.new_context(viewport=viewport, reduced_motion="reduce")
    context.set_default_timeout(40_000)
    context.on("weberror", lambda fault: faults.append(fault.error))
    own = host.top, f"blob:{host.address}", "data:"
    context.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))

    def open_page(name="", before=""):
        (page := context.new_page()).add_init_script(before)
        page.goto(host.top + name)
        return page

    yield open_page
    context.close()
    assert not faults


def steps_left(page):
    return int(said(page).partition(" steps to win")[0].split()[-1])


def test_game_is_won_from_screenshots_with_the_network_off(visit, host):
    first = visit()
    first.evaluate("navigator.serviceWorker.ready")
    first.close()
    host.is_down, deal = True, solver.deal("spiderette", 1, suits=2)
    settled(page := visit())
    *_, played = played_by_screenshots(page, deal)
    assert deal.play(*played).won and "The game is won." in said(page)


def test_first_screen_takes_a_picture_while_the_engine_loads(visit, host):
    page = visit()
    settled(page)
    page.locator("#loading").wait_for()
    assert give(page, "drop", (DATA / "pictures/mrs-mop.png").read_bytes()) == "step"
    assert page.locator("#loading").is_hidden() and "This game can be won." in said(page)
    give(page, "drop", b"\x89PNG and no more")
    assert "cannot open that picture" in said(page) and host.bytes_sent < 15e6


def test_calls_give_what_the_native_service_does(visit):
    def solving(game, seed, **options):
        position = solver.to_json(solver.deal(game, seed))
        return "solve", {"position": position, "max_nodes": 3_000_000, **options}

    def rounded(number):
        return round(float(number), 9)

    def loading(content):
        return "load", {"content": base64.b64encode(content).decode()}

    calls = [  # every search of the signature
        *(solving(game, seed) for game in ("mop", "spider") for seed in (1, 2, 3)),
        *(solving("mop", seed) for seed in (4, 7, 102, 109, 233, 310, 55692, 1849, 173547)),
        *(solving("spiderette", seed) for seed in (128, 68, 70, 83, 352)),
        *(solving("spider", seed) for seed in (75313, 26303854)),
        *(solving(game, 2, shorten="brief") for game in ("mop", "spider")),
        solving("mop", 4, jobs=1),
        ("count", {"position": solver.to_json(solver.deal("mop", 4))}),
        ("play", {"game": "spider", "seed": 1, "effort": 3}),
        ("play", {"game": "spiderette", "seeds": [1, 2], "tries": 2, "effort": 1, "jobs": 1}),
        ("batch", {"game": "mop", "seeds": "0-9", "jobs": 2}),
        ("hint", {"position": solver.to_json(masked(SPIDER))}),
        ("verify", {"result": solver.to_json(solver.solve(solver.deal("mop", 233)))}),
        ("review", {"position": solver.to_json(MOP), "moves": [{"from": 2, "to": 5}]}),
        ("review", {"position": solver.to_json(SPIDER), "moves": [{"deal": True}]}),
        ("bank", {"game": "spiderette", "seeds": [1], "suits": 2, "shorten": 0.01, "jobs": 1}),
        solving("spider", 1, runs=1),
        ("view", {"result": solver.to_json(MOP)}),
        ("deal", {"game": "spider", "seed": "#ms40000", "numbering": "pysol"}),
        *(loading((DATA / name).read_bytes()) for name in ("kpat-spider.kpat", "pysol-spider.pso")),
        loading((DATA / "typed/russian-ranks.txt").read_text().encode("utf-16")),
        loading(encoded(drawn(MOP, 80).rotate(3, expand=True), "JPEG", quality=95)),
    ]
    (page := visit("manifest.json")).evaluate(START)
    for method, params in calls:
        answers = page.evaluate(CALL, [method, params]), METHODS[method](params, unwatched)
        ours, native = (json.loads(json.dumps(a), parse_float=rounded) for a in answers)
        for answer in ours, native:
            for key in "seconds", "total_seconds", "doubtful":
                answer.pop(key, None)
        assert ours == native, (method, params)


def test_authors_call_reports_progress_is_stopped_and_names_bad_input(visit):
    (page := visit("example.html")).click("#hint")
    page.get_by_text("Move from column").or_(page.get_by_text("Deal.", exact=True)).wait_for()
    page.evaluate(START)
    outcomes = page.evaluate(
        """async (position) => {
          const stopper = new AbortController();
          const options = { signal: stopper.signal, onProgress: () => stopper.abort() };
          const calls = [cobweb.call("solve", { position, timeout: 600 }, options),
            cobweb.call("deal", { game: "spider" }), cobweb.call("deal", { game: "mop", seed: 1 })];
          return Promise.all(calls.map((call) => call.catch((e) => [e.code, e.message])));
        }""",
        HARD,
    )
    assert outcomes[0][0] == -32800
    assert outcomes[1:] == [[-32602, '"seed" is missing'], solver.to_json(MOP)]


# Ends the worker behind the page's back, as a system that is short of memory does.
NOTE_WORKERS = """window.Worker = class extends Worker {
  constructor(...given) { super(...given); window.worker = this; }
}"""


def test_game_survives_a_reload_two_tabs_a_killed_worker_and_a_new_release(visit, host):
    page = visit(before=NOTE_WORKERS)
    tap(page, "Try an example")
    steps = steps_left(page)
    tap(page, "Done")
    page.evaluate("worker.terminate()")
    tap(page, "Done")
    page.reload()
    assert steps_left(page) == steps - 2
    tap(other := visit(), "Done")
    tap(page, "Done")
    assert page.is_visible("#stale") and steps_left(page) == steps_left(other) == steps - 3
    page.evaluate("navigator.serviceWorker.ready")
    (old,) = host.folder.glob("release-*")
    old.rename(old.with_name("release-000000000000"))
    for file in (path for path in host.folder.iterdir() if path.is_file()):
        file.write_text(file.read_text().replace(old.name, "release-000000000000"))
        os.utime(file, (4e9, 4e9))
    page.click("#resume")
    page.evaluate(
        """navigator.serviceWorker.ready.then((own) => own.update()).then(({ installing }) =>
          new Promise((done) => installing.onstatechange = done))"""
    )
    page.evaluate("worker.terminate()")
    tap(page, "Done")
    assert steps_left(page) == steps - 4, said(page)
    page.close(), other.close()
    for _ in range(20):
        if "release-000000000000" in (page := visit()).content():
            break
        page.close()
    assert "release-000000000000" in page.content() and steps_left(page) == steps - 4
    assert tap(page, "Oops") == "step" and steps_left(page) == steps - 3


@pytest.mark.parametrize(
    ("failing", "words"),
    [
        ("indexedDB.open = () => { throw new DOMException('', 'SecurityError'); }", "does not let"),
        (
            "IDBObjectStore.prototype.put = () => { throw { name: 'QuotaExceededError' }; }",
            "is full",
        ),
    ],
    ids=["refused", "full"],
)
def test_storage_that_fails_is_told_and_the_game_is_saved_to_a_file(visit, failing, words):
    page = visit(before=f"{NOTE_WORKERS}; {failing}")
    tap(page, "Try an example")
    page.evaluate("worker.terminate()")
    tap(page, "Done")
    assert words in page.inner_text("#unkept")
    with page.expect_download() as download:
        in_menu(page, "Save to a file")
    assert len(solver.Coach(file=download.value.path()).sitting.played) == 1
    (other := visit()).set_input_files("#file", download.value.path())
    other.get_by_text("steps to win").wait_for()
    assert steps_left(other) == steps_left(page)


def test_stored_game_that_cannot_be_opened_is_handed_over(visit, host):
    (release,) = (path.name for path in host.folder.glob("release-*"))
    later = {"text": '{"format": 99, "coach": {}}', "prompt": None, "release": "a later one"}
    storing = f"(kept) => import('./{release}/storage.js').then((own) => own.replace(kept))"
    (page := visit("manifest.json")).evaluate(storing, later)
    with page.expect_download() as download:
        page.goto(host.top)
    assert download.value.path().read_text() == later["text"]
    assert "could not be opened" in said(page) and tap(page, "Try an example") == "step"


def test_link_holds_a_position_and_the_replay_steps_through_its_line(visit):
    page = visit("#position=" + quote(json.dumps(solver.to_json(MOP))))
    assert "This game can be won." in said(page) and "#" not in page.url
    in_menu(page, "Link to this table")
    link = page.input_value("#handout textarea")
    tap(page, "Close")
    in_menu(page, "Replay")
    (replay := page.frame_locator("iframe")).locator("#forward").click()
    assert replay.locator("#next").inner_text().startswith("2 of")
    assert "Is this your table?" in said(visit(link[link.index("#") :]))


def test_search_is_stopped_and_taken_up_again(visit):
    page = visit()
    settled(page)
    page.evaluate("(hash) => location.hash = hash", "position=" + quote(json.dumps(HARD)))
    page.click("#stop")
    assert "Stopped." in said(page)
    assert tap(page, "Think on") in ("end", "step")


def test_picture_from_the_share_sheet_is_read(visit, host):
    page = visit()
    page.evaluate("navigator.serviceWorker.ready")
    target = json.loads((host.folder / "manifest.json").read_text())["share_target"]
    (sheet := visit("example.html")).set_content(
        f"""<form method="{target["method"]}" enctype="{target["enctype"]}"
        action="{host.top}{target["action"]}"><input type="file"
        name="{target["params"]["files"][0]["name"]}"><button>Share</button></form>"""
    )
    sheet.set_input_files("input", DATA / "pictures/mrs-mop.png")
    sheet.click("button")
    sheet.get_by_text("This game can be won.").wait_for()
    installing = page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")
    assert {e["errorId"] for e in installing["installabilityErrors"]} <= {"in-incognito"}


def test_types_check_a_caller(built_site, browser, saved):
    shutil.copy(built_site / "cobweb.d.ts", ".")
    caller = """import { start } from "./cobweb.js";
    const cobweb = await start();
    const position = await cobweb.call("deal", { game: "spider", seed: 1 });
    export const nodes: number = (await cobweb.call("solve", { position, max_nodes: 9 })).nodes;
    // @ts-expect-error
    await cobweb.call("solve", { position, max_node: 9 });"""
    options = "--strict --noEmit --target es2023 --module esnext --moduleResolution bundler"
    command = [ROOT / "node_modules/.bin/tsc", *options.split(), saved(caller, "game.ts")]
    assert subprocess.run(command, capture_output=True, text=True).stdout == ""
    assert "Mozilla Public License" in (built_site / "LICENSES.txt").read_text()


def test_benchmark_runs(built_site, browser):
    words = sys.executable, "-m", "bench.site", built_site, "--deals", 1, "--no-game"
    assert "nodes or line: 0." in run_program(*words, cwd=ROOT).out


def test_site_replaces_only_its_own_files(cli, saved, monkeypatch):
    files = {"release-000000000000/main.js": b"", "index.html": b"old"}
    monkeypatch.setattr("solver.site.writing._site_files", lambda: files)
    monkeypatch.setattr("solver.cli.site.find_spec", bool)
    monkeypatch.setattr(parts, "program", str)
    Path("www").mkdir()
    notes = saved("mine", "www/notes.txt")
    assert cli("site", "www").status == 0
    files = {"release-111111111111/main.js": b"", "index.html": b"new"}
    assert cli("site", "www").status == 0 and Path("www/index.html").read_text() == "new"
    assert notes.exists() and not Path("www/release-000000000000").exists()
    page = saved("mine", "index.html")
    assert "give an empty folder" in cli("site", ".").err and page.read_text() == "mine"


def test_part_with_another_hash_is_refused(monkeypatch, tmp_path):
    monkeypatch.setattr(parts, "user_cache_path", lambda *_, **__: tmp_path)
    monkeypatch.setattr(parts, "run", lambda *_, cwd: Path(cwd, "numpy.whl").write_text("other"))
    with pytest.raises(solver.InputError, match="not the file that Cobweb expects"):
        parts.fetched(parts.WHEELS[0])
