"""Time to read and write large tables, beside pandas and openpyxl.

Run as `bench/run reading` on an idle machine. remelt's times are of the whole program, with its
start, units and checks. The peers' leave out their start.
"""

import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
from measure import BUILD, REPEATS, show, show_machine, wall_seconds

CSV_ROWS = 1_000_000
WORKBOOK_ROWS = 100_000
RANGES = {
    "Si": (0.3, 1.2),
    "Fe": (0.1, 0.35),
    "Cu": (0, 0.1),
    "Mn": (0, 0.6),
    "Mg": (0.35, 1.0),
    "Cr": (0, 0.1),
    "Zn": (0, 0.1),
    "Ti": (0, 0.03),
    "ageing_C": (160, 210),
    "ageing_h": (1, 10),
    "Rp02_MPa": (150, 240),
    "Rm_MPa": (250, 320),
}


def simulated_tests(rows: int) -> pd.DataFrame:
    random = np.random.default_rng(1)
    columns = {
        name: random.uniform(low, high, rows).round(4 if high < 2 else 1)
        for name, (low, high) in RANGES.items()
    }
    return pd.DataFrame({"heat": [f"H{row:07}" for row in range(rows)], **columns})


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def reading_seconds(table: Path) -> float:
    """Without Mg, predict reads every cell and then stops, before it computes or writes."""

    def read() -> None:
        command = [str(BUILD / "remelt"), "predict", str(table), "--map", "Mg=Ni"]
        errors = subprocess.run(command, capture_output=True, text=True, check=False).stderr
        if "missing column Mg" not in errors:
            raise SystemExit(f"{table.name} was not read to its end:\n{errors}")

    return min(seconds(read) for _ in range(REPEATS))


def time_csv(folder: Path) -> None:
    given, written = folder / "in.csv", folder / "out.csv"
    table = simulated_tests(CSV_ROWS)
    writing = seconds(lambda: table.to_csv(given, index=False))
    reading = seconds(lambda: pd.read_csv(given))
    megabytes = given.stat().st_size / 1e6
    print(f"CSV of {CSV_ROWS:,} rows, {megabytes:.0f} MB (target 100 MB/s read)")
    for label, taken in [
        ("remelt, read", reading_seconds(given)),
        ("pandas, read", reading),
        ("remelt, read and write", wall_seconds("read", given, "-o", written)),
        ("pandas, read and write", reading + writing),
    ]:
        show(label, f"{taken:.2f} s; {megabytes / taken:.0f} MB/s")
    pd.testing.assert_frame_equal(pd.read_csv(written), table)


def time_workbook(folder: Path) -> None:
    given, text, written = folder / "in.xlsx", folder / "out.csv", folder / "out.xlsx"
    table = simulated_tests(WORKBOOK_ROWS)
    print(f"Workbook of {WORKBOOK_ROWS:,} rows and {table.shape[1]} columns (target 3 s read)")
    writing = seconds(lambda: table.to_excel(given, index=False, engine="openpyxl"))
    for label, taken in [
        ("remelt, read", reading_seconds(given)),
        ("remelt, xlsx to CSV", wall_seconds("read", given, "-o", text)),
        ("pandas with openpyxl, read", seconds(lambda: pd.read_excel(given, engine="openpyxl"))),
        ("remelt, CSV to xlsx", wall_seconds("read", text, "-o", written)),
        ("pandas with openpyxl, write", writing),
    ]:
        show(label, f"{taken:.2f} s")
    pd.testing.assert_frame_equal(pd.read_excel(written), table)


def main() -> None:
    show_machine()
    with tempfile.TemporaryDirectory() as name:
        time_csv(Path(name))
        time_workbook(Path(name))


if __name__ == "__main__":
    main()
