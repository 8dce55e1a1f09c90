"""All of the Numba code. Positions and moves go in and come out; packed arrays never leave.

`docs/design.md` has a map of the folders.
"""
