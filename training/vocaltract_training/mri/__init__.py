"""The networks that label VCV tokens in real-time MRI, and their training."""
