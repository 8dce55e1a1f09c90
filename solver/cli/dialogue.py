"""The coach in a terminal."""

import re
import sys

import click

from solver.analysis.coach.coach import Coach
from solver.analysis.coach.wording import ending_text, undo_text
from solver.cli.output import card_name, complain, say, say_line
from solver.formats.typed import move_list
from solver.formats.typed.printing import table_text
from solver.game.errors import IllegalMoveError, InputError
from solver.game.sitting import Advice

HELP = """\
  7h 10s       the cards that turned up, from the left
  fix 7h 7d    the card that you gave as 7h is really 7d
  made 2       you made only the first 2 steps of the advice
  move 3 5     a move of your own, in place of the advice; also deal, or move 3 5 2 for two cards
  back 4       you undid 4 moves on your own
  table        show the table as the coach has it
  quit         stop; the same command resumes"""
_LONGEST_ANSWER = 2000


def converse(coach: Coach) -> None:
    say(table_text(coach.table, card_name))
    say('\nType "help" for corrections and moves of your own.')
    told = None
    while True:
        coach.name()
        advice = None if coach.asked else coach.advise()
        if advice and coach.table.won:
            return say(ending_text(coach.sitting))
        if advice and advice is not told:
            _say_advice(coach, told := advice)
        if advice and advice.steps and not _question(coach) and advice.verdict != "winnable":
            coach.follow()  # its card can be only one
            continue
        answer = _ask(
            _question(coach) or ("Press Enter when done." if told and told.steps else ">")
        )
        if answer is None or answer in ("quit", "q", "exit"):
            return None
        try:
            _obey(coach, answer)
        except (InputError, IllegalMoveError) as error:
            complain(str(error))


def _say_advice(coach: Coach, advice: Advice) -> None:
    say()
    if not advice.steps:
        return say(f"{ending_text(coach.sitting)} If a card was mistyped, fix it.")
    if advice.verdict == "winnable":
        say("The rest is certain:")
    if advice.undo:
        say(f"   1. {undo_text(advice)}")
    before = coach.sitting.followed(int(bool(advice.undo))).table
    return say_line(before, advice.moves, 1 + bool(advice.undo))


def _question(coach: Coach) -> str | None:
    after = coach.sitting.followed().deduced()
    columns = [str(n) for n, c in enumerate(after.places.columns, 1) if set(c) & set(after.asked)]
    if len(after.asked) > len(columns):
        return f"Which cards lie from the one {after.places.place_of(after.asked[0])}?"
    if columns:
        return f"What turned up in column{'s' * (len(columns) > 1)} {', '.join(columns)}?"
    return None


def _ask(question: str) -> str | None:
    """None at the end of the input."""
    click.echo(f"{question} ", nl=False)
    line = sys.stdin.readline(_LONGEST_ANSWER)
    if not sys.stdin.isatty() or not line:
        say()
    return line.strip().lower() if line else None


def _obey(coach: Coach, answer: str) -> None:
    match re.findall(r"[^\s,;|]+", answer):
        case ["help" | "?" | "h"]:
            say(HELP)
        case ["table"]:
            say(table_text(coach.table, card_name))
        case ["fix", wrong, right, *copy] if len(copy) < 2:
            dropped = coach.correct(wrong, right, _number(copy[0]) if copy else None)
            say(table_text(coach.table, card_name))
            cause = f"With that card, the last {dropped} of the moves cannot be made. " * (
                dropped > 0
            )
            say(f"{cause}Undo until your table is this one.")
        case ["made", steps]:
            coach.follow(_number(steps))
        case ["back" | "undo", *moves] if len(moves) < 2:
            coach.take_back(_number(moves[0]) if moves else 1)
        case ["move" | "deal" | "remove", *_]:
            coach.play(*move_list.read(answer, coach.table))
        case ["fix" | "made" | "back" | "undo" as word, *_]:
            raise InputError(f'"{word}" is not written so: type "help"')
        case []:
            if not _question(coach):
                coach.follow()
        case cards:
            coach.name(*cards)


def _number(text: str) -> int:
    if not re.fullmatch("[0-9]{1,6}", text):
        raise InputError(f'"{text[:20]}" is not a number: type "help"')
    return int(text)
