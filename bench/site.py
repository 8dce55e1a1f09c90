"""The static site in Chromium, from a plain file server, against the native engine.

FOLDER is what `cobweb site` wrote. A time in the browser includes the call from the page.
"""

import base64
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import click
import psutil
from playwright.sync_api import Page, sync_playwright

import solver
from bench.commands import run_command
from bench.drawn import drawn, encoded
from bench.hosting import CALL, START, Host, chromium, hosted
from bench.page import played_by_screenshots, settled
from bench.tables import duration, heading, row
from solver.formats.load import load_bytes
from solver.formats.loaded import Settings
from solver.game.games import GAMES, SPIDER

_NODES = 100_000
_VISITS = 7
_BYTES_TO_FIRST_SCREEN = """new Promise((done) => new MutationObserver(() => {
  const loaded = performance.getEntries().map((entry) => entry.encodedBodySize ?? 0);
  if (document.querySelector("#panel button")) done(loaded.reduce((sum, size) => sum + size));
}).observe(document, { childList: true, subtree: true })).then((size) => window.first = size)"""
_TAP_DURING_A_SEARCH = """async (position) => {
  const search = cobweb.call("solve", { position, timeout: 1 });
  await new Promise((wake) => setTimeout(wake, 300));
  const start = performance.now();
  document.getElementById("open-menu").click();
  await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
  const seconds = (performance.now() - start) / 1000;
  return search.then(() => seconds);
}"""


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def compare(label: str, ours: float, native: float) -> None:
    row(label, duration(ours), duration(native), f"{ours / native:.1f}")


def first_visit(page: Page, host: Host) -> None:
    page.add_init_script(_BYTES_TO_FIRST_SCREEN)
    page.goto(host.address)
    page.get_by_text("Try an example").click()
    settled(page)
    page.evaluate("navigator.serviceWorker.ready")
    row("loaded for the first screen", f"{page.evaluate('first') / 1e3:.0f} kB")
    row("all that is ever loaded", f"{host.bytes_sent / 1e6:.1f} MB")


def whole_game(page: Page, seed: int) -> None:
    """The memory is that of the browser's largest process, less what others share of it."""

    def memory() -> int:
        processes = psutil.Process().children(recursive=True)
        pages = (own for own in processes if "--type=renderer" in " ".join(own.cmdline()))
        return max(int(own.memory_full_info().uss) for own in pages)

    page.locator("#bar button").dispatch_event("click")  # Oops, of the example
    settled(page)
    most = max(memory() for _ in played_by_screenshots(page, solver.deal(SPIDER, seed)))
    ending = page.inner_text(".headline strong")
    row(f'most memory in a game by screenshots, up to "{ending}"', f"{most / 1e6:.0f} MB")


def later_visits(page: Page, host: Host) -> None:
    def visit() -> None:
        page.goto(f"{host.address}manifest.json")
        page.evaluate(START)

    rounds = [(timed(visit), run_command("solve", SPIDER, n).seconds) for n in range(_VISITS)]
    compare(
        "a later visit until it is ready; `cobweb solve`", *map(median, zip(*rounds, strict=True))
    )


def searches(page: Page, game: str, seeds: range) -> int:
    """Returns how many deals differ in their verdict, nodes or line."""
    pairs: list[tuple[dict[str, Any], dict[str, Any]]] = []
    for position in (solver.deal(game, seed) for seed in seeds):
        params = {"position": solver.to_json(position), "max_nodes": _NODES}
        native = solver.to_json(solver.solve(position, max_nodes=_NODES))
        pairs.append((page.evaluate(CALL, ["solve", params]), native))
    totals = (sum(result["seconds"] for result in side) for side in zip(*pairs, strict=True))
    compare(f"searching {len(seeds)} deals of {GAMES[game].title}", *totals)
    return sum(any(a[key] != b[key] for key in ("verdict", "nodes", "moves")) for a, b in pairs)


def readings(page: Page, seeds: range) -> None:
    rounds = []
    for content in (encoded(drawn(solver.deal(SPIDER, seed), 150)) for seed in seeds):
        call = ["load", {"content": base64.b64encode(content).decode()}]
        works = partial(page.evaluate, CALL, call), partial(load_bytes, content, Settings())
        rounds.append([timed(work) for work in works])
    compare("reading a screenshot", *map(median, zip(*rounds, strict=True)))


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--first-seed", default=2_000_000)
@click.option("--deals", default=300)
@click.option("--game/--no-game", "plays", default=True, help="It takes a few minutes.")
def main(folder: Path, first_seed: int, deals: int, plays: bool) -> None:
    seeds = range(first_seed, first_seed + deals)
    with hosted(folder) as host, sync_playwright() as playwright, TemporaryDirectory() as profile:
        browser = playwright.chromium.launch_persistent_context(profile, **chromium())
        page = browser.pages[0]
        heading("measure", "figure")
        first_visit(page, host)
        if plays:
            whole_game(page, first_seed)
        page.evaluate(START)
        hard = solver.to_json(solver.deal("spiderette", 48))
        row("answering a tap during a search", duration(page.evaluate(_TAP_DURING_A_SEARCH, hard)))
        heading("work", "in the browser", "native", "ratio")
        later_visits(page, host)
        unlike = sum(searches(page, game, seeds) for game in GAMES)
        readings(page, seeds[:7])
        click.echo(f"\nDeals that differ in verdict, nodes or line: {unlike}.")
        browser.close()


if __name__ == "__main__":
    main()
