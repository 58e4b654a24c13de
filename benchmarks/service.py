"""Runs the service's benchmarks, and prints their tables in Markdown."""

import traceback
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import against_baseline
import every_job
import live_streams
import many_clients
import typer
from harness import machine

from vocaltract.media.audio import decode_audio


class Part(StrEnum):
    baseline = "baseline"
    jobs = "jobs"
    load = "load"
    live = "live"


def main(
    speech: Annotated[Path, typer.Argument(help="A recording of speech, best 10 s or longer.", exists=True)],
    video: Annotated[Path | None, typer.Option(help="An MRI clip of one VCV token.", exists=True)] = None,
    only: Annotated[list[Part] | None, typer.Option(help="Run only this part.")] = None,
    effort: Annotated[float, typer.Option(help="Scales repeats and durations.", min=0.01)] = 1,
) -> None:
    samples = decode_audio(speech.read_bytes())
    parts = {
        Part.baseline: lambda: against_baseline.run(samples, effort),
        Part.jobs: lambda: every_job.run(samples, video, effort),
        Part.load: lambda: many_clients.run(samples, effort),
        Part.live: lambda: live_streams.run(samples, effort),
    }
    print(machine())
    failed = False
    for part in only or Part:
        try:
            parts[part]()
        except Exception:  # The other parts still run.
            traceback.print_exc()
            failed = True
    raise typer.Exit(failed)


if __name__ == "__main__":
    typer.run(main)
