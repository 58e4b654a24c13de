import json


def test_choices_and_accepted_pronunciations_reach_the_comparison(run):
    reply = json.loads(run("compare", "ah.wav", "--choices", "ma, moo", "--focus", "m", "--json").stdout)
    assert {each["text"] for each in reply["choices"]} == {"ma", "moo"}
    assert [each["in_focus"] for each in reply["sounds"]] == [True, False]
    assert (
        "'pa'" in run("compare", "ah.wav", "ma", "--accept", "ma=/ɑ/", "--accept", "pa=/ɑ/", status=1).stderr
    )


def test_csv_goes_to_a_file_or_is_printed(run, tmp_path):
    printed = run("compare", "ah.wav", "ma", "--csv", "-o", "sheet.csv").stdout_bytes
    assert printed == (tmp_path / "sheet.csv").read_bytes()
    assert b"all consonants" in printed
    assert "one of" in run("compare", "ah.wav", "ma", "--csv", "--json", status=1).stderr
