"""Invented exports of other plants, instruments and countries."""

import json
from pathlib import Path
from typing import Any

import openpyxl
import pytest
from test_program import column, remelt

AMBIGUOUS = """Heat,Si,Mg,Sr,Age temp,Age time,YS,UTS
A11,0.45,0.48,2,365,5,26.1,31.0
A12,0.0046,0.0049,3,365,5,26.4,31.2
A13,0.44,0,47,2,365,5,25.8,30.6
A14,0.46,0.50,2,365,300,31.5,26.9
A11,0.52,0.41,2,365,5,24.0,29.1
"""
TWICE = "heat,Mg,Si,Rp02_MPa\nA,0.48,0.45,200\nB,0.5,0.5,210\nA,0.41,0.52,190\n"
LONG = """Week 12
Sample;Element;Result;Unit;Max
A;Si;0,44;%;0,6
B;Si;0,50;%;0,6
A;Mg;0,48;%;0,6
A;B;15;ppm;
B;B;0,002;%;
A;Si;0,46;%;0,6
A;Mg;0,47;%;0,6
"""


@pytest.fixture(autouse=True)
def folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)


def read(text: str, *names: str, code: int = 0) -> list[list[Any]]:
    rows = json.loads(remelt("read - --json", text, code).stdout)["rows"]
    return [[row.get(name) for name in names] for row in rows]


@pytest.mark.parametrize("command", ["predict -", "curve -", "train - -o m.remelt", "evaluate -"])
def test_every_cause_is_reported_at_once(command: str) -> None:
    message = remelt(command, AMBIGUOUS, code=2).stderr
    for cause in [
        "probably F",
        "line 3: Si",
        "line 4: 9 fields",
        "line 5: the yield",
        "line 2 and",
    ]:
        assert message.count(cause) == 1, cause
    assert "probably ksi" in message
    assert not Path("m.remelt").exists()


def test_two_analyses_fail_both_rows_of_their_heat() -> None:
    table = remelt("predict -", TWICE, code=1).stdout
    assert [bool(value) for value in column(table, "Rp02_pred")] == [False, True, False]
    assert "two analyses" in column(table, "notes")[0]


def test_two_analyses_are_not_learned_from() -> None:
    others = "".join(f"H{i},{0.4 + i / 100},0.5,{180 + 2 * i}\n" for i in range(20))
    assert "two analyses" in remelt("train - -o m.remelt", TWICE + others, code=1).stderr


def test_named_samples_of_a_heat_may_differ() -> None:
    table = remelt(
        "predict -", "Heat,Sample,Mg,Si\nA,furnace,0.35,0.45\nA,ladle,0.48,0.45\n"
    ).stdout
    furnace, ladle = map(float, column(table, "Rp02_pred"))
    assert furnace < ladle


@pytest.mark.parametrize(
    ("cells", "heat"),
    [("1,417-A", None), ("Set 3,417-A", None), ("0417,1", "0417"), ("0417,0417-A", "0417")],
)
def test_sample_beside_specimen(cells: str, heat: str | None) -> None:
    assert read(f"Sample,Specimen,Rm (MPa)\n{cells},230\n", "heat") == [[heat]]


def test_a_bad_constant_is_blamed_once_on_its_option() -> None:
    heats = "heat,Mg,Si,ageing_C\nA,0.5,0.5,185\nB,0.6,0.5,185\n"
    message = remelt("predict - --set ageing_C=900", heats, code=2).stderr
    assert message.startswith("remelt: --set ageing_C: 900 is outside")
    assert message.count("900") == 1


def test_a_text_file_has_no_sheets() -> None:
    assert "has no sheets" in remelt("predict - --sheet 2", TWICE, code=2).stderr


def test_one_value_in_each_row() -> None:
    assert read(LONG, "heat", "Si", "Mg", "B") == [
        ["A", 0.45, 0.475, 0.0015],
        ["B", 0.5, None, 0.002],
    ]
    assert "line 4: 6 fields" in remelt("read -", LONG.replace("0,50", "0;50"), code=2).stderr


def test_one_value_in_each_row_of_a_workbook() -> None:
    book = openpyxl.Workbook()
    rows = [["Heat", "Element", "Value (%)"], ["A", "Si", 1.025], [None, "Mg", 0.7]]
    for row in rows:
        book.worksheets[0].append(row)
    book.save("long.xlsx")
    found = json.loads(remelt("read long.xlsx --json").stdout)["rows"]
    assert found == [{"heat": "A", "Si": 1.025, "Mg": 0.7}]


def test_signs_in_columns_of_their_own() -> None:
    assert read("Heat;Si;;Pb\nA;0,44;<;0,001\nB;0,44;;0,002\n", "Pb") == [[0.0005], [0.002]]
    assert read("Heat,Zn,Zn flag,Mg\nA,1.2,>,0.5\n", "Zn", "Mg") == [[None, 0.5]]
    assert read("Heat,Element,Sign,Value\nA,Pb,<,0.001\nA,Si,=,0.4\n", "Pb", "Si") == [
        [0.0005, 0.4]
    ]


def test_a_sample_in_a_column_is_not_called_a_line() -> None:
    rows = {"Mg": 0.4, "Si": 0.5, "Rp02_MPa": 200}
    text = "Element,A,B,A\n" + "".join(f"{n},{v},{v},{v * 1.5}\n" for n, v in rows.items())
    assert 'column 2 and column 4: heat "A"' in remelt("predict -", text, code=1).stderr


@pytest.mark.parametrize(
    "text",
    [
        'HEAT_NO,CHEM_MG,CHEM_CU\n="0417",.48,.3\n',
        'Heat,Mg Concentration,Cu Concentration\n"=""0417""",0.48,0.3\n',
        "| Heat | Mg | Cu |\n|---|:-:|---|\n| 0417 | 0.48 | 0.3 |\n",
        "Heat,Mg,Cu\nMin,0.35,0\nMax,0.6,0.4\n0417,0.48,0.3\n",
        "Плавка;Магний, %;\u0421u\n0417;0,48;0,3\n",  # a Cyrillic letter in Cu
        "炉号,镁(%),铜(%)\n0417,0.48,0.3\n",
        "Gietnummer;Magnesium;Koper\n0417;0,48;0,3\n",
    ],
)
def test_one_analysis_as_others_write_it(text: str) -> None:
    assert read(text, "heat", "Mg", "Cu") == [["0417", 0.48, 0.3]]


@pytest.mark.parametrize(
    "header",
    [
        "時効温度(℃);時効時間(h);0.2%耐力(MPa)",
        "Yaşlandırma Sıcaklığı (°C);Yaşlandırma Süresi (saat);Akma Dayanımı (MPa)",  # noqa: RUF001
        "Verouderingstemperatuur (°C);Verouderingstijd (uur);Rekgrens (MPa)",
    ],
)
def test_one_cycle_in_other_languages(header: str) -> None:
    assert read(f"{header}\n175;8;200\n", "ageing_C", "ageing_h", "Rp02_MPa") == [[175, 8, 200]]


def test_settings_between_names_and_units() -> None:
    text = (
        "Name,Max_Stress,YS1_Stress\nParameters,Entire area,0.2 %\nUnit,GPa,N/mm2\n1_1,0.25,201\n"
    )
    assert read(text, "Rm_MPa", "Rp02_MPa") == [[250, 201]]


def test_a_broken_character_far_into_utf8_is_found() -> None:
    Path("a.csv").write_bytes(b"heat,Mg\n" + "Öfen,0.5\n".encode() * 2000 + b"\xc3,0.5\n")
    assert "line 2002: bytes that are not UTF-8" in remelt("read a.csv", code=2).stderr


def test_figures_that_pass_through_can_be_summed() -> None:
    heats = (
        "heat;Mg;Si;billets;A50;order;barcode;kg\n"
        "417;0,5;0,5;12;11,5;0417;12345678901234567;1.250\n"
        "418;0,6;0,5;n/a;-9,25;1418;1;980\n"
    )
    remelt("predict - -o out.xlsx", heats)
    _, first, second = openpyxl.load_workbook("out.xlsx").worksheets[0].values
    assert first[:8] == ("417", 0.5, 0.5, 12, 11.5, "0417", "12345678901234567", "1.250")
    assert second[:8] == ("418", 0.6, 0.5, "n/a", -9.25, "1418", "1", "980")


def test_a_typical_cycle_does_not_replace_one_under_other_names() -> None:
    table = "heat,Mg,Si,Oven temp (C),Soak time (h)\n0417,0.47,0.43,200,1\n"
    assert "--map" in remelt("predict -", table, code=2).stderr
