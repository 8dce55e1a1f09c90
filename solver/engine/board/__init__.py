"""Positions as arrays: packing, interned columns, move generation and hash keys."""
