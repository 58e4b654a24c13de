"""The networks that turn speech into contours, and their training."""
