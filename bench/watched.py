"""Plays Spider in KPatience under Xvfb, as the coach's page advises while it watches the screen.

The simulated player only moves cards in the app. On the page it shares the screen, says once what
the app can undo, and confirms any doubt of the first table. It types no card.
"""

import io
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click
from PIL import ImageGrab
from playwright.sync_api import Page, sync_playwright

import solver
from bench.hosting import QUIET
from bench.page import settled
from bench.screenshots import kpat, running
from bench.tables import duration, heading, row
from solver.formats.pictures import sight_of
from solver.formats.pictures.strips import CARD_WIDTH, HEADROOM

_SCREEN = 1600, 1000
_UNDO, _STOCK = (203, 40), (1555, 900)  # where KPatience has them on such a screen
_PATIENCE = 20  # seconds, for the page to notice a step
_PROMPT = "import('./python.js').then(({ call }) => call('coach', { think: false }))"
_CHROMIUM = [
    "--auto-select-screen-capture-source",  # in place of the player's choice
    f"--window-position={_SCREEN[0]},0",
    *QUIET,
]


@contextmanager
def coach_page(home: Path, display: str) -> Iterator[Page]:
    command = [sys.executable, "-m", "solver", "coach", "--page", "--port", "0"]
    with subprocess.Popen(command, cwd=home, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = next(m[0] for x in server.stderr or () if (m := re.search(r"http://\S+", x)))
            with sync_playwright() as playwright:
                page = playwright.chromium.launch(
                    executable_path=shutil.which("chromium"),
                    headless=False,
                    args=_CHROMIUM,
                    env={**os.environ, "DISPLAY": display},
                ).new_page()
                page.goto(address)
                yield page
        finally:
            server.kill()


def prompt_on(page: Page) -> dict[str, Any]:
    """That which the page shows, once it has stopped working."""
    settled(page)
    prompt: dict[str, Any] = page.evaluate(_PROMPT)
    return prompt


def make_step(prompt: dict[str, Any], display: str) -> None:
    """The hand finds the cards on the screen with the reader, too."""

    def do(*words: object) -> None:
        command = ["xdotool", *map(str, words)]
        subprocess.run(command, env=os.environ | {"DISPLAY": display}, check=True)

    frame, is_undoing = prompt["board"]["frame"], prompt["advice"]["undo"]
    if is_undoing or frame["target"] is None:
        return do("mousemove", *(_UNDO if is_undoing else _STOCK), "click", 1)
    ImageGrab.grab(xdisplay=display).save(stream := io.BytesIO(), "PNG", compress_level=1)
    slots = sight_of(stream.getvalue()).columns

    def point(column: int, depth: int) -> tuple[int, int]:
        (middle, top, width), pile, *_ = slots[column]
        rows = [face.row for face in pile.sure_faces] or [HEADROOM]
        return round(middle), round(top + (rows[-depth] - HEADROOM + 5) * width / CARD_WIDTH)

    source = next(n for n, column in enumerate(frame["columns"]) if frame["moving"][0] in column)
    (x, y), end = point(source, len(frame["moving"])), point(frame["target"], 1)
    way = [word for place in ((x + 9, y + 9), end) for word in ("mousemove", *place, "sleep", 0.1)]
    return do("mousemove", x, y, "mousedown", 1, *way, "mouseup", 1)


def followed(page: Page, display: str, most: int) -> tuple[str, int]:
    """How it ended, and after how many steps."""
    page.get_by_role("button", name="Watch my app").click()
    page.locator("body:not([data-topic=start])").wait_for(timeout=_PATIENCE * 1000)
    while prompt_on(page)["topic"] in ("doubt", "undo"):
        page.locator("#panel :is(.rank-main, .rank-answer)").first.dispatch_event("click")
    for step in range(most):
        if (prompt := prompt_on(page))["topic"] != "step":
            return prompt["question"] or prompt["headline"]["text"], step
        make_step(prompt, display)
        if prompt["help"] == "1 step to win.":  # an empty table cannot be read
            return "It made the winning move.", step + 1
        deadline = time.monotonic() + _PATIENCE
        while prompt_on(page)["stamp"] == prompt["stamp"]:
            if time.monotonic() > deadline:
                return f"The page did not notice: {prompt['question']}", step
            time.sleep(0.05)
    return "Stopped.", most


@click.command(help=__doc__)
@click.option("--first-seed", default=2_000_000)
@click.option("--deals", default=1)
@click.option("--suits", default=4)
@click.option("--deck", default="svg-standard")
@click.option("--steps", default=1500, help="Stop a game after so many.")
@click.option("--last", type=click.Path(path_type=Path), help="Keep the last screen in this file.")
def main(first_seed: int, deals: int, suits: int, deck: str, steps: int, last: Path | None) -> None:
    heading("seed", "ending", "moves and undos", "time")
    for seed in range(first_seed, first_seed + deals):
        start, began = solver.deal("spider", seed, numbering="kpat", suits=suits), time.monotonic()
        with (
            tempfile.TemporaryDirectory() as home,
            running(kpat(Path(home), deck, start, (), seed), Path(home), _SCREEN, 1) as display,
            coach_page(Path(home), display) as page,
        ):
            row(seed, *followed(page, display, steps), duration(time.monotonic() - began))
            if last:
                time.sleep(3)
                ImageGrab.grab(xdisplay=display).save(last)


if __name__ == "__main__":
    main()
