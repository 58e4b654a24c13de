"""Measures what `compare` makes of a whole attempt: missing and extra sounds, drills, prompts and lists.

Every word is a real one, as it was said. Drills, prompts and lists are joined from single words.
"""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from vocaltract.inverter import Inverter
from vocaltract.phonemes.sounds import RHOTICS
from vocaltract.phonemes.symbols import SILENCE
from vocaltract.practice.comparison import Comparison
from vocaltract.units import SAMPLE_RATE, Floats
from vocaltract_training.common.model_writer import Scores
from vocaltract_training.evaluation.word_pairs import Symbols, added_at, minimal_pairs, symbols_of
from vocaltract_training.listening.editing import hissed
from vocaltract_training.listening.pieces import pieces_of, script_of
from vocaltract_training.public_data.practice_speech import Attempt

_DRILLS, _PROMPTS, _LISTS, _LISTED = 60, 200, 6, 20


def whole_attempt_scores(
    inverter: Inverter, words: Sequence[Attempt], vocabulary: Sequence[Symbols]
) -> Scores:
    british = [each for each in words if each.source == "british"]
    right = [each for each in words if all(sound.mark for sound in each.sounds)]
    scores = {
        source: _one_sound_apart(inverter, [each for each in right if each.source == source], vocabulary)
        for source in ("speech-commands", "british")
    }
    sayings = defaultdict(list)
    for attempt in right:
        if attempt.source != "british" and _spoken(attempt) is not None:
            sayings[symbols_of(attempt)].append(attempt)
    return scores | {
        "drills": _drills(inverter, sayings),
        "prompts": _prompts(inverter, sayings),
        "lists": _lists(inverter, [each for each in british if _spoken(each) is not None]),
        "en_gb": _british(inverter, british),
    }


def _share(outcomes: Sequence[bool]) -> Scores:
    return {"cases": len(outcomes), "share": float(np.mean(outcomes))}


def _typed(symbols: Symbols) -> str:
    return f"/{'.'.join(symbols)}/"


def _one_sound_apart(inverter: Inverter, words: Sequence[Attempt], vocabulary: Sequence[Symbols]) -> Scores:
    named, noticed, extra, chosen = [], [], [], []
    for number, attempt in enumerate(words):
        samples, said, chance = attempt.samples(), symbols_of(attempt), random.Random(number)
        if longer := [(each, at) for each in vocabulary if (at := added_at(said, each)) is not None]:
            target, position = chance.choice(longer)
            sound = inverter.compare(samples, text=_typed(target)).sounds[position]
            named.append(sound.error == "omission")
            noticed.append(sound.verdict != "right")
        if shorter := [each for each in vocabulary if len(each) > 1 and added_at(each, said) is not None]:
            extra.append(bool(inverter.compare(samples, text=_typed(chance.choice(shorter))).extra))
        if near := list(minimal_pairs(said, vocabulary)):
            choices = chance.sample([_typed(said), _typed(chance.choice(near)[0])], 2)
            best = inverter.compare(samples, choices=",".join(choices)).chosen
            chosen.append(best is not None and best.text == _typed(said) and best.probability > 0)
    found = {"omission_named": named, "omission_not_passed": noticed, "extra_named": extra, "chosen": chosen}
    return {name: _share(outcomes) for name, outcomes in found.items()}


@cache
def _spoken(attempt: Attempt) -> tuple[Floats, Floats] | None:
    """The word with a little of its room on either side, and the room alone."""
    pieces = pieces_of(attempt)
    spoken = [at for at, piece in enumerate(pieces) if piece.symbol != SILENCE]
    if not spoken:
        return None
    edges, margin = np.cumsum([0, *(len(each.samples) for each in pieces)]), SAMPLE_RATE // 20
    samples = np.concatenate([each.samples for each in pieces])
    start, stop = max(edges[spoken[0]] - margin, 0), edges[spoken[-1] + 1] + margin
    blocks = samples[: len(samples) // margin * margin].reshape(-1, margin)
    return samples[start:stop], blocks[blocks.std(1).argmin()]


def _joined(words: Sequence[Attempt], longest: float, chance: random.Random) -> tuple[Floats, list[float]]:
    """With pauses that sound like each word's room, and the time at which each word's turn starts."""
    parts, noise = [], np.random.default_rng(0)
    for word, room in filter(None, map(_spoken, words)):
        pause = hissed(np.resize(room, round(chance.uniform(0.05, longest) / 2 * SAMPLE_RATE)), noise)
        parts.append(np.concatenate([pause, word, pause], dtype=np.float32))
    return np.concatenate(parts), (np.cumsum([0, *map(len, parts)]) / SAMPLE_RATE).tolist()


def _turn_of(start: float, end: float, turns: list[float]) -> int:
    return int(np.searchsorted(turns, (start + end) / 2)) - 1


def _with_rivals(sayings: dict[Symbols, list[Attempt]]) -> Iterator[tuple[Symbols, list[Attempt]]]:
    """Each word, with the recordings of words that differ from it in one sound."""
    for said in sayings:
        yield said, [each for other, _ in minimal_pairs(said, list(sayings)) for each in sayings[other]]


def _drills(inverter: Inverter, sayings: dict[Symbols, list[Attempt]]) -> Scores:
    chance, targets = random.Random(0), list(_with_rivals(sayings))
    counted, agreed = [], []
    for number in range(_DRILLS):
        target, rivals = targets[number % len(targets)]
        said = [
            chance.choice(rivals if rivals and chance.random() < 0.3 else sayings[target])
            for _ in range(chance.randint(3, 10))
        ]
        samples, turns = _joined(said, 1, chance)
        trials = inverter.compare(samples, text=_typed(target)).trials
        counted.append(len(trials) == len(said))
        verdicts = {_turn_of(each.start, each.end, turns): each.verdict for each in trials}
        agreed += [
            verdicts.get(at) == ("wrong" if each in rivals else "right") for at, each in enumerate(said)
        ]
    return {"counted": _share(counted), "sayings_judged_rightly": _share(agreed)}


def _prompts(inverter: Inverter, sayings: dict[Symbols, list[Attempt]]) -> Scores:
    """One speaker says the word, and another answers with it or with its neighbour."""
    chance, targets = random.Random(0), list(_with_rivals(sayings))
    outcomes = defaultdict(list)
    for number in range(_PROMPTS):
        target, rivals = targets[number % len(targets)]
        prompt, is_wrong = chance.choice(sayings[target]), bool(rivals) and chance.random() < 0.7
        if others := [
            each for each in (rivals if is_wrong else sayings[target]) if each.speaker != prompt.speaker
        ]:
            samples, turns = _joined([prompt, chance.choice(others)], 1.5, chance)
            last = inverter.compare(samples, text=_typed(target)).trials[-1:]
            judged = [_turn_of(each.start, each.end, turns) for each in last]
            outcomes["wrong_answer_judged" if is_wrong else "right_answer_judged"].append(judged == [1])
    return {name: _share(each) for name, each in outcomes.items()}


def _lists(inverter: Inverter, words: Sequence[Attempt]) -> Scores:
    """Twenty words, of which two are not said, with three other words among them."""
    chance = random.Random(0)
    found, skipped = [], []
    for _ in range(_LISTS):
        drawn = chance.sample(words, _LISTED + 3)
        listed, unsaid = drawn[:_LISTED], chance.sample(drawn[:_LISTED], 2)
        said = [each for each in listed if each not in unsaid]
        for other in drawn[_LISTED:]:
            said.insert(chance.randrange(len(said)), other)
        samples, turns = _joined(said, 3, chance)
        result = inverter.compare(samples, text=", ".join(each.text for each in listed), dialect="en-GB")
        for attempt, word in zip(listed, result.words, strict=True):
            if attempt in unsaid:
                skipped.append(word.verdict == "unsure")
            else:
                found.append(
                    word.end > word.start and _turn_of(word.start, word.end, turns) == said.index(attempt)
                )
    return {"words_found": _share(found), "unsaid_words_unsure": _share(skipped)}


def _british(inverter: Inverter, words: Sequence[Attempt]) -> Scores:
    """Against their spelling: all words, and those that lack an r which American English has."""
    results: dict[Attempt, Comparison] = {
        each: inverter.compare(each.samples(), text=each.text, dialect="en-GB") for each in words
    }

    def rhotics(symbols: Sequence[str]) -> int:
        return sum(each in RHOTICS for each in symbols)

    r_less = [
        each
        for each in words
        if rhotics([symbol for word in script_of(each.text).transcript for symbol in word[0]])
        > symbols_of(each).count("ɹ")
    ]
    groups = {"all_right": words, "r_less_right": r_less}
    return {name: _share([results[each].verdict == "right" for each in own]) for name, own in groups.items()}
