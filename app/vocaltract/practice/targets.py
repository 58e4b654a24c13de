"""Reading what a user wrote of a comparison's target."""

from collections.abc import Sequence
from typing import NamedTuple

from vocaltract.errors import InputError
from vocaltract.limits import Limits
from vocaltract.phonemes.accepting import Accept, with_accepted
from vocaltract.phonemes.alphabets.reader import PhonemeReader
from vocaltract.phonemes.transcript import Script, usual_symbols
from vocaltract.practice.choices import read_choices
from vocaltract.practice.focus import Focus, check_focus, read_focus


class Targets(NamedTuple):
    """A script or choices. A model recording may have neither."""

    script: Script | None
    choices: dict[str, Script]
    focus: Focus

    @property
    def symbols(self) -> set[str]:
        return {symbol for each in (self.script, *self.choices.values()) if each for symbol in each.symbols}


def read_targets(
    reader: PhonemeReader,
    limits: Limits,
    script: Script | None,
    choices: str | Sequence[str] | None,
    focus: str | Sequence[str] | None,
    accept: Accept | None,
    *,
    recorded: bool,
) -> Targets:
    if choices is not None and (script or recorded):
        raise InputError("Send choices in place of a target, not with one.")
    if choices is None and not (script or recorded):
        raise InputError("There is no target. Send text, phonemes, choices or a model recording.")
    if accept and recorded:
        raise InputError("A model recording sets the pronunciation. Send `accept` without one.")
    offered = {} if choices is None else read_choices(choices, reader, limits)
    scripts, practised = [script] if script else list(offered.values()), read_focus(focus, reader, limits)
    if scripts:
        check_focus(practised, [symbol for each in scripts for symbol in usual_symbols(each.transcript)])
    if accept:
        scripts = with_accepted(scripts, accept, reader, limits)
    if script:
        return Targets(scripts[0], {}, practised)
    return Targets(None, dict(zip(offered, scripts, strict=True)), practised)
