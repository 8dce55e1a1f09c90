"""`cobweb review`."""

import click

import solver
from solver.analysis.mistakes import percent, points, summary
from solver.analysis.review import Review
from solver.cli import options
from solver.cli.answers import card_name, say_json, say_line
from solver.cli.options import LimitOptions, RuleOptions
from solver.cli.output import say
from solver.cli.progress import progress_bar
from solver.cli.source import played_game
from solver.formats.loaded import Loaded
from solver.formats.typed.printing import move_texts
from solver.game.errors import plural
from solver.game.position import Position, has_unknown


@click.command("review")
@played_game
@options.limits
@options.as_json
def command(
    source: Loaded | str, moves: str | None, rules: RuleOptions, limits: LimitOptions, as_json: bool
) -> None:
    """Find the moves that cost most, and the one with which a game was lost.

    FILE is a PySolFC or KPatience save, the coach's file, JSON with a position and its moves or,
    beside a deal, a list of moves. The limits apply to each position that is tried.
    """
    with progress_bar() as progress:
        found = solver.review(source, moves, **rules, **limits, progress=progress)
    if as_json or found.start is None:
        say_json(found)
        return
    texts = list(move_texts(found.start, found.played, card_name))
    say(_finding(found, texts))
    if found.why:
        say(found.why)
    if found.winning_moves and (after := found.winnable_after) is not None:
        say(
            "\nThis wins:"
            if found.outcome == "still-winnable"
            else "\nThis would have won instead:"
        )
        say_line(found.start.play(*found.played[:after]), found.winning_moves, after + 1)
    if found.chances and found.played:
        _say_lessons(found, found.start, found.chances, texts)


def _say_lessons(
    found: Review, start: Position, chances: tuple[float, ...], texts: list[str]
) -> None:
    first, best, last = map(percent, (chances[0], max(chances), chances[-1]))
    say("\nWithout hindsight, from the cards that were in sight:")
    say(f"The chance of winning was {first} at the start, {best} at best and {last} at the end.")
    say(" ".join(summary(found.mistakes or (), found.luck or 0)))
    for setback in found.setbacks or ():
        say(f"Bad luck at move {setback.move} cost {points(setback.cost)}. {setback.why}")
    for mistake in found.mistakes or ():
        number, chance = mistake.move, percent(chances[mistake.move - 1])
        say(f"\nMove {number} gave away {points(mistake.cost)} of {chance}: {texts[number - 1]}")
        say(f"This was better. {mistake.why}")
        say_line(start.play(*found.played[: number - 1]), mistake.better, number)


def _finding(found: Review, texts: list[str]) -> str:
    if found.outcome == "still-winnable":
        return f"Still winnable after {plural(len(found.played), 'move')}."
    if found.outcome == "never-winnable":
        return "Never winnable: the game was lost before the first move."
    if found.lost_at:
        return f"Lost at move {found.lost_at}: {texts[found.lost_at - 1]}"
    advice = "A larger --timeout may settle the positions left unknown."
    if found.start and has_unknown(found.start):
        advice = "Until every card has been seen, only a loss can be certain."
    if found.lost_between:
        return "Lost at one of moves {} to {}. ".format(*found.lost_between) + advice
    if found.winnable_after is not None:
        return (
            f"Winnable after {plural(found.winnable_after, 'move')}; unknown after that. {advice}"
        )
    if found.lost_after is not None:
        return f"Lost after {plural(found.lost_after, 'move')}; unknown before that. {advice}"
    return f"Unknown. {advice}"
