"""Invented inputs of any size, each written to a given path.

They are streamed with the standard library: a child's peak memory is never below its parent's.
"""

import csv
import math
import random
from array import array
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from measure import remelt

type Spans = Mapping[str, tuple[float, float]]

# Uniform ranges in wt%, about those of 6060, 6063, 6005A, 6082 and 6061.
ELEMENTS = ("Mg", "Si", "Fe", "Mn", "Cu", "Cr")
ALLOYS = (
    ((0.35, 0.6), (0.3, 0.6), (0.1, 0.3), (0, 0.1), (0, 0.1), (0, 0.05)),
    ((0.45, 0.9), (0.3, 0.6), (0.1, 0.35), (0, 0.1), (0, 0.1), (0, 0.1)),
    ((0.4, 0.7), (0.5, 0.9), (0.1, 0.35), (0.1, 0.4), (0, 0.3), (0, 0.1)),
    ((0.6, 1.2), (0.7, 1.3), (0.1, 0.5), (0.4, 0.9), (0, 0.1), (0, 0.25)),
    ((0.8, 1.2), (0.4, 0.8), (0.1, 0.5), (0, 0.15), (0.15, 0.4), (0.04, 0.25)),
)
MELTS: Spans = {"Si": (6, 10), "Mg": (0.1, 0.6), "Fe": (0.1, 0.7), "Cu": (0, 3), "Ti": (0.02, 0.2)}
SCRAP: Spans = {
    "Si": (0.2, 0.9),
    "Fe": (0.15, 0.6),
    "Cu": (0.01, 0.2),
    "Mn": (0.01, 0.25),
    "Mg": (0.2, 0.9),
    "Cr": (0.002, 0.05),
    "Zn": (0.01, 0.2),
    "Ti": (0.005, 0.04),
}
TESTS_A_HEAT = 10
SEED = 2


def write_table(path: Path, header: Iterable[str], rows: Iterable[Iterable[object]]) -> Path:
    with path.open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow(header)
        table.writerows([round(c, 4) if isinstance(c, float) else c for c in row] for row in rows)
    return path


def heats(path: Path, count: int, cycles: int = 1) -> Path:
    """Commercial alloys aged at 165 to 210 C for 2 to 200 h. A shorter file starts a longer one."""
    draw = random.Random(SEED)

    def log_uniform(low: float, high: float) -> float:
        return low * math.pow(high / low, draw.random())

    def rows() -> Iterator[tuple[object, ...]]:
        for heat in range(count // cycles):
            alloy = [draw.uniform(*span) for span in ALLOYS[heat % len(ALLOYS)]]
            for _ in range(cycles):
                before = log_uniform(0.25, 168), draw.uniform(0.1, 2)
                yield f"H{heat}", *alloy, *before, draw.uniform(165, 210), log_uniform(2, 200)

    header = ("heat", *ELEMENTS, "natural_ageing_h", "ramp_h", "ageing_C", "ageing_h")
    return write_table(path, header, rows())


def tests(path: Path, count: int) -> Path:
    """Simulated: the physics less 8 %, with an offset for each heat and scatter for each test."""
    draw, predicted = random.Random(SEED), path.with_suffix(".physics.csv")
    remelt("predict", heats(path, count, TESTS_A_HEAT), "-o", predicted)
    with predicted.open(encoding="utf-8-sig", newline="") as file:
        table = csv.DictReader(file)
        header = list(table.fieldnames or ())
        given = header[: header.index("ageing_h") + 1]

        def test(row: Mapping[str, str]) -> list[object]:
            offset = random.Random(row["heat"]).gauss(0, 6) + draw.gauss(0, 4)
            strengths = (0.92 * float(row[f"{name}_physics"]) + offset for name in ("Rp02", "Rm"))
            return [*(row[name] for name in given), *strengths]

        return write_table(path, (*given, "Rp02_MPa", "Rm_MPa"), map(test, table))


def workbook(path: Path, count: int) -> Path:
    remelt("read", heats(path, count), "-o", path.with_suffix(".xlsx"))
    return path.with_suffix(".xlsx")


def oven_log(path: Path, count: int) -> Path:
    """Air and two probes in the load, with noise, through 6 h at 185 C."""
    draw = random.Random(SEED)

    def reading(seconds: float) -> tuple[float, ...]:
        lags = (400, 1200, 1900)
        return seconds, *(185 - 165 * math.exp(-seconds / s) + draw.gauss(0, 0.2) for s in lags)

    header = ("time_s", "Air (°C)", "Load top (°C)", "Load core (°C)")
    return write_table(path, header, (reading(21600 * i / count) for i in range(count)))


def yard(path: Path, count: int) -> Path:
    """Dirtier scrap is cheaper, and each lot is small, so that a plan needs many."""
    draw = random.Random(count)

    def scrap(lot: int) -> tuple[object, ...]:
        means = {symbol: draw.uniform(*span) for symbol, span in SCRAP.items()}
        price = 2500 - 900 * sum(means[s] for s in ("Fe", "Cu", "Mn", "Zn")) + draw.gauss(0, 40)
        cells = (f"{mean:.4f} ± {mean * draw.uniform(0.05, 0.3):.4f}" for mean in means.values())
        stock, metal_yield = draw.uniform(300, 4000), draw.uniform(0.88, 0.98)
        return f"S{lot}", "post-consumer", stock, price, metal_yield, *cells

    rows = [
        ("sow", "primary", 80000, 2650, 1, 0.04, 0.1, 0, 0, 0, 0, 0.005, 0.005),
        ("Si", "addition", 1000, 2900, 1, 99, 0.5, 0, 0, 0, 0, 0, 0),
        ("Mg", "addition", 1000, 3100, 1, 0, 0, 0, 0, 99.8, 0, 0, 0),
        *map(scrap, range(count - 3)),
    ]
    header = ("lot", "origin", "stock_kg", "price_per_t", "metal_yield", *SCRAP)
    return write_table(path, header, rows)


def melts(path: Path, count: int, spans: Spans = MELTS) -> Path:
    draw = random.Random(SEED)
    rows = ((f"M{i}", *(draw.uniform(*span) for span in spans.values())) for i in range(count))
    return write_table(path, ("heat", *spans), rows)


def timed_melts(path: Path, count: int) -> Path:
    return melts(path, count, {**MELTS, "solidification_s": (2, 300)})


def bracket(path: Path, cells: int) -> Path:
    """A plate with a rib and a boss in a steel die of 180 x 140 x 100 mm."""
    case = path.with_suffix(".toml")
    case.write_text(
        f"cell_mm = {math.cbrt(180 * 140 * 100 / cells):.3f}\n"
        "[melt]\nSi = 9.0\nMg = 0.3\nFe = 0.4\nCu = 1.0\npour_C = 710\nfill_s = 2\n"
        '[mould]\nmaterial = "H13"\ninitial_C = 280\nwall_mm = 30\nh_W_m2K = 1800\n'
        "[[part]]\nbox = { from_mm = [0, 0, 0], to_mm = [120, 80, 12] }\n"
        "[[part]]\nbox = { from_mm = [0, 34, 0], to_mm = [90, 46, 30] }\n"
        "[[part]]\ncylinder = { from_mm = [95, 40, 0], to_mm = [95, 40, 40], diameter_mm = 36 }\n"
        '[[probe]]\nname = "boss"\nat_mm = [95, 40, 20]\n'
    )
    return case


def freezing_times(side: int) -> Iterator[list[float]]:
    """Rows of a block whose freezing time rises from 2 s at its faces to 300 s inside."""
    wave = [math.sin(math.pi * i / (side - 1)) for i in range(side)]
    return ([2 + 298 * x * y * z for x in wave] for z in wave for y in wave)


def field(path: Path, points: int) -> Path:
    side, image = round(math.cbrt(points)), path.with_suffix(".vti")
    extent = f"0 {side - 1} " * 3
    head = (
        '<VTKFile type="ImageData" byte_order="LittleEndian" header_type="UInt64">'
        f'<ImageData WholeExtent="{extent}"><Piece Extent="{extent}"><PointData>'
        '<DataArray type="Float32" Name="solidification_s" format="appended" offset="0"/>'
        '</PointData></Piece></ImageData><AppendedData encoding="raw">_'
    )
    with image.open("wb") as file:
        file.write(head.encode() + (4 * side**3).to_bytes(8, "little"))
        file.writelines(array("f", row) for row in freezing_times(side))
        file.write(b"</AppendedData></VTKFile>")
    return image


def points(path: Path, count: int) -> Path:
    side = round(math.cbrt(count))
    with path.open("w") as file:
        file.write("x,y,z,solidification_s\n")
        for i, row in enumerate(freezing_times(side)):
            file.writelines(f"{x},{i % side},{i // side},{t:.5g}\n" for x, t in enumerate(row))
    return path
