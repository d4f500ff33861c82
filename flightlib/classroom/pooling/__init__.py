"""Pooling a class's trials, from pasted lines or from sheets."""

from .columns import COLUMNS, Columns, ColumnsError
from .pool import Entry, Pool, combine
from .reading import SIZE_LIMIT, read

__all__ = ["COLUMNS", "SIZE_LIMIT", "Columns", "ColumnsError", "Entry", "Pool", "combine", "read"]
