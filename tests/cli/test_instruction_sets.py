"""REMELT_SIMD caps the instruction set of both engines, and their results hardly change."""

from pathlib import Path

import pytest
from test_cast import CASE
from test_program import PREDICT, column, folder, remelt  # noqa: F401

CAST = "cast case.toml -o casting"


@pytest.fixture(autouse=True)
def case(folder: None, monkeypatch: pytest.MonkeyPatch) -> None:  # noqa: F811
    monkeypatch.delenv("REMELT_SIMD", raising=False)
    Path("case.toml").write_text(CASE)


@pytest.mark.parametrize(("line", "name"), [(PREDICT, "Rp02_pred"), (CAST, "solidification_s")])
def test_every_set_agrees(monkeypatch: pytest.MonkeyPatch, line: str, name: str) -> None:
    def values() -> list[float]:
        return [float(value) for value in column(remelt(line).stdout, name)]

    best = values()
    assert best
    for instructions in ("avx2", "sse2"):
        monkeypatch.setenv("REMELT_SIMD", instructions)
        assert values() == pytest.approx(best, rel=1e-3)


@pytest.mark.parametrize("line", [PREDICT, CAST])
def test_an_unknown_set_is_refused(monkeypatch: pytest.MonkeyPatch, line: str) -> None:
    monkeypatch.setenv("REMELT_SIMD", "avx3")
    assert "REMELT_SIMD is 'avx3': give avx512, avx2 or sse2" in remelt(line, code=2).stderr
