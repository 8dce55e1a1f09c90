"""`cobweb hint`."""

import click

import solver
from solver.analysis.hint import Hint
from solver.cli import options
from solver.cli.answers import card_name, say_json, say_line
from solver.cli.caveats import caveat_on
from solver.cli.options import LimitOptions
from solver.cli.output import say
from solver.cli.progress import progress_bar
from solver.cli.source import one_deal
from solver.cli.verdicts import verdict_text
from solver.formats.load import load_moves
from solver.formats.loaded import Loaded
from solver.formats.typed.printing import move_text
from solver.game.position import lay_out
from solver.game.result import Result


@click.command("hint")
@one_deal
@click.option("--all", "every", is_flag=True, help="Mark every legal move safe, losing or unknown.")
@click.option(
    "--line",
    metavar="F",
    help="The last hint's JSON. If its moves still win, they spare the search.",
)
@options.limits
@options.cores
@options.shorten
@options.effort
@options.as_json
def command(
    source: Loaded,
    every: bool,
    line: str | None,
    limits: LimitOptions,
    jobs: int,
    shorten: float,
    effort: int,
    as_json: bool,
) -> None:
    """Say whether a game can still be won, and what to play.

    Following one hint after another wins. Write ?? for cards that you have not seen: with a few,
    their placements are solved; with many, the advice is that of a player who cannot see them.
    """
    with progress_bar() as progress:
        hint = solver.hint(
            source.position,
            **limits,
            line=load_moves(line, source.position) if line else (),
            all=every,
            jobs=jobs,
            shorten=shorten,
            effort=effort,
            progress=progress,
        )
    assert hint.result
    caveat, doubts = caveat_on(hint.result, source, limits)
    if as_json:
        say_json(hint, doubts)
        return
    if hint.games:
        _say_plan(hint, source)
    else:
        _say_move(hint, hint.result, limits)
    if caveat:
        say(caveat)


def _say_move(hint: Hint, result: Result, limits: LimitOptions) -> None:
    say("The game is won." if result.position.won else verdict_text(result, limits))
    table = lay_out(result.position)
    if hint.move:
        lead = "A guess, from the wins found" if hint.placements else "Play"
        say(f"{lead}: {move_text(table, hint.move, card_name)}")
    for marked in hint.all or ():
        say(f"  {marked.mark:8}{move_text(table, marked.move, card_name)}")


def _say_plan(hint: Hint, source: Loaded) -> None:
    say(f"The verdict is unknown: {len(source.unseen)} cards have not been seen.")
    if hint.move:
        say(f"Playing on without undo, Cobweb wins {_how_often(hint.blind_win_chance or 0)}.")
        say("Its plan, up to the next new card:")
        say_line(source.position, (hint.move, *hint.moves))
    else:
        say("Cobweb finds no way to turn another card.")


def _how_often(chance: float) -> str:
    share = "under 1%" if chance < 0.01 else "over 99%" if chance > 0.99 else f"about {chance:.0%}"
    return f"{share} of games like this"
