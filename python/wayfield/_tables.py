"""A data frame goes to the library's reader of tables, so that it means what its file would."""

import csv
import io
import os
from collections.abc import Callable
from typing import Any

from . import _checks
from ._places import View
from ._types import File

#: What pandas and NumPy print for a missing value and an endless one.
_WORDS = {"nan": "", "<NA>": "", "inf": "forever"}


def text_of(table: Any, spell: Callable[[str], str] = str) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(table.columns)
    for row in zip(*(table[heading] for heading in table.columns), strict=True):
        fields = (" ".join(str("" if field is None else field).split()) for field in row)
        writer.writerow(map(spell, fields))
    return text.getvalue()


def source_of(given: object) -> File | bytes | None:
    """A file's path, or a data frame's content; None for anything else."""
    if isinstance(given, str | os.PathLike):
        return _checks.path(given)
    if hasattr(given, "columns"):
        return text_of(given, lambda field: _WORDS.get(field, field)).encode()
    return None


def coords_of(view: View) -> str | None:
    """None leaves the reader free to refuse numbers that could be degrees too."""
    return view.coords if view.names_coords or view.coords != "cell" else None
