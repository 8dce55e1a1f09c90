"""`solver.verify`, and writing the certificate that it checks."""

import logging
import os
from collections.abc import Iterable
from pathlib import Path

from solver.analysis.verify import NoCertificateError, certificate_of, check_result
from solver.api.labels import held_to_its_seed
from solver.api.sources import Moves, Source, resolved, source_name
from solver.checker.verify import Verification, check_loss
from solver.formats.files import FileName, first_bytes, name_of, opened
from solver.formats.json.bank_file import BankReader, begins_bank
from solver.formats.json.batch_file import Reader, begins_batch
from solver.formats.json.proof_file import reading_proof, write_proof
from solver.formats.loaded import Settings
from solver.game.errors import InputError
from solver.game.goal import WIN, Goal
from solver.game.limits import (
    Limits,
    Progress,
    limits_from,
    unwatched,
)
from solver.game.position import Position
from solver.game.result import UNWINNABLE, WINNABLE, Result

_log = logging.getLogger(__name__)


def verify(
    result: Source,
    timeout: float | None = None,
    *,
    moves: Moves | None = None,
    proof: FileName | None = None,
    deals: FileName | Iterable[Position] | None = None,
    runs: int | None = None,
    within: int | None = None,
    max_nodes: int | None = None,
    memory: int | str | None = None,
    suits: int | None = None,
    removal: str | None = None,
    dealing: str | None = None,
    progress: Progress = unwatched,
) -> Verification:
    """Check a result, its file, or every deal of a batch or a bank, without trusting the engine.

    With `moves` it checks that they win a position. A loss is checked by its certificate: the file
    `proof`, or else one that the engine makes. A batch of your own positions needs those `deals`.
    `runs` and `within` set the goal, in place of any that the result has.
    """
    limits, flags = limits_from(timeout, max_nodes, memory), Settings(suits, removal, dealing)
    asked = Goal(runs, within)
    start_of_file = first_bytes(result) if isinstance(result, str | os.PathLike) else b""
    is_bank = begins_bank(start_of_file)
    if isinstance(result, str | os.PathLike) and (is_bank or begins_batch(start_of_file)):
        if moves is not None or proof is not None or (flags, asked) != (Settings(), WIN):
            kind = "bank" if is_bank else "batch file"
            raise InputError(f"a {kind} brings its own rules, goal and moves, and takes no --proof")
        from solver.rates.recheck import verify_bank, verify_batch

        with opened(result) as stream:
            if is_bank:
                return verify_bank(BankReader(stream, name_of(result)), progress)
            return verify_batch(Reader(stream, name_of(result)), deals, limits, progress)
    loaded = resolved(result, moves, flags)
    if loaded.start is None and loaded.verdict is None:
        raise InputError(
            f"{source_name(result)} has no verdict and no moves: make one with `solve --json`"
        )
    start, goal = loaded.start or loaded.position, loaded.goal if asked == WIN else asked
    claim = Result(start, loaded.verdict or WINNABLE, loaded.moves, goal=goal)
    if proof is None:
        return held_to_its_seed(check_result(claim, limits, progress), loaded)
    if claim.verdict != UNWINNABLE:
        raise InputError(f"a certificate proves a loss, but {source_name(result)} claims none")
    with reading_proof(proof) as (position, clauses):
        if position != claim.position:
            return Verification("unconfirmed", "the certificate is of another position or rules")
        goal.check(position)
        return held_to_its_seed(check_loss(position, clauses, limits, progress, goal), loaded)


def certify(path: Path, result: Result, limits: Limits, progress: Progress) -> None:
    if result.verdict != UNWINNABLE:
        _log.warning(f"{path} was not written: only a loss has a certificate.")
        return
    try:
        position, goal = result.position, result.goal or WIN
        write_proof(path, position, certificate_of(position, limits, progress, result.finder, goal))
        _log.info(f"Wrote {path}")
    except NoCertificateError as error:
        _log.warning(f"{path} was not written: the certificate needs a larger --{error.limit}.")
