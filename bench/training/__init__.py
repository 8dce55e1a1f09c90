"""The parts of `bench.train`, `bench.tune` and `bench.tune_blind`."""
