"""Training clips out of aligned sentences: stretches of running speech, and VCVs spliced together."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from vocaltract.media.video import Times, Video
from vocaltract.mri.imaging import VIEW_RATE, VIEW_SIZE, Placement, view_grid
from vocaltract.mri.labels import CONSONANTS, LABELS, VOWELS, phoneme_of
from vocaltract.phonemes.sounds import FRICATIVES, NASALS, SOUNDS, VOICED_TWIN, VOICELESS, Vowel, consonants
from vocaltract.phonemes.sounds import VOWELS as ENGLISH_VOWELS
from vocaltract.phonemes.symbols import ENGLISH, SILENCE, Phone
from vocaltract.units import Floats
from vocaltract_training.mri.examples import Distortion, Example

# These are not VCV consonants, but they look like one.
_STANDS_FOR = {voiced: voiceless for voiceless, voiced in VOICED_TWIN.items() if voiced in FRICATIVES}
_VOWEL_PHONEMES = {"a": "ɑ", "i": "i", "u": "u"}
_QUALITIES = {symbol: sound for symbol, sound in SOUNDS.items() if isinstance(sound, Vowel)}
_NEAR_VOWELS = {
    "a": {symbol for symbol, vowel in _QUALITIES.items() if vowel.height < 0.4},
    "i": {symbol for symbol, vowel in _QUALITIES.items() if vowel.height >= 0.4 and vowel.backness < 0.5},
    "u": {symbol for symbol, vowel in _QUALITIES.items() if vowel.height > 0.5 and vowel.rounding >= 0.5},
}
# A vowel said on its own is tenser than in a sentence, which brings it nearer to its glide.
_GLIDES = {"i": "j", "u": "w"}
_HELD_LONGER = VOICELESS - consonants("glottal")

_X, _Y, _ = view_grid().reshape(3, VIEW_SIZE, VIEW_SIZE).astype(np.float32)
_LIPS = (0.5 - 6 * (_X + 0.56)).clip(0, 1)
_VELUM = (0.5 + 6 * (_X - 0.42)).clip(0, 1) * (0.5 - 6 * (_Y + 0.4)).clip(0, 1)
_BACK = (0.5 + 3 * (_X + 0.5 * _Y + 0.1)).clip(0, 1) * (1 - _VELUM)
_FRONT = (1 - _LIPS - _VELUM - _BACK).clip(0, 1)
# The least share of the lips, tongue front and tongue back that a consonant takes over from its vowel.
_TAKES_OVER = {
    **dict.fromkeys(("p", "b", "m", "f"), (1, 0, 0)),
    **dict.fromkeys(("t", "d", "n", "l"), (0.1, 1, 0.2)),
    **dict.fromkeys(("th", "s"), (0.4, 1, 0.3)),
    **dict.fromkeys(("k", "g"), (0, 0.3, 1)),
    "j": (0.1, 1, 1),
    **dict.fromkeys(("sh", "r"), (0.6, 1, 0.8)),
    "w": (1, 0.5, 0.5),
}


@dataclass(frozen=True)
class AlignedSentence:
    session: str
    video: Video
    placement: Placement
    phones: list[Phone]


@dataclass(frozen=True)
class _Instance:
    sentence: AlignedSentence
    phone: Phone
    before: str
    after: str

    def views(self, distortion: Distortion, offsets: Times, before: float = 0, after: float = 0) -> Floats:
        """Frames at seconds from the phone's middle, held at its edges widened by `before` and `after`."""
        video, reach = self.sentence.video, max(0, (self.phone.end - self.phone.start) / 2 - 0.02)
        times = (self.phone.start + self.phone.end) / 2 + offsets.clip(-reach - before, reach + after)
        positions = np.interp(times, video.times, np.arange(len(video.times)))
        near = np.arange(int(positions.min()), int(np.ceil(positions.max())) + 1)
        weights = np.maximum(0, 1 - np.abs(near - positions[:, None])).astype(np.float32)
        views = distortion.cut(video.frames[near], self.sentence.placement)
        return np.tensordot(weights, views / views.mean(), 1)


class SentenceExamples:
    def __init__(self, sentences: Sequence[AlignedSentence], strength: float = 1.0) -> None:
        self._sentences, self._strength = sentences, strength
        self._instances: dict[tuple[str, str], list[_Instance]] = defaultdict(list)
        for sentence in sentences:
            symbols = [SILENCE, *(phone.symbol for phone in sentence.phones), SILENCE]
            for before, phone, after in zip(symbols, sentence.phones, symbols[2:], strict=False):
                if _is_clear(before, phone, after):
                    key = sentence.session, _STANDS_FOR.get(phone.symbol, phone.symbol)
                    self._instances[key].append(_Instance(sentence, phone, before, after))
        self._sessions = sorted({sentence.session for sentence in sentences})

    def running_speech(self, random: Generator, frames: int) -> Example:
        sentence = self._sentences[int(random.integers(len(self._sentences)))]
        distortion = Distortion(random, self._strength)
        speed = random.uniform(0.7, 1.1)
        reach = speed * frames / VIEW_RATE / 2
        middle = random.uniform(reach, max(reach, sentence.video.duration - reach))
        views = distortion.cut(
            sentence.video.at(middle + speed * distortion.times(frames)), sentence.placement
        )
        at = np.searchsorted([phone.end for phone in sentence.phones[:-1]], middle + speed * _offsets(frames))
        symbols = [sentence.phones[index].symbol for index in at]
        phonemes = np.array([ENGLISH.index(_STANDS_FOR.get(symbol, symbol)) for symbol in symbols])
        return Example(distortion.finish(views, frames), np.sign(phonemes), phonemes=phonemes)

    def spliced_vcv(self, random: Generator, frames: int) -> Example:
        """A speaker's own vowel, fading into one of their consonants, slowed down, and back."""
        label = int(random.integers(len(LABELS)))
        consonant, vowel = CONSONANTS[label // len(VOWELS)], VOWELS[label % len(VOWELS)]
        symbols = phoneme_of(consonant), _VOWEL_PHONEMES[vowel], SILENCE
        session = self._session_with(random, symbols)
        closures, vowels, silences = (self._instances[session, symbol] for symbol in symbols)
        distortion = Distortion(random, self._strength)
        shift = random.uniform(-0.2, 0.2) * frames / VIEW_RATE
        times = distortion.times(frames) - shift

        def held(instances: list[_Instance], speed: float) -> Floats:
            return instances[random.integers(len(instances))].views(distortion, speed * times)

        views = held(vowels, 0.1)
        views += (held(vowels, -0.1) - views) * (random.uniform(0, 0.25) * _ramp(times / 0.2 + 0.5) + 0.15)
        glide = _GLIDES.get(vowel, "")
        if glides := self._instances.get((session, glide)):
            views += (held(glides, 0) - views) * random.uniform(0, 0.3 if consonant == glide else 0.65)
        instance = _in_context(random, closures, vowel)
        margins = [0.035 * (side in ENGLISH_VOWELS) for side in (instance.before, instance.after)]
        closure = instance.views(distortion, times / random.uniform(1.3, 2.8), *margins)
        hold = random.uniform(0.02, 0.07) + 0.015 * (symbols[0] in _HELD_LONGER)
        presence = _ramp(1 - (np.abs(times) - hold) / random.uniform(0.07, 0.16))
        views += (closure - views) * presence * _share(random, consonant)
        first, last = random.uniform(0.25, 0.6, 2) * (-1, 1)
        views += (held(silences, 0.1) - views) * _ramp(np.maximum(first - times, times - last) / 0.2)
        offsets = _offsets(frames) - shift
        speaking = ((offsets > first - 0.1) & (offsets < last + 0.1)).astype(np.intp)
        return Example(
            distortion.finish(views, frames), speaking, label, (frames - 1) / 2 + shift * VIEW_RATE
        )

    def _session_with(self, random: Generator, symbols: Sequence[str]) -> str:
        counts = [min(len(self._instances[name, symbol]) for symbol in symbols) for name in self._sessions]
        return str(random.choice(self._sessions, p=np.sqrt(counts) / np.sqrt(counts).sum()))


def _is_clear(before: str, phone: Phone, after: str) -> bool:
    """Whether running speech made this sound fully, as it is made on its own."""
    seconds = phone.end - phone.start
    if phone.symbol == SILENCE:
        return seconds > 0.15
    if phone.symbol in ENGLISH_VOWELS:
        return seconds > 0.08 and before not in NASALS and after not in NASALS
    beside_vowel = after in ENGLISH_VOWELS or (
        before in ENGLISH_VOWELS and phone.symbol not in ("l", "t", "d")
    )
    return phone.symbol == "h" or (seconds > 0.04 and (beside_vowel or after == "ɹ"))


def _in_context(random: Generator, instances: Sequence[_Instance], vowel: str) -> _Instance:
    """Prefers a consonant that was long, and that was said beside a vowel like this one."""
    near = _NEAR_VOWELS[vowel]
    weights = np.array(
        [
            (1 + 2 * (each.after in near) + (each.before in near))
            * min(0.1, each.phone.end - each.phone.start)
            + 0.01
            for each in instances
        ]
    )
    return instances[random.choice(len(instances), p=weights / weights.sum())]


def _share(random: Generator, consonant: str) -> Floats:
    """How much of each pixel follows the consonant. The rest keeps the vowel, as coarticulation does."""
    if consonant == "h":
        return np.full_like(_X, random.uniform(0, 0.08))
    lips, front, back = (random.uniform(least, 1) for least in _TAKES_OVER[consonant])
    share: Floats = lips * _LIPS + front * _FRONT + back * _BACK + _VELUM
    return share


def _offsets(frames: int) -> Times:
    return (np.arange(frames) - (frames - 1) / 2) / VIEW_RATE


def _ramp(values: Times) -> Floats:
    inside = values.clip(0, 1)[:, None, None]
    return np.asarray(inside * inside * (3 - 2 * inside), np.float32)
