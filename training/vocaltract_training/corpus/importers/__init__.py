"""Turns researchers' own corpora into the corpus format (`docs/own-corpus.md`)."""
