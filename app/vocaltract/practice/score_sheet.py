"""A summary as a table for a spreadsheet."""

import codecs
import io
from collections.abc import Mapping

from vocaltract.export.table import write_rows
from vocaltract.practice.summary import Summary, Tally

_COUNTS = ("right", "wrong", "unsure", "percent_correct")
_COLUMNS = ("sound", "position", *_COUNTS, "heard", "processes", "words_wrong")


def score_sheet(summary: Summary) -> bytes:
    """A row for each sound and position, then the totals. The byte order mark makes spreadsheets read IPA."""
    rows: list[tuple[object, ...]] = [_COLUMNS]
    for each in summary.by_sound:
        errors = listed(each.heard), listed(each.processes), ", ".join(each.words_wrong)
        rows.append((each.symbol, each.position, *_counts(each), *errors))
    rows.append(("all consonants", "", *_counts(summary.consonants), "", "", ""))
    file = io.BytesIO()
    write_rows(file, rows)
    return codecs.BOM_UTF8 + file.getvalue()


def listed(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{name} ({count})" for name, count in counts.items())


def _counts(tally: Tally) -> list[object]:
    return [getattr(tally, name) for name in _COUNTS]
