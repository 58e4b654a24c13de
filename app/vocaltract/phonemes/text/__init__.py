"""English text as sounds: the dictionary, numbers, abbreviations and guesses."""
