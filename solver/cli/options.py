"""The options that commands share. Each group reaches a command as one typed bundle, which it
passes on to the public function as keywords."""

from collections.abc import Callable, Iterable
from functools import wraps
from pathlib import Path
from typing import Any, TypeAlias, TypedDict

import click

from solver.deals import NUMBERINGS
from solver.game.limits import DEFAULT_EFFORT, MOST_EFFORT
from solver.game.rules import OPTIONS

_Decorator: TypeAlias = Callable[[Callable[..., Any]], Callable[..., Any]]

PATH = click.Path(path_type=Path)


class RuleOptions(TypedDict):
    suits: int | None
    removal: str | None
    dealing: str | None


class NumberingOptions(TypedDict):
    numbering: str | None
    face_up: bool


class LimitOptions(TypedDict):
    timeout: float | None
    max_nodes: int | None
    memory: str | None


class GoalOptions(TypedDict):
    runs: int | None
    within: int | None


class RunOptions(TypedDict):
    seeds: str | None
    deals: Path | None
    jobs: int | None
    out: Path | None
    scheduler: str | None


class SeriesOptions(RunOptions):
    precision: str | None
    lines: bool


def _bundle(name: str, keys: Iterable[str], *options: _Decorator) -> _Decorator:
    def apply(command: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(command)
        def bundled(**given: object) -> object:
            bundle = {key: given.pop(key) for key in keys}
            return command(**given, **{name: bundle})

        decorated: Callable[..., Any] = bundled
        for option in reversed(options):
            decorated = option(decorated)
        return decorated

    return apply


def _rule(name: str, text: str) -> _Decorator:
    return click.option(f"--{name}", type=click.Choice(OPTIONS[name], False), help=text)


rules = _bundle(
    "rules",
    RuleOptions.__annotations__,
    _rule("suits", "Default: 4, or what the file has."),
    _rule(
        "removal", "When a finished run leaves. Default: automatic, or as the source program does."
    ),
    _rule(
        "dealing",
        "strict: no deal with a column empty. Default: strict, or as the source program does.",
    ),
)
numbering = _bundle(
    "numbering",
    NumberingOptions.__annotations__,
    click.option(
        "--numbering",
        type=click.Choice(list(NUMBERINGS), False),
        help="Whose game numbers. Default: standard.",
    ),
    click.option("--face-up", is_flag=True, help="No card lies face down."),
)
file = click.option(
    "--file", metavar="F", help="A screenshot, JSON, a typed table or a save; - is standard input."
)
removed = click.option(
    "--removed",
    metavar="SUITS",
    help='The finished runs, such as "S H", if a file leaves them open.',
)
limits = _bundle(
    "limits",
    LimitOptions.__annotations__,
    click.option(
        "--timeout",
        type=float,
        metavar="SECONDS",
        help="Default: 60, or none with --max-nodes. inf is none.",
    ),
    click.option(
        "--max-nodes",
        type=int,
        metavar="N",
        help="Expansions. Given alone, results repeat exactly.",
    ),
    click.option("--memory", metavar="SIZE", help="Such as 512M or 4G. Default: 1G."),
)
goal = _bundle(
    "goal",
    GoalOptions.__annotations__,
    click.option("--runs", type=int, metavar="N", help="The goal is to finish N runs, not to win."),
    click.option("--within", type=int, metavar="M", help="The goal must take at most M moves."),
)
cores = click.option(
    "--jobs",
    type=click.IntRange(1, 1024),
    default=1,
    metavar="N",
    help="Cores to put on the one deal.",
)
shorten = click.option(
    "--shorten",
    type=float,
    default=0.0,
    metavar="SECONDS",
    help="Spend this long on a shorter line.",
)
effort = click.option(
    "--effort",
    type=click.IntRange(1, MOST_EFFORT),
    default=DEFAULT_EFFORT,
    show_default=True,
    help="Strength of the player who cannot see face-down cards; time grows with it.",
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
_RUN = (
    click.option(
        "--seeds", metavar="SEEDS", help="Ranges and lists such as 0-9999,20000, or a file of them."
    ),
    click.option(
        "--deals",
        type=PATH,
        metavar="F",
        help="Your own positions instead: JSON Lines, or a folder.",
    ),
    click.option(
        "--jobs",
        type=click.IntRange(1, 1024),
        metavar="N",
        help="Processes. Default: one for each core.",
    ),
    click.option(
        "--out", type=PATH, metavar="F", help="Append each deal to this file, and resume from it."
    ),
    click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster."),
)
run = _bundle("run", RunOptions.__annotations__, *_RUN)
series = _bundle(
    "series",
    SeriesOptions.__annotations__,
    *_RUN,
    click.option(
        "--precision",
        metavar="P",
        help="Stop when the interval reaches no further than this from its middle: 0.5% or 0.005.",
    ),
    click.option("--lines", is_flag=True, help="Keep the moves in the file too."),
)
