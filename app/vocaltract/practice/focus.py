"""The sounds being practised, as a therapist types them."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from vocaltract.errors import InputError
from vocaltract.limits import Limits
from vocaltract.phonemes.alphabets.reader import PhonemeReader
from vocaltract.phonemes.sounds import CONSONANTS
from vocaltract.phonemes.symbols import SILENCE, UNKNOWN
from vocaltract.phonemes.text.guessing import spelled_consonants

Focus = frozenset[str]

_R = ("ɹ", "ɝ", "ɚ")
# Spellings that stand for more than one symbol. A bare j may be the letter or the IPA.
_NAMES = {
    "th": ("θ", "ð"),
    "j": ("dʒ", "j"),
    "ee": ("i",),
    "oo": ("u", "ʊ"),
    **dict.fromkeys(("ar", "or", "air", "ear", "ire", "ir", "ur"), _R),
}
_ITEM = re.compile(r"/[^/]+/|\[[^\[\]]+\]|[^\s,;/&+\"“”'‘’\ufeff\u200b]+")
_LONGEST, _LONGEST_CLUSTER = 200, 3
_EXAMPLES = "Write sounds with commas between, such as r or s,z or sh or /θ/."


def read_focus(focus: str | Sequence[str] | None, reader: PhonemeReader, limits: Limits) -> Focus:
    """Empty if every sound counts."""
    written = focus if isinstance(focus, str) else ",".join(focus or ())
    if len(written) > _LONGEST:
        raise InputError(f"The focus is longer than {_LONGEST} characters. {_EXAMPLES}")
    # "s/z" is two sounds, and so is "s/z/sh".
    items = _ITEM.findall(re.sub(r"(?<=\w)/(?=\w)", ",", written))
    return frozenset(
        sound for item in items if item.lower() != "and" for sound in _sounds(item, reader, limits)
    )


def check_focus(focus: Focus, symbols: Collection[str]) -> None:
    """One focus can serve a whole session, so a target need not have every sound of it."""
    if focus and focus.isdisjoint(symbols):
        have = " ".join(each for each in dict.fromkeys(symbols) if each not in (SILENCE, UNKNOWN))
        raise InputError(
            f"The target has no sound of the focus ({' '.join(sorted(focus))}). Its sounds are: {have}. "
            "Choose another target, or leave the focus out."
        )


def _sounds(item: str, reader: PhonemeReader, limits: Limits) -> Collection[str]:
    english, bare = reader.notation.english, item.strip("/[].")
    sounds: Sequence[str] = ()
    if english and reader.alphabet != "sampa":
        # The alphabet is the target's, and a therapist writes /sh/ as well as sh.
        reader = replace(reader, alphabet=None)
        if item not in ("/j/", "[j]"):
            sounds = _NAMES.get(bare.lower()) or spelled_consonants(bare.lower())
    if not sounds:
        try:
            sounds = [symbol for _, group in reader.sequence(bare, limits) for symbol in group]
        except InputError:
            sounds = []
        cluster = len(sounds) <= _LONGEST_CLUSTER and all(each in CONSONANTS for each in sounds)
        if not sounds or not (len(sounds) == 1 or cluster or sounds[1:] == ["ɹ"] or not english):
            raise InputError(f"The focus {item[:40]!r} is not a sound. {_EXAMPLES}")
    if english and "ɹ" in sounds:
        return (*sounds, *_R)
    return _R[1:] if english and sounds[0] in _R else sounds
