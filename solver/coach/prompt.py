"""A *prompt*: all that there is to show, and every input that is allowed now.

Each input comes with its command, ready to be sent back. Where the player supplies a card, text or
a file, the client first puts that in the command's `value`.
"""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from solver.coach.command import Command
from solver.coach.desk import Handout
from solver.game.doubts import Box
from solver.game.frames import Frame
from solver.game.position import Position
from solver.game.sitting import Advice

Topic: TypeAlias = Literal[
    "start", "typing", "number",  # how to begin
    "doubt", "editor",  # about a table that is not yet the game
    "astray", "chosen", "conflict", "run", "card", "deal", "held", "undo",  # before any advice
    "thinking", "step", "end",
    "goal", "review",  # asked for from the menu
]  # fmt: skip
Tone: TypeAlias = Literal["good", "open", "bad"]
# Where a choice goes: the one to expect, one of several equals, a card of a row, a lesser one,
# one that is always in sight, or one that is folded away.
Rank: TypeAlias = Literal["main", "answer", "card", "aside", "bar", "menu"]


@dataclass(frozen=True)
class Headline:
    """The answer in plain words, and the numbers or the reason beneath it."""

    text: str
    detail: str
    tone: Tone


@dataclass(frozen=True)
class Choice:
    """A button. `keys` press it too. It may `need` a file, or frames of a window, in Base64."""

    label: str
    command: Command
    rank: Rank = "aside"
    keys: tuple[str, ...] = ()
    needs: Literal["picture", "file", "window"] | None = None


@dataclass(frozen=True)
class Setting:
    """`chosen` is the index of the option in force."""

    label: str
    options: tuple[Choice, ...]
    chosen: int | None
    is_folded: bool = True


@dataclass(frozen=True)
class Field:
    """A line of text to enter, or many."""

    label: str
    submit: Choice
    is_long: bool = False


@dataclass(frozen=True)
class Keypad:
    """For a card: any rank with one of the `suits`, or alone if there are none. One that is not
    shown still takes a keyboard's keys."""

    command: Command
    suits: str
    is_shown: bool = True


@dataclass(frozen=True)
class Board:
    """The table as the player sees it. Cards are named, marked and tapped by their numbers."""

    cards: tuple[str, ...]
    frame: Frame
    labels: tuple[str, ...]
    card_taps: tuple[Command | None, ...] = ()
    column_taps: tuple[Command | None, ...] = ()
    chosen: int | None = None
    conflicts: tuple[int, ...] = ()
    doubts: tuple[int, ...] = ()
    peeks: bool = False


@dataclass(frozen=True)
class Piece:
    """Of the player's picture, which covers `box`: the part to `view`, and what to `mark` there."""

    address: str
    box: Box
    view: Box
    mark: Box | None


@dataclass(frozen=True)
class Plot:
    """The chance of winning at the start and after each move, with what a tap on each means. The
    other numbers are those of moves, from 1."""

    chances: tuple[float, ...]
    taps: tuple[Command, ...]
    mistakes: tuple[int, ...]
    setbacks: tuple[int, ...]
    chosen: int | None


@dataclass(frozen=True)
class Prompt:
    topic: Topic
    question: str
    help: str = ""
    choices: tuple[Choice, ...] = ()
    keypad: Keypad | None = None
    fields: tuple[Field, ...] = ()
    settings: tuple[Setting, ...] = ()
    board: Board | None = None
    piece: Piece | None = None
    headline: Headline | None = None
    plot: Plot | None = None
    next: Command | None = None
    """To be sent at once, with no input from the player."""
    title: str = "Cobweb"
    table: Position | None = None
    """Where the player stands, with every card that has been seen."""
    advice: Advice | None = None
    """What is left of it."""
    undone: Position | None = None
    """The table after the advice's undoing."""
    handout: Handout | None = None
    """What the last command asked for. It comes only once."""
    note: str = ""
    """What the last command saw or took back."""
    watch: str = ""
    """How the watching of a window goes."""
    error: str = ""
    """Why the last command was refused. It then changed no card."""
    stamp: str = ""
    """Sent with a command, it has that refused as `is_stale` if the game has changed since."""
    is_stale: bool = False
