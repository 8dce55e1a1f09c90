"""Bank files: JSON Lines with a header, and then one graded deal a line."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, Any, NamedTuple

from solver.formats.files import blaming
from solver.formats.json import cobweb
from solver.formats.json.batch_file import Series, read_series, series_data
from solver.formats.json.record_lines import RecordLines, encoded, parsed_line
from solver.formats.json.values import FORMAT, check_format, expect
from solver.formats.loaded import Settings
from solver.game.answers import optional
from solver.game.errors import InputError, quoted
from solver.game.moves import Line
from solver.game.position import Position
from solver.game.result import WINNABLE
from solver.version import __version__

GRADES = 1, 2, 3, 4, 5
LADDER = 1  # the number of the graders; it goes up if any deal gets a new grade


class Heading(NamedTuple):
    """What the deals of one bank have in common."""

    series: Series
    variation: int
    ladder: int = LADDER

    def __str__(self) -> str:
        variation = f", graded in variation {self.variation}" * bool(self.variation)
        ladder = f", graded by ladder {self.ladder}" * (self.ladder != LADDER)
        return f"{self.series}{variation}{ladder}"


@dataclass(frozen=True)
class GradedDeal:
    """For an author's own deal, `seed` is its number from 1."""

    seed: int
    grade: int
    ease: float
    par: int
    """The length of `moves`, which win."""
    fair_par: int | None
    """The moves of a good player without hindsight. None if that won no game."""
    position: Position
    moves: Line
    name: str | None = optional()


def header_line(heading: Heading) -> bytes:
    details = {"variation": heading.variation, "version": __version__}
    return encoded(
        {"format": FORMAT, "bank": heading.ladder} | series_data(heading.series) | details
    )


def deal_line(deal: GradedDeal, numbering: str) -> bytes:
    """Taken alone, it is a result."""
    plain = {key: value for key, value in vars(deal).items() if key != "name" or value}
    position, moves = cobweb.position_data(deal.position), cobweb.line_data(deal.moves)
    result = {"position": position, "moves": moves, "verdict": WINNABLE, "numbering": numbering}
    return encoded(plain | result)


def begins_bank(start: bytes) -> bool:
    return _is_header(parsed_line(start.partition(b"\n")[0]))


class BankReader(RecordLines):
    """Iterates over a file's deals. Files that were joined have their headers within."""

    def __init__(self, stream: IO[bytes], name: str) -> None:
        super().__init__(stream, name)
        with blaming(self.place):
            self.heading = _heading(self._header)

    def __iter__(self) -> Iterator[GradedDeal]:
        for record in self._records():
            with blaming(self.place):
                if not _is_header(record):
                    yield _deal(record)
                elif (other := _heading(record)) != self.heading:
                    raise InputError(f"a second header, for {other}")


def _is_header(record: Any) -> bool:
    return isinstance(record, dict) and {"format", "bank", "game"} <= record.keys()


def _heading(header: Any) -> Heading:
    if not _is_header(header):
        raise InputError("not a bank: it does not begin with a bank's header")
    check_format(header)
    variation = expect(header.get("variation", 0), int, '"variation"')
    return Heading(read_series(header), variation, expect(header["bank"], int, '"bank"'))


def _deal(record: Any) -> GradedDeal:
    if not isinstance(record, dict):
        raise InputError("not a JSON object")
    seed, grade, par = (
        expect(record.get(key), int, f'"{key}"') for key in ("seed", "grade", "par")
    )
    ease, fair_par, name = map(record.get, ("ease", "fair_par", "name"))
    if grade not in GRADES:
        raise InputError(f'"grade" must be from 1 to {len(GRADES)}, not {grade}')
    if isinstance(ease, bool) or not isinstance(ease, int | float):
        raise InputError(f'"ease" must be a number, not {quoted(ease)}')
    return GradedDeal(
        seed,
        grade,
        ease,
        par,
        None if fair_par is None else expect(fair_par, int, '"fair_par"'),
        cobweb.read(expect(record.get("position"), dict, '"position"'), Settings()).position,
        cobweb.read_line(record.get("moves")),
        None if name is None else expect(name, str, '"name"'),
    )
