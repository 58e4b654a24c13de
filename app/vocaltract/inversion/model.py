"""One inversion model: its graph, and the steps before and after it."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from vocaltract.errors import InputError, ModelError
from vocaltract.inversion.encoder import ENCODER_FILE, Encoder
from vocaltract.inversion.result import Inversion, Source
from vocaltract.model_folder.catalogue import read_manifest
from vocaltract.model_folder.graphs import DEFAULT_RUNTIME, Runtime, check_axes, open_session, trial_run
from vocaltract.model_folder.manifest import GRAPH_FILE, InversionManifest
from vocaltract.phonemes.alphabets.notation import Notation
from vocaltract.phonemes.recognition import recognise
from vocaltract.phonemes.symbols import UNKNOWN, Phone
from vocaltract.phonemes.timing import cut_to, frame_indices, frames_of
from vocaltract.tract.contact import GESTURES, MOVED_PARTS, Contact
from vocaltract.tract.parts import POINTS
from vocaltract.tract.variables import TractVariables
from vocaltract.units import SAMPLE_RATE, Floats

# So many frames at a time keep the working arrays in the processor's cache.
_CONTACT_FRAMES = 1024


class InversionModel:
    """A loaded model folder. It keeps no state between calls, so threads may share it."""

    def __init__(self, folder: Path, runtime: Runtime = DEFAULT_RUNTIME) -> None:
        self.name = folder.absolute().name
        self.manifest = manifest = read_manifest(folder, InversionManifest)
        self.session = open_session(folder / GRAPH_FILE, runtime)
        self.fixed = {name: np.array(line, np.float32) for name, line in manifest.fixed.items()}
        self._outputs = [each.name for each in self.session.get_outputs() if each.name != "next_state"]
        self._encoder: Encoder | None = None
        if manifest.input == "wav2vec2":
            self._encoder = Encoder(open_session(folder / ENCODER_FILE, runtime))
        with trial_run(folder):
            self._check_graph()
        self.contact = Contact(manifest) if manifest.contact else None
        self.notation = Notation(manifest.inventory, manifest.language)
        self.tract_variables = TractVariables(manifest.fixed)

    @property
    def takes_audio(self) -> bool:
        return self.manifest.input != "phonemes"

    @property
    def hears_phonemes(self) -> bool:
        return self.takes_audio and "log_posteriors" in self._outputs

    def from_samples(self, samples: Floats) -> Inversion:
        """Shapes for 16 kHz mono samples, with the phones that the model hears in them."""
        if not self.takes_audio:
            raise InputError(f"{self.name} is a phoneme model. Send phonemes, text or a TextGrid to it.")
        outputs = self._run(self._audio_inputs(samples))
        phones = []
        if self.hears_phonemes:
            phones = recognise(outputs["log_posteriors"], self.manifest.inventory, self.manifest.frame_rate)
        return self._inversion(outputs, "audio", cut_to(phones, len(samples) / SAMPLE_RATE))

    def from_phones(self, phones: Sequence[Phone], seconds: float = 0) -> Inversion:
        """Shapes for timed phones of the model's inventory, in order, and for at least so many seconds.

        Gaps are silence. Unknown speech has no confidence.
        """
        if self.takes_audio:
            raise InputError(f"{self.name} is an audio model. Send a recording, or choose a phoneme model.")
        inventory = self.manifest.inventory
        indices = frame_indices(phones, inventory, self.manifest.frame_rate, seconds)
        outputs = self._run(self._phoneme_inputs(indices))
        for phone in phones:
            if phone.symbol == UNKNOWN and UNKNOWN not in inventory:
                confidence = outputs.setdefault("confidence", np.ones(len(indices), np.float32))
                confidence[frames_of(phone, self.manifest.frame_rate)] = 0
        return self._inversion(outputs, "phonemes", list(phones))

    def _check_graph(self) -> None:
        """A graph need not state its sizes, so it is run. An inventory one short would shift every phone."""
        manifest, count = self.manifest, self.manifest.frame_rate // 5 + 1
        if self.takes_audio:
            inputs = self._audio_inputs(np.zeros(count * SAMPLE_RATE // manifest.frame_rate, np.float32))
        else:
            inputs = self._phoneme_inputs(np.zeros(count, np.intp))
        outputs = self._graph_outputs(inputs)
        parts = len(manifest.articulators) + len(manifest.outlines), "articulators and outlines"
        frames = count, "frames in a test at its `frame_rate`"
        check_axes(outputs, "shapes", parts, frames, (POINTS, "points"), (2, "coordinates"))
        if self.hears_phonemes:
            check_axes(outputs, "log_posteriors", frames, (len(manifest.inventory), "symbols of `inventory`"))
        if manifest.contact:
            check_axes(outputs, "closures", frames, (len(GESTURES), "gestures"))
            if missing := MOVED_PARTS - {*manifest.articulators} or {"hard_palate"} - manifest.fixed.keys():
                raise ModelError(f"`contact` needs the part {min(missing)}.")

    def _phoneme_inputs(self, indices: NDArray[np.intp]) -> dict[str, Floats]:
        return {"phonemes": np.eye(len(self.manifest.inventory), dtype=np.float32)[None, indices]}

    def _audio_inputs(self, samples: Floats) -> dict[str, Floats]:
        if self._encoder is not None:
            posteriors = self._encoder(samples)
            return {"posteriors": posteriors.reshape(1, *posteriors.shape[-2:])}
        if (live := self.manifest.live) is None:
            return {"samples": samples[None]}
        hop = SAMPLE_RATE // self.manifest.frame_rate
        last_frame = (len(samples) - 1) // hop * hop
        padded = np.pad(samples, (live.before, live.after))[: live.before + last_frame + live.after]
        return {"samples": padded[None], "state": np.zeros((1, live.state_size), np.float32)}

    def _graph_outputs(self, inputs: dict[str, Floats]) -> dict[str, Floats]:
        """Without their batch axis."""
        batched = zip(self._outputs, self.session.run(self._outputs, inputs), strict=True)
        return {name: each[:, 0] if name == "shapes" else each[0] for name, each in batched}

    def _run(self, inputs: dict[str, Floats]) -> dict[str, Floats]:
        outputs = self._graph_outputs(inputs)
        if self.contact is not None:
            for start in range(0, len(outputs["closures"]), _CONTACT_FRAMES):
                frames = slice(start, start + _CONTACT_FRAMES)
                self.contact.apply(outputs["shapes"][:, frames], outputs["closures"][frames])
        return outputs

    def _inversion(self, outputs: dict[str, Floats], source: Source, phones: list[Phone]) -> Inversion:
        count = len(self.manifest.articulators)
        contours = dict(zip(self.manifest.articulators, outputs["shapes"][:count], strict=True))
        outlines = dict(zip(self.manifest.outlines, outputs["shapes"][count:], strict=True))
        return Inversion(
            model=self.name,
            source=source,
            frame_rate=self.manifest.frame_rate,
            contours=contours,
            outlines=outlines,
            fixed={name: line.copy() for name, line in self.fixed.items()},
            tract_variables=self.tract_variables(contours, outlines),
            phones=phones,
            voicing=outputs.get("voicing"),
            confidence=outputs.get("confidence"),
            log_posteriors=outputs.get("log_posteriors"),
        )
