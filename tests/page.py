"""Driving the coach's page."""

UNREACHABLE = """() => [...document.querySelectorAll("#controls button, header button")].filter(
  (button) => {
    const box = button.getBoundingClientRect();
    return box.width && (box.bottom > innerHeight || box.right > innerWidth || box.height < 24);
  }).length"""


def settled(page):
    return page.evaluate("async () => (await queue, game)")


def tap(page, selector, **options):
    """As a person who has looked first, and so is not taken to have tapped twice."""
    settled(page)
    page.evaluate("lastTap = null")
    page.locator(selector).first.click(**options)
    return settled(page)


def tap_number(page, number):
    """On the sliver of a card that its neighbours leave in sight."""
    return tap(page, f".card >> nth={number}", position={"x": 8, "y": 3})


def tap_card(page, card):
    page.click(f"#ranks [value='{card[0]}']")
    page.click(f"#suits [value='{card[1]}']")


def type_card(page, card):
    page.keyboard.type(card.replace("T", "10").lower())
