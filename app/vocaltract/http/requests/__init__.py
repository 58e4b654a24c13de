"""What comes in: who may call, and the fields of a body."""
