"""Checks verdicts without trusting the engine. It imports only `game`."""
