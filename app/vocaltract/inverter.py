"""The whole job: choose a model, read the input, give the shapes."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from vocaltract.errors import InputError
from vocaltract.inversion.model import InversionModel
from vocaltract.inversion.result import Inversion
from vocaltract.limits import DEFAULT_LIMITS, Limits
from vocaltract.media.audio import convert_samples, decode_audio
from vocaltract.model_folder.catalogue import DEFAULT_AUDIO_MODEL, DEFAULT_PHONEME_MODEL, Catalogue
from vocaltract.model_folder.graphs import DEFAULT_RUNTIME, Runtime
from vocaltract.model_folder.manifest import InversionManifest
from vocaltract.phonemes.accepting import Accept as Accept
from vocaltract.phonemes.alignment.aligner import align
from vocaltract.phonemes.alphabets.notation import Alphabet as Alphabet
from vocaltract.phonemes.alphabets.notation import Dialect as Dialect
from vocaltract.phonemes.alphabets.reader import PhonemeReader
from vocaltract.phonemes.script import Phonemes as Phonemes
from vocaltract.phonemes.script import read_script
from vocaltract.phonemes.symbols import Phone
from vocaltract.phonemes.text.lexicon import pronunciations
from vocaltract.phonemes.timing import cut_to, with_typical_times
from vocaltract.phonemes.transcript import Script, usual_symbols
from vocaltract.practice.comparison import (
    Comparison,
    compare_with_choices,
    compare_with_recording,
    compare_with_transcript,
)
from vocaltract.practice.hearing import Hearing
from vocaltract.practice.judge import Judge
from vocaltract.practice.judge import Strictness as Strictness
from vocaltract.practice.listener import Listener, listens_for
from vocaltract.practice.targets import read_targets
from vocaltract.units import SAMPLE_RATE, Floats

Audio = bytes | Floats  # a file's bytes, or samples at 16 kHz


class Inverter:
    """Loads a catalogue's inversion models as they are needed. Threads may share it."""

    def __init__(
        self,
        catalogue: Catalogue | None = None,
        limits: Limits = DEFAULT_LIMITS,
        runtime: Runtime = DEFAULT_RUNTIME,
    ) -> None:
        self.catalogue, self.limits, self.runtime = catalogue or Catalogue(), limits, runtime
        self._manifests = {
            name: each
            for name, each in self.catalogue.manifests.items()
            if isinstance(each, InversionManifest)
        }
        self._models: dict[str, InversionModel] = {}
        self._listeners: dict[str, Listener] = {}
        self._loading = threading.Lock()

    def model(self, name: str) -> InversionModel:
        with self._loading:
            if name not in self._models:
                self._models[name] = InversionModel(self.catalogue.folder(name, "inversion"), self.runtime)
            return self._models[name]

    def judge(self, model: InversionModel, strictness: Strictness = "normal") -> Judge:
        """With the last listener in the catalogue that fits the model, so that a user's own comes first."""
        for name, manifest in reversed(self.catalogue.manifests.items()):
            if manifest.task == "listening" and listens_for(manifest, model.manifest):
                return Judge(model.manifest, self._listener(name), strictness)
        return Judge(model.manifest, None, strictness)

    def _listener(self, name: str) -> Listener:
        with self._loading:
            if name not in self._listeners:
                self._listeners[name] = Listener(self.catalogue.folders[name], self.runtime)
            return self._listeners[name]

    def warm_up(self) -> None:
        """Loads, checks and runs every model that it uses, so that no request is the slow first one."""
        pronunciations("ready")
        for name, manifest in self.catalogue.manifests.items():
            if manifest.task == "listening":
                self._listener(name)
        for model in map(self.model, self._manifests):
            if model.takes_audio:
                model.from_samples(np.zeros(SAMPLE_RATE // 2, np.float32))
            else:
                model.from_phones([Phone(model.manifest.inventory[0], 0, 0.5)])

    def invert(
        self,
        audio: Audio | None = None,
        *,
        text: str | None = None,
        phonemes: Phonemes | None = None,
        textgrid: bytes | None = None,
        tier: str | None = None,
        alphabet: Alphabet | None = None,
        dialect: Dialect | None = None,
        model: str | None = None,
    ) -> Inversion:
        """Shapes for audio, for one of text, phonemes and a TextGrid, or for audio with one of those.

        With both, the phones are aligned to the audio, and the shapes come from the sound unless a phoneme
        model is named.
        """
        chosen = self.model(model or (DEFAULT_PHONEME_MODEL if audio is None else DEFAULT_AUDIO_MODEL))
        reader = PhonemeReader(chosen.notation, alphabet, dialect)
        script = read_script(reader, self.limits, text, phonemes, textgrid, tier)
        if audio is None:
            if script is None:
                raise InputError("There is nothing to invert. Send audio, text, phonemes or a TextGrid.")
            drawn = chosen.from_phones(script.phones or self._typical_phones(script, chosen))
            return replace(drawn, guessed=script.guessed)
        samples = self._samples(audio, self.limits)
        if script is None:
            return chosen.from_samples(samples)

        seconds = len(samples) / SAMPLE_RATE
        inversion = chosen.from_samples(samples) if chosen.takes_audio else None
        if script.phones:
            phones, mismatches = script.phones_within(seconds), []
        else:
            recogniser = self._recogniser(chosen, script.symbols)
            heard = inversion if inversion and recogniser is chosen else recogniser.from_samples(samples)
            assert heard.log_posteriors is not None
            aligned = align(heard.log_posteriors, script, recogniser.manifest.inventory, heard.frame_rate)
            phones, mismatches = cut_to(aligned.phones, seconds), aligned.mismatches
        inversion = inversion or chosen.from_phones(phones, seconds)
        return replace(inversion, phones=phones, guessed=script.guessed, mismatches=mismatches)

    def compare(
        self,
        attempt: Audio,
        *,
        text: str | None = None,
        phonemes: Phonemes | None = None,
        recording: Audio | None = None,
        choices: str | Sequence[str] | None = None,
        focus: str | Sequence[str] | None = None,
        accept: Accept | None = None,
        alphabet: Alphabet | None = None,
        dialect: Dialect | None = None,
        strictness: Strictness = "normal",
        model: str | None = None,
    ) -> Comparison:
        """An attempt against text, phonemes, choices, or a model recording with or without its words."""
        chosen = self.model(model or DEFAULT_AUDIO_MODEL)
        reader = PhonemeReader(chosen.notation, alphabet, dialect)
        script = read_script(reader, self.limits, text, phonemes)
        targets = read_targets(
            reader, self.limits, script, choices, focus, accept, recorded=recording is not None
        )
        recogniser = self._recogniser(chosen, targets.symbols)
        judge = self.judge(recogniser, strictness)
        if recording is not None:
            heard = self._hear(attempt, "attempt", recogniser, judge)
            example = self._hear(recording, "target", recogniser, judge)
            return compare_with_recording(heard, example, judge, targets.script, targets.focus)
        drawer = self._drawer(chosen, recogniser, targets.symbols)
        heard = self._hear(attempt, "attempt", recogniser, judge)
        if targets.script:
            return compare_with_transcript(heard, targets.script, judge, drawer, targets.focus)
        return compare_with_choices(heard, targets.choices, judge, drawer, targets.focus)

    def _hear(self, audio: Audio, role: str, recogniser: InversionModel, judge: Judge) -> Hearing:
        seconds = min(self.limits.max_seconds, self.limits.max_compare_seconds)
        try:
            samples = self._samples(audio, self.limits.model_copy(update={"max_seconds": seconds}))
        except InputError as error:
            raise type(error)(f"In the {role}: {error}") from error
        return judge.hear(recogniser.from_samples(samples), samples)

    @staticmethod
    def _samples(audio: Audio, limits: Limits) -> Floats:
        if isinstance(audio, np.ndarray):
            return convert_samples(audio, SAMPLE_RATE, limits)
        return decode_audio(audio, limits)

    def _typical_phones(self, script: Script, model: InversionModel) -> list[Phone]:
        manifest = model.manifest
        phones = with_typical_times(usual_symbols(script.transcript), manifest.durations, manifest.frame_rate)
        self.limits.check_seconds(phones[-1].end, f"The sequence, which takes {phones[-1].end:.0f} s to say,")
        return phones

    def _recogniser(self, chosen: InversionModel, symbols: set[str]) -> InversionModel:
        """The audio model that tells where each phoneme lies."""
        if found := self._companion(chosen, DEFAULT_AUDIO_MODEL, symbols, lambda model: model.hears_phonemes):
            return found
        raise InputError(
            f"No audio model here recognises the phonemes of {chosen.name}, so they cannot be aligned. "
            "Send a TextGrid or timed phonemes, or add an audio model trained on the same corpus."
        )

    def _drawer(
        self, chosen: InversionModel, recogniser: InversionModel, symbols: set[str]
    ) -> InversionModel:
        """The phoneme model that draws a target on the same anatomy as the attempt."""

        def suits(model: InversionModel) -> bool:
            return not model.takes_audio and model.manifest.fixed == recogniser.manifest.fixed

        if found := self._companion(chosen, DEFAULT_PHONEME_MODEL, symbols, suits):
            return found
        raise InputError(
            f"No phoneme model here shares the anatomy and the phonemes of {recogniser.name}. "
            "Send a model recording as the target, or add a phoneme model trained on the same corpus."
        )

    def _companion(
        self,
        chosen: InversionModel,
        default: str,
        symbols: set[str],
        suits: Callable[[InversionModel], bool],
    ) -> InversionModel | None:
        """The chosen model if it suits; else the default one, or another, of its language and symbols."""
        names = sorted(
            self._manifests,
            key=lambda name: (name != chosen.name, name != default, bool(self._manifests[name].live)),
        )
        fitting = (
            name
            for name in names
            if self._manifests[name].language == chosen.manifest.language
            and symbols.issubset(self._manifests[name].inventory)
        )
        return next(filter(suits, map(self.model, fitting)), None)
