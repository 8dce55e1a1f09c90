"""Keeping a sitting, with a way back from every input, and saving it after every step."""

from contextlib import suppress
from pathlib import Path

from solver.formats.files import blaming, decoded, read_bytes
from solver.formats.json import coach_file
from solver.formats.json.coach_file import Kept, sitting_of, state_of
from solver.formats.json.history import Stack, State
from solver.formats.writing import draft_of, replace_whole, sole_writer, writing
from solver.game.cards import UNKNOWN
from solver.game.doubts import Cutout
from solver.game.errors import InputError
from solver.game.sitting import Sitting

_LOCK_SECONDS = 5.0
_PICTURES, _GAMES_ASIDE = 2, 3
_MOST_CORRECTED = 2  # cards, between two states of one game


def after_input(kept: Kept, sitting: Sitting) -> Kept:
    """Inputs that were taken back cannot be redone after this one, so where they had led is set
    aside."""
    if state_of(sitting) == (state := state_of(kept.sitting)):
        return kept._replace(sitting=sitting)
    past, aside = kept.past.pushed(state), _with_future_aside(kept)
    return kept._replace(sitting=sitting, past=past, future=Stack(), aside=aside)


def after_oops(kept: Kept) -> Kept:
    if not kept.past.top:
        raise InputError("there is no input to take back")
    future = kept.future.pushed(state_of(kept.sitting))
    return kept._replace(sitting=sitting_of(kept.past.top), past=kept.past.popped(), future=future)


def after_redo(kept: Kept) -> Kept:
    if not kept.future.top:
        raise InputError("no input has been taken back")
    past, future = kept.past.pushed(state_of(kept.sitting)), kept.future.popped()
    return kept._replace(sitting=sitting_of(kept.future.top), past=past, future=future)


def with_picture(kept: Kept, cutout: Cutout) -> Kept:
    others = [other for other in kept.pictures if other.name != cutout.name]
    return kept._replace(pictures=(*others, cutout)[-_PICTURES:])


def _with_future_aside(kept: Kept) -> tuple[State, ...]:
    """The latest for each of a few games. One slip in the game in hand is not worth keeping."""
    future = kept.future
    while future.size > 1:
        future = future.popped()
    if not future.top:
        return kept.aside
    last = sitting_of(future.top)
    is_one_slip = kept.future.size == 1 and _is_one_game(last, kept.sitting)
    if is_one_slip or (last.is_blank and not last.draft):
        return kept.aside
    others = [state for state in kept.aside if not _is_one_game(sitting_of(state), last)]
    return (*others, future.top)[-_GAMES_ASIDE:]


class Save:
    """The coach's file. Of two coaches that have read the same text, only one may replace it."""

    def __init__(self, path: Path) -> None:
        self.path, self._text = path, self._read(path)
        self._meant = ""  # the text as this release would write it; to open a file changes nothing
        if draft_of(path).exists():
            with sole_writer(path, _LOCK_SECONDS), suppress(OSError):
                draft_of(path).unlink()

    def kept(self) -> Kept | None:
        with blaming(self.path):
            kept = coach_file.read(self._text) if self._text else None
        self._meant = coach_file.text_of(kept) if kept else ""
        return kept

    def write(self, kept: Kept) -> None:
        if (text := coach_file.text_of(kept)) == self._meant:
            return
        with sole_writer(self.path, _LOCK_SECONDS):
            if self._read(self.path) not in ("", self._text):
                raise InputError(f"another program has changed {self.path}: start the coach again")
            with writing(self.path):
                replace_whole(self.path, text.encode())
        self._text = self._meant = text

    @staticmethod
    def _read(path: Path) -> str:
        if path.exists() and not path.is_file():
            raise InputError(f"cannot keep a game in {path}: it is not a regular file")
        return decoded(read_bytes(path, coach_file.LARGEST_FILE)) if path.exists() else ""


def _is_one_game(one: Sitting, other: Sitting) -> bool:
    pairs = zip(one.cards, other.cards, strict=False)
    unlike = sum(a != b and UNKNOWN not in (a, b) for a, b in pairs)
    is_alike = len(one.cards) == len(other.cards) and unlike <= _MOST_CORRECTED
    return is_alike and one.is_blank == other.is_blank
