"""The paper's experiment: one network on four inputs, one corpus and one split, and its Table I."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from scipy.stats import ttest_rel

from vocaltract.errors import InputError
from vocaltract_training.common.geometry import Array
from vocaltract_training.common.loop import is_first_process
from vocaltract_training.common.model_writer import record_scores
from vocaltract_training.corpus.format import Corpus
from vocaltract_training.evaluation.contours import ContourErrors, contour_errors
from vocaltract_training.inversion.corpus_recipe import has_audio
from vocaltract_training.inversion.model_folder import export_run
from vocaltract_training.inversion.trainer import train
from vocaltract_training.recipe import Recipe

TABLE_FILE = "table.md"
BASELINE = "mfcc"
VARIANTS: dict[str, dict[str, Any]] = {
    BASELINE: {"input": "mfcc"},
    "wav2vec2": {"input": "wav2vec2"},
    "aligned": {"input": "phonemes", "corrected": False},
    "corrected": {"input": "phonemes", "corrected": True},
}

_SIGNIFICANCE = 0.05


def possible_variants(corpus: Corpus) -> list[str]:
    """Where the corrected segmentation is the only one, it also stands as `phones`, and is not run twice."""
    utterances = corpus.index.utterances
    possible = {
        "mfcc": has_audio(corpus),
        "wav2vec2": has_audio(corpus),
        "aligned": all(each.phones for each in utterances)
        and any(each.phones != each.corrected_phones for each in utterances),
        "corrected": all(each.corrected_phones for each in utterances),
    }
    return [name for name in VARIANTS if possible[name]]


def _p_value(errors: Array, baseline: Array, lengths: Sequence[int]) -> float:
    """Paired over utterances. Neighbouring frames are not independent, and would flatter any difference."""
    if len(lengths) < 2:
        return 1.0
    own, other = (
        [part.mean() for part in np.split(values, np.cumsum(lengths)[:-1])] for values in (errors, baseline)
    )
    return float(np.nan_to_num(ttest_rel(own, other).pvalue, nan=1))


def table_one(results: Mapping[str, ContourErrors], lengths: Sequence[int]) -> str:
    """Markdown. `lengths` are the frames of each test utterance."""
    first = next(iter(results.values()))
    columns = {name: [number] for number, name in enumerate(first.parts)}
    rows = [["", *(title for name in VARIANTS for title in (f"{name} RMSE", "median")), "mean shape"]]
    p_values = {}
    for title, column in (columns | {"**mean**": list(range(len(columns)))}).items():
        cells = dict.fromkeys(VARIANTS, ("", ""))
        for name, result in results.items():
            errors = result.model[:, column]
            if name != BASELINE and BASELINE in results:
                p_values[name] = _p_value(errors, results[BASELINE].model[:, column], lengths)
            star = "†" if p_values.get(name, 1) < _SIGNIFICANCE else ""
            median = np.median(errors, axis=0).mean()
            cells[name] = f"{errors.mean():.2f}{star} ± {errors.std():.2f}", f"{median:.2f}"
        own = (cell for pair in cells.values() for cell in pair)
        rows.append([title.replace("_", " "), *own, f"{first.mean_shape[:, column].mean():.2f}"])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    lines = [f"| {' | '.join(map(str.ljust, row, widths))} |" for row in rows]
    lines += ["", f"Millimetres, on {len(lengths)} test utterances of {sum(lengths):,} frames."]
    if p_values:
        means = ", ".join(f"{name} p = {p:.2g}" for name, p in p_values.items())
        lines.append(f"† p < {_SIGNIFICANCE} against {BASELINE}, t-test paired by utterance. Means: {means}.")
    return "\n".join(lines) + "\n"


def run_experiment(corpus: Corpus, recipe: Recipe, folder: Path, wanted: Sequence[str] = ()) -> str:
    """Leaves the runs, the models and the table in `folder`. Run again, it carries on where it stopped."""
    possible = possible_variants(corpus)
    if impossible := set(wanted) - set(possible):
        raise InputError(f"This corpus has no variant {min(impossible)}. Choose from: {', '.join(possible)}.")
    if not corpus.split("test"):
        raise InputError(f"{corpus.folder} has no test split to score on.")
    if (folder / TABLE_FILE).exists() and not any((folder / "runs" / name).is_dir() for name in VARIANTS):
        raise InputError(f"{folder / TABLE_FILE} exists, and is no experiment's. Choose a new folder.")
    names = [name for name in possible if name in (wanted or possible)]
    for name in names:
        if is_first_process():
            print(f"Variant {name}", flush=True)
        train(corpus, recipe.changed(**VARIANTS[name]), folder / "runs" / name)
    if not is_first_process():
        return ""
    results = {}
    for name in names:
        model = folder / "models" / name
        export_run(folder / "runs" / name, model, f"The {name} variant of the paper's experiment.")
        results[name] = contour_errors(model, corpus)
        record_scores(model, {"contours": results[name].scores()})
    table = table_one(results, [utterance.frames for utterance in corpus.split("test")])
    (folder / TABLE_FILE).write_text(table, encoding="utf-8")
    return table
