"""The seeds of Windows XP's Spider."""

from solver.deals import microsoft
from solver.deals.layout import dealt
from solver.game.cards import RANKS, Card, with_suits
from solver.game.position import Position
from solver.game.rules import Rules

_PACK = 104
_ORDER = [*range(10)] * 4 + [*range(4), *range(10)]  # the face-down cards, then one row face up


def shuffled_deck(seed: int, suits: int) -> list[Card]:
    """Each card in turn goes to a random place that is still free."""
    places: dict[int, Card] = {}
    numbers = (number % _PACK for number in microsoft.rand(seed))
    for card in [rank + suit for suit in "CDHS" for rank in RANKS] * 2:
        places[next(n for n in numbers if n not in places)] = with_suits(card, suits)
    return [places[place] for place in range(_PACK)]


def deal(game: str, seed: int, rules: Rules) -> Position:
    return dealt(game, shuffled_deck(seed, rules.suits), _ORDER, rules)
