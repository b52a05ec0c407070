"""Files that earlier versions wrote still open, and give the answers that they gave."""

import csv
import re
from pathlib import Path

import pytest
from test_program import ROOT, folder, remelt  # noqa: F401

FORMATS = ROOT / "tests/data/formats"
METHODS = ("physics", "xgboost", "blend", "calibrated")


def fixtures(pattern: str) -> pytest.MarkDecorator:
    return pytest.mark.parametrize("path", sorted(FORMATS.glob(pattern)), ids=lambda p: p.name)


def rows_of(line: str) -> list[dict[str, str]]:
    return list(csv.DictReader(remelt(line).stdout.splitlines()))


def allowance(column: str, value: float) -> float:
    """The solver's own error may move a strength, and the rules for widening an interval's ends."""
    if not column.startswith(("Rp02", "Rm")):
        return 1e-3 * value
    return 1 if column.endswith("_pred") else 3


def assert_as_recorded(path: Path, rows: list[dict[str, str]]) -> None:
    recorded = list(csv.DictReader(path.with_suffix(".csv").read_text().splitlines()))
    assert len(rows) == len(recorded) > 0
    for row, before in zip(rows, recorded, strict=True):
        for name, value in before.items():
            if name in ("heat", "method"):
                assert row[name] == value
            else:
                allowed = allowance(name, float(value))
                assert float(row[name]) == pytest.approx(float(value), abs=allowed), (before, name)


@fixtures("strength-*.remelt")
def test_a_strength_model(path: Path) -> None:
    line = f"predict {FORMATS}/heats.csv --model {path} --method"
    assert_as_recorded(path, [row for method in METHODS for row in rows_of(f"{line} {method}")])


@fixtures("sdas-*.remelt")
def test_an_sdas_model(path: Path) -> None:
    assert_as_recorded(path, rows_of(f"sdas {FORMATS}/melts.csv --model {path}"))


@fixtures("mapping-*.toml")
def test_a_mapping(path: Path) -> None:
    assert_as_recorded(path, rows_of(f"predict {FORMATS}/export.csv --mapping {path}"))


@pytest.mark.parametrize(
    ("line", "fixture"),
    [
        ("train heats.csv --set Rp02_MPa=200 -o new.remelt", "strength-{}.remelt"),
        (f"train {ROOT}/examples/simulated_sections.csv -o new.remelt", "sdas-{}.remelt"),
        ("read heats.csv --save-mapping new.toml", "mapping-{}.toml"),
    ],
    ids=["strength", "sdas", "mapping"],
)
def test_each_version_so_far_has_a_fixture(line: str, fixture: str) -> None:
    def version_of(path: Path) -> int:
        found = re.search(rb"^remelt(?:-model|_mapping =) (\d+)", path.read_bytes(), re.MULTILINE)
        assert found is not None
        return int(found[1])

    remelt(line)
    for version in range(1, version_of(Path(line.split()[-1])) + 1):
        assert version_of(FORMATS / fixture.format(version)) == version
