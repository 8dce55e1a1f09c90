"""Seeds from here up are for tuning and training. Figures are measured on lower ones."""

TUNING_SEEDS = 10_000_000
