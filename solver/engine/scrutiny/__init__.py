"""A closer search of the relaxed game, for a position with no stock in which that has hope."""
