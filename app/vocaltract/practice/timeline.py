"""The trials laid along the recording: what was meant, what was heard, and where the two part."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np

from vocaltract.phonemes.alignment.aligner import mismatch_of
from vocaltract.phonemes.alignment.departures import Departure, with_speech
from vocaltract.phonemes.remarks import Mismatch
from vocaltract.phonemes.symbols import SILENCE, Phone
from vocaltract.phonemes.timing import frames_of, phones_of_runs
from vocaltract.phonemes.transcript import Script
from vocaltract.practice.hearing import Hearing
from vocaltract.practice.rounds import Round
from vocaltract.practice.search.takes import Found


def meant_phones(rounds: Sequence[Round], attempt: Hearing) -> list[Phone]:
    """End to end. The target holds its shape over a sound that is added within a word."""
    symbols, owners = [SILENCE], np.zeros(len(attempt.likeliest), np.intp)
    for take in (take for each in rounds for take in each.takes):
        sounds = [slot for slot in take.slots if slot.symbol != SILENCE]
        for slot in sounds:
            owners[slot.frames.start : sounds[-1].frames.stop] = len(symbols)
            symbols.append(slot.symbol)
    return phones_of_runs(owners, symbols, attempt.inversion.frame_rate)


def heard_phones(trials: Sequence[Round], attempt: Hearing, inventory: Sequence[str]) -> list[Phone]:
    """End to end: the judge's word within the trials, and the likeliest sounds elsewhere."""
    heard, rate = attempt.likeliest.copy(), attempt.inversion.frame_rate
    for saying in (each.saying for each in trials):
        said = [(each.slot, each.ruling.heard) for each in saying.sounds]
        for slot, symbol in [*said, *((each.phone, each.phone.symbol) for each in saying.extra)]:
            if symbol:
                heard[frames_of(slot, rate)] = inventory.index(symbol)
    return phones_of_runs(heard, inventory, rate)


def mismatches_of(trials: Sequence[Round], found: Found, script: Script, attempt: Hearing) -> list[Mismatch]:
    """Within the last trial and around it, up to the trial before."""
    first = trials[-2].frames.stop if len(trials) > 1 else 0
    takes = [(take.word, take.frames) for take in trials[-1].takes] if trials else []
    frames = len(attempt.likeliest)
    marks = [(-1, range(first, first)), *takes, (len(found.graph.usual), range(frames, frames))]
    gaps: Iterable[Departure] = (
        Departure(range(word + 1, following), range(one.stop, other.start))
        for (word, one), (following, other) in pairwise(marks)
    )
    usual, rate = found.graph.usual, attempt.inversion.frame_rate
    departures = (
        with_speech(gap, sum(len(usual[word]) for word in gap.words), attempt.likeliest)
        for gap in gaps
        if gap.words or len(gap.frames) > 1
    )
    return [
        mismatch_of(each, found.graph.sources, script, rate)
        for each in departures
        if each.words or each.speech
    ]
