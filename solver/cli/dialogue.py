"""The coach in a terminal."""

import re
import sys

from solver.analysis.coach import wording
from solver.analysis.coach.advising import can_begin_again
from solver.analysis.coach.coach import Coach
from solver.cli.answers import card_name, say_line
from solver.cli.output import complain, say
from solver.formats.load import glimpse_in
from solver.formats.typed import move_list
from solver.formats.typed.printing import table_text
from solver.game.errors import IllegalMoveError, InputError
from solver.game.position import has_unknown
from solver.game.sitting import Advice, Sitting

HELP = """\
  7h 10s        the cards that turned up, from the left
  see shot.png  a screenshot of your table, in place of those
  oops          take back your last answer, whatever it was; redo gives it again
  fix 7h 7d     the card that you gave as 7h is really 7d
  made 2        you made only the first 2 steps of the advice
  move 3 5      a move of your own, in place of the advice; also deal, or move 3 5 2 for two cards
  back 4        you undid 4 moves on your own
  app to-deal   what your app can undo: all, to-deal or none
  restart       once every card is known, begin the deal again with a short line
  table         show the table as the coach has it
  quit          stop, to resume later"""
_LONGEST_ANSWER = 2000
_YES, _NO = ("y", "yes"), ("n", "no")


def converse(coach: Coach) -> None:
    _say_table(coach.sitting)
    say('\nType "help" for corrections and moves of your own.')
    talk = _Talk(coach)
    while question := talk.next_question():
        answer = _ask(question)
        if answer is None or answer.lower() in ("quit", "q", "exit"):
            return
        try:
            talk.obey(answer)
        except (InputError, IllegalMoveError) as error:
            complain(str(error))


class _Talk:
    def __init__(self, coach: Coach) -> None:
        self._coach = coach
        self._told: Advice | None = None
        self._outlook = ""
        self._stayed: set[int] = set()  # dealt cards that the player says finished no run
        self._doubted: int | None = None  # the one that is being asked about
        self._asks_undo = False

    def next_question(self) -> str | None:
        """Says what is new first. None once the game is won."""
        coach = self._coach
        coach.name()
        sitting, self._doubted, self._asks_undo = coach.sitting, None, False
        if sitting.conflicts:
            return f"Now {wording.conflict_text(sitting)} with fix, or say oops."
        if sitting.asked:
            return self._about_cards(sitting)
        if sitting.held:
            return f"{wording.held_text(sitting)} Press Enter when it is."
        if (outlook := wording.outlook_text(sitting)) not in ("", self._outlook):
            say(f"\n{outlook}")
            self._outlook = outlook
        if sitting.is_undo_assumed and has_unknown(sitting.start) and sys.stdin.isatty():
            self._asks_undo = True
            ways = (f"\n  {name:9}{words}" for name, (_, words) in wording.UNDO_WAYS.items())
            return f"{wording.UNDO_QUESTION}{''.join(ways)}\n>"
        return self._about_advice(coach.advise())

    def obey(self, answer: str) -> None:
        coach, words = self._coach, re.findall(r"[^\s,;|]+", answer.lower())
        match (
            ["app", *words] if self._asks_undo and set(words) & wording.UNDO_WAYS.keys() else words
        ):
            case ["help" | "?" | "h"]:
                say(HELP)
            case ["table"]:
                _say_table(coach.sitting)
            case ["oops" | "redo" as word]:
                coach.oops() if word == "oops" else coach.redo()
                self._stayed.clear()
                _say_table(coach.sitting)
            case ["app", way] if way in wording.UNDO_WAYS:
                coach.set_undo(wording.UNDO_WAYS[way][0])
            case ["restart"]:
                coach.begin_again()
            case ["see", _, *_]:
                self._see(answer[len("see") :].strip(" \t\"'"))
            case ["fix", wrong, right, *copy] if len(copy) < 2:
                coach.correct(wrong, right, _number(copy[0]) if copy else None)
                _say_table(coach.sitting)
            case ["made", steps]:
                coach.follow(_number(steps))
            case ["back" | "undo", *moves] if len(moves) < 2:
                coach.take_back(_number(moves[0]) if moves else 1)
            case ["move" | "deal" | "remove", *_]:
                coach.play(*move_list.read(answer, coach.table))
            case ["fix" | "made" | "back" | "undo" | "app" | "see" as word, *_]:
                raise InputError(f'"{word}" is not written so: type "help"')
            case _:
                self._answer(words)

    def _answer(self, words: list[str]) -> None:
        """To the question that was asked."""
        coach = self._coach
        if self._doubted is not None:
            if (word := " ".join(words)) not in _YES + _NO:
                raise InputError("answer yes or no")
            coach.run_left(self._doubted) if word in _YES else self._stayed.add(self._doubted)
        elif words:
            coach.name(*words)
        elif not coach.sitting.conflicts and not coach.sitting.followed().deduced().asked:
            coach.follow()

    def _see(self, file: str) -> None:
        if not (match := self._coach.watch(glimpse_in(file))):
            raise InputError("that is not where the advice leads: undo to the coach's table")
        _say_table(match.sitting)
        if note := wording.watched_text(match):
            say(note)

    def _about_advice(self, advice: Advice) -> str | None:
        coach = self._coach
        if coach.table.won and not advice.steps:
            say(wording.ending_text(coach.sitting))
            return None
        if advice is not self._told:
            _say_advice(coach.sitting, advice)
            self._told = advice
        if (after := coach.sitting.followed().deduced()).asked:
            return self._about_cards(after)
        if advice.steps and advice.verdict != "winnable":  # its card can be only one
            coach.amend(after)
            return self.next_question()
        return "Press Enter when done." if advice.steps else ">"

    def _about_cards(self, sitting: Sitting) -> str:
        places = sitting.places
        columns = {n: i for i, column in enumerate(places.columns, 1) for n in column}
        for self._doubted in (n for n in sitting.may_have_left if n not in self._stayed):
            return f"Did the deal finish the run in column {columns[self._doubted]}? (yes or no)"
        listed = list(dict.fromkeys(str(columns[number]) for number in sitting.asked))
        if len(sitting.asked) > len(listed):
            return f"Which cards lie from the one {places.place_of(sitting.asked[0])}?"
        return f"What turned up in column{'s' * (len(listed) > 1)} {', '.join(listed)}?"


def _say_table(sitting: Sitting) -> None:
    say(table_text(sitting.table, card_name))


def _say_advice(sitting: Sitting, advice: Advice) -> None:
    say()
    if not advice.steps:
        return say(f"{wording.ending_text(sitting)} If a card was mistyped, fix it.")
    if advice.verdict == "winnable":
        offer = ' ("restart" gives a short line from the start)' * can_begin_again(sitting)
        say(f"The rest is certain{offer * (advice.undo < len(sitting.played))}:")
    before = sitting.followed(int(bool(advice.undo)))
    if advice.undo:
        say(f"   1. {wording.undo_text(advice)}, so that your table is this one:\n")
        say(table_text(before.table, card_name).split("\n\n")[1] + "\n")
    say_line(before.table, advice.moves, 1 + bool(advice.undo))
    if reason := wording.reason_text(sitting):
        say(reason)
    return None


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
