"""Winning a deal in the player's own app, whose hidden cards are learned by playing."""
