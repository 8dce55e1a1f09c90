"""Driving the coach's page as a person would: by what it shows."""

from bench.page import settled

PHONE, PHONE_ON_ITS_SIDE, LAPTOP = (375, 553), (844, 390), (1280, 800)
# Whether any control lies off the screen or is too small, or the panel must be scrolled.
IS_CRAMPED = """() => {
  const panel = document.getElementById("panel");
  const controls = document.querySelectorAll("#panel button, #panel select, header button");
  const boxes = [...controls].map((control) => control.getBoundingClientRect());
  const isBad = (box) => box.bottom > innerHeight || box.right > innerWidth || box.height < 24;
  return boxes.some((box) => box.width && isBad(box)) || panel.scrollHeight > panel.clientHeight;
}"""


def said(page):
    settled(page)
    return page.inner_text("#panel").replace("\ufe0e", "")


def tap(page, label):
    """As one who has looked first, and so is not taken to have tapped twice."""
    settled(page)
    page.get_by_role("button", name=label).first.dispatch_event("click")
    return settled(page)


def in_menu(page, label, option=None):
    tap(page, "Menu")
    if option is None:
        return tap(page, label)
    page.locator("#menu").get_by_label(label).select_option(label=option)
    return tap(page, "Close")


def tap_number(page, number):
    """On the sliver of a card that its neighbours leave in sight."""
    settled(page)
    page.locator(".card").nth(number).click(position={"x": 8, "y": 2})
    return settled(page)


def marked_card(page):
    return page.evaluate(
        "[...document.querySelectorAll('.card')].findIndex((card) => card.matches('.chosen'))"
    )


def tap_card(page, card):
    for key in card:
        page.click(f".key[value='{key}']")


def type_card(page, card):
    page.keyboard.type(card.replace("T", "10").lower())
