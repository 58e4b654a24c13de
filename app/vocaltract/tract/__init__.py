"""The vocal tract's geometry: its parts, gaps, contact and tract variables."""
