"""Earlier states of the coach, kept small: each is stored as its difference from the next."""

from typing import Any, NamedTuple, TypeAlias

from solver.formats.json.values import expect
from solver.game.errors import InputError

State: TypeAlias = dict[
    str, str
]  # each field as JSON; empty if an earlier release had no such field
Change: TypeAlias = dict[str, tuple[int, int, str]]  # by field: put this text between two places

_MOST_CHARACTERS = 200_000  # of changes; the oldest are then forgotten
_CHARACTERS_PER_FIELD = 30


class Stack(NamedTuple):
    """The `changes`, from the last, lead from `top` to each state beneath it."""

    top: State | None = None
    changes: tuple[Change, ...] = ()

    @property
    def size(self) -> int:
        return len(self.changes) + (self.top is not None)

    def pushed(self, state: State) -> "Stack":
        if self.top is None:
            return Stack(state)
        pairs = ((key, state.get(key, ""), self.top.get(key, "")) for key in self.top | state)
        change = {key: _difference(new, old) for key, new, old in pairs if new != old}
        changes = (*self.changes, change)
        while len(changes) > 1 and sum(map(_length, changes)) > _MOST_CHARACTERS:
            changes = changes[1 + len(changes) // 10 :]
        return Stack(state, changes)

    def popped(self) -> "Stack":
        if self.top is None or not self.changes:
            return Stack()
        top = self.top.copy()
        for key, (start, stop, text) in self.changes[-1].items():
            top[key] = top.get(key, "")[:start] + text + top.get(key, "")[stop:]
        return Stack(top, self.changes[:-1])


def read_stack(value: Any) -> Stack:
    match value:
        case None | [None, []]:
            return Stack()
        case [dict(top), list(changes)]:
            return Stack(read_state(top), tuple(map(_read_change, changes)))
    raise InputError("the history is damaged")


def read_state(value: Any) -> State:
    fields = expect(value, dict, "the history").items()
    return {key: expect(text, str, "the history") for key, text in fields}


def _read_change(value: Any) -> Change:
    change = {}
    for key, part in expect(value, dict, "the history").items():
        match part:
            case [int(start), int(stop), str(text)]:
                change[key] = start, stop, text
            case _:
                raise InputError("the history is damaged")
    return change


def _difference(new: str, old: str) -> tuple[int, int, str]:
    start = _shared(new, old)
    end = _shared(new[start:][::-1], old[start:][::-1])
    return start, len(new) - end, old[start : len(old) - end]


def _length(change: Change) -> int:
    return sum(_CHARACTERS_PER_FIELD + len(text) for _, _, text in change.values())


def _shared(one: str, other: str) -> int:
    """The length of their common beginning."""
    differing = (i for i, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))
