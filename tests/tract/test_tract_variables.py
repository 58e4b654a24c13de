import numpy as np
import pytest

from vocaltract.tract.gaps import narrowest_gaps
from vocaltract.tract.variables import TractVariables


def line(start, end):
    return np.linspace(start, end, 50, dtype=np.float32)[None]


def densely_measured(one, other):
    one, other = (
        np.stack(
            [np.interp(np.arange(0, len(each) - 0.99, 0.05), range(len(each)), axis) for axis in each.T], 1
        )
        for each in (one, other)
    )
    return np.abs(one.view(complex) - other.view(complex).T).min()


@pytest.mark.parametrize(
    ("other", "width"),
    [
        (line((1, 3), (101, 3)), 3),
        (line((51, 2), (51, 40)), 2),
        (line((103, 4), (120, 30)), 5),
        (line((51, -9), (52, 40)), 0),
        (line((51, 0), (51, 40)), 0),
        (line((51, 7), (51, 7)), 7),
    ],
    ids=["parallel", "between two points", "past the end", "crossing", "touching", "a single point"],
)
def test_gap_is_measured_between_lines_not_points(other, width):
    base = line((0, 0), (100, 0))
    for gap in narrowest_gaps([(base, other), (other, base)]):
        assert gap.width[0] == pytest.approx(width, abs=0.02)


def test_degrees_agree_with_a_dense_measurement(inverter):
    inversion = inverter.invert(text="a thick red mushroom")
    contours, variables = inversion.contours, inversion.tract_variables
    for frame in range(0, inversion.frames, 5):
        wall = contours["pharyngeal_wall"][frame]
        expected = {
            "lip_aperture": densely_measured(contours["lower_lip"][frame], contours["upper_lip"][frame]),
            "velum_opening": densely_measured(inversion.outlines["velum"][frame], wall),
            "tongue_root_degree": densely_measured(contours["tongue"][frame, :20], wall),
        }
        assert {name: variables[name][frame] for name in expected} == pytest.approx(expected, abs=0.35)


@pytest.mark.parametrize(
    ("stop", "closed"), [("p", "lip_aperture"), ("t", "tongue_tip_degree"), ("k", "tongue_body_degree")]
)
def test_a_closure_is_zero(inverter, stop, closed):
    values = inverter.invert(phonemes=f"ɑ {stop} ɑ").tract_variables[closed]
    assert values.min() == 0
    assert values[2] > 2


def test_places_grow_towards_the_back(inverter):
    def middle(phonemes, name):
        values = inverter.invert(phonemes=phonemes).tract_variables[name]
        return values[len(values) // 2]

    tip = [middle(f"ɑ {each} ɑ", "tongue_tip_place") for each in "θsʃ"]
    assert tip == sorted(tip)
    assert middle("i", "tongue_body_place") + 5 < middle("ɑ", "tongue_body_place")


def test_frames_are_independent(inverter):
    model = inverter.model("english-phonemes")
    inversion = inverter.invert(text="a thick red mushroom " * 12)
    assert inversion.frames > 512
    last = inversion.at_frames(np.array([-1]))
    for name, values in model.tract_variables(last.contours, last.outlines).items():
        assert values == pytest.approx(last.tract_variables[name], abs=0.01)


def test_what_cannot_be_measured_is_left_out(inverter):
    contours = inverter.invert(phonemes="ɑ").contours
    measure = TractVariables({})
    assert list(measure(contours)) == ["lip_aperture", "tongue_root_degree", "velum_opening"]
    assert measure({"tongue": contours["tongue"]}) == {}
