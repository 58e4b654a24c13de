"""What to change so that one sound becomes another, in words for a child.

A cue has a step for each thing that differs, with semicolons between. Steps describe the drawn mouth.
"""

from collections.abc import Iterator, Mapping

from vocaltract.phonemes.sounds import CONSONANTS, SOUNDS, Consonant, Manner, Place, Vowel

_PLACES: dict[Place, str] = {
    "bilabial": "lips together",
    "labiodental": "top teeth on the lower lip",
    "dental": "tongue tip between the teeth",
    "alveolar": "tongue tip up, just behind the teeth",
    "postalveolar": "tongue tip up and a little back, lips pushed out",
    "palatal": "middle of the tongue up high",
    "velar": "back of the tongue up, tip down",
    "glottal": "mouth open, and just breathe out",
    "labiovelar": "lips small and round, tongue back",
    "uvular": "back of the tongue up and far back",
}
# From the front backwards, for a tip that is nearly in place.
_TIP_PLACES: dict[Place, str] = {
    "dental": "between the teeth",
    "alveolar": "just behind the teeth",
    "postalveolar": "away from the teeth, lips pushed out",
}
_WITH_THE_LIPS = ("bilabial", "labiodental", "labiovelar", "postalveolar", "glottal")
_BUNCH = "pull the tongue back and bunch it up, tip down"
_MANNERS: dict[Manner, str] = {
    "stop": "stop the air, then pop it out",
    "affricate": "stop the air, then let it hiss out",
    "fricative": "leave a small gap, and keep the air flowing",
    "nasal": "block the mouth, and hum through the nose",
    "tap": "give one quick tap",
    "approximant": "keep it smooth, without touching",
}
_ROUND_THE_SIDES = "let the air flow round the sides"
# Each has the same vowel in British and in American speech.
_KEY_WORDS = {
    "i": "see", "ɪ": "sit", "eɪ": "day", "ɛ": "bed", "æ": "cat", "ɑ": "father", "ɔ": "saw", "oʊ": "go",
    "ʊ": "book", "u": "moon", "ʌ": "cup", "ə": "the", "aɪ": "my", "aʊ": "cow", "ɔɪ": "boy",
}  # fmt: skip
_GLIDES = {"front": 'slide to "ee" at the end', "back": 'slide to "oo" at the end', None: "hold it still"}
# An open, voiced mouth, as the start of a consonant that was left out or said as a vowel.
_OPEN = Consonant("glottal", "approximant", True)
# Smaller steps than these between two vowels cannot be seen in the drawing.
_HEIGHT_STEP, _ROUNDING_STEP = 0.24, 0.45
# For each tract variable, the cue where the attempt's value is too small, and where it is too large.
_MOVES = {
    "lip_aperture": ("lips further apart", "lips closer together"),
    "lip_protrusion": ("lips further forward", "lips further back"),
    "tongue_tip_degree": ("tongue tip lower", "tongue tip higher"),
    "tongue_tip_place": ("tongue tip further back", "tongue tip further forward"),
    "tongue_body_degree": ("back of the tongue lower", "back of the tongue higher"),
    "tongue_root_degree": ("tongue further forward", "tongue further back"),
    "velum_opening": ("let the air out through the nose", "air through the mouth, not the nose"),
}
_NOTICEABLE_MM = 1.0


def cue_between(heard: str | None, target: str, letters: str = "") -> str | None:
    """Everything to change, if both are sounds of English. With nothing heard, how to make the target."""
    said, meant = _OPEN if heard is None else SOUNDS.get(heard), SOUNDS.get(target)
    if said is None or meant is None:
        return None
    if meant.rhotic:
        steps = (
            ["hold the r for longer" if target in ("ɝ", "ɚ") else "make the r quick"] if said.rhotic else []
        )
        return "; ".join(steps or _consonant_steps(_as_consonant(said), _as_consonant(meant)))
    if isinstance(meant, Consonant):
        return "; ".join(_consonant_steps(_as_consonant(said), meant)) or None
    # ɑ is also the British vowel of "hot", which is not that of "father".
    key_word = "hot" if target == "ɑ" and letters.lower() in ("o", "ou", "ɒ") else _KEY_WORDS[target]
    if heard and isinstance(said, Vowel) and not said.rhotic:
        steps = list(_vowel_steps(said, meant))
    else:
        steps = list(_whole_vowel_steps(_as_consonant(said), meant))
    return "; ".join([*steps, f'as in "{key_word}"'])


def cue_for_omission(target: str, letters: str) -> str:
    return ": ".join(filter(None, ["this sound was left out", cue_between(None, target, letters)]))


def cue_for_extra(before: str | None, after: str | None) -> str:
    """From the letters of the sounds on either side, within the word."""
    if before and after and before != after:
        return f'go straight from "{before}" to "{after}", with nothing between'
    if before and after:
        return f'say "{before}" with nothing added'
    return f'stop after "{before}"' if before else f'start straight on "{after}"'


def cue_from_shapes(differences: Mapping[str, float]) -> str | None:
    """The move that undoes the largest difference, attempt minus target, if any can be seen."""
    name = max(sorted(differences.keys() & _MOVES), key=lambda each: abs(differences[each]), default=None)
    if name is None or abs(differences[name]) < _NOTICEABLE_MM:
        return None
    return _MOVES[name][differences[name] > 0]


def _as_consonant(sound: Consonant | Vowel) -> Consonant:
    if isinstance(sound, Consonant):
        return sound
    return CONSONANTS["ɹ"] if sound.rhotic else _OPEN


def _consonant_steps(said: Consonant, meant: Consonant) -> Iterator[str]:
    if said is _OPEN or (said.place, said.rhotic) != (meant.place, meant.rhotic):
        yield _place_step(said, meant)
        lips_free = meant.rhotic or meant.place not in _WITH_THE_LIPS
        if said.place == "labiovelar" and lips_free:
            yield "lips less round"
        elif said.place in ("bilabial", "labiodental") and lips_free:
            yield "lips apart"
    if {said.manner, meant.manner} == {"stop", "nasal"}:
        yield _MOVES["velum_opening"][said.manner == "nasal"]
    else:
        if meant.place != "glottal" and (said == CONSONANTS["h"] or _airflow(said) != _airflow(meant)):
            yield _airflow(meant)
        if said.manner == "nasal" != meant.manner:
            yield _MOVES["velum_opening"][True]
    if said.voiced != meant.voiced:
        yield "voice on" if meant.voiced else "voice off, just air"


def _place_step(said: Consonant, meant: Consonant) -> str:
    if meant.rhotic:
        return _BUNCH
    if said.rhotic or not {said.place, meant.place} <= _TIP_PLACES.keys():
        return _PLACES[meant.place]
    forward = list(_TIP_PLACES).index(said.place) > list(_TIP_PLACES).index(meant.place)
    return f"{_MOVES['tongue_tip_place'][forward]}, {_TIP_PLACES[meant.place]}"


def _airflow(sound: Consonant) -> str:
    return _ROUND_THE_SIDES if sound == CONSONANTS["l"] else _MANNERS[sound.manner]


def _vowel_steps(said: Vowel, meant: Vowel) -> Iterator[str]:
    if meant.height - said.height > _HEIGHT_STEP:
        yield f"{'back' if _side(meant) == 'back' else 'front'} of the tongue higher"
    elif said.height - meant.height > _HEIGHT_STEP:
        yield "tongue lower"
    if {_side(said), _side(meant)} == {"forward", "back"}:
        yield f"tongue further {_side(meant)}"
    if abs(meant.rounding - said.rounding) > _ROUNDING_STEP:
        yield "lips rounder" if meant.rounding > said.rounding else "lips less round"
    if meant.glide != said.glide:
        yield _GLIDES[meant.glide]


def _whole_vowel_steps(said: Consonant, meant: Vowel) -> Iterator[str]:
    """From a consonant or an r, there is no vowel to move from."""
    yield "relax the tongue, with no r" if said.rhotic else "open the mouth"
    height = "high" if meant.height >= 0.7 else "low" if meant.height <= 0.2 else None
    if where := " and ".join(filter(None, [height, _side(meant)])):
        yield f"tongue {where}"
    if meant.rounding > _ROUNDING_STEP:
        yield "lips round"
    if meant.glide:
        yield _GLIDES[meant.glide]
    if not said.voiced:
        yield "voice on"


def _side(vowel: Vowel) -> str | None:
    return "forward" if vowel.backness < 0.3 else "back" if vowel.backness > 0.6 else None
