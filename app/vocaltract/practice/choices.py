"""Several possible targets, of which the attempt says one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from vocaltract.errors import InputError, LimitError
from vocaltract.limits import Limits
from vocaltract.phonemes.alphabets.reader import PhonemeReader
from vocaltract.phonemes.script import read_script
from vocaltract.phonemes.transcript import Script, usual_symbols

_MOST_CHOICES, _MOST_SOUNDS = 24, 400


@dataclass(frozen=True)
class Choice:
    """One of the choices, as it was written."""

    text: str
    probability: float  # that it is the one that was said


def read_choices(choices: str | Sequence[str], reader: PhonemeReader, limits: Limits) -> dict[str, Script]:
    """The script of each choice, by its text."""
    if isinstance(choices, str):
        limits.check_text(len(choices), "The list of choices")
        choices = re.split(r"[,;\r\n\t，]", choices)
    texts = [each for each in dict.fromkeys(each.strip().strip("\ufeff") for each in choices) if each]
    if len(texts) < 2:
        raise InputError('Send two or more choices with commas between, such as "key, tea".')
    if len(texts) > _MOST_CHOICES:
        raise LimitError(f"There are more than {_MOST_CHOICES} choices, the limit. Send fewer.")
    scripts, count = {}, 0
    for text in texts:
        try:
            script = read_script(reader, limits, text)
        except InputError as error:
            raise type(error)(f"In the choice {text[:40]!r}: {error}") from error
        assert script is not None
        if (count := count + len(usual_symbols(script.transcript))) > _MOST_SOUNDS:
            raise LimitError(
                f"The choices have more than {_MOST_SOUNDS} sounds in all, the limit. Send shorter ones."
            )
        scripts[text] = script
    return scripts
