"""What the reader makes of a frame's headers, whatever its rows hold."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ._decisions import read

_FILLER = "remelt_row"  # A row with no cell at all would be left out.


def known_columns(headers: Iterable[str], **reading: Any) -> dict[str, tuple[str, bool]]:
    """For each header that is understood: our name for it, and whether it holds numbers."""
    names = list(headers)
    table = read(dict.fromkeys(names, "") | {_FILLER: "0"}, **reading)
    found = table.sections["columns"]
    return {
        header: (column, table[column].dtype != object)
        for header, column, status in zip(names, found["column"], found["status"], strict=False)
        if status in ("understood", "unit assumed")
    }
