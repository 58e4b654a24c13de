"""Builds the models that `vocaltract` serves."""
