"""Commands that hand the player something to keep or to look at. None changes the game."""

import json
from dataclasses import dataclass
from urllib.parse import quote

from solver.coach.command import Command
from solver.coach.desk import Desk, Handout
from solver.coach.wording import title_of
from solver.formats.json import coach_file
from solver.formats.json.cobweb import position_data
from solver.viewer.page import page


@dataclass(frozen=True)
class SaveFile(Command):
    """The coach's file, which `Open` takes, and so does `cobweb coach --file`."""

    def obey(self, desk: Desk) -> None:
        desk.handout = Handout("file", "cobweb-coach.json", coach_file.text_of(desk.coach.kept))


@dataclass(frozen=True)
class MakeLink(Command):
    """To the table in hand, with every card that is known."""

    def obey(self, desk: Desk) -> None:
        text = json.dumps(position_data(desk.coach.table), separators=(",", ":"))
        desk.handout = Handout("link", title_of(desk.coach.table), f"#position={quote(text)}")


@dataclass(frozen=True)
class Replay(Command):
    """The moves so far, and then those of the advice, as a page to step through."""

    def obey(self, desk: Desk) -> None:
        start, moves, title = desk.sitting.start, desk.sitting.followed().played, "Replay"
        text = page(start, moves, None, title_of(start), None, (), stands_alone=False)
        desk.handout = Handout("replay", title, text)
