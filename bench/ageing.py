"""`remelt age` beside a brute-force search with `remelt predict`, and its time a heat.

Run as `bench/run ageing [CASES]`. The heats are invented, and the model is the simulated plant's.
"""

import argparse
import csv
import io
import math
import random
import resource
import subprocess
import tempfile
from pathlib import Path

from measure import BUILD, ROOT, remelt, show, show_machine

Row = dict[str, str]

METHODS = ("physics", "calibrated", "xgboost", "blend")
HEADER = "Mg,Si,Fe,Mn,Cu,Cr,natural_ageing_h,ramp_h"
TIMED_HEATS = 20
SHORTEST, LONGEST = 0.5, 24  # the default holds, in hours


def invented_heat(draw: random.Random) -> str:
    mg, si, fe, mn = (draw.uniform(*span) for span in ((0.4, 0.8), (0.4, 1), (0.1, 0.3), (0, 0.4)))
    storage, ramp = draw.choice((0.5, 4, 24)), draw.choice((0.25, 0.5, 1))
    return f"{mg:.3f},{si:.3f},{fe:.3f},{mn:.3f},0.02,0,{storage},{ramp}"


def rows_of(command: str, lines: list[str], options: list[str]) -> list[Row]:
    done = subprocess.run(
        [BUILD / "remelt", command, "-", *options],
        input="\n".join(lines),
        capture_output=True,
        text=True,
    )
    if done.returncode > 1:  # 1 is a heat with no safe cycle.
        raise SystemExit(done.stderr)
    return list(csv.DictReader(io.StringIO(done.stdout)))


def grid(heat: str, options: list[str], kelvin: float, ratio: float, longest: float) -> list[Row]:
    holds = [SHORTEST * ratio**i for i in range(1 + int(math.log(longest / SHORTEST, ratio)))]
    temperatures = [160 + kelvin * i for i in range(1 + round(40 / kelvin))]
    cycles = [f"{heat},{celsius},{hold:.5f}" for celsius in temperatures for hold in holds]
    return rows_of("predict", [f"{HEADER},ageing_C,ageing_h", *cycles], options)


def compare(model: list[str], cases: int) -> None:
    """Each minimum lies near the most that its heat can promise, where the search is hardest."""
    draw = random.Random(1)
    excesses: dict[str, list[float]] = {"1": [], "0.5": []}
    shortfalls = []
    for _ in range(cases):
        heat = invented_heat(draw)
        most = max(float(row["Rp02_low"]) for row in grid(heat, model, 5, 1.2, LONGEST))
        options = [*model, "--min-rp02", f"{most + draw.uniform(-20, 4):.1f}"]
        (found,) = rows_of("age", [HEADER, heat], options)
        if found["ageing_h"]:
            hours = float(found["ageing_h"])
            tried = grid(heat, options, 0.5, 1.01, hours)
            # Written chances are rounded, so one of exactly 0.95 may be a near miss.
            safe = [row for row in tried if float(row["p_pass"]) > 0.95]
            for kelvin, cases_so_far in excesses.items():
                on_grid = (row for row in safe if float(row["ageing_C"]) % float(kelvin) == 0)
                shortest = min((float(row["ageing_h"]) for row in on_grid), default=hours)
                cases_so_far.append(hours / shortest - 1)
        else:
            best = max(float(row["p_pass"]) for row in grid(heat, options, 1, 1.03, LONGEST))
            shortfalls.append(max(0.0, best - float(found["best_p_pass"])))
    for kelvin, each in excesses.items():
        figure = f"{max(each, default=0):.2%}; {sum(e > 0.02 for e in each)} of {len(each)} over 2%"
        show(f"longer than brute force by {kelvin} K", figure)
    show(f"best chance missed by ({len(shortfalls)} cases)", f"{max(shortfalls, default=0):.4f}")


def time_heats(model: list[str]) -> None:
    draw = random.Random(2)
    lines = [HEADER, *(invented_heat(draw) for _ in range(TIMED_HEATS))]
    for minimum in ("150", "230", "400"):  # easy, out of reach for some, and hopeless
        before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
        rows_of("age", lines, [*model, "--min-rp02", minimum, "--threads", "1"])
        seconds = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before
        show(f"time a heat for {minimum} MPa", f"{1e3 * seconds / TIMED_HEATS:.1f} ms of user CPU")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="?", type=int, default=10, help="for each method")
    parser.add_argument("--method", choices=METHODS, action="append")
    arguments = parser.parse_args()
    show_machine()
    with tempfile.TemporaryDirectory() as folder:
        trained = Path(folder) / "plant.remelt"
        remelt("train", ROOT / "examples/simulated_plant.csv", "-o", trained)
        for method in arguments.method or METHODS:
            print(method)
            model = [] if method == "physics" else ["--model", str(trained), "--method", method]
            time_heats(model)
            compare(model, arguments.cases)


if __name__ == "__main__":
    main()
