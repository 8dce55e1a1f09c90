"""The games of the family. They share their moves, so each is one row of data."""

import re
from typing import NamedTuple

from solver.game.cards import DECK_SUITS
from solver.game.errors import InputError, quoted

MRS_MOP = "mrs-mop"
SPIDER = "spider"
SIMPLE_SIMON = "simple-simon"


class Game(NamedTuple):
    """How a game is set up."""

    title: str
    decks: int
    heights: tuple[int, ...]  # of the columns as dealt
    face_down: bool  # whether all but each column's last card are dealt face down
    stock: int

    @property
    def width(self) -> int:
        return len(self.heights)

    @property
    def stock_sizes(self) -> list[int]:
        """What the stock holds before each deal, and at the end."""
        return [*range(self.stock, 0, -self.width), 0]

    def runs(self, suits: int) -> str:
        """The suit of each king-to-ace run in the pack: "SHHSSHHS" for Spider in two suits."""
        return DECK_SUITS[suits] * self.decks


GAMES = {
    MRS_MOP: Game("Mrs. Mop", 2, (8,) * 13, False, 0),
    SPIDER: Game("Spider", 2, (6,) * 4 + (5,) * 6, True, 50),
    SIMPLE_SIMON: Game("Simple Simon", 1, (8, 8, 8, 7, 6, 5, 4, 3, 2, 1), False, 0),
    "spiderette": Game("Spiderette", 1, (1, 2, 3, 4, 5, 6, 7), True, 24),
    "will-o-the-wisp": Game("Will o' the Wisp", 1, (3,) * 7, True, 31),
}
WIDTHS = sorted({game.width for game in GAMES.values()})
WIDTHS_IN_WORDS = "Mrs. Mop has 13 columns, Spider and Simple Simon 10, and the others 7"


def game_named(name: object) -> str:
    """The game that a name stands for, however it is spelt."""
    letters = _letters(name) if isinstance(name, str) else ""
    for game in GAMES:
        if letters == _letters(game) or (letters, game) == ("mop", MRS_MOP):
            return game
    raise InputError(f"unknown game {quoted(name)}: the games are {', '.join(GAMES)}")


def usual_game(width: int, stock: int) -> str:
    """The game of a table that names none: the first that is as wide and has stock enough."""
    as_wide = [name for name, game in GAMES.items() if game.width == width] or [SPIDER]
    return next((name for name in as_wide if GAMES[name].stock >= stock), as_wide[0])


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())
