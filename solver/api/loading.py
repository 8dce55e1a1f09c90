"""`solver.load`."""

from solver.formats.files import FileName
from solver.formats.load import load_file
from solver.formats.loaded import Settings
from solver.game.position import Position


def load(
    path: FileName,
    *,
    game: str | None = None,
    suits: int | None = None,
    removal: str | None = None,
    dealing: str | None = None,
    face_up: bool = False,
    removed: str | None = None,
) -> Position:
    """The position in a screenshot, JSON file, typed table or saved game.

    Options override the file's rules. `removed` names the suits of the finished runs: "S H".
    """
    return load_file(path, Settings(suits, removal, dealing, game, face_up, removed)).current
