"""The coach in a terminal: it prints each prompt, and turns each answer into a command."""

import base64
import re
import sys

from solver.cli.answers import card_name, say_line
from solver.cli.output import complain, say
from solver.coach.coach import Coach
from solver.coach.command import Command
from solver.coach.commands import playing as commands
from solver.coach.commands.beginning import Open
from solver.coach.prompt import Prompt
from solver.coach.session import Session
from solver.coach.wording import UNDO_WAYS, undo_text
from solver.formats.load import read_table
from solver.formats.typed.printing import table_text
from solver.game.errors import InputError

HELP = """\
  7h 10s        the cards that turned up, from the left
  see shot.png  a screenshot of your table, in place of those
  oops          take back your last answer, whatever it was; redo gives it again
  recover       go back to where you stood before several oops
  fix 7h 7d     the card that you gave as 7h is really 7d
  recheck 7h    ask again for each 7h that lies out of sight, since one may be a slip
  made 2        you made only the first 2 steps of the advice
  move 3 5      a move of your own, in place of the advice; also deal, or move 3 5 2 for two cards
  back 4        you undid 4 moves on your own
  app to-deal   what your app can undo: all, to-deal or none
  goal 2 50     play for 2 runs within 50 moves; also goal 2, goal win 120 or goal win
  restart       once every card is known, begin the deal again with a short line
  table         show the table as the coach has it
  quit          stop, to resume later"""
_LONGEST_ANSWER = 2000
_WAYS = {str(way): commands.SetUndo(way) for way in UNDO_WAYS}
_CHANGE_THE_TABLE = commands.Oops, commands.Redo, commands.Recover, commands.Correct, Open


def converse(coach: Coach) -> None:
    session = Session(coach, is_terminal=True, asks_undo=sys.stdin.isatty())
    _say_table(session.send(think=False))
    say('\nType "help" for corrections and moves of your own.')
    told, prompt = None, session.send()
    while True:
        _say_news(prompt, told)
        if prompt.table and prompt.table.won and not (prompt.advice and prompt.advice.steps):
            return
        told, command = prompt, prompt.next if not prompt.error else None
        if not (command := command or _next_command(prompt)):
            return
        prompt = session.send(command)
        if isinstance(command, _CHANGE_THE_TABLE) and not prompt.error:
            told = None
            _say_table(prompt)


def _next_command(prompt: Prompt) -> Command | None:
    """None once the player stops."""
    while (answer := _ask(_question_of(prompt))) is not None:
        if (word := answer.lower()) in ("quit", "q", "exit"):
            break
        try:
            if word in ("help", "?", "h"):
                say(HELP)
            elif word == "table":
                _say_table(prompt)
            elif command := _command_for(answer, prompt):
                return command
        except InputError as error:
            complain(str(error))
    return None


def _command_for(answer: str, prompt: Prompt) -> Command | None:
    match words := re.findall(r"[^\s,;|]+", answer.lower()):
        case ["oops"]:
            return commands.Oops()
        case ["redo"]:
            return commands.Redo()
        case ["recover"]:
            return commands.Recover()
        case ["restart"]:
            return commands.Restart()
        case ["goal", runs, *moves] if len(moves) < 2:
            limit = _number(moves[0]) if moves else None
            return commands.SetGoal(None if runs == "win" else _number(runs), limit)
        case ["app", way] | [way] if way in _WAYS:
            return _WAYS[way]
        case ["see", _, *_]:
            content = read_table(answer[len("see") :].strip(" \t\"'"))
            return Open(base64.b64encode(content).decode())
        case ["fix", wrong, right, *copy] if len(copy) < 2:
            return commands.Correct(wrong, right, _number(copy[0]) if copy else None)
        case ["recheck", card]:
            return commands.Recheck(card)
        case ["made", steps]:
            return commands.Follow(_number(steps))
        case ["back" | "undo", *moves] if len(moves) < 2:
            return commands.TakeBack(_number(moves[0]) if moves else 1)
        case ["move" | "deal" | "remove", *_]:
            return commands.Play(value=answer)
        case ["fix" | "recheck" | "made" | "back" | "undo" | "app" | "see" | "goal" as word, *_]:
            raise InputError(f'"{word}" is not written so: type "help"')
    return _reply(" ".join(words), prompt)


def _reply(text: str, prompt: Prompt) -> Command | None:
    """To the question that was asked."""
    for choice in prompt.choices:
        is_named = choice.rank == "answer" and text in (choice.label.lower(), *choice.keys)
        if is_named or (not text and "Enter" in choice.keys):
            return choice.command
    if prompt.topic == "run":
        raise InputError("answer yes or no")
    return commands.Name(text) if text else prompt.next


def _question_of(prompt: Prompt) -> str:
    if prompt.topic == "undo":
        ways = (f"\n  {name:9}{words}" for name, (_, words) in UNDO_WAYS.items())
        return f"{prompt.question}{''.join(ways)}\n>"
    if prompt.topic in ("end", "thinking"):
        return ">"
    return prompt.question + " (yes or no)" * (prompt.topic == "run")


def _say_news(prompt: Prompt, told: Prompt | None) -> None:
    if prompt.error:
        return complain(prompt.error)
    if prompt.note and not (told and told.next):
        say(prompt.note)
    if (headline := prompt.headline) and not (told and told.headline == headline):
        say(f"\n{headline.text} {headline.detail}".rstrip())
    if prompt.advice and not (told and told.advice == prompt.advice):
        _say_advice(prompt)
    return None


def _say_advice(prompt: Prompt) -> None:
    advice, undone = prompt.advice, prompt.undone
    if advice and undone:
        if any(isinstance(choice.command, commands.Restart) for choice in prompt.choices):
            say('"restart" gives a short line from the start.')
        say()
        if advice.undo:
            say(f"   1. {undo_text(advice)}, so that your table is this one:\n")
            say(table_text(undone, card_name).split("\n\n")[1] + "\n")
        say_line(undone, advice.moves, 1 + bool(advice.undo))
    if more := f"{prompt.question * (prompt.topic == 'end')} {prompt.help}".strip():
        say(more)


def _say_table(prompt: Prompt) -> None:
    if prompt.table:
        say(table_text(prompt.table, card_name))


def _ask(question: str) -> str | None:
    """None at the end of the input."""
    say(f"{question} ", ends_line=False)
    line = sys.stdin.readline(_LONGEST_ANSWER)
    if not sys.stdin.isatty() or not line:
        say()
    return line.strip() if line else None


def _number(text: str) -> int:
    if not re.fullmatch("[0-9]{1,6}", text):
        raise InputError(f'"{text[:20]}" is not a number: type "help"')
    return int(text)
