"""Windows XP's `spider.sav`: 32-bit integers that give a seed, and cards as places in its deck."""

import struct
from dataclasses import replace

from solver.deals import NUMBERINGS
from solver.deals.windows import shuffled_deck
from solver.formats.loaded import Loaded, Settings, assemble
from solver.formats.saves.shared import reading, stated
from solver.game.games import SPIDER

_DEALT = range(54, 105, 10)
_PILES_START = 18  # after the suits, seed, cards dealt, three counters and the finished runs


def matches(content: bytes) -> bool:
    if len(content) < 12:
        return False
    suits, _, dealt = struct.unpack_from("<3I", content)
    return suits in (1, 2, 4) and dealt in _DEALT


def read(content: bytes, flags: Settings) -> Loaded:
    with reading("Windows XP Spider"):
        words = struct.unpack_from(f"<{len(content) // 4}I", content)
        suits, seed, dealt = words[:3]
        deck, rest = shuffled_deck(seed, suits), iter(words[_PILES_START:])
        columns, hidden = [], []
        for _ in range(10):
            size = next(rest)
            hidden.append(next(rest))
            columns.append([deck[next(rest)] for _ in range(size)])
        rules = stated(SPIDER, NUMBERINGS["windows"].rules, suits)
        loaded = assemble(columns, hidden, deck[dealt:], rules, flags)
        return replace(loaded, seed=seed, numbering="windows")
