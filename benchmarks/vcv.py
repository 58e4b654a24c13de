"""A 1 s MRI clip through the classifier, in turns with the paper's network in PyTorch at 224 px.

    python benchmarks/vcv.py

The classifier is timed from a file's bytes to its reply. The paper's network is timed from decoded frames,
with untrained weights, at its best thread count.
"""

import numpy as np
import torch
from harness import in_turns, machine, print_table
from transformers import ResNetConfig, ResNetModel

from vocaltract.http.quota import usable_cores
from vocaltract.model_folder.catalogue import DEFAULT_VCV_MODEL, SHIPPED
from vocaltract.mri.classifier import VcvModel
from vocaltract.mri.labels import LABELS
from vocaltract.mri.token_frames import PAPER_FRAMES
from vocaltract_training.mri.paper import Backbone, Head
from vocaltract_training.mri.phantom import encode_video, phantom_frames


def main() -> None:
    model = VcvModel(SHIPPED / DEFAULT_VCV_MODEL)
    backbone = Backbone(ResNetModel(ResNetConfig()), 224).to(memory_format=torch.channels_last)
    paper = torch.nn.Sequential(backbone, Head(backbone.features, len(LABELS))).eval()
    frames = torch.from_numpy(phantom_frames(PAPER_FRAMES)[None] / np.float32(255))

    @torch.inference_mode()
    def run_paper(threads: int) -> None:
        torch.set_num_threads(threads)
        paper(frames)

    clips = {
        "1 s, 84 px, 83 frames/s": encode_video(phantom_frames(83, 84), 83),
        "1 s, 68 px, 23 frames/s": encode_video(phantom_frames(23, 68), 23),
        "1 s, 512 px, 100 frames/s": encode_video(phantom_frames(100, 512), 100),
    }
    calls = {name: lambda data=data: model.classify(data).as_dict() for name, data in clips.items()}
    papers = {f"paper {count}": lambda count=count: run_paper(count) for count in {1, usable_cores()}}
    times = in_turns(calls | papers, rounds=3)
    baseline = min(times[name] for name in papers)
    print(machine())
    print_table(
        "VCV classification, one thread",
        ["MP4 clip", "vocaltract, ms", "Paper's network, ms", "Times faster"],
        [[name, times[name], baseline, baseline / times[name]] for name in clips],
    )


if __name__ == "__main__":
    main()
