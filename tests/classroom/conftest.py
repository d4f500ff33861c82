import pytest


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    """These tests save thousands of answers, and only a power cut could tell the difference."""
    monkeypatch.setattr("os.fsync", lambda descriptor: None)
