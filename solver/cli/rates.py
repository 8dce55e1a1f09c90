"""Rates in words, for `batch`, `play` and `report`."""

from solver.analysis.wilson import percent_range
from solver.cli import INTERRUPTED
from solver.cli.answers import say_json
from solver.cli.options import SeriesOptions
from solver.cli.output import BAD_INPUT, printable, say
from solver.game.errors import plural
from solver.game.result import VERDICTS
from solver.rates.rate import Rate, series_of


def say_rate(rate: Rate, as_json: bool = False) -> int:
    """Returns the exit status."""
    if as_json:
        say_json(rate)
    else:
        _say_figures(rate)
    return BAD_INPUT if rate.skipped else 0


def say_interrupted(rate: Rate, series: SeriesOptions, as_json: bool) -> int:
    resume = " The same command resumes." if series["out"] else ""
    say(f"Interrupted after the first {plural(rate.deals, 'deal')}.{resume}", err=True)
    say_rate(rate, as_json)
    return INTERRUPTED


def _say_figures(rate: Rate) -> None:
    say(printable(str(series_of(rate))))
    for grade in rate.grades or ():
        name = printable(grade.name or f"seed {grade.seed}")
        say(
            f"  {name:24} {grade.verdict:12}{grade.won:>4} of {rate.tries} tries{grade.share:>6.0%}"
        )
    say(f"  {'deals':12}{rate.deals:>11,}")
    counts = zip(VERDICTS, (rate.winnable, rate.unwinnable, rate.unknown), strict=True)
    for label, count in [("won", rate.won)] if rate.winnable is None else counts:
        say(f"  {label:12}{count:>11,}{(count or 0) / max(1, rate.deals):>10.3%}")
    note = ", with unknown deals counted both ways" if rate.unknown else ""
    label = "Winnable" if rate.tries else "Win rate"
    say(f"{label}: {percent_range(rate.interval)} (95% Wilson interval{note})")
