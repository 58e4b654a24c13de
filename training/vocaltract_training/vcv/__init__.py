"""Corpora, training, evaluation and export of the VCV classifier."""
