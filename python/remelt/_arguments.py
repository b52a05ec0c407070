"""Python's arguments as a command's options."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Concatenate, Protocol, TypedDict, cast, overload

import numpy as np

from . import _core
from ._columns import columns_of, like
from ._model import FileName, Model, model_at, path_of
from ._table import RowWarning, Table, table_of

if TYPE_CHECKING:
    import pandas as pd
    import polars as pl

#: A file, a frame, or a dict of arrays and scalars.
type Source = FileName | Mapping[str, Any] | pd.DataFrame | pl.DataFrame

_TABLES = {"heats", "tests", "melts", "yard", "file", "history", "log", "fit_h"}
_SEVERAL_TABLES = {"join", "standards"}
_FILES = {"model", "case", "order", "mapping", "parameters", "save", "save_mapping"}
_PAIRS = {"set", "map"}
_SPANS = {"temperature_C", "hours"}
_DERIVED = ("solidification_s", "cooling_rate_K_s")  # sdas adds the one that is not given
_PACKAGE = str(Path(__file__).parent)


class Running(TypedDict, total=False):
    """What every job takes."""

    #: An .html file for the page that explains the result.
    report: FileName | None
    #: A file or folder to write, as with -o.
    output: FileName | None
    #: The most threads to use; by default every core.
    threads: int | None


class Reading(Running, total=False):
    """What every job on a table takes."""

    #: A value for every row, by column.
    set: Mapping[str, str | float] | None
    #: Our column for each of your headers.
    map: Mapping[str, str] | None
    #: A file from `remelt read --save-mapping`.
    mapping: FileName | None
    #: A workbook's sheet, by name or by number from 1.
    sheet: str | int | None


class Joining(Reading, total=False):
    """What every job on heats or tests takes."""

    #: Further tables, matched by heat.
    join: Source | Sequence[Source] | None
    #: "exact", or "loose" to take 417-A for 0417.
    match: str | None


class Job[**Options](Protocol):
    """A function that answers a frame with a frame of its kind, and all else with a Table."""

    @overload
    def __call__(
        self, table: FileName | Mapping[str, Any], /, *args: Options.args, **kwargs: Options.kwargs
    ) -> Table: ...
    @overload
    def __call__(
        self, table: pd.DataFrame, /, *args: Options.args, **kwargs: Options.kwargs
    ) -> pd.DataFrame: ...
    @overload
    def __call__(
        self, table: pl.DataFrame, /, *args: Options.args, **kwargs: Options.kwargs
    ) -> pl.DataFrame: ...


def job[**Options](function: Callable[Concatenate[Source, Options], Any]) -> Job[Options]:
    """For type checkers only."""
    return cast("Job[Options]", function)


def is_file(value: object) -> bool:
    return isinstance(value, str | os.PathLike)


class _Options:
    """Options as text, and the frames and models that they name."""

    def __init__(self) -> None:
        self.texts: list[tuple[str, str]] = []
        self.held: dict[str, Any] = {}

    def add(self, name: str, value: Any) -> None:
        self.texts += [(name, text) for text in self._texts(name, value)]

    def _texts(self, name: str, value: Any) -> list[str]:
        if name in _TABLES:
            return [self._table(f"<{name}>", value)]
        if name in _SEVERAL_TABLES:
            several = value if isinstance(value, list | tuple) else [value]
            return [self._table(f"<{name} {i}>", one) for i, one in enumerate(several, 1)]
        if name in _PAIRS:
            return [f"{key}={one!s}" for key, one in value.items()]
        if name in _SPANS and isinstance(value, list | tuple):
            return [":".join(map(str, value))]
        if name == "model":
            if is_file(value) and Path(path_of(value)).is_file():
                value = model_at(value)
            if isinstance(value, Model):
                self.held[value._name] = value._parsed
                return [value._name]
        if name in ("case", "order") and isinstance(value, str) and "\n" in value:
            self.held[f"<{name}>"] = value
            return [f"<{name}>"]
        if name in _FILES:
            return [path_of(value)]
        return [str(value).lower() if isinstance(value, bool | np.bool_) else str(value)]

    def _table(self, name: str, value: Any) -> str:
        if is_file(value):
            return path_of(value)
        self.held[name] = columns_of(value, name)
        return name


def run(command: str, **given: Any) -> tuple[Table, bytes]:
    """A command's result, and the file that it made."""
    output = path_of(given.pop("output", None) or "")
    report = path_of(given.pop("report", None) or "")
    threads = given.pop("threads", None) or 0
    options = _Options()
    for name, value in given.items():
        if value is not None:
            options.add(name, value)
    from_frame = "<file>" in options.held and "join" not in given
    result, product = _core.run(
        command, options.texts, options.held, output, report, threads, from_frame
    )
    table = table_of(result)
    if table.failed_rows:
        warnings.warn(
            "\n".join([f"{table.failed_rows} of the rows failed", *table.notes]),
            RowWarning,
            skip_file_prefixes=(_PACKAGE,),
        )
    return table, product


def answer(command: str, given: Source, /, **options: Any) -> Any:
    """For a job with rows of its own."""
    return like(given, run(command, **options)[0], None)


def answer_each(command: str, given: Any, first: str, /, **options: Any) -> Any:
    """For a job that adds columns to the given rows, from `first` on."""
    table = run(command, **options)[0]
    if is_file(given) or isinstance(given, Mapping):
        return table
    pairs_rows = any(options.get(name) is not None for name in ("join", "log", "melts"))
    if pairs_rows or first not in table or table.height != len(given):
        return like(given, table, None)
    return like(given, table, added_columns(given, table, first, options))


def added_columns(given: Any, table: Table, first: str, options: Mapping[str, Any]) -> list[str]:
    """The inputs that the frame does not show as they were used, and then the results."""
    names = list(table)
    start = names.index(first)
    constants = options.get("set") or {}
    return [
        name
        for name in names[:start]
        if name in constants or (name in _DERIVED and name not in given)
    ] + names[start:]
