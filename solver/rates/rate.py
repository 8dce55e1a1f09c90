"""The answer about many deals."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from solver.formats.json.batch_file import WON, Series
from solver.game.answers import Answer, optional, unprinted
from solver.game.errors import InputError
from solver.game.result import UNDECIDED, UNWINNABLE, WINNABLE
from solver.game.rules import Rules
from solver.rates.entries import Entry
from solver.rates.interval import Tally
from solver.rates.spreadsheet import rows_of

Fetcher: TypeAlias = Callable[[], Iterable[tuple[int, Entry]]]  # of the deals behind a rate


@dataclass(frozen=True)
class Grade:
    """A deal's verdict, and the share of blind tries that won it."""

    seed: int
    name: str | None
    verdict: str
    won: int
    share: float


@dataclass(frozen=True)
class Rate(Answer):
    """The solver's deals count by verdict, and blind games as `won`. Graded deals have both:
    there `won` counts the deals that some try won, and the interval is that of `winnable`."""

    game: str
    rules: Rules
    numbering: str
    deals: int
    interval: tuple[float, float]
    winnable: int | None = optional()
    unwinnable: int | None = optional()
    unknown: int | None = optional()
    won: int | None = optional()
    face_up: bool | None = optional()
    effort: int | None = optional()
    tries_of: int | None = optional()
    tries: int | None = optional()
    grades: tuple[Grade, ...] | None = optional()
    skipped: int | None = optional()
    seeds: tuple[int, ...] | None = optional()
    player: int | None = optional()
    _entries: Fetcher | None = unprinted()

    def rows(self) -> list[dict[str, Any]]:
        """One for each deal, with the columns of the CSV: `pandas.DataFrame(rate.rows())`."""
        if self._entries is None:
            raise InputError("the deals behind this rate were not kept")
        return list(rows_of(series_of(self), self._entries()))


def series_of(rate: Rate) -> Series:
    blind = rate.effort, rate.tries_of, rate.tries, rate.player
    return Series(rate.game, rate.rules, rate.numbering, bool(rate.face_up), *blind)


def rate_of(series: Series, tally: Tally, entries: Fetcher | None) -> Rate:
    rate = Rate(
        series.game,
        series.rules,
        series.numbering,
        tally.total(),
        tally.interval,
        face_up=series.face_up or None,
        effort=series.effort,
        tries_of=series.tries_of,
        tries=series.tries,
        player=series.player,
        _entries=entries,
    )
    if series.is_blind:
        return replace(rate, won=tally[WON])
    rate = replace(
        rate, winnable=tally[WINNABLE], unwinnable=tally[UNWINNABLE], unknown=tally[UNDECIDED]
    )
    if not series.tries or entries is None:
        return rate
    grades = tuple(
        Grade(key, entry.name, entry.outcome, won := entry.tries_won or 0, won / series.tries)
        for key, entry in entries()
    )
    return replace(rate, won=sum(grade.won > 0 for grade in grades), grades=grades)
