"""Writing a Praat TextGrid."""

from collections.abc import Iterable, Mapping

from praatio.utilities.textgrid_io import getTextgridAsStr

Interval = tuple[float, float, str]


def textgrid_of(tiers: Mapping[str, Iterable[Interval]], seconds: float, decimals: int = 6) -> str:
    """Interval tiers from 0 to `seconds`. Each interval is cut to lie there, and after the one before it."""
    seconds = round(seconds, decimals)

    def entries(intervals: Iterable[Interval]) -> list[Interval]:
        kept: list[Interval] = []
        for start, end, text in intervals:
            start, end = (
                max(round(start, decimals), kept[-1][1] if kept else 0),
                min(round(end, decimals), seconds),
            )
            if end > start:
                kept.append((start, end, text))
        return kept

    extent = {"xmin": 0, "xmax": seconds}
    listed = [
        {"class": "IntervalTier", "name": name, "entries": entries(intervals), **extent}
        for name, intervals in tiers.items()
    ]
    return str(getTextgridAsStr({"tiers": listed, **extent}, "long_textgrid", includeBlankSpaces=True))
