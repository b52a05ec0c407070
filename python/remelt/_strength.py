"""The jobs on wrought heats and their tests."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Unpack

from ._arguments import Joining, Reading, Source, answer, answer_each, job, run
from ._model import FileName, Model, path_of
from ._table import Table


class Specifying(Joining, total=False):
    """What every job with a spec takes."""

    #: The standard's edition, such as 2016.
    edition: str | int | None
    #: "profile", "tube", "sheet" and so on.
    form: str | None
    #: Your own alloy limits or temper minima.
    standards: Source | Sequence[Source] | None


@job
def predict(
    heats: Source,
    model: Model | FileName | None = None,
    spec: str | None = None,
    *,
    wall_mm: float | None = None,
    min_rp02: float | None = None,
    min_rm: float | None = None,
    method: str | None = None,
    explain: bool = False,
    history: Source | None = None,
    log: Source | None = None,
    parameters: FileName | None = None,
    converged: bool = False,
    **options: Unpack[Specifying],
) -> Any:
    """Rp0.2 and Rm of each heat in MPa, with 90 % intervals.

    Args:
        heats: Mg, Si and other elements in wt%, and the cycle: ageing_C, ageing_h and so on.
        model: From `train`; without one, the physics alone.
        spec: An alloy and temper such as "6060-T66", which adds `p_pass`.
        wall_mm: The thickness, which picks the temper's minima.
        min_rp02, min_rm: Your own minima in MPa.
        method: "physics", "xgboost", "blend" or "calibrated"; by default the model's own.
        explain: Add the MPa from each mechanism, and the nearest tests.
        history: time_h, T_C and perhaps heat and prestrain, in place of the ageing columns.
        log: An oven logger's table, likewise.
        parameters: Your own physics parameters, in TOML.
        converged: Solve finely, at 40 times the cost.
        options: report, output, threads, set, map, mapping, sheet, join, match, edition, form and
            standards, as on the command line.
    """
    return answer_each(
        "predict",
        heats,
        "Rp02_pred",
        heats=heats,
        model=model,
        spec=spec,
        wall_mm=wall_mm,
        min_rp02=min_rp02,
        min_rm=min_rm,
        method=method,
        explain=explain,
        history=history,
        log=log,
        parameters=parameters,
        converged=converged,
        **options,
    )


@job
def curve(
    heats: Source,
    model: Model | FileName | None = None,
    *,
    stress_strain: bool = False,
    points: int | None = None,
    method: str | None = None,
    history: Source | None = None,
    parameters: FileName | None = None,
    converged: bool = False,
    **options: Unpack[Joining],
) -> Any:
    """Strength and microstructure through time, in several rows for each heat.

    Args:
        stress_strain: Give the final tensile curve instead.
        points: On each ramp and hold (20).

    The other arguments are those of `predict`.
    """
    return answer(
        "curve",
        heats,
        heats=heats,
        model=model,
        stress_strain=stress_strain,
        points=points,
        method=method,
        history=history,
        parameters=parameters,
        converged=converged,
        **options,
    )


def train(
    tests: Source,
    *,
    group: str | None = None,
    history: Source | None = None,
    parameters: FileName | None = None,
    law: str | None = None,
    **options: Unpack[Joining],
) -> Model:
    """A plant's own model, from tensile tests or from measured SDAS.

    Args:
        tests: Heats with Rp02_MPa, Rm_MPa or both; or sections with their SDAS.
        group: Tests that share this column's value are held out together ("heat").
        law: The SDAS law to calibrate.

    The other arguments are those of `predict`.
    """
    summary, content = run(
        "train",
        tests=tests,
        group=group,
        history=history,
        parameters=parameters,
        law=law,
        **options,
    )
    output = options.get("output")
    return Model(Path(path_of(output)).read_bytes() if output and not content else content, summary)


@job
def evaluate(
    tests: Source,
    *,
    group: str | None = None,
    history: Source | None = None,
    parameters: FileName | None = None,
    law: str | None = None,
    **options: Unpack[Joining],
) -> Any:
    """The error of every method on held-out groups. The arguments are those of `train`."""
    return answer(
        "evaluate",
        tests,
        tests=tests,
        group=group,
        history=history,
        parameters=parameters,
        law=law,
        **options,
    )


@job
def calibrate(
    tests: Source,
    *,
    group: str | None = None,
    folds: int | None = None,
    history: Source | None = None,
    **options: Unpack[Joining],
) -> Any:
    """Fits the physics parameters to measured strength, hardness or particles.

    `output` names the TOML file to write, which other jobs take as `parameters`.

    Args:
        group: Tests that share their errors ("study", or else "heat").
        folds: Further fits that hold out groups, or 0 (5).
    """
    return answer(
        "calibrate", tests, tests=tests, group=group, folds=folds, history=history, **options
    )


def study_shift(
    tests: Source | None = None,
    *,
    seed: int | None = None,
    group: str | None = None,
    history: Source | None = None,
    parameters: FileName | None = None,
    **options: Unpack[Reading],
) -> Table:
    """Follows each method as a new family of alloys enters its training.

    Without tests, it takes those of a simulated plant. `seed` is that of the shuffle (0).
    """
    return run(
        "study shift",
        tests=tests,
        seed=seed,
        group=group,
        history=history,
        parameters=parameters,
        **options,
    )[0]
