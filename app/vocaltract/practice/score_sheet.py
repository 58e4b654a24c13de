"""A summary as a table for a spreadsheet."""

import csv
import io
from collections.abc import Mapping

from vocaltract.practice.summary import Summary, Tally

_COLUMNS = (
    "sound",
    "position",
    "right",
    "wrong",
    "unsure",
    "percent_correct",
    "heard",
    "processes",
    "words_wrong",
)
_FORMULA_STARTS = ("=", "+", "-", "@")


def score_sheet(summary: Summary) -> bytes:
    """A row for each sound and position, then the totals. The byte order mark makes spreadsheets read IPA."""
    rows: list[tuple[object, ...]] = [
        (
            *(_as_text(each.symbol), each.position, *_numbers(each)),
            *map(_as_text, (listed(each.heard), listed(each.processes), ", ".join(each.words_wrong))),
        )
        for each in summary.by_sound
    ]
    rows.append(("all consonants", "", *_numbers(summary.consonants), "", "", ""))
    text = io.StringIO()
    csv.writer(text).writerows([_COLUMNS, *rows])
    return text.getvalue().encode("utf-8-sig")


def _numbers(tally: Tally) -> tuple[object, ...]:
    return tally.right, tally.wrong, tally.unsure, tally.percent_correct


def listed(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{name} ({count})" for name, count in counts.items())


def _as_text(cell: str) -> str:
    return f"'{cell}" if cell.startswith(_FORMULA_STARTS) else cell
