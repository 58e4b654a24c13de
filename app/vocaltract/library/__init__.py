"""The library's short way in: one call, with the models loaded on first use."""
