import numpy as np
import pytest

from vocaltract import Phone
from vocaltract.phonemes.transcript import Script
from vocaltract.practice.comparison import compare_with_transcript
from vocaltract.practice.hearing import Hearing
from vocaltract.practice.judge import Judge


@pytest.fixture
def spoken(inverter, posteriors):
    """Gives what is heard of a speaker who says these runs of (symbol, frames) by the book."""

    def make(runs, certainty=0.98):
        ends = np.cumsum([frames for _, frames in runs]) / 50
        phones = list(map(Phone, [symbol for symbol, _ in runs], [0, *ends], ends))
        return Hearing(inverter.invert(phonemes=phones), np.stack([posteriors(runs, certainty)] * 2))

    return make


@pytest.fixture(params=["learnt", "by rule"])
def judge(inverter, request):
    model = inverter.model("english-audio")
    return inverter.judge(model) if request.param == "learnt" else Judge(model.manifest)


@pytest.fixture
def against(inverter, judge):
    def compare(attempt, target):
        drawer = inverter.model("english-phonemes")
        return compare_with_transcript(attempt, Script.of_symbols(target.split()), judge, drawer)

    return compare
