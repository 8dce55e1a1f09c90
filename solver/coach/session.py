"""The protocol: a command goes in, and a prompt comes out."""

import hashlib
from contextlib import nullcontext
from dataclasses import replace

from solver.coach.coach import Coach
from solver.coach.command import Command
from solver.coach.commands.playing import Follow, Name, Think
from solver.coach.desk import Desk
from solver.coach.outlook import table_to_survey
from solver.coach.prompt import Prompt
from solver.coach.screens import playing
from solver.coach.screens.topics import prompt_of, screen_for
from solver.coach.watching import CopyTooManyError
from solver.formats.json.coach_file import state_of
from solver.formats.loaded import Settings
from solver.game.errors import IllegalMoveError, InputError
from solver.game.games import SPIDER
from solver.game.limits import Progress, unwatched
from solver.game.rules import Rules

_STALE = "The game has moved on in another window, so what you just entered was not taken."


class Session:
    """One player's talk with a coach. The options are those of a `Desk`."""

    def __init__(self, coach: Coach, is_terminal: bool = False, asks_undo: bool = True) -> None:
        self.coach, self._desk = coach, Desk(coach, is_terminal, asks_undo)
        start = coach.sitting.start
        if coach.sitting.is_blank and (start.game, start.rules) != (SPIDER, Rules()):
            self._desk.picked = Settings(**vars(start.rules), game=start.game)
        coach.name()

    def send(
        self,
        command: Command | None = None,
        stamp: str | None = None,
        *,
        think: bool = True,
        progress: Progress = unwatched,
    ) -> Prompt:
        """With no command it only gives the prompt. Without `think`, work that may take a while is
        left for the prompt's `next`, so that the player first sees what their input did."""
        if stamp is not None and stamp != self._stamp():
            return self._prompt(error=_STALE, is_stale=True)
        try:
            if command:
                self._obey_given(command, progress)
            if think and screen_for(self._desk) is playing.thinking:
                self._obey(Think(), progress)
        except (InputError, IllegalMoveError) as error:
            return self._prompt(error=str(error))
        return self._prompt()

    def _obey_given(self, command: Command, progress: Progress) -> None:
        """A player who names a card has made the moves that turned it up, even if it is refused.
        The correction that follows must begin from there."""
        try:
            self._obey(command, progress)
        except CopyTooManyError:
            if isinstance(command, Name):
                self._obey(Follow(), progress)
            raise

    def _obey(self, command: Command, progress: Progress) -> None:
        """On a copy of the desk, so that a command which fails changes nothing."""
        desk, before = replace(self._desk, progress=progress), self.coach.sitting
        if not command.is_quiet:
            desk.note, desk.chosen = "", None
        with self.coach.as_one_input() if command.is_input else nullcontext():
            command.obey(desk)
            self.coach.name()
        after = self.coach.sitting
        if (before.start, before.played, before.draft) != (after.start, after.played, after.draft):
            desk.screen, desk.chosen, desk.review = "game", None, None
        if desk.stayed:
            desk.stayed &= {*after.asked, *after.followed().asked}
        if desk.outlook and desk.outlook.position != table_to_survey(after):
            desk.outlook = None
        self._desk = desk

    def _prompt(self, error: str = "", is_stale: bool = False) -> Prompt:
        prompt, self._desk.handout = prompt_of(self._desk), None
        return replace(prompt, error=error, is_stale=is_stale, stamp=self._stamp())

    def _stamp(self) -> str:
        kept = self.coach.kept
        facts = state_of(kept.sitting), kept.past.size, kept.future.size
        return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]
