"""`cobweb verify`."""

from pathlib import Path

import click

import solver
from solver.cli import options
from solver.cli.answers import say_json
from solver.cli.options import GoalOptions, LimitOptions, RuleOptions
from solver.cli.output import REFUTED, UNCONFIRMED, say
from solver.cli.progress import progress_bar
from solver.cli.source import played_game
from solver.cli.verdicts import limit_text
from solver.formats.loaded import Loaded

_STATUS = {"confirmed": 0, "refuted": REFUTED, "unconfirmed": UNCONFIRMED}


@click.command("verify")
@played_game
@click.option(
    "--deals", type=options.PATH, metavar="F", help="The positions of a batch of your own."
)
@click.option(
    "--proof", type=options.PATH, metavar="F", help="Check this certificate, with no search."
)
@options.goal
@options.limits
@options.as_json
def command(
    source: Loaded | str,
    moves: str | None,
    rules: RuleOptions,
    deals: Path | None,
    proof: Path | None,
    goal: GoalOptions,
    limits: LimitOptions,
    as_json: bool,
) -> int:
    """Check a result without trusting the search.

    FILE is a result, a batch file, a bank or, beside a deal, a list of moves. Exit status:
    0 confirmed, 1 refuted, 3 unconfirmed.
    """
    with progress_bar() as progress:
        found = solver.verify(
            source,
            moves=moves,
            proof=proof,
            deals=deals,
            **goal,
            **rules,
            **limits,
            progress=progress,
        )
    if as_json:
        say_json(found)
    else:
        advice = f"; {limit_text(found.limit, limits)}" if found.limit else ""
        say(f"{found.outcome}: {found.reason}{advice}")
    return _STATUS[found.outcome]
