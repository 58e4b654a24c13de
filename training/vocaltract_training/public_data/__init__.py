"""Reads the public data folder, and prepares its corpora (`docs/training.md`)."""
