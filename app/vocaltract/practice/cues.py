"""What to change so that one sound becomes another, in words for a child."""

from collections.abc import Mapping

from vocaltract.phonemes.sounds import SOUNDS, Consonant, Place, Vowel

_TIP_PLACES: tuple[Place, ...] = ("dental", "alveolar", "postalveolar")
_GESTURES: dict[Place, str] = {
    "bilabial": "lips together",
    "labiodental": "lower lip to the upper teeth",
    "dental": "tongue tip forward, between the teeth",
    "alveolar": "tongue tip up, just behind the teeth",
    "postalveolar": "front of the tongue up and a little back",
    "palatal": "middle of the tongue higher",
    "velar": "back of the tongue up, tip down",
    "glottal": "mouth open, and just breathe out",
    "labiovelar": "lips rounder, tongue tip down",
    "uvular": "back of the tongue up and further back",
}
_R_GESTURE = "tongue tip up and back, without touching"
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


def cue_between(heard: str, target: str) -> str | None:
    """The main thing to change, if both are sounds of English."""
    match SOUNDS.get(heard), SOUNDS.get(target):
        case Consonant() as said, Consonant() as meant:
            return _consonant_cue(said, meant)
        case Vowel() as said_vowel, Vowel() as meant_vowel:
            return _vowel_cue(said_vowel, meant_vowel)
        case Vowel(), Consonant() as meant:
            return _gesture(meant)
        case Consonant(), Vowel() as meant_vowel:
            return _R_GESTURE if meant_vowel.rhotic else "mouth more open, voice on"
    return None


def cue_from_shapes(differences: Mapping[str, float]) -> str | None:
    """The move that undoes the largest difference, attempt minus target, if any can be seen."""
    name = max(sorted(differences.keys() & _MOVES), key=lambda each: abs(differences[each]), default=None)
    if name is None or abs(differences[name]) < _NOTICEABLE_MM:
        return None
    return _MOVES[name][differences[name] > 0]


def _gesture(sound: Consonant) -> str:
    return _R_GESTURE if sound.rhotic else _GESTURES[sound.place]


def _consonant_cue(said: Consonant, meant: Consonant) -> str:
    if (said.place, said.rhotic) != (meant.place, meant.rhotic):
        if all(each.place in _TIP_PLACES and not each.rhotic for each in (said, meant)):
            forward = _TIP_PLACES.index(said.place) > _TIP_PLACES.index(meant.place)
            where = {"dental": ", between the teeth", "alveolar": ", just behind the teeth"}.get(
                meant.place, ""
            )
            return _MOVES["tongue_tip_place"][forward] + where
        unround = said.place == "labiovelar" and (meant.rhotic or meant.place == "alveolar")
        return _gesture(meant) + (", lips less round" if unround else "")
    if "nasal" in (said.manner, meant.manner):
        return _MOVES["velum_opening"][said.manner == "nasal"]
    if said.manner == meant.manner:
        return "voice on" if meant.voiced else "voice off, just air"
    return {
        "fricative": "leave a small gap, and keep the air flowing",
        "approximant": "let the air flow round the sides of the tongue",
    }.get(meant.manner, "stop the air fully, then let it go")


def _vowel_cue(said: Vowel, meant: Vowel) -> str:
    if said.rhotic != meant.rhotic:
        return _R_GESTURE if meant.rhotic else "tongue tip down"
    changes = [
        (meant.height - said.height, "tongue higher", "tongue lower, mouth more open"),
        (meant.backness - said.backness, "tongue further back", "tongue further forward"),
        ((meant.rounding - said.rounding) * 0.6, "lips rounder", "lips less round"),
    ]
    change, more, less = max(changes, key=lambda each: abs(each[0]))
    if said.glide != meant.glide and abs(change) < 0.3:
        return {
            "front": "glide the tongue up and forward at the end",
            "back": "round the lips at the end",
            None: "hold the tongue and lips still",
        }[meant.glide]
    return more if change > 0 else less


def cue_for_omission(target: str, position: str) -> str:
    return "this sound was left out"


def cue_for_extra(heard: str, before: str | None, after: str | None) -> str:
    if before and after:
        return "join the two sounds, with nothing between them"
    return "stop after the last sound" if before else "start straight on the first sound"
