"""The coach's protocol as methods. Any number of games are told apart by their `name`."""

from collections.abc import Callable
from dataclasses import fields
from functools import cache, partial
from typing import Any

from cattrs.gen import make_dict_structure_fn

from solver.api.converting import converter
from solver.coach.coach import Coach
from solver.coach.command import COMMANDS, Command
from solver.coach.session import Session
from solver.formats.json import coach_file
from solver.formats.json.values import expect
from solver.game.errors import InputError, quoted
from solver.game.limits import Progress, unwatched
from solver.service.parameters import called
from solver.service.rpc import Method

_MOST_GAMES = 1000


class Coaching:
    def __init__(self, coach: Coach | None = None) -> None:
        """A `coach` is the game with no name."""
        self._sessions = {"": Session(coach)} if coach else {}

    @property
    def methods(self) -> dict[str, Method]:
        own: dict[str, Callable[..., Any]] = {"coach": self.send, "coach.save": self.save}
        own |= {"coach.open": self.open, "coach.close": self.close}
        return {name: partial(called, function) for name, function in own.items()}

    def send(
        self,
        command: Command | None = None,
        stamp: str | None = None,
        think: bool = True,
        name: str = "",
        progress: Progress = unwatched,
    ) -> Any:
        """The prompt after a command. A new name begins a new game."""
        session = self._sessions.get(name) or self._begun(name, Coach())
        return converter.unstructure(session.send(command, stamp, think=think, progress=progress))

    def open(self, saved: str, name: str = "") -> None:
        """Go on from the text of a coach's file."""
        (coach := Coach()).kept = coach_file.read(saved)
        self._begun(name, coach)

    def save(self, name: str = "") -> str:
        """The text of the coach's file."""
        if name not in self._sessions:
            raise InputError(f"no game has the name {quoted(name)}")
        return coach_file.text_of(self._sessions[name].coach.kept)

    def close(self, name: str = "") -> None:
        self._sessions.pop(name, None)

    def _begun(self, name: str, coach: Coach) -> Session:
        if name not in self._sessions and len(self._sessions) >= _MOST_GAMES:
            raise InputError(f"{_MOST_GAMES:,} games are open: close one first")
        self._sessions[name] = Session(coach)
        return self._sessions[name]


def _read_command(value: object, _kind: object) -> Command:
    data = dict(expect(value, dict, "a command"))
    if (tag := data.pop("do", None)) not in list(COMMANDS):
        raise InputError(f'"do" must be one of {", ".join(COMMANDS)}, not {quoted(tag)}')
    command: Command = _builder_of(tag)(data, COMMANDS[tag])
    return command


@cache
def _builder_of(tag: str) -> Callable[..., Any]:
    return make_dict_structure_fn(COMMANDS[tag], converter, _cattrs_forbid_extra_keys=True)


def _command_data(command: Any) -> dict[str, Any]:
    parts = ((field, getattr(command, field.name)) for field in fields(command))
    return {"do": command.tag} | {f.name: converter.unstructure(v, f.type) for f, v in parts}


converter.register_structure_hook(Command, _read_command)
converter.register_unstructure_hook(Command, _command_data)
