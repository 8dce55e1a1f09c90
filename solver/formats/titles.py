"""What a deal is called, above its table or on its page."""

from dataclasses import replace
from pathlib import Path

from solver.deals import STANDARD
from solver.formats.files import FileName, name_of
from solver.formats.loaded import Loaded
from solver.game.games import GAMES


def titled(loaded: Loaded, name: FileName) -> Loaded:
    """A file with no title of its own goes by its name, unless it is the result of a seed."""
    if loaded.title or (loaded.seed is not None and loaded.verdict):
        return loaded
    title = f"{GAMES[loaded.position.game].title} from {Path(name_of(name)).name}"
    return replace(loaded, title=title)


def title_of(loaded: Loaded) -> str:
    seed = "" if loaded.seed is None else f", seed {loaded.seed}"
    numbering = "" if loaded.numbering in (None, STANDARD) else f" ({loaded.numbering} numbering)"
    return loaded.title or GAMES[loaded.position.game].title + seed + numbering
