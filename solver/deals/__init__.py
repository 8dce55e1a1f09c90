"""From a game number to a position: one file for each program's numbering."""

import re
from collections.abc import Callable
from dataclasses import replace
from numbers import Integral
from typing import NamedTuple

from solver.deals import kpat, pysol, standard, windows
from solver.game.errors import InputError, quoted
from solver.game.games import GAMES, SPIDER, game_named
from solver.game.position import Position
from solver.game.rules import Rules, overridden


class Numbering(NamedTuple):
    """A program's deals, and the rules by which it plays them."""

    deal: Callable[[str, int, Rules], Position]
    games: tuple[str, ...]
    seeds: range
    rules: Rules
    suits: tuple[int, ...] = (4, 2, 1)


STANDARD, PYSOL, PYSOL_MS = "standard", "pysol", "pysol-ms"
_MANUAL = Rules(removal="manual")
NUMBERINGS = {
    STANDARD: Numbering(standard.deal, tuple(GAMES), range(1 << 32), Rules(), (4, 3, 2, 1)),
    PYSOL: Numbering(pysol.deal, tuple(GAMES), range(1, 10**20 + 1), _MANUAL),
    PYSOL_MS: Numbering(pysol.deal_ms, tuple(GAMES), range(1, 1 << 33), _MANUAL),
    "windows": Numbering(windows.deal, (SPIDER,), range(1 << 32), Rules()),
    "kpat": Numbering(
        kpat.deal, (SPIDER,), range(1, 1 << 31), Rules(dealing="relaxed"), (4, 3, 2, 1)
    ),
}


def deal(
    game: str,
    seed: int | str,
    *,
    numbering: str = STANDARD,
    suits: int | None = None,
    removal: str | None = None,
    dealing: str | None = None,
    face_up: bool = False,
) -> Position:
    """The opening position of a numbered game.

    Rule options left out are those of the program whose `numbering` it is. `face_up` deals no card
    face down. In PySolFC's numbering the seed may be text as that program shows it: "#ms24".
    """
    if isinstance(seed, str) and numbering in (PYSOL, PYSOL_MS):
        seed, numbering = game_number(seed, numbering)
    game = game_named(game)
    rules = rules_for(game, numbering, suits, removal, dealing)
    position = NUMBERINGS[numbering].deal(game, checked_seed(seed, numbering), rules)
    return replace(position, hidden=(0,) * len(position.columns)) if face_up else position


def rules_for(
    game: str, numbering: str, suits: int | None, removal: str | None, dealing: str | None
) -> Rules:
    """A program's rules with these options. Raises if it numbers no such game."""
    if numbering not in list(NUMBERINGS):
        names = ", ".join(NUMBERINGS)
        raise InputError(f"numbering must be one of {names}, not {quoted(numbering)}")
    source = NUMBERINGS[numbering]
    rules = overridden(source.rules, suits, removal, dealing)
    if game not in source.games:
        raise InputError(f"the {numbering} numbering has only {' and '.join(source.games)}")
    if rules.suits not in source.suits:
        raise InputError(f"the {numbering} numbering has no game in {rules.suits} suits")
    return rules


def checked_seed(seed: object, numbering: str) -> int:
    seeds = NUMBERINGS[numbering].seeds
    if isinstance(seed, bool) or not isinstance(seed, Integral) or int(seed) not in seeds:
        raise InputError(
            f"the seed must be a whole number from {seeds.start} to {seeds.stop - 1} "
            f"in the {numbering} numbering, not {quoted(seed)}"
        )
    return int(seed)


def game_number(text: str, numbering: str | None) -> tuple[int, str]:
    """A typed seed and its numbering. PySolFC ignores separators, and only it writes "ms"."""
    digits = text.strip().removeprefix("#").lower()
    if digits.startswith("ms") and numbering in (None, PYSOL, PYSOL_MS):
        digits, numbering = digits[2:], PYSOL_MS
    if numbering in (PYSOL, PYSOL_MS) or len(digits) > 20:
        digits = re.sub(r"(?<=\d)[-_.,\s](?=\d)", "", digits)
    if not (digits.isascii() and digits.isdigit() and len(digits) < 100):
        raise InputError(f"the seed must be a whole number, 0 or more, not {quoted(text)}")
    if numbering == PYSOL_MS and int(digits) < pysol.FIRST_LONG_NUMBER:
        numbering = PYSOL  # the two agree so far
    return int(digits), numbering or STANDARD
