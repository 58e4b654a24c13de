"""What the classifier says about a video."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from vocaltract.export.textgrid import textgrid_of
from vocaltract.mri.labels import consonant_of, place_of, vowel_of

NO_MATCH = "no match"
TOKEN_COLUMNS = ("start", "end", "label", "probability", "vowel", "consonant", "place", "voicing")
_TOP = 10


@dataclass(frozen=True)
class Token:
    """One VCV utterance. Every mapping is from a name to its probability, best first."""

    start: float
    end: float
    probabilities: dict[str, float]
    voicing: float | None = None
    """Probability that the consonant is voiced, by picture and sound, if sound was asked for."""
    match: bool = True
    """False for running speech or another kind of token, to which `label` is only the nearest."""

    @property
    def label(self) -> str:
        return next(iter(self.probabilities))

    @property
    def vowel(self) -> dict[str, float]:
        return self._summed_by(vowel_of)

    @property
    def consonant(self) -> dict[str, float]:
        return self._summed_by(consonant_of)

    @property
    def place(self) -> dict[str, float]:
        return self._summed_by(place_of)

    def as_dict(self) -> dict[str, Any]:
        best = list(self.probabilities.items())[:_TOP]
        return {
            "label": self.label,
            "match": self.match,
            "start": round(self.start, 3),
            "end": round(self.end, 3),
            "top": [{"label": label, "probability": probability} for label, probability in best],
            "vowel": self.vowel,
            "consonant": self.consonant,
            "place": self.place,
            "voicing": self.voicing,
        }

    def as_row(self) -> tuple[object, ...]:
        """The cells of `TOKEN_COLUMNS`."""
        times = round(self.start, 3), round(self.end, 3)
        if not self.match:
            return *times, NO_MATCH, *[None] * (len(TOKEN_COLUMNS) - 3)
        parts = (next(iter(part), None) for part in (self.vowel, self.consonant, self.place))
        voicing = None if self.voicing is None else round(self.voicing, 3)
        return *times, self.label, round(self.probabilities[self.label], 3), *parts, voicing

    def _summed_by(self, part_of: Callable[[str], str | None]) -> dict[str, float]:
        sums: dict[str, float] = {}
        for label, probability in self.probabilities.items():
            if part := part_of(label):
                sums[part] = min(1.0, sums.get(part, 0.0) + probability)
        return best_first(sums)


@dataclass(frozen=True)
class Classification:
    """A video's tokens in time order: one for a cut clip, and never none."""

    model: str
    frame_rate: float
    duration: float
    tokens: list[Token]

    @property
    def label(self) -> str:
        """The label of the first token, which in a cut clip is the only one."""
        return self.tokens[0].label

    @property
    def match(self) -> bool:
        """Whether the first token is one of the labels at all."""
        return self.tokens[0].match

    def as_dict(self) -> dict[str, Any]:
        """The JSON reply: the first token's fields, then every token under `tokens`."""
        return {
            "model": self.model,
            **self.tokens[0].as_dict(),
            "frame_rate": round(self.frame_rate, 3),
            "duration": round(self.duration, 3),
            "tokens": [token.as_dict() for token in self.tokens],
        }

    def as_textgrid(self) -> str:
        """A Praat TextGrid with the tiers `vcv` and `probability`."""
        texts: dict[str, Callable[[Token], str]] = {
            "vcv": lambda token: token.label if token.match else NO_MATCH,
            "probability": lambda token: f"{token.probabilities[token.label]:.2f}" if token.match else "",
        }
        tiers = {
            name: [(each.start, each.end, text(each)) for each in self.tokens] for name, text in texts.items()
        }
        return textgrid_of(tiers, self.duration, decimals=3)


def best_first(probabilities: dict[str, float]) -> dict[str, float]:
    return dict(sorted(probabilities.items(), key=lambda item: -item[1]))
