"""-o DIR writes one CSV for each table of a result."""

from pathlib import Path

import pytest
from test_program import HEATS, column, remelt

EXPLAIN = "predict heats.csv --explain"


@pytest.fixture(autouse=True)
def folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    Path("heats.csv").write_text(HEATS)


@pytest.mark.parametrize("name", ["out", "out/", "run.1/", "."])
def test_a_folder_gets_every_table(name: str) -> None:
    assert remelt(f"{EXPLAIN} -o {name}").stdout == ""
    assert Path(name, "rows.csv").read_text() == remelt(EXPLAIN).stdout
    differences = column(Path(name, "differences.csv").read_text(), "difference")
    assert sorted(differences) == ["Mg", "Si", "ageing_C", "ageing_h"]


@pytest.mark.parametrize("name", ["rows.csv", "differences.csv"])
def test_an_input_in_the_folder_is_kept(name: str) -> None:
    Path("heats.csv").rename(name)
    assert "overwrite the input" in remelt(f"predict {name} --explain -o .", code=2).stderr
    assert [path.read_text() for path in Path().iterdir()] == [HEATS]


def test_a_failed_run_makes_no_folder() -> None:
    assert "100 tests" in remelt("study shift heats.csv --set Rp02_MPa=200 -o out", code=2).stderr
    assert "create it first" in remelt(f"{EXPLAIN} -o no/out/", code=2).stderr
    assert list(Path().iterdir()) == [Path("heats.csv")]
