"""A *summary* holds a long run of consecutive seeds in a few kilobytes, as in `results/data`.

It lists the deals that were not won and those that were hard, and has histograms of the times and
lengths. Every other seed of its range was won.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from solver.formats.files import blaming, decoded, first_bytes, read_bytes
from solver.formats.json.batch_file import (
    GAVE_UP,
    WON,
    Outcome,
    Record,
    Series,
    begins_batch,
    read_series,
    series_data,
)
from solver.formats.json.values import FORMAT, check_format, expect, parse_json
from solver.game.errors import InputError, quoted
from solver.game.result import UNDECIDED, UNWINNABLE, WINNABLE
from solver.rates.digest import Digest
from solver.rates.entries import Entry

_OWN_KEY = re.compile(r'"(first_seed|unwinnable|gave_up|hard|times|lengths)"\s*:')
_LARGEST_FILE = 32 << 20
_MOST_DEALS = 10**8


class Hard(NamedTuple):
    """The latest outcome of a deal that the first limit left unknown, and its last limit."""

    outcome: Outcome
    seconds: float
    timeout: float | None


@dataclass
class Summary:
    series: Series
    first_seed: int
    digest: Digest
    hard: dict[int, Hard] = field(default_factory=dict)  # by seed

    @property
    def seeds(self) -> range:
        return range(self.first_seed, self.first_seed + self.digest.deals)

    @property
    def unknown(self) -> list[int]:
        return sorted(self.seeds[number] for number in self.digest.unknown)

    @property
    def not_won(self) -> list[int]:
        """Proved lost or, by the blind player, given up."""
        return sorted(self.seeds[number] for number in self.digest.not_won)

    def add(self, seed: int, entry: Entry, timeout: float | None) -> None:
        """The next deal, or a retry of an unknown one."""
        if seed == self.seeds.stop:
            self.digest.deals += 1
        else:
            self.digest.unknown.remove(seed - self.first_seed)
        self.digest.note(seed - self.first_seed, entry)
        if entry.outcome == UNDECIDED or seed in self.hard:
            self.hard[seed] = Hard(entry.outcome, round(entry.seconds or 0, 2), timeout)

    def has_won(self, seed: int) -> bool:
        return seed in self.seeds and seed not in self.not_won + self.unknown

    def records(self) -> Iterator[Record]:
        won, not_won = (WON, GAVE_UP) if self.series.is_blind else (WINNABLE, UNWINNABLE)
        outcomes = dict.fromkeys(self.not_won, not_won) | dict.fromkeys(self.unknown, UNDECIDED)
        for seed in self.seeds:
            seconds = self.hard[seed].seconds if seed in self.hard else None
            yield {"seed": seed, "verdict": outcomes.get(seed, won), "seconds": seconds}

    def text(self) -> str:
        """JSON, with one field a line."""
        fields = {
            "format": FORMAT,
            "first_seed": self.first_seed,
            "deals": self.digest.deals,
            **series_data(self.series),
            "seconds": round(self.digest.seconds, 2),
            "unknown": self.unknown,
            _not_won_key(self.series): self.not_won,
            "hard": self.hard,
            "times": self.digest.times,
            "lengths": self.digest.lengths,
        }
        lines = (
            f'"{name}":{json.dumps(value, sort_keys=True, separators=(",", ":"))}'
            for name, value in fields.items()
        )
        return "{\n" + ",\n".join(lines) + "\n}\n"


def is_summary(path: Path) -> bool:
    start = first_bytes(path)
    return not begins_batch(start) and _OWN_KEY.search(decoded(start)) is not None


def read_summary(path: Path) -> Summary:
    text = decoded(read_bytes(path, _LARGEST_FILE))
    with blaming(path):
        check_format(data := expect(parse_json(text), dict, "a summary"))
        series = read_series({"game": None} | data)
        first, deals = (expect(data.get(key), int, f'"{key}"') for key in ("first_seed", "deals"))
        if first < 0 or not 0 <= deals <= _MOST_DEALS:
            raise InputError(f"a summary has up to {_MOST_DEALS:,} deals, from a seed of 0 or more")
        seeds = range(first, first + deals)
        not_won, unknown = (_numbers(data, key, seeds) for key in (_not_won_key(series), "unknown"))
        if len({*not_won, *unknown}) < len(not_won) + len(unknown):
            raise InputError("a seed is listed twice")
        try:
            times, lengths = (_histogram(data[key]) for key in ("times", "lengths"))
            hard = {int(n): Hard(o, float(s), limit) for n, (o, s, limit) in data["hard"].items()}
            seconds = float(data["seconds"])
        except (LookupError, TypeError, ValueError, AttributeError):
            raise InputError('"seconds", "hard", "times" or "lengths" is damaged') from None
    digest = Digest(series.is_blind, deals, not_won, unknown, times, lengths, seconds)
    return Summary(series, first, digest, hard)


def _not_won_key(series: Series) -> str:
    return "gave_up" if series.is_blind else "unwinnable"


def _numbers(data: dict[str, Any], key: str, seeds: range) -> list[int]:
    """The places in the range of the seeds that are listed under a key."""
    for seed in (listed := expect(data.get(key), list, f'"{key}"')):
        if type(seed) is not int or seed not in seeds:
            raise InputError(f'"{key}" lists {quoted(seed)}, which is not one of its seeds')
    return [seed - seeds.start for seed in listed]


def _histogram(counts: dict[str, Any]) -> Counter[int]:
    return Counter({int(step): int(count) for step, count in counts.items()})
