"""Speed and numerical error of the strength commands, beside kawin. Timings are the best of three.

Run as `bench/run strength [HEATS]` on an idle machine with two cores or more.
"""

import argparse
import csv
import tempfile
from pathlib import Path

import kawin_binary
import numpy as np
from kawin_binary import Array
from measure import BUILD, REPEATS, ROOT, remelt, run, show, show_machine, wall_seconds

PLANT = ROOT / "examples/simulated_plant.csv"
CONVERGED_HEATS = 2000

# Uniform ranges in wt%, about those of 6060, 6063, 6005A, 6082 and 6061.
ELEMENTS = ("Mg", "Si", "Fe", "Mn", "Cu", "Cr")
ALLOYS = (
    ((0.35, 0.6), (0.3, 0.6), (0.1, 0.3), (0, 0.1), (0, 0.1), (0, 0.05)),
    ((0.45, 0.9), (0.3, 0.6), (0.1, 0.35), (0, 0.1), (0, 0.1), (0, 0.1)),
    ((0.4, 0.7), (0.5, 0.9), (0.1, 0.35), (0.1, 0.4), (0, 0.3), (0, 0.1)),
    ((0.6, 1.2), (0.7, 1.3), (0.1, 0.5), (0.4, 0.9), (0, 0.1), (0, 0.25)),
    ((0.8, 1.2), (0.4, 0.8), (0.1, 0.5), (0, 0.15), (0.15, 0.4), (0.04, 0.25)),
)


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


def write_heats(path: Path, count: int) -> Path:
    """A shorter file holds the first rows of a longer one."""
    random = np.random.default_rng(1)

    def log_uniform(low: float, high: float) -> float:
        return float(low * (high / low) ** random.random())

    lines = [",".join(("heat", *ELEMENTS, "natural_ageing_h", "ramp_h", "ageing_C", "ageing_h"))]
    for heat in range(count):
        alloy = [random.uniform(*limits) for limits in ALLOYS[heat % len(ALLOYS)]]
        storage, ramp = log_uniform(0.25, 168), random.uniform(0.1, 2)
        cycle = (storage, ramp, random.uniform(165, 210), log_uniform(2, 200))
        lines.append(",".join((f"H{heat}", *(f"{value:.3f}" for value in (*alloy, *cycle)))))
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return path


def strengths(heats: Path, *options: str) -> Array:
    table = remelt("predict", heats, "--method", "physics", *options).output
    rows = csv.DictReader(table.splitlines())
    return np.array([(float(row["Rp02_physics"]), float(row["Rm_physics"])) for row in rows])


def throughput(heats: Path, count: int, *options: str | Path) -> None:
    command = ("predict", heats, "-o", heats.with_name("results.csv"), *options)
    one, two = (wall_seconds(*command, "--threads", threads) for threads in ("1", "2"))
    show("one thread", f"{1e6 * one / count:.1f} us a heat; {one:.3f} s")
    show("two threads", f"{one / two:.2f} times the throughput; {two:.3f} s")


def command_line(folder: Path, count: int) -> None:
    heats = write_heats(folder / "heats.csv", count)
    print(f"predict on {count:,} random heats: wall time, with process start and CSV")
    throughput(heats, count)

    checked = min(count, CONVERGED_HEATS)
    print(f"Difference from --converged on the first {checked:,}")
    first = write_heats(folder / "first.csv", checked)
    differences = np.abs(strengths(first) - strengths(first, "--converged"))
    for name, errors in zip(("Rp0.2", "Rm"), differences.T, strict=True):
        show(name, f"95th percentile {np.percentile(errors, 95):.2f}; most {errors.max():.2f} MPa")

    model = folder / "plant.remelt"
    print(f"train on {PLANT.relative_to(ROOT)}")
    show("all cores", f"{wall_seconds('train', PLANT, '-o', model):.3f} s")
    print(f"predict on the {count:,} heats with that model and its default method")
    throughput(heats, count, "--model", model)

    one = write_heats(folder / "one.csv", 1)
    print("predict on one heat, with process start")
    show("without a model", f"{1e3 * wall_seconds('predict', one):.1f} ms")
    show("with the model", f"{1e3 * wall_seconds('predict', one, '--model', model):.1f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("heats", type=int, nargs="?", default=20_000, metavar="HEATS")
    parser.add_argument("--no-binary", action="store_true", help="skip the slow run of kawin")
    arguments = parser.parse_args()
    show_machine()
    with tempfile.TemporaryDirectory() as folder:
        command_line(Path(folder), arguments.heats)
    if not arguments.no_binary:
        binary_case()


if __name__ == "__main__":
    main()
