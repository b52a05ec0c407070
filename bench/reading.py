"""Time to read and write large tables, beside pandas and openpyxl.

Run as `bench/run reading` on an idle machine. remelt's times are of the whole program, with its
start, units and checks. The peers' leave out their start.
"""

import subprocess
import tempfile
from pathlib import Path

import inputs
import pandas as pd
from measure import BUILD, REPEATS, seconds_of, show, show_machine, wall_seconds

CSV_ROWS = 1_000_000
WORKBOOK_ROWS = 100_000


def reading_seconds(table: Path) -> float:
    """Without Mg, predict reads every cell and then stops, before it computes or writes."""

    def read() -> None:
        command = [str(BUILD / "remelt"), "predict", str(table), "--map", "Mg=Ni"]
        errors = subprocess.run(command, capture_output=True, text=True, check=False).stderr
        if "missing column Mg" not in errors:
            raise SystemExit(f"{table.name} was not read to its end:\n{errors}")

    return min(seconds_of(read) for _ in range(REPEATS))


def time_csv(folder: Path) -> None:
    given, written = folder / "in.csv", folder / "out.csv"
    table = pd.read_csv(inputs.heats(given, CSV_ROWS))
    writing = seconds_of(lambda: table.to_csv(given, index=False))
    reading = seconds_of(lambda: pd.read_csv(given))
    megabytes = given.stat().st_size / 1e6
    print(f"CSV of {CSV_ROWS:,} rows, {megabytes:.0f} MB")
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
    table = pd.read_csv(inputs.heats(text, WORKBOOK_ROWS))
    print(f"Workbook of {WORKBOOK_ROWS:,} rows and {table.shape[1]} columns")
    writing = seconds_of(lambda: table.to_excel(given, index=False, engine="openpyxl"))
    for label, taken in [
        ("remelt, read", reading_seconds(given)),
        ("remelt, xlsx to CSV", wall_seconds("read", given, "-o", text)),
        ("pandas with openpyxl, read", seconds_of(lambda: pd.read_excel(given, engine="openpyxl"))),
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
