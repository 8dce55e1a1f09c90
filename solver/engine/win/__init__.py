"""Searches for a winning line. They prove nothing."""
