"""The dialects by name."""

from vocaltract.phonemes.alphabets.notation import Dialect
from vocaltract.phonemes.dialects.accent import Accent
from vocaltract.phonemes.dialects.british import BRITISH

ACCENTS: dict[Dialect, Accent] = {"en-US": Accent(), "en-GB": BRITISH}
