"""Pictures and videos of the vocal tract."""
