"""remelt cast as a user runs it, with meshio as an independent reader of its fields."""

import json
import signal
import subprocess
import time
from pathlib import Path
from xml.etree import ElementTree

import meshio
import numpy as np
import pytest
from test_program import PROGRAM, column, remelt

CASE = """cell_mm = 2
[melt]
Si = 7
Mg = 0.35
pour_C = 720
fill_s = 1
[mould]
material = "H13"
wall_mm = 12
[[part]]
sphere = { centre_mm = [10, 20, 30], diameter_mm = 20 }
[[probe]]
name = "centre"
at_mm = [10, 20, 30]
"""


@pytest.fixture(autouse=True)
def folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    Path("case.toml").write_text(CASE)


def contents(name: str) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in Path(name).iterdir()}


def test_meshio_reads_the_field() -> None:
    result = json.loads(remelt("cast case.toml -o run.1 --json").stdout)
    mesh = meshio.read("run.1/casting.vtu")
    data = {name: blocks[0] for name, blocks in mesh.cell_data.items()}
    corners = mesh.points[mesh.cells_dict["hexahedron"]]
    square = [(0, 0), (2, 0), (2, 2), (0, 2)]
    assert np.allclose(corners - corners[:, :1], [(*xy, z) for z in (0, 2) for xy in square])
    assert len(np.unique(mesh.points, axis=0)) == len(mesh.points)
    assert 8 * data["metal_fraction"].sum() == pytest.approx(np.pi / 6 * 20**3, rel=0.01)

    seconds = data["solidification_s"]
    assert np.allclose(seconds, data["solidus_time_s"] - data["liquidus_time_s"])
    assert np.allclose(data["sdas_baseline_um"], 7.93 * np.cbrt(seconds))
    span = mesh.field_data["liquidus_C"] - mesh.field_data["solidus_C"]
    assert np.allclose(data["cooling_rate_K_s"], span / seconds)
    assert np.allclose(data["niyama"], data["gradient_K_mm"] / np.sqrt(span / seconds))
    assert mesh.field_data["Mg"] == [0.35]
    assert "Ti" not in mesh.field_data
    factor = result["rows"][0]["sdas_um"] / result["rows"][0]["sdas_baseline_um"]
    assert factor > 1.003
    assert np.allclose(data["sdas_um"], factor * data["sdas_baseline_um"], rtol=1e-3)
    last = corners[data["last_to_freeze"] == 1].mean(axis=(0, 1))
    assert np.allclose(last, [10, 20, 30], atol=2)
    nearest = np.linalg.norm(corners.mean(axis=1) - [10, 20, 30], axis=1) < 2
    assert result["rows"][0]["solidification_s"] == pytest.approx(seconds[nearest].mean(), rel=0.02)
    assert column(Path("run.1/rows.csv").read_text(), "name") == ["centre"]


def test_frames_show_the_fill_and_replace_an_older_series() -> None:
    remelt("cast case.toml -o out --frames 0.2")
    remelt("cast case.toml -o out --frames 0.5")
    names = [frame.attrib["file"] for frame in ElementTree.parse("out/frames.pvd").iter("DataSet")]
    assert names == sorted(path.name for path in Path("out").glob("frame_*"))
    half, last = (meshio.read(f"out/{name}") for name in (names[1], names[-1]))
    assert half.field_data["fill_level_mm"][0] == pytest.approx(30, abs=2)
    assert np.isnan(half.cell_data["temperature_C"][0]).mean() == pytest.approx(0.5, abs=0.15)
    assert np.allclose(last.cell_data["solid_fraction"][0], 1)
    assert "earlier run" in remelt("cast case.toml -o out").stderr
    assert "name a folder" in remelt("cast case.toml --frames 1", code=2).stderr


def test_a_failed_or_stopped_run_leaves_the_old_results() -> None:
    remelt("cast case.toml -o out --frames 5")
    before = contents("out")
    Path("case.toml").write_text(CASE.replace("pour_C", "pour_c"))
    assert "line 5" in remelt("cast case.toml -o out", code=2).stderr
    remelt("cast case.toml -o new", code=2)
    assert not Path("new").exists()

    Path("case.toml").write_text("end_s = 80000\nstep_share = 0\n" + CASE)
    line = [PROGRAM, "cast", "case.toml", "-o", "out", "--frames", "1000"]
    with subprocess.Popen(line, stderr=subprocess.DEVNULL) as running:
        while running.poll() is None and not list(Path("out").glob(".remelt-*/frame_0000.vtu")):
            time.sleep(0.01)
        running.send_signal(signal.SIGINT)
    assert running.returncode == 130
    assert contents("out") == before


def test_a_mesh_is_found_beside_the_case() -> None:
    a, b, c, d = "0 0 0", "1 0 0", "0 1 0", "0 0 1"
    facets = "".join(
        "facet normal 0 0 0\nouter loop\n"
        + "".join(f"vertex {corner}\n" for corner in face)
        + "endloop\nendfacet\n"
        for face in [(a, b, c), (a, b, d), (a, c, d), (b, c, d)]
    )
    Path("job").mkdir()
    Path("job/part.stl").write_text(f"solid part\n{facets}endsolid part\n")
    case = CASE[: CASE.index("sphere")] + 'stl = "part.stl"\nunit = "in"\n'
    Path("job/case.toml").write_text(case)
    result = json.loads(remelt("cast job/case.toml --json").stdout)
    assert result["summary"][0]["volume_cm3"] == pytest.approx(2.54**3 / 6, rel=0.01)
    Path("job/case.toml").write_text(case.replace('"in"', '"mm"').replace("= 2\n", "= 0.2\n", 1))
    assert "Is the unit right?" in remelt("cast job/case.toml").stderr


def test_its_own_cooling_curve_gives_back_its_h() -> None:
    Path("true.toml").write_text(CASE.replace("wall_mm", "h_W_m2K = 700\nwall_mm"))
    remelt("cast true.toml -o out")
    Path("true.toml").write_text(CASE.replace("wall_mm", "h_W_m2K = 3000\nwall_mm"))
    result = json.loads(remelt("cast true.toml --fit-h out/cooling_curves.csv --json").stdout)
    assert result["fit"][0]["h_W_m2K"] == pytest.approx(700, rel=0.02)
