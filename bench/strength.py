"""Speed and numerical error of the strength commands, beside kawin. Timings are the best of three.

Run as `bench/run strength` on an idle machine with two cores or more.
"""

import csv
import tempfile
from pathlib import Path

import inputs
import kawin_binary
import numpy as np
from kawin_binary import Array
from measure import (
    BUILD,
    INSTRUCTION_SETS,
    REPEATS,
    ROOT,
    remelt,
    run,
    show,
    show_machine,
    wall_seconds,
)

HEATS = 20_000
CONVERGED_HEATS = 2000


def solve_in_remelt(times: list[float]) -> tuple[float, Array]:
    seconds, *states = run(BUILD / "bench/binary_case", *map(str, times)).output.splitlines()
    return float(seconds), np.loadtxt(states, delimiter=",")


def binary_case() -> None:
    reference = np.loadtxt(ROOT / "tests/data/kwn_binary_converged.csv", delimiter=",", skiprows=1)
    times = reference[:, 0].tolist()
    print(f"Binary case on one core: time of a solve; worst error at {len(times)} times")
    best = {}
    for name, solve in (("remelt", solve_in_remelt), ("kawin", kawin_binary.solve)):
        runs = [solve(times) for _ in range(REPEATS)]
        best[name] = min(seconds for seconds, _ in runs)
        error = np.abs(np.asarray(runs[0][1]) / reference[:, 1:] - 1).max()
        show(name, f"{1e3 * best[name]:,.2f} ms; {100 * error:.2f} %")
    show("kawin's time over remelt's", f"{best['kawin'] / best['remelt']:,.0f}")


def strengths(heats: Path, *options: str) -> Array:
    table = remelt("predict", heats, "--method", "physics", *options).output
    rows = csv.DictReader(table.splitlines())
    return np.array([(float(row["Rp02_physics"]), float(row["Rm_physics"])) for row in rows])


def throughput(folder: Path) -> None:
    heats, model = inputs.heats(folder / "heats.csv", HEATS), folder / "plant.remelt"
    remelt("train", ROOT / "examples/simulated_plant.csv", "-o", model)
    command = ("predict", heats, "-o", folder / "results.csv", "--threads")
    print(f"predict on {HEATS:,} random heats, with process start and CSV: us a heat on one thread")
    cases: dict[str, tuple[str | Path, ...]] = {
        "physics": (),
        "with a quench": ("--set", "quench_K_s=20"),
        "with a trained model": ("--model", model),
    }
    for case, options in cases.items():
        figures = (
            f"{1e6 * wall_seconds(*command, '1', *options, environment=each) / HEATS:.1f} ({name})"
            for name, each in INSTRUCTION_SETS.items()
        )
        show(case, "; ".join(figures))
    gain = wall_seconds(*command, "1") / wall_seconds(*command, "2")
    show("two threads", f"{gain:.2f} times the throughput")


def numerical_error(folder: Path) -> None:
    print(f"Difference from --converged on the first {CONVERGED_HEATS:,}")
    first = inputs.heats(folder / "first.csv", CONVERGED_HEATS)
    differences = np.abs(strengths(first) - strengths(first, "--converged"))
    for name, errors in zip(("Rp0.2", "Rm"), differences.T, strict=True):
        show(name, f"95th percentile {np.percentile(errors, 95):.2f}; most {errors.max():.2f} MPa")


def main() -> None:
    show_machine()
    with tempfile.TemporaryDirectory() as folder:
        throughput(Path(folder))
        numerical_error(Path(folder))
    binary_case()


if __name__ == "__main__":
    main()
