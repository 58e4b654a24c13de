"""Labels for vowel-consonant-vowel (VCV) tokens in real-time MRI of the vocal tract."""
