"""The English inventory, and the symbols that every inventory shares."""

from dataclasses import dataclass

SILENCE = "sil"
UNKNOWN = "?"  # speech whose sounds are not known
CLOSURE = "_cl"  # after a stop's symbol: its silent part

# fmt: off
ARPABET = {
    "AA": "ɑ", "AE": "æ", "AH": "ʌ", "AO": "ɔ", "AW": "aʊ", "AX": "ə", "AXR": "ɚ", "AY": "aɪ",
    "EH": "ɛ", "ER": "ɝ", "EY": "eɪ", "IH": "ɪ", "IY": "i", "OW": "oʊ", "OY": "ɔɪ", "UH": "ʊ", "UW": "u",
    "B": "b", "CH": "tʃ", "D": "d", "DH": "ð", "F": "f", "G": "ɡ", "HH": "h", "JH": "dʒ", "K": "k",
    "L": "l", "M": "m", "N": "n", "NG": "ŋ", "P": "p", "R": "ɹ", "S": "s", "SH": "ʃ", "T": "t",
    "TH": "θ", "V": "v", "W": "w", "Y": "j", "Z": "z", "ZH": "ʒ",
}
# fmt: on
_UNSTRESSED = {"AH0": "ə", "ER0": "ɚ"}

ENGLISH = (SILENCE, *ARPABET.values())


@dataclass(frozen=True, slots=True)
class Phone:
    """A phoneme and its times in seconds."""

    symbol: str
    start: float
    end: float


def from_arpabet(code: str) -> str:
    """The IPA for an upper-case ARPAbet code, with or without its stress digit."""
    return _UNSTRESSED.get(code) or ARPABET[code.rstrip("012")]
