"""`cobweb report`."""

from pathlib import Path

import click

import solver
from solver.cli import options
from solver.cli.answers import say_json
from solver.cli.output import say
from solver.cli.rates import say_rate
from solver.formats.json.batch_file import OUTCOMES
from solver.game.errors import plural
from solver.rates.comparison import Comparison
from solver.rates.report import PLOT_FORMATS

_SHOWN = 20
_SEEDS_AT_ONCE = 10_000


@click.command("report")
@click.argument("files", nargs=-1, required=True, type=options.PATH)
@click.option("--csv", type=options.PATH, metavar="F", help="Write one row for each deal.")
@click.option(
    "--plot", type=options.PATH, metavar="FOLDER", help="Draw three plots into this folder."
)
@click.option("--plot-format", type=click.Choice(PLOT_FORMATS), default="png", help="Default: png.")
@click.option(
    "--list", "outcome", type=click.Choice(OUTCOMES), help="Print only the seeds with this outcome."
)
@click.option(
    "--hardest",
    type=click.IntRange(1),
    metavar="N",
    help="Print only the N seeds that took most nodes.",
)
@click.option(
    "--easiest",
    type=click.IntRange(1),
    metavar="N",
    help="Print only the N seeds that took fewest.",
)
@click.option(
    "--compare", is_flag=True, help="Set the files of two rule sets side by side, deal by deal."
)
@options.as_json
def command(
    files: tuple[Path, ...],
    csv: Path | None,
    plot: Path | None,
    plot_format: str,
    outcome: str | None,
    hardest: int | None,
    easiest: int | None,
    compare: bool,
    as_json: bool,
) -> None:
    """Merge batch files, or the summaries in results/data, into figures, lists and plots.

    A deal that stands in several files counts once. Contradictory verdicts are an error.
    """
    found = solver.report(
        *files,
        csv=csv,
        plot=plot,
        plot_format=plot_format,
        list=outcome,
        hardest=hardest,
        easiest=easiest,
        compare=compare,
    )
    if as_json:
        say_json(found)
    elif isinstance(found, Comparison):
        _say_comparison(found)
    elif found.seeds is None:
        say_rate(found)
    else:
        for first in range(0, len(found.seeds), _SEEDS_AT_ONCE):
            say("\n".join(map(str, found.seeds[first : first + _SEEDS_AT_ONCE])))


def _say_comparison(found: Comparison) -> None:
    for rate in found.compared:
        say_rate(rate)
        say()
    table = found.outcomes
    say(f"{plural(found.shared, 'deal')} in common; the first rule set down, the second across:")
    say(" " * 12 + "".join(f"{column:>12}" for column in next(iter(table.values()))))
    for row, counts in table.items():
        say(f"{row:12}" + "".join(f"{count:>12,}" for count in counts.values()))
    if found.difference:
        low, high = (f"{100 * end:+.2f}" for end in found.difference)
        say(f"The first's win rate less the second's: {low} to {high} points (95%, paired)")
    more = " (--json lists all)" if len(found.differ) > _SHOWN else ""
    say(f"Won in only one: {', '.join(map(str, found.differ[:_SHOWN])) or 'none'}{more}")
