"""A player at the coach's page, who has an app of their own and only ever gives screenshots."""

import base64
import re
from collections.abc import Iterator

from PIL.Image import Image
from playwright.sync_api import Page

from bench.drawn import drawn, encoded
from solver.game.moves import Deal, Line, Shift
from solver.game.position import Position

_GIVE = """([kind, bytes, text]) => {
  const given = new DataTransfer();
  const content = Uint8Array.from(atob(bytes), (letter) => letter.charCodeAt());
  if (bytes) given.items.add(new File([content], "shot.png", { type: "image/png" }));
  if (text) given.setData("text/plain", text);
  document.dispatchEvent(kind === "drop" ? new DragEvent(kind, { dataTransfer: given })
    : new ClipboardEvent(kind, { clipboardData: given }));
}"""


def settled(page: Page) -> str | None:
    """The topic of the prompt, once the page has stopped working."""
    page.locator("body[aria-busy=false]").wait_for(state="attached")
    return page.get_attribute("body", "data-topic")


def give(page: Page, kind: str, image: Image | bytes = b"", text: str = "") -> str | None:
    """By "drop" or "paste"."""
    content = image if isinstance(image, bytes) else encoded(image)
    page.evaluate(_GIVE, [kind, base64.b64encode(content).decode(), text])
    return settled(page)


def played_by_screenshots(page: Page, deal: Position) -> Iterator[Line]:
    """The moves made in the app, after each input. It ends when the page has no more to say."""
    played: Line = ()
    give(page, "drop", drawn(deal, 80))
    while (topic := settled(page)) != "end":
        if topic in ("doubt", "undo"):
            page.locator("#panel :is(.rank-main, .rank-answer)").first.dispatch_event("click")
        elif topic == "step":
            played = _after_step(page, played)
            page.keyboard.press("ArrowRight")
        elif (
            topic not in ("card", "run")
            or give(page, "drop", drawn(deal.play(*played), 80)) == topic
        ):
            raise RuntimeError(f"the page is stuck at: {page.inner_text('#panel')}")
        yield played


def _after_step(page: Page, played: Line) -> Line:
    advice = page.inner_text("#panel h2")
    if found := re.search(r"from column (\d+) to (\d+)", advice):
        return (*played, Shift(int(found[1]), int(found[2]), page.locator(".moving").count()))
    if found := re.match(r"Undo (\d+)", advice):
        return played[: -int(found[1])]
    return (*played, Deal())
