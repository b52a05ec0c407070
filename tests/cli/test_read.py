"""remelt read, saved mappings and joins, on invented files laid out as plants export them."""

import csv
import json
import shutil
from pathlib import Path
from typing import Any

import pytest
from test_program import ROOT, remelt


@pytest.fixture(autouse=True)
def folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    shutil.copytree(ROOT / "tests/data/inputs", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def read(line: str, code: int = 0) -> Any:
    return json.loads(remelt(f"read {line} --json", code=code).stdout)


def cells(rows: list[dict[str, Any]], name: str) -> list[Any]:
    return [row[name] for row in rows]


def test_burns_are_averaged() -> None:
    found = read("oes_burns.csv")
    rows = found["rows"]
    assert found["kind"] == "table"
    assert cells(rows, "heat") == ["0417", "0418"]
    assert cells(rows, "Mg") == pytest.approx([0.475, 0.347])
    assert cells(rows, "B") == pytest.approx([0.0015, 0.0012])
    assert cells(rows, "Pb") == pytest.approx([0.0005, 0.00093], rel=0.01)
    assert {"row": 1, "column": "Pb", "meaning": "below", "amount": 0.001} in found["qualifiers"]
    assert len(read("oes_burns.csv --every-row")["rows"]) == 6


def test_samples_in_columns() -> None:
    found = read("oes_elements_in_rows.txt")
    assert cells(found["rows"], "Mg") == [0.221, 0.342, 0.24]
    assert cells(found["rows"], "Zn") == [0.028, 0.028, None]
    assert "only a lower bound" in found["rows"][2]["notes"]
    assert "CHECK STD 12" in " ".join(found["notes"])


def test_tensile_results_in_ksi() -> None:
    rows = read("tensile_ksi.csv")["rows"]
    assert cells(rows, "Rp02_MPa") == pytest.approx([171.0, 174.4, None, 137.2, 140.7], abs=0.05)
    assert cells(rows, "Rm_MPa") == pytest.approx([213.0, 216.5, 211.7, 183.4, 186.2], abs=0.05)


def test_an_oven_log() -> None:
    found = read("oven_probes.csv")
    assert found["kind"] == "log"
    time, *channels = found["rows"][0]
    assert (time, channels) == ("time_s", cells(found["channels"], "channel"))
    assert cells(found["channels"], "minutes_from_175C")[:3] == [333.0, 284.3, 217.5]
    assert {row[channels[3]] for row in found["rows"] if row["time_s"] >= 7200} == {None}


def test_a_cooling_curve() -> None:
    rows = read("cooling_curve.csv")["rows"]
    assert rows[3] == {"time_s": 6, "T1": 681}


def test_an_ambiguous_file_gets_all_its_causes_together() -> None:
    message = remelt("read ambiguous_heats.csv", code=2).stderr
    for cause in ["365", "ksi", "fraction", "line 3", "line 4", "line 5", "A11"]:
        assert cause in message


def test_a_scrap_yard() -> None:
    found = read("scrap_yard.csv")
    assert cells(found["rows"], "Zn") == [0.005, 0.015, 0.06, None, 0, 0]
    spread = {"row": 2, "column": "Si", "meaning": "standard deviation", "amount": 0.02}
    assert spread in found["qualifiers"]


def test_a_part_drawn_in_inches() -> None:
    found = read(f"{ROOT}/tests/data/step_bar.stl")
    inches = next(row for row in found["rows"] if row.pop("unit") == "in")
    assert [inches[f"{axis}_mm"] for axis in "xyz"] == [152.4, 25.4, 50.8]
    assert inches["volume_mm3"] == pytest.approx(106_516, abs=1)
    assert inches["thinnest_wall_mm"] == 3.175
    assert "6 mm long: is that right?" in found["notes"][0]


def test_a_saved_mapping_serves_the_next_file() -> None:
    Path("may.csv").write_text("Pour,Mg,Si,Oven\nA1,0.47,0.43,365\n")
    Path("june.csv").write_text("Oven,Si,Mg,Pour\n347,1.0,0.65,B7\n")
    typed = "--map Pour=heat --map Oven=ageing_F --set ageing_h=5"
    remelt(f"read may.csv {typed} --save-mapping plant.toml")
    assert cells(read("june.csv --mapping plant.toml")["rows"], "ageing_C") == [175]
    saved = remelt("predict june.csv --mapping plant.toml").stdout
    assert saved == remelt(f"predict june.csv {typed}").stdout


@pytest.mark.parametrize(
    "name", ["oven_probes", "cooling_curve", "tensile_ksi", "scrap_yard", "oes_burns"]
)
def test_the_comments_of_a_mapping_read_the_same_as_entries(name: str) -> None:
    rows = read(f"{name}.csv --save-mapping plant.toml")["rows"]
    saved = Path("plant.toml").read_text(encoding="utf-8")
    assert '\n# "' in saved
    Path("plant.toml").write_text(saved.replace('\n# "', '\n"'), encoding="utf-8")
    assert read(f"{name}.csv --mapping plant.toml")["rows"] == rows


def test_specimens_are_joined_to_burns_only_on_request() -> None:
    line = "tensile_ksi.csv --join oes_burns.csv"
    message = remelt(f"read {line}", code=2).stderr
    assert '"417-A" matches no heat in oes_burns.csv exactly, but is like "0417"' in message
    assert 'not used: "0417", "0418"' in message
    rows = read(f"{line} --match loose")["rows"]
    assert cells(rows, "heat") == ["0417"] * 3 + ["0418"] * 2
    assert cells(rows, "Mg") == pytest.approx([0.475] * 3 + [0.347] * 2)


def write(name: str, rows: list[list[str]], delimiter: str = ",") -> None:
    with Path(name).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(rows)


def test_three_files_train_as_one_table_does() -> None:
    """The simulated plant's tests, as a spectrometer, an oven and a testing machine have them."""
    with (ROOT / "examples/simulated_plant.csv").open(encoding="utf-8") as file:
        tests = list(csv.DictReader(file))[:40]
    elements = ["Mg", "Si", "Fe", "Mn", "Cu", "Cr"]
    cycle = ["natural_ageing_h", "ramp_h", "ageing_C", "ageing_h"]
    heats = {test["heat"]: [test[name].replace(".", ",") for name in elements] for test in tests}
    analyses = [[heat, *values] for heat, values in sorted(heats.items())]
    spare = ["Z99", *analyses[0][1:]]
    write("analyses.csv", [["Heat No.", *(f"%{e}" for e in elements)], spare, *analyses], ";")
    loads = [[f"L{i}", *(test[name] for name in cycle)] for i, test in enumerate(tests)]
    write("oven.csv", [["Load", *cycle], *reversed(loads)])
    results = [
        [f"{test['heat']}-{i % 9}", f"L{i}", test["Rp02_MPa"], test["Rm_MPa"]]
        for i, test in enumerate(tests)
    ]
    stray = ["Q77-1", "L0", "200", "230"]
    write("tensile.csv", [["Specimen", "Load No.", "Rp0.2 (MPa)", "Rm (MPa)"], *results, stray])
    write("whole.csv", [list(tests[0]), *(list(test.values()) for test in tests)])

    files = "analyses.csv --join oven.csv --join tensile.csv --match loose"
    joined = remelt(f"train {files} -o joined.remelt", code=1)
    assert 'in tensile.csv but not in analyses.csv: "Q77-1"' in joined.stderr
    assert 'in analyses.csv but not in tensile.csv, so not used: "Z99"' in joined.stderr
    assert joined.stdout == remelt("train whole.csv -o whole.remelt").stdout
    assert Path("joined.remelt").read_bytes() == Path("whole.remelt").read_bytes()


def test_a_mapping_that_can_be_read_once_serves_every_joined_table() -> None:
    Path("a.csv").write_text("Pour,Mg,Si\nA,0.4,0.5\n")
    Path("b.csv").write_text("Pour,Oven\nA,365\n")
    mapping = 'remelt_mapping = 1\n[columns]\nPour = "heat"\nOven = "ageing_F"\n'
    table = remelt("read a.csv --join b.csv --mapping -", mapping).stdout
    assert table == "heat,Mg,Si,ageing_C\nA,0.4,0.5,185\n"


def test_temp_and_time_under_ageing_are_no_log() -> None:
    text = "heat,Mg,Si,Ageing,\n,,,Temp,Time\nA,0.4,0.5,185,5\nB,0.5,0.5,175,8\n"
    assert remelt("read -", text).stdout.splitlines()[2] == "B,0.5,0.5,175,8"


def test_every_row_that_shows_a_doubt_is_marked() -> None:
    text = "heat,Si,Mg,Sr\nA,7,0.3,0.02\nB,7,0.3,200\nC,7,0.3,150\nD,7,0.3,0\nD,9,0.3,0\n"
    notes = cells(json.loads(remelt("read - --json", text, 1).stdout)["rows"], "notes")
    assert [bool(note) for note in notes] == [False, True, True, True, True]
    assert "150 is unusual" in notes[2]
