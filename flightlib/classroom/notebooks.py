"""Copying the lesson notebooks into a folder where they can be changed freely."""

import hashlib
import json
from pathlib import Path

from ..core.formats.files import write_atomically

RECORD = ".flightlib-copies.json"
NEEDS_CODE = "needs-code"
_VERSION = 1


def originals() -> list[Path]:
    """The notebooks: inside an installed package, or beside it in a checkout."""
    package = Path(__file__).parents[1]
    folder = package / "notebooks" if (package / "notebooks").is_dir() else package.parent / "notebooks"
    return sorted(folder.glob("*.ipynb"))


def original_of(game: str) -> Path:
    """The lesson on one game."""
    return next(path for path in originals() if path.stem.endswith(game))


def copy_into(folder: Path) -> list[str]:
    """Add missing notebooks and update untouched ones, and say what was done. A changed one is left alone."""
    folder.mkdir(parents=True, exist_ok=True)
    before = _recorded(folder)
    copied, news = dict(before), []
    for original in originals():
        name, data = original.name, original.read_bytes()
        target, latest = folder / name, _digest(data)
        present = _digest(target.read_bytes()) if target.exists() else None
        if present not in (None, latest, before.get(name)):
            if before.get(name) != latest:
                news.append(f"Kept your {name}. For the newest version, rename yours and run this again.")
            continue
        if present != latest:
            write_atomically(target, data)
            news.append(f"{'Updated' if present else 'Copied'} {name}")
        copied[name] = latest
    if copied != before:
        write_atomically(
            folder / RECORD, json.dumps({"version": _VERSION, "sha256": copied}, indent=1).encode()
        )
    return news


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _recorded(folder: Path) -> dict[str, str]:
    """The checksums of the notebooks as they were copied. Without them, any difference is a change."""
    try:
        return dict(json.loads((folder / RECORD).read_bytes())["sha256"])
    except (OSError, ValueError, LookupError, TypeError):
        return {}


def without_code(original: Path) -> bytes:
    """A lesson without the cells that make sense only to a reader who can edit code."""
    notebook = json.loads(original.read_bytes())
    notebook["cells"] = [c for c in notebook["cells"] if NEEDS_CODE not in c["metadata"].get("tags", [])]
    return json.dumps(notebook).encode()
