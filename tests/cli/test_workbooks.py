"""Workbooks against openpyxl: remelt reads what it writes, and it reads what remelt writes."""

import csv
import datetime
import io
import re
import shutil
from pathlib import Path
from typing import Any

import openpyxl
import pytest
from openpyxl.utils.datetime import CALENDAR_MAC_1904, CALENDAR_WINDOWS_1900
from test_program import ROOT, column, remelt

HEADER = ["heat", "Mg", "Si", "ageing_C", "ageing_h"]
TYPED = "heat,Mg,Si,ageing_C,ageing_h\n0417,0.45,0.5,185,5\n=1+1,0.6,0.9,175,8\n"


@pytest.fixture(autouse=True)
def folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    Path("typed.csv").write_text(TYPED)


def workbook(*rows: list[Any]) -> openpyxl.Workbook:
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


def test_a_formatted_sheet_predicts_as_typed_text_does() -> None:
    book = workbook(
        [None, "Week 12"],
        [],
        [None, *HEADER],
        [None, 417, 0.0045, "0,5", 365, 5],
        [None, "=1+1", 0.006, 0.9, 347, 8],
    )
    sheet = book.active
    sheet.merge_cells("B1:F1")
    sheet["B5"].data_type = "s"
    for cells, code in [("B4:B4", "0000"), ("C4:C5", "0.0%"), ("E4:E5", '0" °F"')]:
        for (cell,) in sheet[cells]:
            cell.number_format = code
    book.create_sheet("Cover", 0)["A1"] = "Laboratory report"
    book.save("heats.xlsx")
    assert remelt("predict heats.xlsx").stdout == remelt("predict typed.csv").stdout


@pytest.mark.parametrize("epoch", [CALENDAR_WINDOWS_1900, CALENDAR_MAC_1904])
def test_dates_and_times(epoch: datetime.datetime) -> None:
    moments = {
        "2024-02-29": datetime.date(2024, 2, 29),
        "2024-03-01 23:59:59": datetime.datetime.fromisoformat("2024-03-01 23:59:59"),
        "08:30:00": datetime.time(8, 30),
        "25:30:00": datetime.timedelta(hours=25.5),
    }
    rows = ([f"H{i}", 0.5, 0.5, 185, 5, moment] for i, moment in enumerate(moments.values()))
    book = workbook([*HEADER, "remark"], *rows)
    book.epoch = epoch
    book.save("heats.xlsx")
    assert column(remelt("predict heats.xlsx").stdout, "remark") == list(moments)


@pytest.mark.parametrize("cell", ["=C2*0.9", "#N/A", True, datetime.date(2024, 5, 1)])
def test_a_cell_without_a_number_fails_its_row(cell: object) -> None:
    workbook(HEADER, ["A", cell, 0.5, 185, 5], ["B", 0.5, 0.5, 185, 5]).save("heats.xlsx")
    failed, good = column(remelt("predict heats.xlsx", code=1).stdout, "Rp02_pred")
    assert not failed
    assert float(good) > 100


def test_two_tables_need_a_choice() -> None:
    book = workbook(HEADER, ["A", 0.5, 0.5, 185, 5])
    book.copy_worksheet(book.active)["A2"] = "B"
    book.save("heats.xlsx")
    assert '2 "Sheet Copy"' in remelt("predict heats.xlsx", code=2).stderr
    assert column(remelt("predict heats.xlsx --sheet 2").stdout, "heat") == ["B"]


def test_a_written_workbook_holds_what_the_csv_does() -> None:
    remelt("predict typed.csv -o out.xlsx")
    book = openpyxl.load_workbook("out.xlsx")
    sheet = book.worksheets[0]
    assert (book.sheetnames[-1], sheet.freeze_panes, sheet["A1"].font.b) == ("notes", "A2", True)
    assert [(cell.value, cell.data_type) for cell in sheet["A"][1:]] == [
        ("0417", "s"),
        ("=1+1", "s"),
    ]
    assert sheet["B2"].value == 0.45
    text = csv.reader(io.StringIO(remelt("predict typed.csv").stdout))
    for cells, fields in zip(sheet.values, text, strict=True):
        for cell, field in zip(cells, fields, strict=True):
            assert (
                (cell == float(field))
                if isinstance(cell, int | float)
                else ((cell or "") == field.removeprefix("'"))
            )


def test_a_written_workbook_is_repeatable_and_reads_back(monkeypatch: pytest.MonkeyPatch) -> None:
    remelt("predict typed.csv --explain -o out.xlsx")
    monkeypatch.setenv("TZ", "EAST-9")
    remelt("predict typed.csv --explain -o again.xlsx")
    assert Path("out.xlsx").read_bytes() == Path("again.xlsx").read_bytes()
    assert "differences" in openpyxl.load_workbook("out.xlsx").sheetnames
    remelt("read typed.csv -o read.xlsx")
    assert remelt("predict read.xlsx").stdout == remelt("predict typed.csv").stdout


def as_typed_into_a_sheet(field: str) -> float | str | None:
    number = re.fullmatch(r"-?(0|[1-9]\d*)([.,]\d+)?", field)
    return float(field.replace(",", ".")) if number else field or None


@pytest.mark.parametrize(
    ("name", "encoding", "separator"),
    [
        ("oes_burns.csv", "cp1252", ";"),
        ("oes_elements_in_rows.txt", "utf-16", "\t"),
        ("oven_probes.csv", "cp1252", ","),
    ],
)
def test_a_plant_export_reads_the_same_as_a_workbook(
    name: str, encoding: str, separator: str
) -> None:
    shutil.copy(ROOT / "tests/data/inputs" / name, name)
    with Path(name).open(encoding=encoding, newline="") as file:
        rows = [
            list(map(as_typed_into_a_sheet, row)) for row in csv.reader(file, delimiter=separator)
        ]
    workbook(*rows).save("saved.xlsx")
    assert remelt("read saved.xlsx").stdout == remelt(f"read {name}").stdout
