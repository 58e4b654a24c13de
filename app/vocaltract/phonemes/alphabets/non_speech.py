"""Labels that name no phoneme: pauses, noises, and speech that its labeller could not make out."""

from vocaltract.phonemes.symbols import SILENCE, UNKNOWN

# fmt: off
_SILENCES = frozenset({
    "", "sil", "sp", "spn", "silence", "pau", "pause", "epi", "h#", "#", "_", "<sil>", "<p>", "<p:>", "<eps>",
})
_NOISES = frozenset({
    "noise", "nsn", "nib", "vocnoise", "vocalized-noise", "breath", "breathe", "breathing", "inhale",
    "laugh", "laughs", "laughter", "cough", "sneeze", "sniff", "sigh", "smack", "lipsmack", "click", "exhale",
    "swallow", "music", "silb", "sile", "ssil", "silent", "b_trans", "e_trans", "<s>", "</s>", "<", ">", "…",
    "ns", "br", "lg", "ls", "cg",
})
_UNKNOWNS = frozenset({
    "spn", "unk", "unknown", "oov", "usb", "(..)", "garbage", "unintelligible", "inaudible", "xxx",
    UNKNOWN, "??", "???",
})
# fmt: on
# These could as well be IPA.
_SOUND_LIKE = frozenset({"sp", "epi", "pau", "ns", "br", "ls", "nib"})
_BRACKETS = "[]<>{}()*+!_"


def is_silence(label: str) -> bool:
    """Whether a corpus has no sound to learn from under this label."""
    return label.strip().lower() in _SILENCES


def non_speech(label: str, *, among_clusters: bool = False) -> str | None:
    """`SILENCE` or `UNKNOWN`, if the label means one. Among clusters of IPA, `sp` or `br` is one more."""
    label = label.strip().lower()
    if among_clusters and label in _SOUND_LIKE:
        return None
    for name in (label, label.strip(_BRACKETS) or label):
        if name in _UNKNOWNS:
            return UNKNOWN
        if name in _SILENCES or name in _NOISES:
            return SILENCE
    return None
