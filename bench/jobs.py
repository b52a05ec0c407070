"""Time and peak memory of every job through each front, on a small, a usual and a tenfold input.

Run as `bench/run jobs [WORD...]` on an idle machine; words choose the jobs whose names hold them.
"""

import argparse
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import inputs
from fronts import FRONTS, Cost, Options, Task
from measure import REPEATS, ROOT, remelt, show_machine

QUICK_S = 0.5  # Quicker runs are repeated, and the best counts.


@dataclass(frozen=True)
class Job:
    name: str
    command: str
    input_name: str = ""
    write_input: Callable[[Path, int], Path] | None = None
    small: int = 0  # 0: the job is slow at any size, and runs only at the usual one
    usual: int = 0
    options: Options = field(default_factory=dict)
    output: str = "out.csv"


def all_jobs(model: Path, melt: Path) -> list[Job]:
    heats, tests = ("heats", inputs.heats), ("tests", inputs.tests)
    trained: Options = {"model": model}
    judged: Options = trained | {"spec": "6063-T6", "wall_mm": 3}
    order = trained | {"order": ROOT / "examples/order.toml"}
    load: Options = {"heats": ROOT / "examples/heats.csv"}
    melts: Options = {"melts": melt}
    return [
        Job("`predict`: heats", "predict", *heats, 1, 10_000),
        Job("with a model and a spec", "predict", *heats, 1, 10_000, judged),
        Job("with a model and `--explain`", "predict", *heats, 1, 500, trained | {"explain": True}),
        Job("`predict --log`: readings", "predict", "log", inputs.oven_log, 100, 20_000, load),
        Job("`curve`: heats", "curve", *heats, 1, 200),
        Job("`train`: tests", "train", *tests, 100, 2000, output="out.remelt"),
        Job("`evaluate`: tests", "evaluate", *tests, 100, 2000),
        Job("`calibrate --folds 0`: tests", "calibrate", *tests, 0, 50, {"folds": 0}, "out.toml"),
        Job("`age` with a model: heats", "age", *heats, 1, 50, trained | {"min_rp02": 100}),
        Job("`charge` with a model: lots", "charge", "yard", inputs.yard, 20, 200, order),
        Job("`read`: rows of CSV", "read", "file", inputs.heats, 10, 100_000),
        Job("`read`: rows of xlsx", "read", "file", inputs.workbook, 10, 10_000),
        Job("`scheil`: melts", "scheil", "melts", inputs.melts, 1, 1000),
        Job("`cast`: cells", "cast", "case", inputs.bracket, 50_000, 500_000, output="casting"),
        Job("`sdas`: melts", "sdas", "file", inputs.timed_melts, 1, 10_000),
        Job("`sdas`: points of .vti", "sdas", "file", inputs.field, 1000, 10**6, melts, "out.vti"),
        Job(
            "`sdas`: points of CSV", "sdas", "file", inputs.points, 1000, 300_000, melts, "out.vtu"
        ),
        Job("`study shift`", "study shift", output="shift"),
        Job("`study sdas`", "study sdas", output="study"),
    ]


def best(front: Callable[[Task], Cost], task: Task) -> Cost:
    costs = [front(task)]
    while costs[-1][0] < QUICK_S and len(costs) < REPEATS:
        costs.append(front(task))
    return min(costs)


def duration(seconds: float) -> str:
    return f"{1e3 * seconds:.0f} ms" if seconds < 0.9995 else f"{seconds:.1f} s"


def table_row(job: Job, folder: Path) -> str:
    sizes = [job.small, job.usual, 10 * job.usual] if job.small else [job.usual]
    costs: dict[str, list[Cost]] = {name: [] for name in FRONTS}
    for size in sizes:
        options = dict(job.options)
        if job.write_input:
            options[job.input_name] = job.write_input(folder / "in.csv", size)
        for name, front in FRONTS.items():
            costs[name].append(best(front, Task(job.command, options, folder / job.output)))
    cells = (
        f"{', '.join(duration(seconds) for seconds, _ in each)}; {each[-1][1] / 1e6:,.0f} MB"
        for each in costs.values()
    )
    return " | ".join(["", job.name, "; ".join(f"{s:,}" for s in sizes if s), *cells, ""]).strip()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", metavar="WORD")
    words = parser.parse_args().words or [""]
    show_machine()
    print(f"| Job | Sizes | {' | '.join(FRONTS)} |\n|{'---|' * (2 + len(FRONTS))}")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        model = folder / "plant.remelt"
        remelt("train", ROOT / "examples/simulated_plant.csv", "-o", model)
        for job in all_jobs(model, inputs.melts(folder / "melt.csv", 1)):
            if any(word in f"{job.command} {job.name}" for word in words):
                print(table_row(job, folder), flush=True)


if __name__ == "__main__":
    main()
