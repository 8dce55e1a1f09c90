"""Whether a result is about the deal whose seed it carries."""

from dataclasses import replace

from solver.checker.verify import Verification
from solver.deals import STANDARD, deal
from solver.formats.json.batch_file import OWN_DEALS
from solver.formats.loaded import Loaded
from solver.game.position import Position


def held_to_its_seed(found: Verification, loaded: Loaded) -> Verification:
    """A saved game's result has its seed too, but says nothing of the opening."""
    position, seed = loaded.start or loaded.position, loaded.seed
    if seed is None or loaded.numbering == OWN_DEALS or found.outcome == "refuted":
        return found
    numbering = loaded.numbering or STANDARD
    opening = deal(position.game, seed, numbering=numbering, **vars(position.rules))
    if (opening.columns, opening.stock) == (position.columns, position.stock):
        return found
    name = f"the deal of seed {seed} in the {numbering} numbering"
    if not _may_follow(position, opening):
        return Verification("refuted", f"the position is not {name}")
    return replace(found, reason=f"{found.reason}; but this is a game under way, not {name}")


def _may_follow(position: Position, opening: Position) -> bool:
    """Undealt and face-down cards stay where they were dealt."""
    pairs = list(zip(position.columns, opening.columns, position.hidden, strict=True))
    return (
        any(len(now) != len(then) for now, then, _ in pairs)
        and all(now[:hidden] == then[:hidden] for now, then, hidden in pairs)
        and opening.stock[len(opening.stock) - len(position.stock) :] == position.stock
    )
