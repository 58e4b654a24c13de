"""From a corpus to the batches that an inversion network learns from."""
