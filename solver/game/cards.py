"""Cards. A card is two letters, rank then suit: "TS" is the ten of spades."""

from typing import TypeAlias

Card: TypeAlias = str

RANKS = "A23456789TJQK"
SUITS = "SHDC"
RUN_LENGTH = len(RANKS)
UNKNOWN: Card = "??"
# What the four suits of a deck become, by the number of suits in the game.
DECK_SUITS = {4: SUITS, 3: "SHSC", 2: "SHHS", 1: "SSSS"}

SYMBOLS = dict(zip(SUITS, "♠♥♦♣", strict=True))
RANK = {rank + suit: value for value, rank in enumerate(RANKS, 1) for suit in SUITS}
ACES = frozenset(card for card, value in RANK.items() if value == 1)
# The cards on which each card may be put.
PARENTS = {card: frozenset(p for p in RANK if RANK[p] == value + 1) for card, value in RANK.items()}
# The card that continues each card's run. An ace has none.
NEXT_IN_RUN = {card: RANKS[value - 2] + card[1] for card, value in RANK.items() if value > 1}


def whole_run(suit: str) -> list[Card]:
    """King to ace of one suit."""
    return [rank + suit for rank in reversed(RANKS)]


_ALL_RUNS = frozenset(
    "".join(run[start:end])
    for run in map(whole_run, SUITS)
    for end in range(RUN_LENGTH + 1)
    for start in range(end + 1)
)


def is_run(cards: list[Card]) -> bool:
    """Whether the cards descend one by one in a single suit."""
    return "".join(cards) in _ALL_RUNS


def with_suits(card: Card, suits: int) -> Card:
    """What a card of the four-suit deck becomes in a game of `suits` suits."""
    return card[0] + DECK_SUITS[suits][SUITS.index(card[1])]


def shown_as(card: Card, shown_suits: str) -> Card:
    """A card in a player's own suits: with `shown_suits` "CHDC", "TS" is "TC"."""
    return card if card == UNKNOWN else card[0] + shown_suits[SUITS.index(card[1])]


def face(card: Card) -> str:
    """A card as people write it: "10♠"."""
    return card if card == UNKNOWN else card[0].replace("T", "10") + SYMBOLS[card[1]]
