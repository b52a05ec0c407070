"""Choosing a cycle or a charge, and checking a file."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Unpack

from ._arguments import Joining, Reading, Source, answer, answer_each, job
from ._model import FileName, Model
from ._strength import Specifying

type Span = float | tuple[float, float]


@job
def age(
    heats: Source,
    model: Model | FileName | None = None,
    spec: str | None = None,
    *,
    wall_mm: float | None = None,
    min_rp02: float | None = None,
    min_rm: float | None = None,
    confidence: float | None = None,
    temperature_C: Span | None = None,
    hours: Span | None = None,
    one_load: bool = False,
    method: str | None = None,
    parameters: FileName | None = None,
    **options: Unpack[Specifying],
) -> Any:
    """The shortest ageing cycle that safely meets a spec or your own minima.

    Args:
        confidence: The least chance of passing, for each heat (0.95).
        temperature_C: The oven's lowest and highest temperature, or a fixed one (160, 200).
        hours: The shortest and longest hold (0.5, 24).
        one_load: One cycle for all heats.

    The other arguments are those of `predict`.
    """
    return answer_each(
        "age",
        heats,
        "ageing_C",
        heats=heats,
        model=model,
        spec=spec,
        wall_mm=wall_mm,
        min_rp02=min_rp02,
        min_rm=min_rm,
        confidence=confidence,
        temperature_C=temperature_C,
        hours=hours,
        one_load=one_load,
        method=method,
        parameters=parameters,
        **options,
    )


@job
def charge(
    yard: Source,
    order: FileName,
    model: Model | FileName | None = None,
    *,
    confidence: float | None = None,
    standards: Source | Sequence[Source] | None = None,
    **options: Unpack[Reading],
) -> Any:
    """The cheapest or greenest charge that meets an order. Its cost is among the facts.

    Args:
        yard: Lots with their analysis, stock, price and metal yield.
        order: A TOML file, or its text in two lines or more.
        confidence: The chance to plan for, in place of the order's.
    """
    return answer(
        "charge",
        yard,
        yard=yard,
        order=order,
        model=model,
        confidence=confidence,
        standards=standards,
        **options,
    )


@job
def read(
    file: Source,
    *,
    every_row: bool = False,
    save_mapping: FileName | None = None,
    **options: Unpack[Joining],
) -> Any:
    """A table, a logger's file or an STL part as it is understood, under our names and units.

    Args:
        every_row: Average no burns and drop no control samples of a file.
        save_mapping: Write the column mapping, to edit and reuse.
    """
    return answer(
        "read", file, file=file, every_row=every_row, save_mapping=save_mapping, **options
    )
