"""All that a prompt is made from: the coach's game, and what the player is looking at."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, TypeAlias

from solver.analysis.mistakes import Assessment
from solver.coach.coach import Coach
from solver.deals import STANDARD
from solver.formats.loaded import Settings
from solver.game.doubts import Draft
from solver.game.errors import InputError
from solver.game.limits import Progress, unwatched
from solver.game.position import Position, has_unknown
from solver.game.result import UNWINNABLE, Result
from solver.game.sitting import Sitting

if TYPE_CHECKING:
    from solver.formats.pictures.sight import Sight

Screen: TypeAlias = Literal["game", "start", "typing", "number", "goal"]


@dataclass(frozen=True)
class Handout:
    """A file to save under this `name`, the part of a link from its "#", or a page to show."""

    kind: Literal["file", "link", "replay"]
    name: str
    text: str


@dataclass(frozen=True)
class GameReview:
    """Of the moves played. `move` is the one in view, from 1, or None for the whole game."""

    assessment: Assessment
    move: int | None = None


@dataclass
class Desk:
    """Only the coach's part is saved, and only that is taken back by Oops."""

    coach: Coach
    is_terminal: bool = False  # then advice comes whole, and there is no editor
    asks_undo: bool = True  # whether anyone is there to say what the app can undo
    screen: Screen = "game"
    is_typing: bool = False  # whether the player chose to name the cards of a blank opening
    picked: Settings = field(default_factory=Settings)  # for the next game that is typed
    numbering: str = STANDARD
    chosen: int | None = None  # the number of a card that was tapped
    is_renaming: bool = False  # whether the player has said that it is another
    peeks: bool = False  # whether known cards show though they are out of sight
    stayed: frozenset[int] = frozenset()  # dealt cards that, the player says, finished no run
    outlook: Result | None = None
    review: GameReview | None = None  # while the game is looked back on
    note: str = ""  # on what the last command did
    handout: Handout | None = None
    progress: Progress = unwatched
    # While a window is watched:
    watch: str = ""  # how that goes
    seen: "Sight | None" = None  # its latest table
    astray_from: Position | None = None  # the coach's table, if that is not the window's

    @property
    def sitting(self) -> Sitting:
        return self.coach.sitting

    @property
    def draft(self) -> Draft:
        if not self.sitting.draft:
            raise InputError("no table is being edited")
        return self.sitting.draft

    @property
    def is_under_way(self) -> bool:
        return not self.sitting.is_blank and not self.sitting.is_done

    @property
    def wants_undo_way(self) -> bool:
        """It matters with unseen cards, unless all is lost, and for advice to undo."""
        sitting = self.sitting
        is_lost = self.outlook and self.outlook.verdict == UNWINNABLE
        is_open = has_unknown(sitting.start) and not is_lost and not sitting.is_done
        matters = is_open or bool(sitting.advice and sitting.advice.undo)
        return self.asks_undo and sitting.is_undo_assumed and matters
