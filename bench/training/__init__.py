"""The parts of `bench.training.train`, `bench.training.tune` and `bench.training.tune_blind`."""
