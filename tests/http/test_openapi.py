import subprocess
import sys

# The schema cannot say that bytes are a recording or that a word is English, so valid data may get a 422.
EXCLUDED = "positive_data_acceptance"


def test_schemathesis_finds_nothing(server, tmp_path):
    command = [sys.executable, "-c", "from schemathesis.cli import schemathesis; schemathesis()", "run"]
    options = ["--checks=all", f"--exclude-checks={EXCLUDED}", "--max-examples=25", "--seed=1", "--no-color"]
    run = subprocess.run(
        [*command, f"{server.url}/openapi.json", *options], cwd=tmp_path, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stdout + run.stderr


def test_the_examples_work(server):
    body = server.get("/openapi.json").json()["paths"]["/invert"]["post"]["requestBody"]
    examples = body["content"]["application/json"]["examples"].values()
    assert [server.post("/invert", json=example["value"]).status_code for example in examples] == [200] * 3
