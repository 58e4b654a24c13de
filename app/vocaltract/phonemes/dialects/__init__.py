"""Dialects of English as tables, and the pronunciations that they give."""
