"""`batch` and `play`: from a caller's options to a series of deals."""

import logging
from collections.abc import Callable, Iterable
from dataclasses import replace

from solver.analysis.blind import check_has_hidden_cards, checked_effort, play_blind
from solver.analysis.wilson import wilson
from solver.deals import STANDARD, checked_seed, game_number
from solver.formats.files import FileName
from solver.formats.json.batch_file import PLAYER, Series
from solver.formats.loaded import Settings
from solver.game.blind_game import BlindGame
from solver.game.deck import checked
from solver.game.errors import InputError
from solver.game.limits import (
    DEFAULT_EFFORT,
    Limits,
    Progress,
    extra_seconds,
    limits_from,
    positive,
    unwatched,
)
from solver.game.position import Position
from solver.game.result import Interrupted
from solver.rates.choosing import ChosenDeals, Deals, fitted_limits, numbered
from solver.rates.own_deals import own_deals
from solver.rates.rate import Rate
from solver.rates.run import Run, run_series
from solver.rates.work import Item, Job, position_of

_log = logging.getLogger(__name__)


def batch(
    game: str | None = None,
    *,
    seeds: FileName | Iterable[int] | None = None,
    deals: Deals | None = None,
    precision: float | str | None = None,
    numbering: str | None = None,
    face_up: bool = False,
    suits: int | None = None,
    removal: str | None = None,
    dealing: str | None = None,
    timeout: float | None = None,
    max_nodes: int | None = None,
    memory: int | str | None = None,
    shorten: float = 0,
    lines: bool = False,
    jobs: int | None = None,
    out: FileName | None = None,
    scheduler: str | None = None,
    keep_rows: bool = True,
    progress: Progress = unwatched,
) -> Rate:
    """Solve many deals, and give the win rate with its interval.

    The deals are `seeds` of a game, as many as a `precision` needs, or your own `deals`. The limits
    apply to each. With `out` the same call resumes, and `Rate.rows` are those of the file; without
    it they are held in memory if `keep_rows`.
    """
    if extra_seconds(shorten) and not lines:
        raise InputError("--shorten needs --lines: a batch shortens only the lines that it keeps")
    run = Run(precision, jobs, out, scheduler, keep_rows, progress)
    limits = fitted_limits(limits_from(timeout, max_nodes, memory), memory, jobs, scheduler)
    flags = Settings(suits, removal, dealing, game, face_up)

    def job_for(series: Series) -> Job:
        return Job(series, limits, lines, float(shorten))

    return _run_deals(job_for, seeds, deals, numbering, flags, run)


def play(
    game: Position | str | None = None,
    seed: int | str | None = None,
    *,
    tries: int | None = None,
    effort: int = DEFAULT_EFFORT,
    seeds: FileName | Iterable[int] | None = None,
    deals: Deals | None = None,
    precision: float | str | None = None,
    numbering: str | None = None,
    face_up: bool = False,
    suits: int | None = None,
    removal: str | None = None,
    dealing: str | None = None,
    timeout: float | None = None,
    max_nodes: int | None = None,
    memory: int | str | None = None,
    lines: bool = False,
    jobs: int | None = None,
    out: FileName | None = None,
    scheduler: str | None = None,
    keep_rows: bool = True,
    progress: Progress = unwatched,
) -> BlindGame | Rate:
    """Play without seeing the face-down cards, and without undo.

    A position, or a game and a seed, gives one `BlindGame`; with `tries`, the `Rate` of so many
    varied games. `seeds` or `deals` give a `Rate` as `batch` does; with `tries`, each deal is
    solved within the limits and then graded.
    """
    effort, tries = checked_effort(effort), None if tries is None else positive(tries, "tries")
    run = Run(precision, jobs, out, scheduler, keep_rows, progress)
    limits = limits_from(timeout, max_nodes, memory)
    if tries and seed is None and isinstance(seeds, str) and seeds.isdecimal():
        seed, seeds = seeds, None
    one_deal = seed is not None or not isinstance(game, str | None)
    if one_deal and (seeds is not None or deals is not None):
        raise InputError("give one deal, with --tries if you like, or else --seeds or --deals")
    flags = Settings(suits, removal, dealing, game if isinstance(game, str) else None, face_up)

    def job_for(series: Series) -> Job:
        check_has_hidden_cards(series.game)
        if tries and not one_deal:
            graded = replace(series, effort=effort, tries=tries, player=PLAYER)
            return Job(graded, fitted_limits(limits, memory, jobs, scheduler), lines)
        return Job(replace(series, effort=effort, player=PLAYER), Limits(None), lines)

    if not one_deal:
        return _run_deals(job_for, seeds, deals, numbering, flags, run)
    series, item = _one_deal(game, seed, numbering, flags)
    job = job_for(replace(series, tries_of=item.key if tries else None))
    if tries:
        return run_series(job, (item._replace(key=n + 1) for n in range(tries)), tries, run)
    if precision or out or scheduler:
        return run_series(job, [item], 1, run)
    position, won, moves, _, seconds = play_blind(position_of(series, item), effort)
    played = BlindGame(position, moves, 1, int(won), wilson(won, 1), effort, round(seconds, 6))
    return played if item.position else replace(played, seed=item.key, numbering=series.numbering)


def _one_deal(
    game: Position | str | None, seed: int | str | None, numbering: str | None, flags: Settings
) -> tuple[Series, Item]:
    if isinstance(game, str | None):
        if isinstance(seed, str):
            seed, numbering = game_number(seed, numbering)
        series = numbered(numbering or STANDARD, flags)
        return series, Item(checked_seed(seed, series.numbering))
    if seed is not None or numbering:
        raise InputError("a position takes no seed or numbering")
    series, items = own_deals([checked(game)], flags, _log.warning)
    return series, next(items)


def _run_deals(
    job_for: Callable[[Series], Job],
    seeds: FileName | Iterable[int] | None,
    deals: Deals | None,
    numbering: str | None,
    flags: Settings,
    run: Run,
) -> Rate:
    chosen = ChosenDeals(seeds, deals, numbering, flags)
    job = job_for(chosen.series)
    if seeds is None and deals is None and run.precision is None:
        raise InputError("say which deals to run, such as --seeds 0-999 or --precision 0.5%")
    try:
        rate = run_series(job, chosen.items, chosen.total, run)
    except Interrupted as interrupt:
        raise Interrupted(replace(interrupt.result, skipped=chosen.skipped)) from None
    return replace(rate, skipped=chosen.skipped)
