"""Builds the shipped VCV classifier from the data folder."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import numpy as np
import rich
import torch
from PIL import Image
from pydantic import TypeAdapter
from safetensors.torch import load_file
from torch import nn

from vocaltract.cli.output import whole_file
from vocaltract.model_folder.catalogue import DEFAULT_VCV_MODEL
from vocaltract.mri.classifier import VcvModel
from vocaltract.mri.registration import Locator, refine, register
from vocaltract.phonemes.symbols import Phone
from vocaltract_training.common.model_writer import record_scores, staged_model, write_weights
from vocaltract_training.corpus.clips import by_video
from vocaltract_training.evaluation.vcv_predictions import CONDITIONS, predict
from vocaltract_training.evaluation.vcv_scores import accuracy_table, score
from vocaltract_training.mri.atlas import fit_to_atlas
from vocaltract_training.mri.examples import Source
from vocaltract_training.mri.locator_training import PlacedHead, as_locator, train_locator
from vocaltract_training.mri.lrcn_training import calibrate, train_lrcn
from vocaltract_training.mri.model_folder import export_ensemble, export_locator
from vocaltract_training.mri.networks import Ensemble, LocatorNetwork, Lrcn
from vocaltract_training.mri.sentence_alignment import align_sentences
from vocaltract_training.mri.sentence_examples import AlignedSentence, SentenceExamples
from vocaltract_training.mri.token_examples import TokenExamples
from vocaltract_training.public_data.sentence_videos import Sentence, read_sentences
from vocaltract_training.public_data.vcv_speakers import training_clips, unseen_clips

SOURCES = (
    "USC 75-speaker corpus (Lim et al. 2021), VCV recordings of sub001; reported CC BY 4.0",
    "USC-TIMIT (Narayanan et al. 2014), sentence videos and tissue masks; reported CC BY 4.0",
    "ArtSpeech (Isaieva et al. 2021), six still frames, for the locator only; reported CC0",
)
HELD_OUT = ("F5", "M5")
_Network = TypeVar("_Network", bound=nn.Module)
_ALIGNMENTS = TypeAdapter(list[tuple[list[list[float]], list[Phone]]])


@dataclass(frozen=True)
class Schedule:
    locator_steps: tuple[int, int] = (1200, 900)
    """On the masked speakers, then with the heads that this first locator placed."""
    sentence_steps: int = 1500
    mixed_steps: int = 4800
    members: int = 1


SHIPPED_SCHEDULE = Schedule()


def rebuild_vcv(data: Path, work: Path, models: Path, schedule: Schedule = SHIPPED_SCHEDULE) -> None:
    """Trains the shipped model, writes `models/vcv`, and records its scores on the test speaker."""
    folder = models / DEFAULT_VCV_MODEL
    locator, ensemble = train_networks(data, work / DEFAULT_VCV_MODEL, schedule)
    with staged_model(folder) as staged:
        export_locator(locator, staged)
        export_ensemble(ensemble, staged, SOURCES)
    model, clips = VcvModel(folder), unseen_clips(data)
    scores = {condition: score(*predict(model, clips, condition)) for condition in CONDITIONS}
    rich.print(accuracy_table(scores))
    record_scores(folder, scores)


def train_networks(
    data: Path, work: Path, schedule: Schedule = SHIPPED_SCHEDULE
) -> tuple[LocatorNetwork, Ensemble]:
    """Each finished stage is kept in `work`, so an interrupted run goes on from there."""
    locator = _stage(work / "locator.safetensors", LocatorNetwork, lambda: _locator(data, schedule))
    aligned = _aligned(work / "sentences.json", read_sentences(data), as_locator(locator))
    sentences = SentenceExamples([each for each in aligned if not each.session.endswith(HELD_OUT)])
    tokens = TokenExamples(training_clips(data), as_locator(locator))
    spliced, running = sentences.spliced_vcv, sentences.running_speech
    first: list[Source] = [*[spliced] * 11, *[running] * 4]
    second: list[Source] = [*[spliced] * 7, *[running] * 3, *[tokens.token] * 5, tokens.between_tokens]

    def member(seed: int) -> Lrcn:
        def trained(network: Lrcn, sources: list[Source], steps: int, rate: float) -> Lrcn:
            torch.manual_seed(seed + steps)
            train_lrcn(network, sources, steps, seed + steps, rate)
            return network

        torch.manual_seed(seed)
        first_file, second_file = (work / f"member{seed}{name}.safetensors" for name in ("-sentences", ""))
        early = _stage(first_file, Lrcn, lambda: trained(Lrcn(), first, schedule.sentence_steps, 3e-3))
        return _stage(second_file, Lrcn, lambda: trained(early, second, schedule.mixed_steps, 2e-3))

    ensemble = Ensemble([member(seed) for seed in range(schedule.members)]).eval()
    strangers = SentenceExamples([each for each in aligned if each.session.endswith(HELD_OUT)], strength=0)
    print("Spliced tokens of the held-out speakers:", calibrate(ensemble, strangers.spliced_vcv))
    return locator, ensemble


def _stage(path: Path, kind: type[_Network], train: Callable[[], _Network]) -> _Network:
    if not path.is_file():
        write_weights(path, train().state_dict())
    network = kind()
    network.load_state_dict(load_file(path))
    return network.eval()


def _locator(data: Path, schedule: Schedule) -> LocatorNetwork:
    masked = [(each, masks) for each in read_sentences(data) if (masks := each.mean_masks()) is not None]
    speakers: dict[str, list[PlacedHead]] = {}
    for (sentence, _), placement in zip(masked, fit_to_atlas(np.array([m for _, m in masked])), strict=True):
        speakers.setdefault(sentence.speaker, []).append(PlacedHead(sentence.video.frames, placement))
    torch.manual_seed(0)
    network = LocatorNetwork()
    train_locator(network, list(speakers.values()), schedule.locator_steps[0])

    def placed(frames: np.ndarray) -> PlacedHead:
        return PlacedHead(frames, register(frames.mean(0, dtype=np.float32), as_locator(network)).placement)

    recordings = [placed(video.frames[::3]) for video, _ in by_video(training_clips(data))]
    stills = [
        placed(np.asarray(Image.open(path).convert("L").resize((128, 128), Image.Resampling.HAMMING))[None])
        for path in sorted((data / "artspeech-stills").glob("*.png"))
    ]
    train_locator(network, [*speakers.values(), *[recordings, stills] * 2], schedule.locator_steps[1])
    return network


def _aligned(path: Path, sentences: list[Sentence], locator: Locator) -> list[AlignedSentence]:
    if not path.is_file():
        firsts = {sentence.session: sentence.video for sentence in reversed(sentences)}
        starts = {name: register(video.mean_frame(), locator).placement for name, video in firsts.items()}
        placements = [
            refine(each.video.mean_frame(), starts[each.session], locator).placement for each in sentences
        ]
        found = zip(np.array(placements).tolist(), align_sentences(sentences, placements), strict=True)
        with whole_file(path) as file:
            file.write(_ALIGNMENTS.dump_json(list(found)))
    kept = _ALIGNMENTS.validate_json(path.read_bytes())
    return [
        AlignedSentence(sentence.session, sentence.video, np.array(placement), phones)
        for sentence, (placement, phones) in zip(sentences, kept, strict=True)
    ]
