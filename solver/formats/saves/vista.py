"""The Spider saves of Windows Vista and 7: a header, a PNG picture, then XML in UTF-16."""

import re
from xml.etree.ElementTree import Element

from solver.deals import NUMBERINGS
from solver.formats.loaded import Loaded, Settings, assemble
from solver.formats.saves.shared import card_in_words, parse_xml, reading, stated
from solver.game.cards import Card
from solver.game.errors import InputError
from solver.game.games import SPIDER

_ROOT_START, _ROOT_END = (tag.encode("utf-16-le") for tag in ("<Root>", "</Root>"))


def matches(content: bytes) -> bool:
    return content.startswith(b"RGMH")


def matches_xml(text: str) -> bool:
    """Whether it is the XML alone, as players post it."""
    return text.lstrip().startswith("<") and "<CardStack" in text


def read(content: bytes, flags: Settings) -> Loaded:
    with reading("Windows"):
        xml = content[content.rindex(_ROOT_START) : content.rindex(_ROOT_END) + len(_ROOT_END)]
        return read_xml(xml.decode("utf-16-le"), flags)


def read_xml(text: str, flags: Settings) -> Loaded:
    with reading("Windows"):
        stacks = {
            stack.findtext("Name"): list(stack.iter("Card"))
            for stack in parse_xml(text).iter("CardStack")
        }
        if not {"Stack10", "Deck"} <= stacks.keys():
            raise InputError("this Windows save is of a game other than Spider")
        piles = [stacks[f"Stack{number}"] for number in range(1, 11)]
        columns = [[_card(card) for card in pile] for pile in piles]
        hidden = [sum(card.findtext("FaceUp") != "true" for card in pile) for pile in piles]
        stock = [_card(card) for card in reversed(stacks["Deck"])]
        return assemble(columns, hidden, stock, stated(SPIDER, NUMBERINGS["windows"].rules), flags)


def _card(card: Element) -> Card:
    """From a name such as "TwoOfHearts1"."""
    rank, suit = re.sub(r"[^A-Za-z]", "", card.findtext("Name", "")).split("Of")
    return card_in_words(rank, suit)
