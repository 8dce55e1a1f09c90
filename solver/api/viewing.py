"""`solver.view`."""

import logging
import os
from pathlib import Path

from solver.api.sources import Moves, Source, resolved
from solver.formats.files import FileName, as_path
from solver.formats.loaded import Loaded, Settings
from solver.formats.outputs import check_output, write_text
from solver.formats.titles import title_of
from solver.viewer.page import page

DEFAULT_PAGE = "cobweb.html"

_log = logging.getLogger(__name__)


def view(
    result: Source,
    moves: Moves | None = None,
    *,
    out: FileName | None = None,
    title: str | None = None,
    suits: int | None = None,
    removal: str | None = None,
    dealing: str | None = None,
) -> Path:
    """Write a result, a saved game, or a position with `moves`, as a page to step through.

    The page is `out`, or else is named after the file that was read. Returns its path.
    """
    loaded = resolved(result, moves, Settings(suits, removal, dealing))
    files = [as_path(f) for f in (moves, result) if isinstance(f, str | os.PathLike) and f != "-"]
    path = check_output(out or (files[0].with_suffix(".html") if files else DEFAULT_PAGE), "page")
    write_text(path, page_of(loaded, title))
    _log.info(f"Wrote {path}")
    return path


def page_of(loaded: Loaded, title: str | None = None) -> str:
    start, heading = loaded.start or loaded.position, str(title or title_of(loaded))
    return page(
        start, loaded.moves, loaded.verdict, heading, loaded.why, loaded.covered, loaded.goal
    )
