"""French SAMPA, with ArtSpeech's additions, as IPA. Letters that mean the same in both are not listed."""

# fmt: off
FRENCH_SAMPA = {
    "@": "ə", "2": "ø", "9": "œ", "A": "ɑ", "E": "ɛ", "O": "ɔ",
    "a~": "ɑ\u0303", "e~": "ɛ\u0303", "o~": "ɔ\u0303", "9~": "œ\u0303",
    "H": "ɥ", "J": "ɲ", "N": "ŋ", "R": "ʁ", "S": "ʃ", "Z": "ʒ",
    # Vowels whose height is left open: between e and ɛ, o and ɔ, ø and œ, and the merged "in" and "un".
    "E/": "e\u031e", "O/": "o\u031e", "&/": "ø\u031e", "U~/": "ɛ\u0303",
}
# fmt: on
