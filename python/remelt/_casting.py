"""The jobs on Al-Si melts and castings."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arguments import Reading, Running, Source, answer, answer_each, job, run
from ._model import FileName, Model, path_of
from ._table import Table


@dataclass(frozen=True, eq=False)
class Field:
    """Arrays on a mesh. Positions are in the file's unit, which is mm for a cast."""

    #: x, y and z of each point.
    points: NDArray[np.float64]
    #: x, y and z of each cell's centre.
    centres: NDArray[np.float64]
    point_arrays: dict[str, NDArray[Any]]
    cell_arrays: dict[str, NDArray[Any]]


@job
def scheil(melts: Source, **options: Unpack[Reading]) -> Any:
    """The freezing path of each melt, as rows of T_C and solid_fraction."""
    return answer("scheil", melts, melts=melts, **options)


@job
def sdas(
    file: Source,
    model: Model | FileName | None = None,
    *,
    law: str | None = None,
    melts: Source | None = None,
    limit: float | None = None,
    array: str | None = None,
    probe: str | None = None,
    **options: Unpack[Reading],
) -> Any:
    """Dendrite arm spacing in µm, with a 90 % interval.

    Args:
        file: Melts with solidification_s or cooling_rate_K_s, a cooling curve, a field, or a
            folder from `cast`.
        model: From `train` on measured sections.
        law: "growth-restriction" (the default), "coarsening" or "paper".
        melts: A table of melts, if the file holds none.
        limit: Give the share of a field above this SDAS.
        array: The name of the field's freezing time or cooling rate.
        probe: The curve's channel, if it has several.
    """
    return answer_each(
        "sdas",
        file,
        "sdas_um",
        file=file,
        model=model,
        law=law,
        melts=melts,
        limit=limit,
        array=array,
        probe=probe,
        **options,
    )


def cast(
    case: FileName,
    *,
    frames: float | None = None,
    fit_h: Source | None = None,
    probe: str | None = None,
    map: Mapping[str, str] | None = None,
    **options: Unpack[Running],
) -> Table:
    """Simulates how a casting freezes, and gives a row for each probe.

    A folder as `output` gets the field, which `read_field` and `sdas` take.

    Args:
        case: A TOML file, or its text.
        frames: Write a time series too, with this interval in seconds.
        fit_h: First fit the mould's h to this cooling curve.
        probe: Where that curve was measured.
        map: Our column for each of the curve's headers.
    """
    return run("cast", case=case, frames=frames, fit_h=fit_h, probe=probe, map=map, **options)[0]


def cast_field(
    case: FileName, *, report: FileName | None = None, threads: int | None = None
) -> tuple[Table, Field]:
    """The table of `cast`, and its field as NumPy arrays."""
    with tempfile.TemporaryDirectory() as folder:
        return cast(case, output=folder, report=report, threads=threads), read_field(folder)


def read_field(path: FileName) -> Field:
    """A .vtu or .vti file, or a folder from `cast`, as NumPy arrays."""
    named = Path(path_of(path))
    file = named / "casting.vtu" if named.is_dir() else named
    points, centres, point_arrays, cell_arrays = _core.read_field(os.fspath(file))
    return Field(points.reshape(-1, 3), centres.reshape(-1, 3), point_arrays, cell_arrays)


def study_sdas(
    *,
    paper_rates: bool = False,
    seed: int | None = None,
    save: FileName | None = None,
    **options: Unpack[Running],
) -> Table:
    """Repeats the SDAS paper, on data simulated from its formula.

    Args:
        paper_rates: Take the paper's cooling rates, and solve nothing.
        seed: Of the splits and the noise (0).
        save: Write the trees as a model for `sdas`.
    """
    return run("study sdas", paper_rates=paper_rates, seed=seed, save=save, **options)[0]
