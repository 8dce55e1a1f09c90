"""Commands that bring a table: a picture, a window, a file, text, a number, or an empty one."""

from dataclasses import dataclass

from solver.coach.coach import blank
from solver.coach.command import Command
from solver.coach.desk import Desk, Screen
from solver.coach.drafts import draft_of, empty_draft
from solver.coach.looking import WATCHING, follow_picture, follow_window, offer_picture
from solver.coach.offering import offer
from solver.coach.wording import title_of
from solver.deals import NUMBERINGS, deal, game_number
from solver.formats import pictures
from solver.formats.files import bytes_in_base64, decoded
from solver.formats.json import coach_file
from solver.formats.load import check_size, load_bytes
from solver.formats.loaded import Loaded, Settings
from solver.game.doubts import WHOLE_TABLE
from solver.game.errors import InputError, quoted
from solver.game.games import SPIDER, game_named
from solver.game.rules import Rules

_EXAMPLE = SPIDER, 1
_START_BYTES = 4096


@dataclass(frozen=True)
class Show(Command):
    """Go to a screen for a new game or its goal, or back to the game in hand."""

    screen: Screen

    def obey(self, desk: Desk) -> None:
        desk.screen, desk.review = self.screen, None
        desk.is_typing &= not desk.sitting.is_blank


@dataclass(frozen=True)
class Pick(Command):
    """What the next game that is typed or numbered will be."""

    game: str | None = None
    suits: int | None = None
    dealing: str | None = None
    numbering: str | None = None

    def obey(self, desk: Desk) -> None:
        old, game = desk.picked, self.game and game_named(self.game)
        suits = old.suits if self.suits is None else self.suits
        desk.picked = Settings(suits, old.removal, self.dealing or old.dealing, game or old.game)
        desk.picked.applied_to(Rules())
        desk.numbering = self.numbering or desk.numbering
        if desk.numbering not in NUMBERINGS:
            raise InputError(f"there is no numbering {quoted(self.numbering)}")


@dataclass(frozen=True)
class TypeOpening(Command):
    """Begin a fresh deal, whose cards the coach asks for."""

    def obey(self, desk: Desk) -> None:
        desk.coach.begin(blank(desk.picked.game or SPIDER, desk.picked.applied_to(Rules())))
        desk.screen, desk.is_typing = "game", True


@dataclass(frozen=True)
class TypeTable(Command):
    """Open the editor on an empty table."""

    def obey(self, desk: Desk) -> None:
        desk.coach.edit(empty_draft(desk.picked.game or SPIDER, desk.picked.applied_to(Rules())))
        desk.screen = "game"


@dataclass(frozen=True)
class DealNumber(Command):
    """Begin the deal whose number is the `value`, with every card known."""

    value: str = ""

    def obey(self, desk: Desk) -> None:
        suits, _, dealing, game, *_ = desk.picked
        seed, numbering = game_number(self.value, desk.numbering)
        opening = deal(game or SPIDER, seed, numbering=numbering, suits=suits, dealing=dealing)
        desk.coach.begin(opening)
        desk.screen = "game"


@dataclass(frozen=True)
class TryExample(Command):
    """Begin a deal that is known, to see what the coach does."""

    def obey(self, desk: Desk) -> None:
        desk.coach.begin(opening := deal(*_EXAMPLE, suits=2))
        desk.screen, desk.note = "game", f"An example: {title_of(opening)}. Tap Done to play it."


@dataclass(frozen=True)
class Paste(Command):
    """A table as text."""

    value: str = ""

    def obey(self, desk: Desk) -> None:
        _open(desk, self.value.encode(errors="replace"))


@dataclass(frozen=True)
class Open(Command):
    """A file in Base64: a screenshot, a table, or a game that an app or the coach saved."""

    value: str = ""

    def obey(self, desk: Desk) -> None:
        _open(desk, bytes_in_base64(self.value))


@dataclass(frozen=True)
class Watch(Command):
    """A frame of the app's window, as a picture in Base64. One with no table is passed over."""

    value: str = ""
    is_quiet = True

    def obey(self, desk: Desk) -> None:
        content, desk.watch = bytes_in_base64(self.value), WATCHING
        try:
            desk.seen = pictures.sight_of(content)
        except InputError:
            desk.watch = "Watching, but no table is in sight."
        else:
            follow_window(desk, may_offer=True)


@dataclass(frozen=True)
class Unwatch(Command):
    """No more frames will come."""

    is_quiet = True

    def obey(self, desk: Desk) -> None:
        desk.watch, desk.seen, desk.astray_from = "", None, None


@dataclass(frozen=True)
class Adopt(Command):
    """Take the table that the window last showed."""

    def obey(self, desk: Desk) -> None:
        if not desk.seen:
            raise InputError("no window has been seen")
        offer_picture(desk, desk.seen)


def _open(desk: Desk, content: bytes) -> None:
    check_size(content)
    if pictures.matches(content) or desk.is_terminal:
        _look(desk, content)
    elif coach_file.begins(content[:_START_BYTES]):
        desk.coach.take_up(coach_file.read(decoded(content)).sitting)
    else:
        _take(desk, load_bytes(content, desk.picked if desk.screen == "typing" else Settings()))
    desk.screen = "game"


def _look(desk: Desk, content: bytes) -> None:
    """It answers the coach's question if it can."""
    sight = pictures.sight_of(content)
    is_in_game = desk.is_under_way and desk.screen == "game" and not desk.sitting.draft
    if (is_in_game or desk.is_terminal) and follow_picture(desk, sight):
        desk.note = desk.note or "That is the table in hand."
    elif desk.is_terminal:
        raise InputError("that is not where the advice leads: undo to the coach's table")
    else:
        offer_picture(desk, sight)


def _take(desk: Desk, loaded: Loaded) -> None:
    """A saved game brings its moves, so the coach can go back through them."""
    if loaded.start and loaded.moves and not loaded.verdict and not loaded.unseen:
        desk.coach.begin(loaded.start)
        desk.coach.play(*loaded.moves)
        return
    assumed = tuple(fact.partition("; or ")[0] for fact in loaded.assumptions)  # less the option
    doubts = (WHOLE_TABLE,) * bool(assumed)
    offer(desk, draft_of(loaded.current)._replace(doubtful=doubts, assumed=assumed))
