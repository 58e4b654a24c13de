"""Phoneme symbols, and the ways in which users write them."""
