"""The largest position that the engine's tables and bit fields hold. `board.packing` checks it."""

MAX_WIDTH = 13  # columns: a row has 16 words, and needs three for other things
MAX_DEALS = 5
MAX_CARDS = 104  # so a count of cards or breaks fits in 7 bits
MAX_BLIND_WIDTH = 10  # the blind player keeps a note in a column that no such game has
