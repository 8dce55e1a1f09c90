"""The compact data of a row: its lost, unknown and hard seeds, and histograms of the rest."""

import json
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from results.rows import BLIND, ROWS
from solver.formats.json.batch_file import Outcome
from solver.formats.json.values import FORMAT, check_format
from solver.formats.writing import replace_whole
from solver.game.result import UNDECIDED
from solver.rates.digest import Digest
from solver.rates.entries import Entries

FOLDER = Path(__file__).with_name("data")
HARD_SECONDS = 1


class Hard(NamedTuple):
    """The latest outcome of a deal that was open after a second, and the limit that it had."""

    outcome: Outcome
    seconds: float
    timeout: float | None


@dataclass
class Data:
    """The row's deals so far, which are always its first ones."""

    name: str
    digest: Digest
    hard: dict[int, Hard] = field(default_factory=dict)  # by seed

    @property
    def next_seed(self) -> int:
        return ROWS[self.name].first_seed + self.digest.deals

    def seeds(self, numbers: list[int]) -> list[int]:
        return sorted(ROWS[self.name].first_seed + number for number in numbers)

    def open_below(self, timeout: float) -> list[int]:
        """The unknown seeds that have not yet had this long."""
        unknown = self.seeds(self.digest.unknown)
        return [seed for seed in unknown if (self.hard[seed].timeout or 0) < timeout]

    def add(self, entries: Entries, timeout: float | None) -> None:
        """The next deals, or retries of unknown ones."""
        for seed, entry in entries:
            number = seed - ROWS[self.name].first_seed
            if number == self.digest.deals:
                self.digest.deals += 1
            else:
                self.digest.unknown.remove(number)
            self.digest.note(number, entry)
            if entry.seconds > HARD_SECONDS or entry.outcome == UNDECIDED or seed in self.hard:
                self.hard[seed] = Hard(entry.outcome, round(entry.seconds, 2), timeout)

    def save(self) -> None:
        fields = {
            "format": FORMAT,
            "command": f"cobweb {ROWS[self.name].command}",
            "deals": self.digest.deals,
            "seconds": round(self.digest.seconds, 2),
            "unknown": self.seeds(self.digest.unknown),
            _not_won_key(self.name): self.seeds(self.digest.not_won),
            "hard": self.hard,
            "times": self.digest.times,
            "lengths": self.digest.lengths,
        }
        lines = (
            f'"{k}":{json.dumps(v, sort_keys=True, separators=(",", ":"))}'
            for k, v in fields.items()
        )
        replace_whole(FOLDER / f"{self.name}.json", ("{\n" + ",\n".join(lines) + "\n}\n").encode())


def _not_won_key(name: str) -> str:
    return "gave_up" if name in BLIND else "unwinnable"


def load(name: str) -> Data:
    path = FOLDER / f"{name}.json"
    if not path.exists():
        return Data(name, Digest(name in BLIND))
    fields = json.loads(path.read_text())
    check_format(fields)
    lost, unknown = (
        [seed - ROWS[name].first_seed for seed in fields[key]]
        for key in (_not_won_key(name), "unknown")
    )
    times, lengths = (
        Counter({int(k): n for k, n in fields[key].items()}) for key in ("times", "lengths")
    )
    digest = Digest(
        name in BLIND, fields["deals"], lost, unknown, times, lengths, fields["seconds"]
    )
    return Data(name, digest, {int(seed): Hard(*hard) for seed, hard in fields["hard"].items()})
