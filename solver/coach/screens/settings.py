"""The settings that several screens have."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from solver.coach.command import Command
from solver.coach.prompt import Choice, Setting
from solver.game.games import GAMES

_Value = TypeVar("_Value")

GAME_NAMES = {name: game.title for name, game in GAMES.items()}
SUIT_COUNTS = {count: str(count) for count in (1, 2, 3, 4)}
DEALINGS = {"strict": "Only with no column empty", "relaxed": "At any time"}
REMOVALS = {"automatic": "By itself", "manual": "By a move", "own-column": "From its own column"}


def setting(
    label: str,
    options: Mapping[_Value, str],
    value: object,
    command: Callable[[_Value], Command],
    is_folded: bool = True,
) -> Setting:
    """`options` has the words for each value."""
    choices = tuple(Choice(words, command(own)) for own, words in options.items())
    chosen = next((index for index, own in enumerate(options) if own == value), None)
    return Setting(label, choices, chosen, is_folded)
