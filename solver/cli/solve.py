"""`cobweb solve`."""

from dataclasses import replace
from pathlib import Path

import click

import solver
from solver.cli import INTERRUPTED, options
from solver.cli.answers import say_json, say_line
from solver.cli.caveats import caveat_on
from solver.cli.options import GoalOptions, LimitOptions
from solver.cli.output import say
from solver.cli.progress import progress_bar
from solver.cli.source import one_deal, say_table
from solver.cli.verdicts import verdict_text
from solver.formats.loaded import Loaded
from solver.formats.titles import title_of
from solver.game.errors import plural
from solver.game.limits import BRIEF
from solver.game.result import WINNABLE, Interrupted

_UNNAMED = "\0"  # --view with no name; no file can be called this


@click.command("solve")
@one_deal
@options.goal
@options.limits
@options.cores
@click.option(
    "--shorten",
    type=float,
    metavar="SECONDS",
    help="Spend this long on a shorter line. Default: about 0.2, the same on every run.",
)
@click.option(
    "--optimal", is_flag=True, help="Then spend the limits again on a proved shortest line."
)
@click.option(
    "--view",
    metavar="[PAGE]",
    is_flag=False,
    flag_value=_UNNAMED,
    help="Also write the line as a page. Default name: cobweb.html.",
)
@click.option(
    "--proof", type=options.PATH, metavar="F", help="Also write the certificate of a loss."
)
@click.option("--stats", is_flag=True, help="Also say what each strategy of the search did.")
@options.as_json
def command(
    source: Loaded,
    goal: GoalOptions,
    limits: LimitOptions,
    jobs: int,
    shorten: float | None,
    optimal: bool,
    view: str | None,
    proof: Path | None,
    stats: bool,
    as_json: bool,
) -> int:
    """Find a winning line, or prove that there is none.

    GAME is mrs-mop, spider, simple-simon, spiderette or will-o-the-wisp. Ctrl-C while a line is
    being shortened keeps the best so far.
    """
    status = 0
    try:
        with progress_bar() as progress:
            result = solver.solve(
                source.position,
                **goal,
                **limits,
                jobs=jobs,
                shorten=BRIEF if shorten is None else shorten,
                optimal=optimal,
                view=view == _UNNAMED or view,
                title=title_of(source),
                proof=proof,
                stats=stats,
                progress=progress,
            )
    except Interrupted as interrupt:
        result, status = interrupt.result, INTERRUPTED
    caveat, doubts = caveat_on(result, source, limits)
    if as_json:
        say_json(replace(result, seed=source.seed, numbering=source.numbering), doubts)
        return status
    say_table(replace(source, position=result.position))
    say(f"\n{verdict_text(result, limits)}\n{caveat}".rstrip())
    if optimal and result.verdict == WINNABLE and not result.shortest:
        say("A* reached its limits first, so a line with fewer moves may exist.")
    if result.moves:
        say()
        say_line(result.position, result.moves)
    if result.most_runs and (line := result.most_runs_moves):
        runs, moves = plural(result.most_runs, "run"), plural(len(line), "move")
        say(f"\n{runs} can still be finished, in {moves}. That is the most that was found.\n")
        say_line(result.position, line)
    for strategy, counts in (result.stats or {}).items():
        say(f"\n{strategy}", err=True)
        say("\n".join(f"  {name:42}{count:>14,}" for name, count in counts.items()), err=True)
    return status
