import pytest
from playwright.sync_api import expect

FRONTED = {"verdict": "wrong", "heard": "t", "process": "fronting", "cue": "tongue back"}


@pytest.fixture
def start(page, service, reach, press):
    page.goto(service.url)
    reach("ready")

    def started(words):
        page.get_by_label("Words, with commas").fill(words)
        press("Start the list")

    return started


def summary(right, wrong):
    by_sound = [{"symbol": "k", "position": "initial", "right": 1 - wrong, "wrong": wrong}]
    return {"trials": 1, "consonants": {"right": right, "wrong": wrong}, "by_sound": by_sound}


def test_a_list_ends_in_a_summary_to_print_and_stores_nothing(
    page, start, rule, upload, press, hold, speech_file
):
    start("key, cats, <i>dog</i>")
    rule({0: FRONTED}, summary=summary(0, 1))
    held = hold("/compare")
    upload(speech_file)
    held.wait()
    # The result still belongs to "key".
    press("Next word")
    held.release()
    expect(page.get_by_role("button", name="key: not yet")).to_be_visible()
    rule(summary=summary(3, 0))
    upload(speech_file)
    expect(page.get_by_role("button", name="cats: sounds right")).to_be_visible()

    page.emulate_media(media="print")
    expect(page.locator("vocal-tract")).to_be_hidden()
    expect(page.get_by_text("not a diagnostic device")).to_be_visible()
    expect(page.locator("#results dd")).to_have_text(["2 of 3", "1 of 2 (50%)", "3 of 4 (75%)"])
    words, sounds = (table.locator("tbody tr") for table in page.get_by_role("table").all())
    expect(words).to_contain_text(["k heard as /t/ (fronting): tongue back", "sounds right", "<i>dog</i>"])
    expect(sounds.first.locator("> *")).to_have_text(["/k/", "k, c", "1 of 2 (50%)", "–", "–"])
    assert page.context.storage_state(indexed_db=True) == {"cookies": [], "origins": []}
    assert page.evaluate("[sessionStorage.length, location.search + location.hash]") == [0, ""]


def test_a_list_is_read_as_people_paste_it(page, start):
    for written, words in {
        "red\r\nice cream\r\n\r\nred\r\n": ["red", "ice cream"],
        "1. red 2) rain": ["red", "rain"],
        "\ufeff• red\n• yo-yo;\train,": ["red", "yo-yo", "rain"],
        "red  /ɹ u/ rain\n": ["red", "/ɹ u/", "rain"],
    }.items():
        start(written)
        expect(page.locator("#entries button")).to_have_text(words)


def test_every_ready_made_word_has_its_lists_focus(page, start, service, wav):
    lists = page.evaluate("async () => (await import('./web/demo/lists.js')).LISTS")
    for each in lists.values():
        fields = {"text": each["words"], "focus": each["focus"]}
        reply = service.post(
            "/compare?articulators=", files={"audio": wav(bytes(160_000))}, data=fields
        ).json()
        assert reply["guessed"] == []
        practised = {sound["word"] for sound in reply["sounds"] if sound["in_focus"]}
        assert len(practised) == len(each["words"].split(","))
