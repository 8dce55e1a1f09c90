"""The prompts. `topics` decides what to ask next, and the other files how to ask it."""
