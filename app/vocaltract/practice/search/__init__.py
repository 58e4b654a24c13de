"""Finding a target in an attempt, which may repeat it, leave sounds out, add some, and say other things."""
