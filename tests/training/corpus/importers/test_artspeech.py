import numpy as np
import pytest
import soundfile

from vocaltract.phonemes.alphabets.notation import Notation
from vocaltract.phonemes.alphabets.textgrid import read_textgrid
from vocaltract_training.common.geometry import least_gap
from vocaltract_training.corpus.format import Corpus
from vocaltract_training.corpus.importers.annotation import read_annotation
from vocaltract_training.corpus.importers.artspeech import artspeech_recordings, with_frame_rate
from vocaltract_training.corpus.importers.contour_files import read_contours

LABELS = """# @ 2 9 a a~ b b_cl d d_cl e E E/ f g H i j J k k_cl l m n N o O O/ o~ p p_cl
R s S t t_cl u U~/ v w y z Z"""


def write_frames(folder, pixels, missing=()):
    """In both shapes and both directions, as the tracker leaves them."""
    folder.mkdir(parents=True)
    for name, lines in pixels.items():
        for frame, line in enumerate(lines, 1):
            if (frame, name) not in missing:
                line = line if frame % 3 == 0 else line[::-1]
                np.save(folder / f"{frame:04d}_{name}.npy", line.T if frame % 2 else line)


def write_sequence(folder, recording, missing=()):
    name = f"{folder.parent.name}_{folder.name}"
    recording.write_audio(folder / f"{name}.wav")
    (folder / f"{name}_mocap.wav").write_bytes(b"not sound")
    recording.write_textgrid(folder / f"{name}_adjusted.textgrid")
    write_frames(folder / "inference_contours", recording.pixels(), missing)


def mean_lines(corpus):
    return dict(zip(corpus.index.articulators, corpus.shapes(corpus.index.utterances[0])[0], strict=False))


def test_single_speaker_layout(here, cli, take, tongue_follows):
    recording = take(offset=0.4, sentences=2)
    write_sequence(here / "db/1775/S6", recording, missing={(1, "tongue"), (2, "tongue")})
    (here / "db/1775/S7/inference_contours").mkdir(parents=True)

    printed = cli("import artspeech db corpus")

    assert "S7/inference_contours: no audio and no phoneme times" in printed
    corpus = Corpus(here / "corpus")
    tongue_follows(corpus)
    assert [each.text for each in corpus.index.utterances] == ["Phrase 0 0", "Phrase 0 1"]
    assert all(each.corrected_phones == each.phones for each in corpus.index.utterances)
    lines = mean_lines(corpus)
    origin = recording.lines["pharynx"][0, 0] - lines["pharyngeal_wall"][0]
    for ours, theirs in {
        "velum": "soft-palate-midline",
        "lower_lip": "lower-lip",
        "upper_lip": "upper-lip",
    }.items():
        assert lines[ours] + origin == pytest.approx(recording.lines[theirs][0], abs=0.1)
    assert lines["tongue"][:, 0].argmin() in (41, 42, 43)
    assert origin == pytest.approx([2, 0], abs=2.5), "the alveolar ridge"


def test_ten_speaker_layout(here, cli, take, tongue_follows):
    for speaker in ("P1", "P10"):
        recording, other = take(sentences=1), here / f"db/{speaker}/OTHER/S3"
        recording.write_audio(other / f"DENOISED_SOUND_{speaker}_S3.wav")
        recording.write_textgrid(other / f"TEXT_ALIGNMENT_{speaker}_S3.TextGrid")
        write_frames(here / f"tracked/{speaker}/S3/contours", recording.pixels())

    assert "--contours" in cli("import artspeech db corpus", fails=True)
    assert "P1, P10" in cli("import artspeech db corpus --contours tracked", fails=True)
    cli("import artspeech db corpus --contours tracked --speaker P10")

    corpus = Corpus(here / "corpus")
    tongue_follows(corpus)
    assert [(each.speaker, each.corrected_phones) for each in corpus.index.utterances] == [("P10", [])]


def test_every_label_stays_distinct_and_is_read_alike_when_served(here, take):
    phones = [(number / 20, (number + 1) / 20, label) for number, label in enumerate(LABELS.split())]
    take().write_textgrid(here / "all.TextGrid", phones)

    imported = read_annotation(here / "all.TextGrid", "fr", None).phones

    symbols = [phone.symbol for phone in imported]
    assert len(set(symbols)) == len(phones)
    assert " ".join(symbols[:8]) == "sil ə ø œ a ɑ̃ b b_cl"
    assert read_textgrid((here / "all.TextGrid").read_bytes(), Notation(symbols[:-1], "fr")) == imported


def test_one_womans_sessions_are_taken_together(here, cli, take):
    for seed, session in enumerate(("1775", "1804")):
        write_sequence(here / f"db/{session}/S1", take(seed, offset=0.4, sentences=1))

    cli("import artspeech db corpus")

    assert [each.speaker for each in Corpus(here / "corpus").index.utterances] == ["1775", "1804"]
    assert "the same woman's 1804" in cli("import artspeech db one --speaker 1775")
    write_sequence(here / "db/1662/S1", take(offset=0.4, sentences=1))
    assert "Choose a --speaker" in cli("import artspeech db two", fails=True)


def sequences(root, *lengths):
    """Only the names of the frames' files and the length of the sound count."""
    for number, (frames, seconds) in enumerate(lengths):
        (contours := root / f"1775/S{number}/inference_contours").mkdir(parents=True)
        (contours / f"{frames}_tongue.npy").touch()
        soundfile.write(contours.parent / f"1775_S{number}.wav", np.zeros(round(seconds * 1000)), 1000)
    return artspeech_recordings(root, None, pytest.fail)


@pytest.mark.parametrize(
    ("lengths", "period", "said"),
    [
        ([(4000, 80.32), (3990, 80.32), (2000, 40.36)], 0.01998, "19.98 ms, by the audio's length in 2 of 3"),
        ([(4000, 80.4)], 0.02, "lasts 20 ms"),
        ([(4000, 81)], 0.02, "does not tell"),
    ],
)
def test_the_frame_period_is_settled_by_the_audio(here, lengths, period, said):
    notes = []
    recordings = with_frame_rate(sequences(here, *lengths), notes.append)
    assert {each.frame_rate for each in recordings} == {1 / period}
    assert said in notes[0]


def test_registered_contours_are_preferred(here):
    sequences(here, (1, 1), (1, 1))
    for sequence in ("S0", "S1"):
        (here / f"1775/{sequence}/inference_contours_registered").mkdir()
    (here / "1775/S0/inference_contours_registered/1_tongue.npy").touch()
    found = artspeech_recordings(here, None, pytest.fail)
    assert [each.contours.name for each in found] == ["inference_contours_registered", "inference_contours"]


def test_the_ten_speakers_second_tier_holds_the_phones_and_other_labels_are_silence(here, textgrid):
    labels = [(number, number + 1, label) for number, label in enumerate(["eh", "a", "2h", "*t", "2"])]
    (other := here / "P1/OTHER/S1").mkdir(parents=True)
    (here / "P1/S1/contours").mkdir(parents=True)
    (other / "TEXT_ALIGNMENT_P1_S1.textgrid").write_text(textgrid({"a": [(0, 5, "à eux")], "b": labels}))
    [found] = artspeech_recordings(here, here, pytest.fail)
    phones = read_annotation(found.textgrid, "fr", found.tier).phones
    assert [phone.symbol for phone in phones] == ["sil", "a", "sil", "sil", "ø"]


@pytest.mark.parametrize("speaker", ["P1", "P3", "P5", "P6", "P9", "P10"])
def test_real_outlines_come_out_in_our_conventions(data, here, cli, take, speaker):
    still = read_contours(next((data / "artspeech-stills").glob(f"*_{speaker}_*.zip"))).parts
    take(sentences=1).write_audio(here / "db/1/S1/1_S1.wav")
    frames = {name: [line * 136 / 480 for line in lines.values()] * 16 for name, lines in still.items()}
    write_frames(here / "db/1/S1/inference_contours", frames)

    cli("import artspeech db corpus")

    corpus = Corpus(here / "corpus")
    shapes, lines = corpus.shapes(corpus.index.utterances[0]), mean_lines(corpus)
    assert np.ptp(shapes, axis=0).max() < 0.5, "every frame alike, whichever way it was traced"
    assert (len(lines), corpus.index.outlines) == (8, ["velum"])
    for name in ("pharyngeal_wall", "epiglottis", "arytenoid_cartilage"):
        assert lines[name][0, 1] < lines[name][-1, 1] - 15
    assert lines["lower_lip"][0, 0] > lines["lower_lip"][-1, 0]
    assert lines["upper_lip"][0, 0] < lines["upper_lip"][-1, 0]
    assert lines["tongue"][0, 0] > lines["tongue"][-1, 0] + 20
    assert np.linalg.norm(lines["tongue"][42]) < 18, "the tip is near the alveolar ridge"
    palate = np.array(corpus.index.fixed["hard_palate"])
    assert 20 < palate[-1, 0] < 55
    assert least_gap(palate[-1:], lines["velum"][:1]) < 4
