"""A saying of the target in a therapist's terms: words, letters, positions and processes."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from vocaltract.phonemes.symbols import Phone
from vocaltract.phonemes.text.letters import Span, letter_spans
from vocaltract.phonemes.transcript import Script
from vocaltract.phonemes.written_words import WrittenWord, written_words
from vocaltract.practice.cues import cue_between, cue_for_extra, cue_for_omission, cue_from_shapes
from vocaltract.practice.focus import Focus
from vocaltract.practice.judge import Ruling
from vocaltract.practice.outcome import verdict_of
from vocaltract.practice.processes import positions, process_of_extra, processes
from vocaltract.practice.results import ExtraSound, SoundComparison, Trial, WordComparison
from vocaltract.practice.said import Extra, Said, Saying

Differences = Callable[[Phone], dict[str, float]]


class TrialWriter:
    """For the sayings of one script."""

    def __init__(self, script: Script, focus: Focus, differences: Differences) -> None:
        self._script, self._text, self._focus, self._differences = script, script.text, focus, differences
        self._words = written_words(script)
        self._word_of = {part: number for number, word in enumerate(self._words) for part in word.parts}

    def trial(self, saying: Saying) -> Trial:
        # One of several choices, or an accepted pronunciation, may lack the focus.
        focus = self._focus & {each.slot.symbol for each in saying.sounds}
        by_word = [
            (self._words[number], list(said))
            for number, said in groupby(saying.sounds, lambda each: self._word_of[each.word])
        ]
        grouped = [list(self._sounds(number, *each, focus)) for number, each in enumerate(by_word)]
        sounds = [sound for own in grouped for sound in own]
        extra = [self._extra(each, saying.sounds, sounds) for each in saying.extra]
        words = []
        for number, ((word, _), own) in enumerate(zip(by_word, grouped, strict=True)):
            added = [each for each in extra if each.word == number]
            verdict = verdict_of(own, extra=bool(added) and not focus)
            words.append(WordComparison(word.text, *_extent([*own, *added]), verdict))
        return Trial(
            *_extent(words), verdict_of(sounds, extra=bool(extra) and not focus), words, sounds, extra
        )

    def _sounds(
        self, number: int, word: WrittenWord, said: list[Said], focus: Focus
    ) -> Iterator[SoundComparison]:
        meant = [each.slot.symbol for each in said]
        heard = [each.ruling.heard if each.ruling.verdict == "wrong" else each.slot.symbol for each in said]
        terms = zip(said, self._spans(word, said), positions(meant), processes(meant, heard), strict=True)
        for (slot, _, ruling), span, position, process in terms:
            differences, letters = self._differences(slot), word.text[slice(*span)]
            yield SoundComparison(
                symbol=slot.symbol,
                start=slot.start,
                end=slot.end,
                heard=ruling.heard,
                verdict=ruling.verdict,
                score=ruling.score,
                differences=differences,
                cue=_cue(slot.symbol, letters, ruling, differences),
                error=ruling.error,
                process=process,
                word=number,
                letters=letters,
                span=span,
                position=position,
                in_focus=not focus or slot.symbol in focus,
            )

    def _spans(self, word: WrittenWord, said: list[Said]) -> Iterator[Span]:
        for writing, own in groupby(said, lambda each: self._script.writings[each.word]):
            text, offset = self._text[writing.start : writing.end], writing.start - word.start
            for start, end in letter_spans(text, writing.kind, [each.slot.symbol for each in own]):
                yield start + offset, end + offset

    def _extra(self, extra: Extra, said: list[Said], sounds: list[SoundComparison]) -> ExtraSound:
        previous = sounds[extra.after - 1] if extra.after else None
        following = sounds[extra.after] if extra.after < len(sounds) else None
        if previous and following and previous.word != following.word:
            if self._word_of.get(extra.word) == self._word_of[said[extra.after - 1].word]:
                following = None
            else:
                previous = None
        before, after = (each.symbol if each else None for each in (previous, following))
        beside, heard = previous or following, extra.phone.symbol
        assert beside is not None
        process = process_of_extra(heard, before, after)
        cue = cue_for_extra(*(each.letters if each else None for each in (previous, following)))
        return ExtraSound(heard, extra.phone.start, extra.phone.end, beside.word, extra.after, process, cue)


def _cue(symbol: str, letters: str, ruling: Ruling, differences: dict[str, float]) -> str | None:
    if ruling.verdict != "wrong":
        return ruling.cue
    if ruling.error == "omission":
        return cue_for_omission(symbol, letters)
    # The judge has a cue only for the sounds of English.
    in_words = ruling.cue and cue_between(ruling.heard, symbol, letters)
    return in_words or cue_from_shapes(differences) or "listen to the target, and try again"


def _extent(parts: Sequence[SoundComparison | ExtraSound | WordComparison]) -> tuple[float, float]:
    """From the first to the last part that takes any time."""
    timed = [each for each in parts if each.end > each.start] or parts
    return min(each.start for each in timed), max(each.end for each in timed)
