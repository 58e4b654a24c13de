"""Laying a transcript over a recording, and finding where the two part ways."""
