"""All that a player can tell the coach. A new control is a class here and a choice in `screens`."""
