"""From a caller's options to the deals of a run, and the limits for each."""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TypeAlias

from solver.deals import NUMBERINGS, STANDARD, checked_seed, rules_for
from solver.formats.files import FileName
from solver.formats.json.batch_file import Series
from solver.formats.loaded import Settings, game_of
from solver.game.errors import InputError
from solver.game.games import game_named
from solver.game.limits import Limits
from solver.game.position import Position
from solver.rates.own_deals import own_deals
from solver.rates.seeds import Seeds, seeds_from
from solver.rates.work import Item

Deals: TypeAlias = FileName | Iterable[Position]

_log = logging.getLogger(__name__)


class ChosenDeals:
    """Seeds, by default all that the numbering has, or an author's own deals."""

    series: Series
    items: Iterator[Item]
    total: int | None = None
    skipped: int | None = None  # of own deals, those so far that could not be read

    def __init__(
        self,
        seeds: FileName | Iterable[int] | None,
        deals: Deals | None,
        numbering: str | None,
        flags: Settings,
    ) -> None:
        if deals is None:
            self.series = numbered(numbering or STANDARD, flags)
            chosen = _seeds(seeds, self.series.numbering)
            self.items, self.total = map(Item, chosen), chosen.size
        elif seeds is not None or numbering or flags.face_up:
            raise InputError("--deals takes no --seeds, --numbering or --face-up")
        else:
            game_of(Settings(), flags)
            self.skipped = 0
            self.series, self.items = own_deals(deals, flags, self._skip)

    def _skip(self, message: str) -> None:
        self.skipped = (self.skipped or 0) + 1
        _log.warning(f"Skipped: {message}")


def numbered(numbering: str, flags: Settings) -> Series:
    if flags.game is None:
        raise InputError("give a game, such as 'spider --seeds 0-999', or --deals F")
    game = game_named(flags.game)
    rules = rules_for(game, numbering, flags.suits, flags.removal, flags.dealing)
    return Series(game, rules, numbering, bool(flags.face_up))


def fitted_limits(
    limits: Limits, memory: int | str | None, jobs: int | None, scheduler: str | None
) -> Limits:
    """`memory` is as the caller gave it."""
    from solver.rates.pools import fitted

    if scheduler:
        return limits
    return replace(limits, memory=fitted(jobs, None if memory is None else limits.memory))


def _seeds(given: FileName | Iterable[int] | None, numbering: str) -> Seeds:
    seeds = Seeds([NUMBERINGS[numbering].seeds]) if given is None else seeds_from(given)
    for seed in (seeds.ranges[0].start, seeds.ranges[-1].stop - 1):
        checked_seed(seed, numbering)
    return seeds
