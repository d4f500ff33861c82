"""Reading flightlib's own JSON files, each of which names its format and version."""

import json
from typing import Any

from ..validate import whole


def read(text: str, name: str, newest: int, what: str) -> dict[str, Any]:
    """The file's entries, or a ValueError that says how it is damaged, or that it is not `what`."""
    foreign = ValueError(f"this is not {what}.")
    if not text.lstrip().startswith("{"):
        raise foreign
    try:
        document: dict[str, Any] = json.loads(text)
    except json.JSONDecodeError as error:
        cut = not text[error.pos :].strip() or not text.rstrip().endswith("}")
        cause = "the file is cut short" if cut else f"its JSON is damaged ({error.msg})"
        raise ValueError(f"{cause} at line {error.lineno}.") from None
    except RecursionError:
        raise foreign from None
    if document.get("format") != name:
        raise foreign
    check_version("version", document.get("version"), newest, "format")
    return document


def check_version(key: str, value: Any, newest: int, what: str) -> None:
    if whole(key, value, 1) > newest:
        raise ValueError(f"it needs a newer flightlib ({what} version {value}; this one reads {newest}).")
