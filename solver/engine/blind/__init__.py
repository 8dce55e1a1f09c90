"""Plans from what a person can see."""
