"""What every kernel stands on: the library that holds them, memory, bit tricks, queues and tables.

Only `building` imports Numba, and only in processes of its own.
"""
