"""Errors that a caller can fix. Each message names the cause and what to do."""


class VocalTractError(Exception):
    """Base of every error that this package raises on purpose."""


class InputError(VocalTractError, ValueError):
    """The input cannot be used as it is."""


class LimitError(InputError):
    """The input is past a configured limit."""


class ModelError(VocalTractError):
    """A model folder is missing, damaged or of an unknown format."""
