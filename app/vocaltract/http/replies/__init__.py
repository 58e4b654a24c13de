"""What goes out: shapes, problems and their schemas."""
