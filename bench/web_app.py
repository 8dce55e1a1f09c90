"""Screenshots of a web app on known deals, each with the place of every card, for the training.

APP is a folder with the built site of github.com/lklynet/spider-solitaire. The deal is put in the
browser's storage, from which the app resumes it, and the page's own elements give the places.
"""

import json
import shutil
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any

import click
from playwright.sync_api import Page, sync_playwright

import solver
from bench.screenshots import SUIT_WORDS, some_moves
from bench.seeds import TUNING_SEEDS
from solver.game.cards import RANK, UNKNOWN, Card
from solver.game.position import Position

_ADDRESS = "http://localhost/"  # answered from the folder, with no server
_STORE, _STORE_VERSION = "spider-solitaire-storage", 3
_THEMES = "default", "dark", "green", "orange", "purple", "red"
_BACKS = 15
_BOXES = """(elements) => elements.map((element) => {
  const { left, top, width, height } = element.getBoundingClientRect();
  return [left, top, width, height];
})"""


def _shuffled(table: Position, chance: Random) -> Position:
    """With other cards in the same places, so that none can be guessed from its neighbours."""
    columns = tuple(tuple(chance.choices(list(RANK), k=len(cards))) for cards in table.columns)
    return replace(table, columns=columns)


def _state_of(table: Position, chance: Random) -> dict[str, Any]:
    def card(name: Card, label: str, is_up: bool) -> dict[str, Any]:
        return {"id": label, "suit": SUIT_WORDS[name[1]], "rank": RANK[name], "faceUp": is_up}

    piles = [
        {"id": f"p{n}", "cards": [card(c, f"{n}-{i}", i >= down) for i, c in enumerate(cards)]}
        for n, (cards, down) in enumerate(zip(table.columns, table.hidden, strict=True))
    ]
    stock = [card(name, f"s{n}", False) for n, name in enumerate(table.stock)]
    looks = {"cardBack": chance.randint(1, _BACKS), "colorScheme": chance.choice(_THEMES)}
    return {"tableau": piles, "stock": stock, "foundation": [], "isPlaying": True, **looks}


def _places(page: Page, table: Position) -> dict[str, Any]:
    """In the form that `bench.training.pictures.shots` reads."""

    def pile(box: list[float], cards: list[Card], tops: list[float]) -> dict[str, Any]:
        left, top, width, _ = box
        place = {"middle": left + width / 2, "top": top, "bottom": max([top, *tops]) + 1.5 * width}
        return place | {"cards": cards, "tops": tops, "fan": []}

    columns, boxes = [], page.eval_on_selector_all("[data-pile-index]", _BOXES)
    for n, (cards, down) in enumerate(zip(table.columns, table.hidden, strict=True)):
        own = page.eval_on_selector_all(f"[data-pile-index='{n}'] [data-card-id]", _BOXES)
        columns.append(pile(boxes[n], [*[UNKNOWN] * down, *cards[down:]], [box[1] for box in own]))
    stock = page.eval_on_selector_all(".group > [class*=card-back]", _BOXES)[-1:]
    others = [pile(box, [UNKNOWN], [box[1]]) for box in stock]
    return {"width": boxes[0][2], "columns": columns, "others": others}


@click.command(help=__doc__)
@click.argument("app", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("out", type=click.Path(file_okay=False, path_type=Path))
@click.option("--deals", default=100)
def main(app: Path, out: Path, deals: int) -> None:
    out.mkdir(parents=True, exist_ok=True)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1180, "height": 1000}, reduced_motion="reduce")
        page.route("**", lambda route: route.abort())
        page.route(
            f"{_ADDRESS}**",
            lambda route: route.fulfill(path=app / route.request.url.removeprefix(_ADDRESS)),
        )
        page.goto(f"{_ADDRESS}index.html")
        for seed in range(TUNING_SEEDS, TUNING_SEEDS + deals):
            start, chance = solver.deal("spider", seed), Random(seed)
            table = _shuffled(start.play(*some_moves(start, chance)), chance)
            kept = {"version": _STORE_VERSION, "state": _state_of(table, chance)}
            script = "([key, text]) => { localStorage[key] = text; location.reload(); }"
            with page.expect_navigation():
                page.evaluate(script, [_STORE, json.dumps(kept)])
            page.wait_for_selector("[data-card-id*='-']")
            page.screenshot(path=(path := out / f"web-{seed}.png"), animations="disabled")
            path.with_suffix(".places").write_text(json.dumps(_places(page, table)))


if __name__ == "__main__":
    main()
