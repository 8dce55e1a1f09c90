"""The public functions that join a search with files or pages."""

import logging
import os
from pathlib import Path

from solver.analysis.decide import decide
from solver.analysis.placements import with_forced_cards
from solver.analysis.review import Review, review_line
from solver.analysis.unseen import answer
from solver.analysis.verify import NoCertificateError, certificate_of, check_result
from solver.api.labels import held_to_its_seed
from solver.api.sources import Moves, Source, coached_game, resolved, title_of
from solver.checker.verify import Verification, check_loss
from solver.formats.files import FileName, as_path, first_bytes, name_of, opened
from solver.formats.json.batch_file import Reader, begins_batch
from solver.formats.json.proof_file import reading_proof, write_proof
from solver.formats.load import load_file
from solver.formats.loaded import Loaded, Settings
from solver.formats.outputs import check_output, write_text
from solver.game.errors import InputError
from solver.game.limits import (
    BRIEF,
    Extra,
    Limits,
    Progress,
    extra_seconds,
    limits_from,
    positive,
    unwatched,
)
from solver.game.position import Position
from solver.game.result import UNWINNABLE, WINNABLE, Interrupted, Result
from solver.rates.batch import Deals
from solver.rates.recheck import verify_batch
from solver.viewer.page import page

_DEFAULT_PAGE = "cobweb.html"

_log = logging.getLogger(__name__)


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


def solve(
    position: Position,
    timeout: float | None = None,
    *,
    max_nodes: int | None = None,
    memory: int | str | None = None,
    jobs: int = 1,
    shorten: Extra = 0,
    optimal: bool = False,
    view: FileName | bool | None = None,
    title: str | None = None,
    proof: FileName | None = None,
    stats: bool = False,
    progress: Progress = unwatched,
) -> Result:
    """Find a winning line or prove that there is none, or else say `unknown`.

    `timeout` is in seconds: 60 unless `max_nodes` is given. `memory` is in bytes, or text such
    as "2G". `jobs` is the number of cores. `shorten` spends that many more seconds on a shorter
    line, or if it is "brief" the fixed effort that the command does. `optimal` spends the limits
    once more on proving one shortest. `view` names a page to write, with this `title`. `proof`
    names a file for the certificate of a loss, which spends the limits once more. Unknown cards are
    placed in every way, or in a sample of the ways. `stats` adds what each strategy did.
    """
    limits, jobs = limits_from(timeout, max_nodes, memory), positive(jobs, "jobs")
    extra: Extra = BRIEF if str(shorten) == BRIEF else extra_seconds(shorten)
    position, unseen = with_forced_cards(position)
    if unseen and (view or proof):
        raise InputError("a table with unknown cards has no one line to view, and no one proof")
    if unseen:
        return answer(position, unseen, limits, progress, stats)[0]
    path = _page_path(None if view is True else view, _DEFAULT_PAGE) if view else None
    proof_path = None if proof is None else check_output(proof, "certificate")
    if path and proof_path and path.resolve() == proof_path.resolve():
        raise InputError("the page and the certificate need a name each")

    def shown(result: Result) -> Result:
        if path:
            _write_page(path, resolved(result, None, Settings()), title)
        return result

    try:
        result = shown(decide(position, limits, jobs, extra, optimal, progress, stats))
    except Interrupted as interrupt:
        shown(interrupt.result)
        raise
    if proof_path:
        _write_proof(proof_path, result, limits, progress)
    return result


def verify(
    result: Source,
    timeout: float | None = None,
    *,
    moves: Moves | None = None,
    proof: FileName | None = None,
    deals: Deals | None = None,
    max_nodes: int | None = None,
    memory: int | str | None = None,
    suits: int | None = None,
    removal: str | None = None,
    dealing: str | None = None,
    progress: Progress = unwatched,
) -> Verification:
    """Check a result, its file, or every deal of a batch file, without trusting the engine.

    With `moves` it checks that they win a position. A loss is checked by its certificate: the file
    `proof`, or else one that the engine makes. A batch of your own positions needs those `deals`.
    """
    limits, flags = limits_from(timeout, max_nodes, memory), Settings(suits, removal, dealing)
    if isinstance(result, str | os.PathLike) and begins_batch(first_bytes(result)):
        if moves is not None or proof is not None or flags != Settings():
            raise InputError("a batch file brings its own rules and moves, and takes no --proof")
        with opened(result) as stream:
            return verify_batch(Reader(stream, name_of(result)), deals, limits, progress)
    loaded = resolved(result, moves, flags)
    if loaded.start is None and loaded.verdict is None:
        raise InputError(
            f"{_name(result)} has no verdict and no moves: make one with `solve --json`"
        )
    claim = Result(loaded.start or loaded.position, loaded.verdict or WINNABLE, loaded.moves)
    if proof is None:
        return held_to_its_seed(check_result(claim, limits, progress), loaded)
    if claim.verdict != UNWINNABLE:
        raise InputError(f"a certificate proves a loss, but {_name(result)} claims none")
    with reading_proof(proof) as (position, clauses):
        if position != claim.position:
            return Verification("unconfirmed", "the certificate is of another position or rules")
        return held_to_its_seed(check_loss(position, clauses, limits, progress), loaded)


def review(
    position: Source,
    moves: Moves | None = None,
    timeout: float | None = None,
    *,
    max_nodes: int | None = None,
    memory: int | str | None = None,
    suits: int | None = None,
    removal: str | None = None,
    dealing: str | None = None,
    progress: Progress = unwatched,
) -> Review:
    """Find the move with which a game was lost: in these `moves`, or those of a saved game.

    The limits apply to each position that is tried.
    """
    limits = limits_from(timeout, max_nodes, memory)
    flags = Settings(suits, removal, dealing)
    loaded = coached_game(position, flags) if moves is None else None
    loaded = loaded or resolved(position, moves, flags, lambda table: with_forced_cards(table)[0])
    if loaded.start is None:
        raise InputError(f"{_name(position)} has no moves played; for a table alone, try hint")
    start = with_forced_cards(loaded.start)[0]
    start.play(*loaded.moves)
    return review_line(start, loaded.moves, limits, progress)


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
    path = _page_path(out, files[0].with_suffix(".html") if files else _DEFAULT_PAGE)
    _write_page(path, loaded, title)
    return path


def _name(source: Source) -> str:
    return name_of(source) if isinstance(source, str | os.PathLike) else "the position"


def _page_path(chosen: FileName | None, default: FileName) -> Path:
    return check_output(chosen or default, "page")


def _write_proof(path: Path, result: Result, limits: Limits, progress: Progress) -> None:
    if result.verdict != UNWINNABLE:
        _log.warning(f"{path} was not written: only a loss has a certificate.")
        return
    try:
        write_proof(
            path, result.position, certificate_of(result.position, limits, progress, result.finder)
        )
        _log.info(f"Wrote {path}")
    except NoCertificateError as error:
        _log.warning(f"{path} was not written: the certificate needs a larger --{error.limit}.")


def _write_page(path: Path, loaded: Loaded, title: str | None) -> None:
    start, heading = loaded.start or loaded.position, str(title or title_of(loaded))
    write_text(path, page(start, loaded.moves, loaded.verdict, heading, loaded.why, loaded.covered))
    _log.info(f"Wrote {path}")
