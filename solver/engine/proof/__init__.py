"""Searches for a proof of loss. `docs/proofs.md` has the arguments."""
