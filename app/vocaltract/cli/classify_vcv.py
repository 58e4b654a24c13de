"""`vocaltract classify-vcv`."""

import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, BinaryIO, Literal, get_args

import typer

from vocaltract.cli import folders
from vocaltract.cli.output import plan_output, suffix_of, whole_file
from vocaltract.cli.terminal import ModelOption, ModelsDirOption, OutputOption, OverwriteOption, describe, say
from vocaltract.errors import InputError

if TYPE_CHECKING:
    from vocaltract.mri.classification import Classification

Format = Literal["json", "textgrid", "csv"]


def classify_vcv(
    video: Annotated[
        Path,
        typer.Argument(
            exists=True, help="MP4, AVI, WebM, GIF, DICOM, a zip of frames or .npy; or a folder of them."
        ),
    ],
    output: OutputOption = None,
    form: Annotated[
        Format | None,
        typer.Option("--format", "-f", help="Unset: as the output's name ends, or json; for a folder, csv."),
    ] = None,
    fps: Annotated[
        float | None, typer.Option(help="Frames a second, if the file's rate is wrong or missing.")
    ] = None,
    split: Annotated[
        bool | None, typer.Option(help="Look for several tokens, or take the video as one. Unset: by length.")
    ] = None,
    use_sound: Annotated[
        bool, typer.Option("--use-sound", help="Settle voicing (p/b, t/d, k/g) from the sound track.")
    ] = False,
    model: ModelOption = None,
    models_dir: ModelsDirOption = None,
    overwrite: OverwriteOption = False,
) -> None:
    """Labels for the vowel-consonant-vowel tokens in a real-time MRI clip, a whole recording or a folder."""
    from vocaltract.cli.formats import write_json
    from vocaltract.export.table import write_rows
    from vocaltract.library import vcv
    from vocaltract.limits import Limits
    from vocaltract.mri.classification import TOKEN_COLUMNS

    limits, root, path = Limits.from_environment(), video.resolve(), None

    def classify(source: Path) -> "Classification":
        return vcv.classify_vcv(
            source,
            fps=fps,
            split=split,
            use_sound=use_sound,
            model=model,
            models_dir=models_dir,
            limits=limits,
        )

    def job(source: Path, file: BinaryIO) -> None:
        result = classify(source)
        if form == "csv":
            write_rows(
                file, [("video", *TOKEN_COLUMNS), *((source.name, *each.as_row()) for each in result.tokens)]
            )
        elif form == "textgrid":
            file.write(result.as_textgrid().encode())
        else:
            write_json(result.as_dict(), file, indented=True)

    if root.is_dir() and form not in (None, "csv"):
        results = folders.results_folder(root, output, "labels")
        videos = dict.fromkeys(folders.videos_in(root, results), ())
        folders.run_folder(job, videos, root, results, suffix_of(form or ""), overwrite)
        return
    if output:
        form, stem = ("csv", root.name) if root.is_dir() else (form, video.stem)
        path, form = plan_output(
            output, get_args(Format), form, stem=stem, inputs=[video], overwrite=overwrite
        )
    if root.is_dir():
        _tabulate(classify, root, path)
    else:
        with _opened(path) as file:
            job(video, file)


def _opened(path: Path | None) -> AbstractContextManager[BinaryIO]:
    return whole_file(path) if path else nullcontext(sys.stdout.buffer)


def _tabulate(classify: "Callable[[Path], Classification]", folder: Path, path: Path | None) -> None:
    """One table for all videos. One that cannot be read keeps a row, so that no count silently shrinks."""
    from vocaltract.export.table import write_rows
    from vocaltract.mri.classification import TOKEN_COLUMNS

    videos, failed = folders.videos_in(folder), 0
    rows: list[tuple[object, ...]] = [("video", *TOKEN_COLUMNS)]
    for video in folders.in_turn(videos, "Labelling"):
        name = video.relative_to(folder).as_posix()
        try:
            rows += [(name, *token.as_row()) for token in classify(video).tokens]
        except (InputError, OSError) as error:
            say(f"{name}: {describe(error)}")
            rows.append((name, *[None] * len(TOKEN_COLUMNS)))
            failed += 1
    say(f"Labelled {len(videos) - failed} of {len(videos)} videos.")
    if failed < len(videos):
        with _opened(path) as file:
            write_rows(file, rows)
    if failed:
        raise typer.Exit(1)
