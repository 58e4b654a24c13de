"""Turns the public data folder into the corpora behind the shipped English models."""
