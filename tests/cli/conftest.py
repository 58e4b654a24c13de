import pytest
from typer.testing import CliRunner

from vocaltract.cli import app


@pytest.fixture
def run(tmp_path, monkeypatch, voice, encode):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ah.wav").write_bytes(encode(voice(seconds=0.4)))

    def invoke(*arguments, status=0):
        result = CliRunner().invoke(app, [str(each) for each in arguments], catch_exceptions=False)
        assert result.exit_code == status, result.stderr
        return result

    return invoke
