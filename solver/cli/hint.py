"""`cobweb hint`."""

import click

import solver
from solver.analysis.hint import Hint
from solver.analysis.marks import Mark
from solver.analysis.mistakes import percent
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
@click.option("--all", "every", is_flag=True, help="Rank and mark every legal move.")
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
    _say_marks(hint.all or (), source)
    if caveat:
        say(caveat)


def _say_move(hint: Hint, result: Result, limits: LimitOptions) -> None:
    say("The game is won." if result.position.won else verdict_text(result, limits))
    table = lay_out(result.position)
    if hint.move:
        lead = "A guess, from the wins found" if hint.placements else "Play"
        say(f"{lead}: {move_text(table, hint.move, card_name)}")


def _say_marks(marks: tuple[Mark, ...], source: Loaded) -> None:
    """With unseen cards the marks are all alike, and are left out."""
    table = lay_out(source.position)
    if any(own.chance is not None for own in marks):
        say("Each move, with the chance of winning after it from the cards in sight:")
    for own in marks:
        chance = "" if own.chance is None else f"{percent(own.chance):>8}  "
        mark = "" if chance and source.unseen else f"{own.mark:8}"
        say(f"  {chance}{mark}{move_text(table, own.move, card_name)}")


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
