"""Measures of an exported model, taken through the same code that serves it."""
