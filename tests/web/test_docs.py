import pytest

from vocaltract_training.mri.phantom import encode_video, phantom_frames


@pytest.fixture
def docs(page, service):
    """The page behind a proxy that serves it under a prefix. Nothing else can be reached."""
    prefix = f"{service.url}/speech/v1/"
    strays = []

    def proxy(route):
        if route.request.url.startswith(prefix):
            route.continue_(url=route.request.url.replace(prefix, f"{service.url}/"))
        else:
            strays.append(route.request.url)
            route.abort()

    page.route("**", proxy)
    page.goto(prefix + "docs")
    yield page
    assert strays == []


@pytest.mark.parametrize(
    ("path", "media_type", "file"),
    [
        ("/invert", "application/json", None),
        ("/invert", "multipart/form-data", "audio"),
        ("/compare", "multipart/form-data", "audio"),
        ("/classify-vcv", "multipart/form-data", "video"),
    ],
)
def test_try_it_out_works_with_the_prefilled_values(docs, speech_file, tmp_path, path, media_type, file):
    (tmp_path / "clip.mp4").write_bytes(encode_video(phantom_frames(25), 25))
    docs.locator(f'[data-path="{path}"]').click()
    docs.get_by_role("button", name="Try it out").click()
    if (types := docs.get_by_label("Request content type")).input_value() != media_type:
        types.select_option(media_type)
    if file:
        chooser = docs.locator(f'[data-property-name="{file}"] input[type=file]')
        chooser.set_input_files(speech_file if file == "audio" else tmp_path / "clip.mp4")
    with docs.expect_response(lambda response: response.request.method == "POST") as reply:
        docs.get_by_role("button", name="Execute").click()
    assert reply.value.status == 200, reply.value.text()
