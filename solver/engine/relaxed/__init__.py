"""The relaxed game, which the prover and the searches for wins both ask. See `docs/proofs.md`."""
