"""study sdas refuses a bad --save or --seed before it works."""

from pathlib import Path

import pytest
from test_program import remelt


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--save no/m.remelt", "create it first"),
        ("--save rows.csv -o .", "no table"),
        ("--save -", "no table"),
        ("--save out -o ./out/", "both name"),
        ("--seed -1", "0 or more"),
    ],
)
def test_a_bad_option_writes_nothing(
    options: str, cause: str, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.chdir(tmp_path)
    assert cause in remelt(f"study sdas {options}", code=2).stderr
    assert not list(Path().iterdir())
