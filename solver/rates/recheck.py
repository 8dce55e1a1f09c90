"""Verifying every deal of a batch file or a bank."""

from collections.abc import Iterable, Iterator
from itertools import islice

from solver.analysis.decide import decide
from solver.analysis.verify import check_result
from solver.checker.verify import Verification, check_win
from solver.formats.files import blaming
from solver.formats.json.bank_file import BankReader, GradedDeal
from solver.formats.json.batch_file import (
    GAVE_UP,
    OWN_DEALS,
    Reader,
    Record,
    Series,
    number_of,
    outcome_of,
)
from solver.formats.json.cobweb import read_line
from solver.formats.loaded import Settings
from solver.game.deck import checked
from solver.game.errors import InputError, plural
from solver.game.limits import Limits, Progress
from solver.game.position import Position
from solver.game.result import UNDECIDED, UNWINNABLE, WINNABLE, Result, Verdict
from solver.rates.choosing import Deals
from solver.rates.own_deals import own_deals
from solver.rates.work import Item, position_of

_SHOWN = 5


def verify_batch(
    reader: Reader, deals: Deals | None, limits: Limits, progress: Progress
) -> Verification:
    """The limits apply to each deal. An unknown deal or a game given up claims nothing."""
    own = _own_deals(reader.series, deals)

    def checks() -> Iterator[tuple[int, Verification | None]]:
        for record in reader:
            with blaming(reader.place):
                item = _item(record, reader.series, own)
                found = _check(record, position_of(reader.series, item), limits)
            yield number_of(record), found

    return _summed_up(checks(), progress)


def verify_bank(reader: BankReader, progress: Progress) -> Verification:
    """Each position must be that of its seed, and be won in as many moves as its par. A grade is
    no claim that the rules can check."""

    def checks() -> Iterator[tuple[int, Verification | None]]:
        for deal in reader:
            with blaming(reader.place):
                yield deal.seed, _check_graded(deal, reader.heading.series)

    return _summed_up(checks(), progress)


def _check_graded(deal: GradedDeal, series: Series) -> Verification:
    position = checked(deal.position)
    if series.numbering != OWN_DEALS and position != position_of(series, Item(deal.seed)):
        return Verification("refuted", "the position is not the deal of its seed")
    if deal.par != len(deal.moves):
        return Verification("refuted", f"its par is {deal.par}, but it has {len(deal.moves)} moves")
    return check_win(position, deal.moves)


def _summed_up(
    checks: Iterable[tuple[int, Verification | None]], progress: Progress
) -> Verification:
    """Of each deal's seed, and its check if it claims anything."""
    seen: set[int] = set()
    faults: dict[str, dict[int, Verification]] = {"refuted": {}, "unconfirmed": {}}
    claimed: set[int] = set()
    for key, found in checks:
        seen.add(key)
        if found:
            claimed.add(key)
            faults.get(found.outcome, {})[key] = found
        progress("deals", len(seen), None)
    refuted, unconfirmed = faults.values()
    confirmed = len(claimed - refuted.keys() - unconfirmed.keys())
    parts = [f"{confirmed:,} of {plural(len(seen), 'deal')} confirmed"]
    parts += [f"{len(seen - claimed):,} with no verdict to check"] * (seen != claimed)
    for outcome, seeds in faults.items():
        parts += [f"seed {k} {outcome}: {v.reason}" for k, v in islice(seeds.items(), _SHOWN)]
        parts += [f"{len(seeds) - _SHOWN:,} more {outcome}"] * (len(seeds) > _SHOWN)
    return Verification(
        "refuted" if refuted else "unconfirmed" if unconfirmed or not claimed else "confirmed",
        "; ".join(parts),
        limit=next((found.limit for found in unconfirmed.values()), None),
        deals=len(seen),
        refuted=tuple(refuted),
        unconfirmed=tuple(unconfirmed),
    )


def _own_deals(series: Series, deals: Deals | None) -> dict[str | None, Item]:
    if series.numbering != OWN_DEALS:
        return {}
    if deals is None:
        raise InputError("this batch is of your own positions: name them again with --deals F")
    flags = Settings(**vars(series.rules), game=series.game)
    return {item.digest: item for item in own_deals(deals, flags, lambda _message: None)[1]}


def _item(record: Record, series: Series, own: dict[str | None, Item]) -> Item:
    if series.numbering != OWN_DEALS:
        return Item(record["seed"])
    if (digest := str(record.get("digest"))) not in own:
        raise InputError(f"deal {record['seed']} is not among the positions of --deals")
    return own[digest]


def _check(record: Record, position: Position, limits: Limits) -> Verification | None:
    outcome = outcome_of(record)
    if outcome in (UNDECIDED, GAVE_UP):
        return None
    if outcome == UNWINNABLE or "moves" in record:
        verdict: Verdict = UNWINNABLE if outcome == UNWINNABLE else WINNABLE
        return check_result(Result(position, verdict, read_line(record.get("moves", []))), limits)
    # The file kept no line, so the engine must find one again for the plain rules to replay.
    again = decide(position, limits, shorten=None)
    if again.verdict == UNDECIDED:
        return Verification("unconfirmed", "no line was kept or found again", limit=again.limit)
    found = check_result(again, limits)
    if again.verdict == WINNABLE or found.outcome == "unconfirmed":
        return found
    return Verification("refuted", f"it cannot be won: {found.reason}")
