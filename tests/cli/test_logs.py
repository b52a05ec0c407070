"""Logger files as a user brings them to remelt read and remelt predict --log."""

import datetime as dt
import json
from pathlib import Path
from typing import Any

import openpyxl
import pandas as pd
import pytest
from test_program import ROOT, column, remelt

PROBES = ROOT / "tests/data/inputs/oven_probes.csv"
EXAMPLE = ROOT / "examples/oven_log.csv"
MINUTES = [0, 30, 60, 90, 120, 150, 180, 210]
AIR = [20, 170, 188, 186, 185, 185, 185, 90]
LOAD = [20, 110, 165, 180, 184, 185, 185, 140]
START = dt.datetime(2026, 4, 3, 22, 30)
STAMPS = [START + dt.timedelta(minutes=minutes) for minutes in MINUTES]
CLOCKS: dict[str, dict[str, list[Any]]] = {
    "minutes": {"Time (min)": MINUTES},
    "hours": {"Elapsed [h]": [minutes / 60 for minutes in MINUTES]},
    "durations": {"Time": [stamp - START for stamp in STAMPS]},
    "stamps": {"Timestamp": STAMPS},
    "times": {"Time": [stamp.time() for stamp in STAMPS]},
    "apart": {"Date": [s.date() for s in STAMPS], "Time": [s.time() for s in STAMPS]},
    "american": {"Time": [stamp.strftime("%m/%d/%y %I:%M %p") for stamp in STAMPS]},
}


@pytest.fixture(autouse=True)
def folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    Path("heats.csv").write_text("heat,Mg,Si\n0417,0.47,0.43\n0419,0.65,1.0\n")


def rows(line: str) -> Any:
    return json.loads(remelt(f"{line} --json").stdout)["rows"]


@pytest.mark.parametrize("clock", CLOCKS)
@pytest.mark.parametrize("saved", ["csv", "german", "newest first", "xlsx"])
def test_a_log_reads_alike_however_it_is_saved(clock: str, saved: str) -> None:
    columns = CLOCKS[clock] | {"Air (°C)": AIR, "Load (°F)": [c * 1.8 + 32 for c in LOAD]}
    frame = pd.DataFrame(columns)
    name = "log.xlsx" if saved == "xlsx" else "log.csv"
    if saved == "xlsx":
        book = openpyxl.Workbook()
        for row in [["Oven 2"], [], list(columns), *zip(*columns.values(), strict=True)]:
            book.active.append(row)
        book.save(name)
    elif saved == "german":
        frame.to_csv(name, sep=";", decimal=",", encoding="cp1252", index=False)
    else:
        (frame if saved == "csv" else frame[::-1]).to_csv(name)
    assert rows(f"read {name}") == [
        pytest.approx({"time_s": 60 * minutes, "Air": air, "Load": load})
        for minutes, air, load in zip(MINUTES, AIR, LOAD, strict=True)
    ]


def test_a_dead_probe_fails_its_rows_alone() -> None:
    done = remelt(f"predict heats.csv --log {PROBES}", code=1)
    assert column(done.stdout, "probe") == ["#2 Top", "#3 Core", "#4 Bottom"] * 2
    assert [bool(cell) for cell in column(done.stdout, "Rp02_pred")] == [True, True, False] * 2
    assert "267.0 C at 2:30:00" in done.stderr


def test_the_example_needs_more_ageing_at_its_core() -> None:
    top, core = rows(f"predict heats.csv --log {EXAMPLE}")[:2]
    assert core["Rp02_pred"] < top["Rp02_pred"]
    assert core["more_h"] > top["more_h"] > 0


def test_a_map_gives_units_and_roles() -> None:
    Path("log.csv").write_text("Time,CH1,CH2\n0,72,72\n30,370,300\n240,366,365\n")
    assert "no unit" in remelt("predict heats.csv --log log.csv", code=2).stderr
    mapped = "--map Time=time_min --map CH1=air_F --map CH2=metal_F"
    found = rows(f"predict heats.csv --log log.csv {mapped}")
    assert [row["probe"] for row in found] == ["CH2", "CH2"]


def test_a_cooling_curve_notes_its_degrees_but_not_its_clock() -> None:
    Path("cup.csv").write_text("Time (s),Temp (F)\n0,1290\n10,1140\n40,1070\n80,1000\n99,900\n")
    notes = remelt("sdas cup.csv --set Si=7 --set Mg=0.3").stderr
    assert "converted from F to C" in notes
    assert "from s" not in notes
