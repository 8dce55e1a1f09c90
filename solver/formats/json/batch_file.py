"""Batch files: JSON Lines with a header, then one record a deal or a change of limits."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import IO, Any, Final, Literal, TypeAlias

from solver.formats.files import blaming
from solver.formats.json.cobweb import read_rules
from solver.formats.json.record_lines import RecordLines, encoded, parsed_line
from solver.formats.json.values import FORMAT, check_format, expect
from solver.game.errors import InputError, quoted
from solver.game.games import GAMES, game_named
from solver.game.limits import Limits
from solver.game.result import UNDECIDED, VERDICTS, Verdict
from solver.game.rules import Rules
from solver.version import __version__

Record: TypeAlias = dict[str, Any]  # one line of the file

# How a blind game ended. Giving up says nothing of whether the deal can be won.
BlindOutcome: TypeAlias = Literal["won", "gave-up"]
WON: Final = "won"
GAVE_UP: Final = "gave-up"
Outcome: TypeAlias = Verdict | BlindOutcome  # of one deal in a batch
OUTCOMES: tuple[Outcome, ...] = (*VERDICTS, WON, GAVE_UP)

PLAYER = 2  # the number of the blind player; it goes up if a view with unseen cards gets a new plan
CRASHED = "crash"  # the `limit` of a deal whose workers kept dying; any later run retries it
OWN_DEALS = "file"  # the numbering of an author's own positions: seeds count them from 1
_FIRST_PLAYER = ("0.1.0", "0.2.0")  # its releases; files that name no player go by theirs
_NUMBERS = (int, float)


@dataclass(frozen=True)
class Series:
    """What the deals of one file have in common. Only equal series can be merged."""

    game: str
    rules: Rules
    numbering: str
    face_up: bool = False
    effort: int | None = None  # set where the blind player played, rather than the solver
    tries_of: int | None = None  # set where it played this one seed again and again
    tries: int | None = None  # set where each deal was solved, then graded by so many blind games
    player: int | None = None  # set with `effort`

    @property
    def is_blind(self) -> bool:
        """Whether the outcomes are those of blind games, not verdicts."""
        return self.effort is not None and self.tries is None

    @property
    def outcomes(self) -> tuple[Outcome, ...]:
        return (WON, GAVE_UP) if self.is_blind else VERDICTS

    def __str__(self) -> str:
        parts = [GAMES[self.game].title, str(self.rules)]
        parts += [f"{self.numbering} numbering"] * (self.numbering != "standard")
        parts += ["face up"] * self.face_up
        parts += [f"played blind at effort {self.effort}"] * (self.effort is not None)
        parts += [f"by the earlier player {self.player}"] * (self.player not in (None, PLAYER))
        parts += [f"tries of seed {self.tries_of}"] * (self.tries_of is not None)
        parts += [f"{self.tries} tries of each deal"] * (self.tries is not None)
        return ", ".join(parts)


def series_data(series: Series) -> Record:
    return {k: v for k, v in asdict(series).items() if v is not None and v is not False}


def header_line(series: Series, limits: Limits) -> bytes:
    details = {"limits": asdict(limits), "version": __version__}
    return encoded({"format": FORMAT} | series_data(series) | details)


def limits_line(limits: Limits) -> bytes:
    return encoded({"limits": asdict(limits), "version": __version__})


def number_of(record: Record) -> int:
    key: int = record["try"] if "try" in record else record["seed"]
    return key


def outcome_of(record: Record) -> Outcome:
    if "won" in record:
        return WON if record["won"] else UNDECIDED if record["won"] is None else GAVE_UP
    verdict: Verdict = record["verdict"]
    return verdict


def begins_batch(start: bytes) -> bool:
    return _is_header(parsed_line(start.partition(b"\n")[0]))


class Reader(RecordLines):
    """Iterates over a file's deals. `limits` are those of the deal in hand."""

    def __init__(self, stream: IO[bytes], name: str) -> None:
        super().__init__(stream, name)
        self.mixes_players = False  # as release 0.4.0 let a file do
        with blaming(self.place):
            if not _is_header(header := self._header):
                raise InputError("not a batch file: it does not begin with a batch header")
            check_format(header)
            self.series, self.limits = read_series(header), _limits(header["limits"])

    def __iter__(self) -> Iterator[Record]:
        for record in self._records():
            if _is_deal(record):
                yield record
            else:
                with blaming(self.place):
                    self._change_limits(record)

    def _change_limits(self, record: Any) -> None:
        if not isinstance(record, dict):
            raise InputError("not a JSON object")
        if "limits" not in record or "seed" in record:
            raise InputError(f"not a deal's seed, verdict, nodes and seconds: {quoted(record)}")
        if "game" in record and read_series(record) != self.series:  # files joined with `cat`
            raise InputError(f"a second header, for {read_series(record)}")
        self.limits = _limits(record["limits"])
        self.mixes_players |= self.series.player == 1 and _player(record) != 1


def _is_header(record: Any) -> bool:
    return isinstance(record, dict) and {"format", "game", "limits"} <= record.keys()


def _is_deal(record: Any) -> bool:
    return (
        type(record) is dict
        and type(record.get("seed")) is int
        and type(record.get("try", 0)) is int
        and (
            record["won"] in (True, False, None)
            if "won" in record
            else record.get("verdict") in VERDICTS
        )
        and type(record.get("nodes")) is int
        and type(record.get("seconds")) in _NUMBERS
        and 0 <= record["seconds"] < 1e12
        and 0 <= record["nodes"] < 1e18
        and type(record.get("length") or 0) is int
        and type(record.get("tries_won", 0)) is int
    )


def read_series(header: Record) -> Series:
    effort, tries_of, tries = (
        None if header.get(key) is None else expect(header[key], int, f'"{key}"')
        for key in ("effort", "tries_of", "tries")
    )
    return Series(
        game_named(header["game"]),
        read_rules(header.get("rules", {})).applied_to(Rules()),
        expect(header.get("numbering", "standard"), str, '"numbering"'),
        header.get("face_up") is True,
        effort,
        tries_of,
        tries,
        effort and _player(header),
    )


def _player(record: Record) -> int:
    unnamed = 1 if record.get("version") in _FIRST_PLAYER else 2
    return expect(record.get("player", unnamed), int, '"player"')


def _limits(value: object) -> Limits:
    data = expect(value, dict, '"limits"')
    timeout, nodes, memory = (data.get(key) for key in ("timeout", "max_nodes", "memory"))
    if any(x is not None and type(x) not in _NUMBERS for x in (timeout, nodes, memory)):
        raise InputError(f'"limits" must hold numbers, not {quoted(data)}')
    return Limits(timeout, nodes, memory or 0)
