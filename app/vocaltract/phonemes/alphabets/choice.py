"""Telling the alphabet of a whole string or tier of English phonemes."""

import re
from collections.abc import Sequence

from vocaltract.errors import InputError
from vocaltract.phonemes.alphabets.arpabet import codes_in, ipa_of_code
from vocaltract.phonemes.alphabets.non_speech import non_speech
from vocaltract.phonemes.alphabets.notation import Alphabet
from vocaltract.phonemes.alphabets.sampa import ipa_of_sampa

# Codes that IPA or SAMPA could spell too.
_SHARED_CODES = frozenset({"aw", "ow", "el", "em", "en", "er", "ng", "eng", "El", "Em", "En", "Er", "Ae"})
_MAUS_PAUSES = frozenset({"<p:>", "<p>", "<usb>", "<nib>"})
_SAMPA_SIGN = re.compile(r"[A-Z0-9{}@\\=]")


def alphabet_of(tokens: Sequence[str]) -> Alphabet:
    """One stray label does not change the alphabet: it is refused later, by name."""
    spoken = [token for token in tokens if not non_speech(token)]
    if not "".join(spoken).replace("\ufeff", "").replace("\u200b", "").isascii():
        return "ipa"
    codes = [code for token in spoken for code in codes_in(token) if not non_speech(code)]
    if any(len(code) > 1 and code not in _SHARED_CODES and ipa_of_code(code.rstrip("3")) for code in codes):
        return "arpabet"
    fits_sampa = all(map(ipa_of_sampa, spoken))
    if fits_sampa and _MAUS_PAUSES.intersection(tokens):
        return "sampa"
    written = " ".join(spoken)
    if all(map(ipa_of_code, codes)):
        if written.isupper() or (written.islower() and any(len(code) > 1 for code in codes)):
            return "arpabet"
        if not (written.islower() or fits_sampa):
            return "arpabet"
    if 2 * sum(ipa_of_sampa(token) is not None for token in spoken) < len(spoken):
        return "ipa"
    if not _SAMPA_SIGN.search(written):
        return "ipa"
    if len(tokens) == len(spoken) and re.fullmatch(r"[/\[]?(?:[A-Z][a-z ]+|[A-Z]{3,})[/\]]?", written):
        raise InputError(
            f"The capitals in {written[:40]!r} leave its alphabet unclear. For SAMPA, set `alphabet` to "
            '"sampa". For IPA, use small letters. Send a word as `text`.'
        )
    return "sampa"
