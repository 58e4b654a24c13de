"""Builds the shipped inversion models from the data folder. Run again, it carries on where it stopped."""

from pathlib import Path

from vocaltract.model_folder.catalogue import DEFAULT_AUDIO_MODEL, DEFAULT_LIVE_MODEL, DEFAULT_PHONEME_MODEL
from vocaltract_training.common.model_writer import record_scores
from vocaltract_training.corpus.format import INDEX_FILE, Corpus
from vocaltract_training.evaluation.contours import contour_errors
from vocaltract_training.evaluation.report import english_scores
from vocaltract_training.inversion.model_folder import export_run
from vocaltract_training.inversion.trainer import train
from vocaltract_training.public_data.mri_corpus import prepare_mri
from vocaltract_training.public_data.speech_corpus import prepare_speech
from vocaltract_training.rebuild.derived_targets import derived_targets
from vocaltract_training.recipe import PRESETS

REFERENCE_SPEAKER = "F1"
# USC-TIMIT is long but has four voices; the h-V-d words are short but are the only careful vowels.
SOURCE_WEIGHTS = {"usc-timit": 0.55, "speechocean": 0.9, "an4": 1.3, "hillenbrand": 7.0}
DESCRIPTIONS = {
    DEFAULT_PHONEME_MODEL: "English phonemes to contours, learnt from one speaker's real-time MRI.",
    DEFAULT_AUDIO_MODEL: "English speech to contours on one reference anatomy. Its targets were derived.",
    DEFAULT_LIVE_MODEL: "The causal counterpart of the audio model, for streams. Its targets were derived.",
}


def prepare(data: Path, work: Path, speaker: str = REFERENCE_SPEAKER) -> tuple[Corpus, Corpus]:
    """The corpus of real voices and that of one MRI speaker, in `work`."""
    voices, contours = work / "speech", work / f"mri-{speaker}"
    speech = Corpus(voices) if (voices / INDEX_FILE).exists() else prepare_speech(data, voices)
    mri = (
        Corpus(contours) if (contours / INDEX_FILE).exists() else prepare_mri(data, speech, speaker, contours)
    )
    return speech, mri


def rebuild_inversion(data: Path, work: Path, models: Path) -> None:
    speech, mri = prepare(data, work)
    train(mri, PRESETS["phonemes"], work / DEFAULT_PHONEME_MODEL)
    targets = derived_targets(data, speech, work / DEFAULT_PHONEME_MODEL)
    for name, preset in ((DEFAULT_AUDIO_MODEL, "audio"), (DEFAULT_LIVE_MODEL, "live")):
        train(speech, PRESETS[preset].changed(source_weights=SOURCE_WEIGHTS), work / name, targets=targets)
    for name, description in DESCRIPTIONS.items():
        export_run(work / name, models / name, description)
        record_scores(models / name, english_scores(models / name, data, speech))
    phoneme_model = models / DEFAULT_PHONEME_MODEL
    record_scores(phoneme_model, {"contours": contour_errors(phoneme_model, mri).scores()})
