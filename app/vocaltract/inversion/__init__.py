"""One inversion model and its result, offline and live."""
