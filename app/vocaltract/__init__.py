"""Vocal tract contours from speech or phonemes, and VCV labels from real-time MRI."""
