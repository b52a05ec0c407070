"""Parts of the strength model, to build on."""

from __future__ import annotations

from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arguments import Joining, Source, answer, job
from ._model import FileName, Model


@job
def thermal_history(
    heats: Source, *, history: Source | None = None, **options: Unpack[Joining]
) -> Any:
    """The history that the solver follows for each heat, from the start of the quench.

    Its columns are heat, row (the heat's place, from 0), time_h, T_C and prestrain. Temperature is
    linear between the points. Edit it and give it to `predict` as `history`.
    """
    return answer("thermal history", heats, heats=heats, history=history, **options)


@job
def size_distribution(
    heats: Source,
    model: Model | FileName | None = None,
    *,
    history: Source | None = None,
    parameters: FileName | None = None,
    converged: bool = False,
    **options: Unpack[Joining],
) -> Any:
    """The particles of each heat at the end of its history, in cohorts of one size.

    Its columns are heat, row (the heat's place, from 0), phase ("precipitates" or "clusters"),
    radius_nm of the equivalent sphere, and number_m3. The cohorts are not evenly spaced, so weigh
    a histogram by number_m3. The arguments are those of `predict`.
    """
    return answer(
        "size distribution",
        heats,
        heats=heats,
        model=model,
        history=history,
        parameters=parameters,
        converged=converged,
        **options,
    )


def _matrix(points: ArrayLike) -> NDArray[np.float64]:
    matrix = np.ascontiguousarray(points, dtype=np.float64)
    if matrix.ndim != 2:
        raise _core.InputError(f"give a row for each point, not an array of shape {matrix.shape}")
    return matrix


class DensityWeight:
    """The weight c of the hybrid strength paper: how well training points cover a point, 0 to 1.

    Args:
        points: The training inputs, one row each, in at most 32 columns.
        floors: The smallest difference that matters in each column, in its own unit. Without them
            the weight is the paper's Algorithm 1 to the letter, and every column must vary.
        neighbours, sharpness, few_rows, many_rows: The paper's k, a, N1 and N2.
    """

    def __init__(
        self,
        points: ArrayLike,
        floors: ArrayLike | None = None,
        *,
        neighbours: int = 8,
        sharpness: float = 1,
        few_rows: float = 200,
        many_rows: float = 2000,
    ) -> None:
        scales = [] if floors is None else np.ravel(floors).tolist()
        settings = (neighbours, sharpness, few_rows, many_rows, floors is None)
        self.__setstate__((_matrix(points).copy(), scales, *settings))

    # A pickle holds the arguments, as fitting is quick and always gives the same.
    def __getstate__(self) -> tuple[Any, ...]:
        return self._arguments

    def __setstate__(self, arguments: tuple[Any, ...]) -> None:
        self._arguments = arguments
        self._fitted = _core.DensityWeight.fit(*arguments)

    def __call__(self, points: ArrayLike) -> NDArray[np.float64]:
        """c at each point; NaN where a point lacks a value."""
        return self._fitted.weights(_matrix(points))

    def blend(
        self, points: ArrayLike, physics: ArrayLike, learned: ArrayLike
    ) -> NDArray[np.float64]:
        """c · learned + (1 - c) · physics at each point, for your own two models."""
        weight = self(points)
        low, high = (
            np.broadcast_to(np.asarray(values, dtype=np.float64), weight.shape)
            for values in (physics, learned)
        )
        return (1 - weight) * low + weight * high
