"""The formats that models are trained from: prepared corpora, and lists of VCV clips."""
