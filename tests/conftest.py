import pytest
from hypothesis import settings

from flightlib.classroom.answers import FOLDER_VARIABLE

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=25, database=None)
settings.load_profile("seeded")


@pytest.fixture
def drawer(tmp_path, monkeypatch):
    """An empty folder for answer files."""
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path / "answers"))
    return tmp_path / "answers"
