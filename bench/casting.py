"""Speed, memory and time-step error of the casting commands, beside OpenFOAM and scheil.

Run as `bench/run casting` on an idle machine. Flags choose parts; with none, all run but --uniform.
"""

import argparse
import csv
import sys
import tempfile
from pathlib import Path

import inputs
import meshio
import numpy as np
import openfoam_box
from measure import BUILD, INSTRUCTION_SETS, ROOT, remelt, run, show, show_machine, wall_seconds
from numpy.typing import NDArray

CYLINDERS = ROOT / "examples/stepped_cylinders.toml"
WHEEL = ROOT / "examples/wheel.toml"
MELTS = 100_000
PEER_MELTS = 3


def speed_box(folder: Path) -> None:
    print("Speed box on one core: time of a solve; liquid fraction at 5 s")
    theirs, liquid = openfoam_box.solve(folder / "openfoam")
    show("OpenFOAM, CPU time of one run", f"{theirs:.3f} s; {liquid:.4f}")
    for name, environment in INSTRUCTION_SETS.items():
        printed = run(BUILD / "bench/speed_box", environment=environment).output
        geometry, ours, liquid = map(float, printed.split())
        figures = f"{ours:.3f} s; {liquid:.4f}; {theirs / ours:,.0f} times as fast"
        show(f"remelt ({name}), best of five", f"{figures} (geometry {geometry:.3f} s more)")


def column(table: Path, name: str) -> NDArray[np.float64]:
    with table.open(encoding="utf-8-sig", newline="") as file:
        return np.array([float(row[name] or "nan") for row in csv.DictReader(file)])


def cylinders(folder: Path) -> None:
    print(f"cast {CYLINDERS.relative_to(ROOT)} on all cores, with its files written")
    seconds = wall_seconds("cast", CYLINDERS, "-o", folder / "cylinders")
    show("best of three", f"{seconds:.2f} s")


def cast_once(case: Path, results: Path) -> None:
    done = remelt("cast", case, "-o", results)
    cells, metal, steps = (
        column(results / "summary.csv", name)[0] for name in ("cells", "metal_cells", "steps")
    )
    show("time", f"{done.seconds:.1f} s; {steps:,.0f} steps")
    show("cells", f"{cells:,.0f}; {metal:,.0f} hold metal")
    show(
        "peak memory", f"{done.peak_bytes / cells:.1f} bytes a cell; {done.peak_bytes / 1e6:.0f} MB"
    )


def at_probes(results: Path, name: str) -> NDArray[np.float64]:
    return column(results / "rows.csv", name)


def in_cells(results: Path, name: str) -> NDArray[np.float64]:
    return np.asarray(meshio.read(results / "casting.vtu").cell_data[name][0], dtype=np.float64)


def show_differences(results: Path, reference: Path) -> None:
    """A place that froze in only one run, or in neither, turns the figures into nan."""
    for name in ("solidification_s", "solidus_time_s"):
        print(f"Difference of the default steps from those, in {name}")
        for places, read in (("probes", at_probes), ("metal cells", in_cells)):
            percent = 100 * np.abs(read(results, name) / read(reference, name) - 1)
            show(
                f"{percent.size:,} {places}",
                f"99th percentile {np.percentile(percent, 99):.2f} %; most {percent.max():.2f} %",
            )


def wheel(folder: Path, uniform: bool) -> None:
    print(f"cast {WHEEL.relative_to(ROOT)} on all cores, with its files written")
    cast_once(WHEEL, folder / "wheel")
    if uniform:
        print("The same with small uniform steps")
        case = folder / "uniform.toml"
        case.write_text("step_share = 0\n" + WHEEL.read_text(encoding="utf-8"), encoding="utf-8")
        cast_once(case, folder / "uniform")
        show_differences(folder / "wheel", folder / "uniform")


def scheil(folder: Path) -> None:
    print("Freezing paths of random Al-Si-Mg melts on one core: time a melt")
    spans = {"Si": (5, 10), "Mg": (0.2, 0.6)}
    melts, paths = inputs.melts(folder / "melts.csv", MELTS, spans), folder / "paths.csv"
    ours = wall_seconds("scheil", melts, "-o", paths, "--threads", "1") / MELTS
    show(f"remelt, {MELTS:,} with start and CSV", f"{1e6 * ours:.1f} us")
    contents = zip(*(column(melts, symbol)[:PEER_MELTS] for symbol in spans), strict=True)
    peer = (sys.executable, "-B", ROOT / "bench/scheil_peer.py")  # apart, for its memory
    theirs = min(float(run(*peer, *map(str, melt)).output) for melt in contents)
    show(f"scheil, best of {PEER_MELTS}", f"{theirs:.2f} s; {theirs / ours:,.0f} times as long")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for flag, meaning in (
        ("--box", "the speed box, in remelt and OpenFOAM"),
        ("--cylinders", "the stepped cylinders"),
        ("--wheel", "the wheel"),
        ("--uniform", "the wheel, and its difference from a slow run with small uniform steps"),
        ("--scheil", "the freezing paths of random melts, in remelt and scheil"),
    ):
        parser.add_argument(flag, action="store_true", help=meaning)
    chosen = parser.parse_args()
    usual = not any(vars(chosen).values())
    show_machine()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if usual or chosen.box:
            speed_box(folder)
        if usual or chosen.cylinders:
            cylinders(folder)
        if usual or chosen.wheel or chosen.uniform:
            wheel(folder, chosen.uniform)
        if usual or chosen.scheil:
            scheil(folder)


if __name__ == "__main__":
    main()
