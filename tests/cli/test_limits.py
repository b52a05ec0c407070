"""Input past each limit of docs/limits.md is refused quickly, in little memory, and clearly."""

import os
import resource
import shlex
import struct
import subprocess
import zipfile
from collections.abc import Callable
from pathlib import Path

import openpyxl
import pytest
from test_program import HEATS, PROGRAM, folder, remelt  # noqa: F401
from test_server import BALL, MOULD

SANITIZED = os.environ.get("REMELT_SANITIZED") == "1"  # A sanitizer reserves terabytes.
CPU_S = 200 if SANITIZED else 10
CASE = BALL.format(cell=4, size=20)
FIELD = "x,y,z,solidification_s\n" + "".join(f"{x},{x % 3},{x % 2},{9 + x}\n" for x in range(20))
ORDER = "metal_kg = 1000\n[limits]\nMg = { min = 0.3 }\n"


def refusal(line: str, megabytes: int = 300) -> str:
    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (CPU_S, CPU_S))
        if not SANITIZED:
            resource.setrlimit(resource.RLIMIT_DATA, (megabytes << 20, megabytes << 20))

    words = [PROGRAM, *shlex.split(line), "--threads", "2"]  # Each thread's stack counts.
    done = subprocess.run(words, capture_output=True, text=True, preexec_fn=cap, timeout=600)
    assert (done.returncode, done.stdout) == (2, ""), done.stderr
    assert len(done.stderr) < 1000
    return done.stderr


def numbered(pattern: str, count: int) -> str:
    return "".join(pattern.replace("#", str(number)) for number in range(count))


def melts(count: int) -> str:
    return "heat,Si,Mg\n" + numbered("m#,7,0.3\n", count)


# A command on the file "big", that file's text, and a part of the message.
TEXTS: dict[str, tuple[str, Callable[[], str], str]] = {
    "columns": (
        "predict big",
        lambda: "Mg,Si" + numbered(",c#", 1999) + "\n0.5,0.5" + ",1" * 1999,
        "limit of 2000 columns",
    ),
    "header": ("predict big", lambda: numbered("remark #,,,,\n", 100) + HEATS, "missing column"),
    "mapping": ("predict heats.csv --mapping big", lambda: "#" * 1_000_001, "1 MB"),
    "standards": (
        "predict heats.csv --standards big --spec a1",
        lambda: "alloy,Mg max\n" + numbered("a#,1\n", 20_000),
        "20000 rows",
    ),
    "channels": (
        "predict heats.csv --log big",
        lambda: "time_s" + numbered(",TC# (C)", 201) + numbered("\n#" + ",185" * 201, 20),
        "limit of 200 channels",
    ),
    "points": ("curve big --points 100001", lambda: HEATS, "200000"),
    "history": (
        "curve heats.csv --history big",
        lambda: "time_h,T_C\n" + numbered("#,185\n", 200_001),
        "limit of 200000 rows",
    ),
    "tests": (
        "train big -o plant.remelt",
        lambda: "heat,Mg,Si,Rp02_MPa\n" + numbered("h#,0.5,0.5,200\n", 200_001),
        "limit is 200000",
    ),
    "lots": (
        "charge big order.toml",
        lambda: "lot,Mg,Si,price_per_kg\n" + numbered("lot #,0.5,0.5,2\n", 5001),
        "1 to 5000",
    ),
    "melts": ("scheil big", lambda: melts(200_001), "limit is 200000"),
    "sections": (
        "sdas times.csv --melts big",
        lambda: melts(1001),
        "limit of 1000000 rows",
    ),
    "fields": ("sdas field.csv --melts big -o out", lambda: melts(101), "limit is 100"),
    "case": ("cast big", lambda: CASE + "#" * 1_000_000, "1 MB"),
    "probes": (
        "cast big",
        lambda: CASE + numbered('[[probe]]\nname = "p#"\nat_mm = [0, 0, 0]\n', 1001),
        "at most 1000 of [[probe]]",
    ),
    "parts": (
        "cast big",
        lambda: CASE + "[[part]]\nsphere = { centre_mm = [0, 0, 0], diameter_mm = 9 }\n" * 1000,
        "at most 1000 of [[part]]",
    ),
    "grid": ("cast big", lambda: BALL.format(cell=0.1, size=200), "400 million cells"),
    "cell written": (
        "predict big -o out.xlsx",
        lambda: "Mg,Si,ageing_h,remark\n0.5,0.5,0," + "x" * 32_768,
        "32767 characters",
    ),
}


@pytest.mark.parametrize("limit", TEXTS)
def test_text_past_a_limit(limit: str) -> None:
    line, text, message = TEXTS[limit]
    Path("big").write_text(text())
    Path("order.toml").write_text(ORDER)
    Path("field.csv").write_text(FIELD)
    Path("times.csv").write_text("section,solidification_s\n" + numbered("s#,20\n", 1000))
    assert message in refusal(line)


@pytest.mark.parametrize(
    "line",
    [
        "predict big",
        "predict heats.csv --model big",
        "predict heats.csv --log big",
        "predict heats.csv --join big",
        "sdas big",
        "cast big",
    ],
)
def test_a_file_past_the_limit(line: str) -> None:
    with Path("big").open("wb") as sparse:
        sparse.truncate(1_000_000_001)
    assert "limit of 1 GB" in refusal(line)


def test_too_many_triangles() -> None:
    triangles = 10_000_001
    with Path("part.stl").open("wb") as sparse:
        sparse.write(bytes(80) + struct.pack("<I", triangles))
        sparse.truncate(84 + 50 * triangles)
    Path("case.toml").write_text(MOULD.format(cell=2) + 'stl = "part.stl"\nunit = "mm"\n')
    assert "10 million triangles" in refusal("cast case.toml", megabytes=700)


def test_a_field_that_declares_too_much() -> None:
    extent = "0 9999 0 9999 0 9999"
    Path("big.vti").write_text(
        f'<VTKFile type="ImageData" byte_order="LittleEndian"><ImageData WholeExtent="{extent}" '
        f'Origin="0 0 0" Spacing="1 1 1"><Piece Extent="{extent}"><PointData>'
        '<DataArray type="Float64" Name="solidification_s" format="ascii">1 2</DataArray>'
        "</PointData></Piece></ImageData></VTKFile>"
    )
    assert "big.vti" in refusal("sdas big.vti --set Si=7")


@pytest.mark.parametrize(
    ("cell_bytes", "declared", "message"),
    [(1, 2_000_000_001, "limit of 2 GB"), (20_000_000, 0, "limit of 10 MB")],
)
def test_a_workbook_that_unpacks_to_too_much(cell_bytes: int, declared: int, message: str) -> None:
    openpyxl.Workbook().save("empty.xlsx")
    sheet = "xl/worksheets/sheet1.xml"
    cell = f'<c t="inlineStr"><is><t>{"x" * cell_bytes}</t></is></c>'
    with (
        zipfile.ZipFile("empty.xlsx") as empty,
        zipfile.ZipFile("big.xlsx", "w", zipfile.ZIP_DEFLATED) as big,
    ):
        for name in set(empty.namelist()) - {sheet}:
            big.writestr(name, empty.read(name))
        big.writestr(sheet, f"<worksheet><sheetData><row>{cell}</row></sheetData></worksheet>")
        big.getinfo(sheet).file_size = declared or big.getinfo(sheet).file_size
    assert message in refusal("predict big.xlsx")


@pytest.mark.skipif(SANITIZED, reason="needs a cap on memory")
@pytest.mark.parametrize("megabytes", [20, 40, 80])
@pytest.mark.parametrize("command", ["predict", "train"])
def test_running_out_of_memory_keeps_the_old_output(command: str, megabytes: int) -> None:
    rows = numbered("h#,0.5,0.5,185,5,200\n", 200_000)
    Path("big").write_text("heat,Mg,Si,ageing_C,ageing_h,Rp02_MPa\n" + rows)
    Path("out.txt").write_text("yesterday\n")
    assert "too little memory" in refusal(f"{command} big -o out.txt", megabytes)
    assert Path("out.txt").read_text() == "yesterday\n"


def test_a_curve_along_a_jittery_history_has_few_rows() -> None:
    rows = (f"{i / 1000},{185 + 5 * (i % 2)}" for i in range(5000))
    Path("history.csv").write_text("\n".join(["time_h,T_C", *rows]))
    curve = remelt("curve - --history history.csv", "heat,Mg,Si\n1,0.5,0.5\n").stdout
    assert 20 <= len(curve.splitlines()) <= 500
