"""The runs behind the published figures."""

from typing import NamedTuple

from solver.deals import STANDARD, rules_for
from solver.formats.json.batch_file import PLAYER, Series
from solver.game.games import GAMES
from solver.game.limits import DEFAULT_EFFORT

SOLVITAIRE = "--removal own-column --dealing relaxed"
MEMORY = "4G"


class Row(NamedTuple):
    """`timeouts` are the stages: each retries the deals that the one before left unknown."""

    title: str
    command: str
    deals: int
    timeouts: tuple[float, ...] = ()
    first_seed: int = 0
    block: int = 10_000  # deals between two updates of the row's data

    @property
    def series(self) -> Series:
        verb, game, *words = self.command.split()
        flags = dict(zip(words[::2], words[1::2], strict=True))
        numbering, suits = flags.get("--numbering", STANDARD), int(flags.get("--suits", 4))
        rules = rules_for(game, numbering, suits, flags.get("--removal"), flags.get("--dealing"))
        if verb == "batch":
            return Series(game, rules, numbering)
        effort = int(flags.get("--effort", DEFAULT_EFFORT))
        return Series(game, rules, numbering, effort=effort, player=PLAYER)


_STAGES = (1, 10, 60)
_SHORT = (1, 10)

SOLVED = {
    "mrs-mop": Row("Mrs. Mop", "batch mrs-mop", 1_000_000, (*_STAGES, 600)),
    "mrs-mop-solvitaire": Row(
        "Mrs. Mop, Solvitaire's rules", f"batch mrs-mop {SOLVITAIRE}", 200_000, _SHORT
    ),
    "mrs-mop-manual": Row(
        "Mrs. Mop, manual removal", "batch mrs-mop --removal manual", 20_000, _STAGES
    ),
    "mrs-mop-2": Row("Mrs. Mop, two suits", "batch mrs-mop --suits 2", 20_000, _SHORT),
    "mrs-mop-1": Row("Mrs. Mop, one suit", "batch mrs-mop --suits 1", 20_000, _STAGES),
    "spider": Row("Spider", "batch spider", 200_000, (*_STAGES, 600)),
    "spider-solvitaire": Row(
        "Spider, Solvitaire's rules", f"batch spider {SOLVITAIRE}", 100_000, _SHORT
    ),
    "spider-relaxed": Row(
        "Spider, relaxed dealing", "batch spider --dealing relaxed", 20_000, _SHORT
    ),
    "spider-2": Row("Spider, two suits", "batch spider --suits 2", 20_000, _SHORT),
    "spider-1": Row("Spider, one suit", "batch spider --suits 1", 20_000, _SHORT),
    "pysol-spider": Row(
        "Spider, PySol's games", "batch spider --numbering pysol", 32_000, _STAGES, 1
    ),
    "simple-simon": Row("Simple Simon", "batch simple-simon", 200_000, _SHORT),
    "simple-simon-solvitaire": Row(
        "Simple Simon, Solvitaire's rules", f"batch simple-simon {SOLVITAIRE}", 200_000, _SHORT
    ),
}
for _game, _deals, _fewer in (("spiderette", 20_000, 5000), ("will-o-the-wisp", 20_000, 10_000)):
    _title, _command = GAMES[_game].title, f"batch {_game}"
    SOLVED[_game] = Row(_title, _command, _deals, _SHORT, block=5000)
    SOLVED[f"{_game}-solvitaire"] = Row(
        f"{_title}, Solvitaire's rules", f"{_command} {SOLVITAIRE}", _fewer, (1,), block=5000
    )
BLIND = {
    "blind-4": Row("four suits", "play spider", 5000, block=500),
    "blind-4-least": Row("four suits, `--effort 1`", "play spider --effort 1", 1000, block=500),
    "blind-2": Row("two suits", "play spider --suits 2", 2000, block=500),
    "blind-1": Row("one suit", "play spider --suits 1", 2000, block=500),
}
ROWS = SOLVED | BLIND
