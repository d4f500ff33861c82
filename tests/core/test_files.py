import time
from pathlib import Path

import pytest

from flightlib.core.formats.files import write_atomically


@pytest.mark.parametrize("refusals", [3, 99])
def test_a_write_waits_for_a_file_in_use_and_then_says_what_to_close(tmp_path, monkeypatch, refusals):
    path, waits, replace = tmp_path / "marks.csv", [], Path.replace
    path.write_bytes(b"old")

    def as_on_windows(draft, target):
        if len(waits) < refusals:
            raise PermissionError(13, "Access is denied")
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    monkeypatch.setattr(time, "sleep", waits.append)
    if refusals == 3:
        write_atomically(path, b"new")
    else:
        with pytest.raises(PermissionError, match="Close it in Excel.*marks.csv"):
            write_atomically(path, b"new")
    assert path.read_bytes() == (b"new" if refusals == 3 else b"old")
    assert list(tmp_path.iterdir()) == [path] and sum(waits) <= 3
