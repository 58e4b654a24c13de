"""Where English stops and nasals close the mouth."""

from vocaltract.phonemes.sounds import Place, consonants
from vocaltract.phonemes.symbols import ENGLISH

_PLACES: tuple[Place, ...] = ("bilabial", "alveolar", "velar")

# 0 for the lips, 1 for the tongue's tip and 2 for its body.
CLOSED_AT = {
    symbol: number
    for number, place in enumerate(_PLACES)
    for symbol in ENGLISH
    if symbol in consonants(place, ("stop", "nasal"))
}
