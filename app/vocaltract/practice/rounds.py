"""One pass through the target, with a ruling on each of its sounds and on each sound added."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, takewhile

from vocaltract.phonemes.sounds import VOWELS
from vocaltract.phonemes.symbols import SILENCE, Phone
from vocaltract.practice.evidence import places_in
from vocaltract.practice.hearing import Hearing
from vocaltract.practice.judge import Judge, Ruling, Standard, lowered
from vocaltract.practice.other_words import is_far, not_said
from vocaltract.practice.said import NOT_FOUND, Extra, Said, Saying
from vocaltract.practice.search.graph import TargetGraph
from vocaltract.practice.search.takes import Take

_CUT_OFF = Ruling(None, "unsure", 0, "cannot tell: the recording stops before the word does")

# How far the rest of its word may lower a score. It was chosen on experts' marks of validation speakers.
_CONTEXT = 0.8


@dataclass(frozen=True)
class Round:
    takes: list[Take]  # of the words that were found
    saying: Saying

    @property
    def frames(self) -> range:
        return range(self.takes[0].frames.start, self.takes[-1].frames.stop) if self.takes else range(0)

    @property
    def nearness(self) -> float:
        return sum(each.ruling.score for each in self.saying.sounds)

    @property
    def is_far(self) -> bool:
        return not self.takes or is_far(self.saying)


def rule_round(
    takes: Sequence[Take],
    graph: TargetGraph,
    attempt: Hearing,
    judge: Judge,
    standards: Mapping[int, Standard],
) -> Round:
    ruled = dict(
        zip((take.word for take in takes), _ruled(takes, graph, attempt, judge, standards), strict=True)
    )
    unsaid = set()
    if len(graph.usual) > 1:
        unsaid = not_said(takes, ruled, attempt)
        ruled = {word: _in_context(saying) for word, saying in ruled.items()}
    words, due = [], 0.0
    for word, (usual, source) in enumerate(zip(graph.usual, graph.sources, strict=True)):
        if word in ruled and word not in unsaid:
            words.append(ruled[word])
            due = max((each.slot.end for each in ruled[word].sounds), default=due)
        else:
            slots = [Phone(each, due, due) for each in usual if each in judge.inventory]
            words.append(Saying([Said(slot, source, NOT_FOUND) for slot in slots], []))
    found, saying = [take for take in takes if take.word not in unsaid], _let_pass(_joined(words))
    is_last = bool(found) and found[-1].frames.stop == len(attempt.likeliest)
    return Round(found, _cut_short(saying) if is_last and attempt.is_cut_off else saying)


def _ruled(
    takes: Sequence[Take],
    graph: TargetGraph,
    attempt: Hearing,
    judge: Judge,
    standards: Mapping[int, Standard],
) -> list[Saying]:
    """A saying for each take. A model recording's script has a word for each of its sounds."""
    numbers = list(accumulate((usual[0] in judge.inventory for usual in graph.usual), initial=0))
    places = places_in(takes, attempt, judge.inventory)
    own = [(take, place) for take, each in zip(takes, places, strict=True) for place in each]
    models = [standards.get(numbers[take.word]) for take, _ in own]
    rulings = iter(judge.rule(attempt, [place for _, place in own], models))
    sayings = []
    for take, each in zip(takes, places, strict=True):
        saying, source = Saying([], []), graph.sources[take.word]
        for place, ruling in zip(each, rulings, strict=False):
            if place.slot.symbol != SILENCE:
                saying.sounds.append(Said(place.slot, source, ruling))
            elif ruling.verdict == "wrong" and ruling.heard:
                saying.extra.append(
                    Extra(replace(place.slot, symbol=ruling.heard), source, len(saying.sounds))
                )
        sayings.append(saying)
    return sayings


def _in_context(word: Saying) -> Saying:
    """In a sentence a word may be misread whole, and then a sound that fits may do so by chance."""
    scores, others = [each.ruling.score for each in word.sounds], len(word.sounds) + len(word.extra) - 1
    shares = [1 - _CONTEXT * (1 - (sum(scores) - score) / others) if others else 1 for score in scores]
    sounds = [
        each._replace(ruling=lowered(each.ruling, share))
        for each, share in zip(word.sounds, shares, strict=True)
    ]
    return Saying(sounds, word.extra)


def _joined(words: Sequence[Saying]) -> Saying:
    whole = Saying([], [])
    for word in words:
        whole.extra.extend([each._replace(after=each.after + len(whole.sounds)) for each in word.extra])
        whole.sounds.extend(word.sounds)
    return whole


def _let_pass(saying: Saying) -> Saying:
    """A consonant alone can hardly be said without a little vowel after it: "buh"."""
    sounds, extra = saying
    is_release = len(sounds) == len(extra) == 1 and extra[0].after and extra[0].phone.symbol in VOWELS
    return Saying(sounds, []) if is_release and sounds[0].slot.symbol not in VOWELS else saying


def _cut_short(saying: Saying) -> Saying:
    """What is missing at the end may have been said after the recording stopped."""
    missing = len(list(takewhile(lambda each: each.ruling.error == "omission", reversed(saying.sounds))))
    kept = len(saying.sounds) - missing
    doubted = [
        each._replace(ruling=_CUT_OFF._replace(score=each.ruling.score)) for each in saying.sounds[kept:]
    ]
    return Saying(saying.sounds[:kept] + doubted, saying.extra)
