"""remelt sdas as a user runs it, with meshio as an independent writer and reader of fields."""

import base64
import json
import struct
import zlib
from pathlib import Path
from typing import Any

import meshio
import numpy as np
import openpyxl
import pytest
from test_cast import CASE
from test_program import column, remelt

MELTS = "heat,Si,Mg,Fe,Cu,Ti\nA,7,0.35,0.35,0,0.1\nB,9,0.3,0.4,3,0.02\n"
CUBE = np.array([[0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 0]] * 2, dtype=float)
CUBE[4:, 2] = 1
BASELINE = 7.93  # um after 1 s; the reference melt follows the baseline


@pytest.fixture(autouse=True)
def folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    Path("melts.csv").write_text(MELTS)


def result(line: str) -> Any:
    return json.loads(remelt(f"sdas {line} --json").stdout)


def write_boxes(arrays: dict[str, list[float]], **options: Any) -> None:
    """Boxes of volume 1, 2, 3 and so on."""
    count = len(next(iter(arrays.values())))
    points = np.vstack([CUBE * [i + 1, 1, 1] + [0, 2 * i, 0] for i in range(count)])
    cells = [("hexahedron", np.arange(8 * count).reshape(-1, 8))]
    data = {name: [np.array(values, dtype=float)] for name, values in arrays.items()}
    meshio.vtu.write("in.vtu", meshio.Mesh(points, cells, cell_data=data), **options)


def image(raw: bool, packed: bool, order: str = "<") -> bytes:
    """Two pieces of one cell, which freeze in 8 and 27 s, as appended data."""
    encode = bytes if raw else base64.b64encode
    pieces, data = "", b""
    for i, time in enumerate([8, 27]):
        pieces += (
            f'<Piece Extent="{i} {i + 1} 0 1 0 1"><CellData><DataArray type="Float32" '
            f'Name="solidification_s" format="appended" offset="{len(data)}"/></CellData></Piece>'
        )
        block = struct.pack(f"{order}f", time)
        block = zlib.compress(block) if packed else block
        sizes = [1, 4, 0, len(block)] if packed else [4]
        data += encode(struct.pack(f"{order}{len(sizes)}I", *sizes)) + encode(block)
    compressor = 'compressor="vtkZLibDataCompressor"' if packed else ""
    head = (
        f'<VTKFile type="ImageData" byte_order="{"Little" if order == "<" else "Big"}Endian" '
        f'{compressor}><ImageData WholeExtent="0 2 0 1 0 1" Origin="1 0 0" Spacing="2 1 1">'
        f'{pieces}</ImageData><AppendedData encoding="{"raw" if raw else "base64"}">\n_'
    )
    return head.encode() + data + b"\n</AppendedData></VTKFile>"


@pytest.mark.parametrize("header", ["UInt32", "UInt64"])
@pytest.mark.parametrize(("binary", "compression"), [(False, None), (True, None), (True, "zlib")])
def test_meshio_both_ways(binary: bool, compression: str | None, header: str) -> None:
    times = np.random.default_rng(1).uniform(2, 300, 700)
    write_boxes(
        {"Solidification Time": list(times)},
        binary=binary,
        compression=compression,
        header_type=header,
    )
    answer = result("in.vtu -o out.vtu --limit 40")
    given, written = meshio.read("in.vtu"), meshio.read("out.vtu")
    assert np.array_equal(given.points, written.points)
    assert np.array_equal(given.cells[0].data, written.cells[0].data)
    assert np.allclose(written.cell_data["Solidification Time"][0], times)
    exact = BASELINE * np.cbrt(times)
    assert np.allclose(written.cell_data["sdas_um"][0], exact, rtol=1e-4)
    volumes = np.arange(1, 701)
    row = answer["rows"][0]
    assert row["sdas_um"] == pytest.approx(np.average(exact, weights=volumes), abs=0.01)
    assert row["share_above"] == pytest.approx(np.average(exact > 40, weights=volumes), abs=1e-3)
    assert row["share_above_low"] < row["share_above"] < row["share_above_high"]
    assert "clock time" in answer["notes"][0]


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize("raw", [False, True])
def test_an_image_in_pieces(raw: bool, packed: bool, order: str) -> None:
    Path("in.vti").write_bytes(image(raw, packed, order))
    remelt("sdas in.vti -o out.vti")
    remelt("sdas out.vti -o out.vtu")
    mesh = meshio.read("out.vtu")
    assert np.allclose(mesh.cell_data["sdas_um_input"][0], [2 * BASELINE, 3 * BASELINE])
    assert np.array_equal(mesh.points[mesh.cells[0].data[1]], CUBE * [2, 1, 1] + [3, 0, 0])


def test_every_shape_has_its_volume() -> None:
    cells = [
        ("tetra", [[0, 1, 3, 4]]),
        ("pyramid", [[0, 1, 2, 3, 4]]),
        ("wedge", [[0, 1, 3, 4, 5, 7]]),
        ("hexahedron", [list(range(8))]),
        ("triangle", [[0, 1, 2]]),
    ]
    times = [np.array([size**3.0]) for size in range(1, 6)]
    meshio.Mesh(CUBE + 5, cells, cell_data={"solidification_s": times}).write("in.vtu")
    for limit, share in [(1.5, 11 / 12), (2.5, 9 / 12), (3.5, 6 / 12), (4.5, 0)]:
        row = result(f"in.vtu --limit {limit * BASELINE}")["rows"][0]
        assert row["share_above"] == pytest.approx(share, abs=1e-4)


def test_points_share_their_cells_volume() -> None:
    points = np.vstack([CUBE, CUBE * [3, 1, 1]])
    times = {"solidification_s": np.repeat([8.0, 27.0], 8)}
    meshio.Mesh(points, [("hexahedron", np.arange(16).reshape(2, 8))], times).write("in.vtu")
    assert result("in.vtu --limit 20")["rows"][0]["share_above"] == 0.75


def test_masks_are_kept_and_counted() -> None:
    times = [8, 27, np.nan, 0, -1, 9999, 1e30, np.inf]
    write_boxes({"solidification_s": times, "metal_fraction": [1, 0.5, *[1] * 6]})
    answer = result("in.vtu -o out.vtu --limit 20")
    assert (answer["masked"], answer["weighted_by"]) == (6, "volume")
    assert answer["rows"][0]["share_above"] == 0.5
    assert list(np.isnan(meshio.read("out.vtu").cell_data["sdas_low"][0])) == [0, 0, *[1] * 6]


def test_clock_times_come_first_and_doubt_is_refused() -> None:
    write_boxes({"Liquidus time": [100], "Solidus time [min]": [1.8], "solidification time": [108]})
    assert result("in.vtu")["rows"][0]["sdas_um"] == 2 * BASELINE
    write_boxes({"freezing time": [8], "tsol": [27], "other": [64]})
    assert "--array" in remelt("sdas in.vtu", code=2).stderr
    assert result("in.vtu --array other")["rows"][0]["sdas_um"] == 4 * BASELINE


def test_csv_points_of_rates_give_every_melt_the_simulated_alloys_times() -> None:
    rates = [0.05, 0.7, 4.1, 90]
    Path("in.csv").write_text(
        '"id";"Points:0";"Points:1";"Points:2";"Cooling Rate [K/s]"\n'
        + "".join(f"0{i}1;{i};0;0;{rate}\n".replace(".", ",") for i, rate in enumerate(rates))
    )
    span = json.loads(remelt("sdas melts.csv --set cooling_rate_K_s=1 --json").stdout)["rows"][0]
    times = [span["solidification_s"] / rate for rate in rates]
    stated = f"--set range_K={span['solidification_s']}"
    Path("sections.csv").write_text("solidification_s\n" + "\n".join(map(str, times)))
    assert result(f"in.csv --melts melts.csv {stated} -o out/")["weighted_by"] == "count"
    fields = [Path(f"out/sdas_00{row}.csv").read_text() for row in (1, 2)]
    table = remelt("sdas sections.csv --melts melts.csv").stdout
    assert column(fields[0], "id") == ["001", "011", "021", "031"]
    for name in ["sdas_um", "sdas_low", "sdas_high", "sdas_baseline_um"]:
        local = [float(value) for field in fields for value in column(field, name)]
        assert local == pytest.approx([float(value) for value in column(table, name)], abs=0.008)
    remelt("sdas in.csv -o out.vtu")
    assert len(meshio.read("out.vtu").point_data["sdas_um"]) == 4


def test_rates_of_an_unknown_alloy_do_not_depend_on_the_order_of_the_melts() -> None:
    Path("in.csv").write_text("x,y,cooling rate\n0,0,1\n")
    header, *melts = MELTS.splitlines()
    Path("turned.csv").write_text("\n".join([header, *reversed(melts)]))
    rows = result("in.csv --melts melts.csv")["rows"]
    assert rows == result("in.csv --melts turned.csv")["rows"][::-1]
    short, long = sorted(
        result(f"in.csv --melts melts.csv --set range_K={own['solidification_s']}")["rows"][0][
            "sdas_um"
        ]
        for own in result("melts.csv --set cooling_rate_K_s=1")["rows"]
    )
    assert short < rows[0]["sdas_um"] < long
    known = result("in.csv --melts melts.csv --set range_K=70")["rows"][0]
    assert rows[0]["sdas_high"] / rows[0]["sdas_low"] > known["sdas_high"] / known["sdas_low"]
    assert "up to 300" in remelt("sdas in.csv --set range_K=wide", code=2).stderr


def test_a_time_in_doubt_widens_the_interval() -> None:
    write_boxes({"solidification_s": [8], "freezing_time": [8]})
    sure = result("in.vtu --array solidification_s")["rows"][0]
    clock = result("in.vtu --array freezing_time")["rows"][0]
    assert (clock["sdas_um"], clock["sdas_high"]) == (sure["sdas_um"], sure["sdas_high"])
    assert clock["sdas_low"] < 0.95 * sure["sdas_low"]

    Path("in.csv").write_text("Si,Mg,cooling_rate_K_s\n7,0,1\n7,,1\n")
    without, unstated = result("in.csv")["rows"]
    assert unstated["sdas_um"] == without["sdas_um"]
    assert unstated["sdas_high"] > 1.02 * without["sdas_high"]


def test_a_casting_folder_keeps_the_doubt_of_its_case() -> None:
    lines = [line for line in CASE.splitlines() if not line.startswith("h_W_m2K")]
    Path("case.toml").write_text("\n".join(lines))
    probe = json.loads(remelt("cast case.toml -o cast/ --json").stdout)["rows"][0]
    mean = result("cast")["rows"][0]
    for end in ["sdas_low", "sdas_high"]:
        assert mean[end] / mean["sdas_um"] == pytest.approx(probe[end] / probe["sdas_um"], rel=0.01)
    assert mean["sdas_high"] / mean["sdas_um"] > 1.28


def test_a_cast_gives_its_own_melt_and_is_not_overwritten() -> None:
    Path("case.toml").write_text(CASE.replace("Si = 7", "Si = 8"))
    remelt("cast case.toml -o cast/")
    assert result("cast")["rows"][0]["Si"] == 8
    row = result("cast --set Ti=0.05")["rows"][0]
    assert (row["Si"], row["Ti"]) == (8, 0.05)
    by_time = result("cast --melts melts.csv")["rows"]
    by_rate = result("cast --melts melts.csv --array cooling_rate_K_s")["rows"]
    for timed, rated in zip(by_time, by_rate, strict=True):
        assert rated["sdas_um"] == pytest.approx(timed["sdas_um"], abs=0.011)
    for output in ["cast", "cast/casting.vtu"]:
        assert "overwrite" in remelt(f"sdas cast -o {output}", code=2).stderr


def test_sections_find_their_heats_and_a_result_is_no_measurement() -> None:
    Path("in.csv").write_text("heat,solidification_s,SDAS [mm]\nB,8,0.02\nA,27,0.025\n")
    table = remelt("sdas in.csv --melts melts.csv").stdout
    assert column(table, "Si") == ["9", "7"]
    again = remelt("sdas -", table).stdout
    assert column(again, "sdas_measured_um") == ["20", "25"]
    assert column(again, "sdas_um") == column(table, "sdas_um")


def test_a_cooling_curve() -> None:
    Path("in.csv").write_text("time_s,T_C\n0,700\n120,580\n300,400\n")
    rows = result("in.csv --melts melts.csv")["rows"]
    assert [row["cooling_rate_K_s"] for row in rows] == pytest.approx([1, 1], abs=1e-3)


def curve_time(readings: list[tuple[int, int]], options: str = "") -> Any:
    Path("in.csv").write_text("time_s,T_C\n" + "".join(f"{t},{c}\n" for t, c in readings))
    return result(f"in.csv {options}")["rows"][0]["solidification_s"]


@pytest.mark.parametrize("spike", [[0], [0, 0, 1], [480], [790], [900, 905]])
def test_a_loose_contact_does_not_cut_a_curve_short(spike: list[int]) -> None:
    readings = [(0, 20), (1, 600), *[(t, 700 - t) for t in range(2, 200)]]
    readings[110 : 110 + len(spike)] = list(enumerate(spike, 110))
    assert curve_time(readings, "--law paper") == 48


@pytest.mark.parametrize("silicon", [7, 11, 13])
def test_an_undercooled_arrest_counts_as_freezing(silicon: int) -> None:
    """Without Mg or Cu the solidus is 577 C, above the arrest of a modified melt."""
    arrest = [(0, 640), (7, 570), (107, 570)]
    assert 99 < curve_time([*arrest, (114, 500)], f"--set Si={silicon}") < 105
    Path("in.csv").write_text("time_s,T_C\n0,640\n7,570\n50,570\n")
    assert "log the whole" in remelt(f"sdas in.csv --set Si={silicon}", code=2).stderr


def test_a_curve_with_clock_times() -> None:
    readings = [24, 24, 24, 700, 660, 625, 613, 605, 595, 585, 575, 574, 572, 565, 550, 535, 520]
    lines = [f"2026-03-01,10:00:{2 * i:02},{c},25\n" for i, c in enumerate(readings)]
    Path("in.csv").write_text("Date,Time,Hub (C),Room (C)\n" + "".join(lines))
    assert result("in.csv --law paper --probe hub")["rows"][0]["solidification_s"] == 14


@pytest.mark.parametrize("cell", ["1.250,5", "1.5x", "1 250"])
def test_a_broken_number_is_no_mask(cell: str) -> None:
    Path("in.csv").write_text(f"x;y;solidification_s\n0;0;8\n1;0;{cell}\n2;0;8\n3;0;n/a\n")
    assert "line 3" in remelt("sdas in.csv", code=2).stderr


def test_a_rate_gives_no_time_for_a_eutectic_melt() -> None:
    Path("table.csv").write_text("Si,cooling_rate_K_s\n12,1\n")
    Path("points.csv").write_text("x,y,cooling rate\n0,0,1\n")
    for line in ["table.csv", "points.csv --set Si=12"]:
        assert "give solidification_s" in remelt(f"sdas {line}", code=2).stderr


def test_times_among_the_melts_do_not_replace_the_files() -> None:
    Path("melts.csv").write_text("Si,Mg,Fe,Ti,solidification_s\n7,0.35,0.35,0.1,1000\n")
    Path("in.csv").write_text("zone,cooling_rate_K_s\nhub,6\n")
    assert result("in.csv --melts melts.csv --law paper")["rows"][0]["sdas_um"] == 2 * BASELINE
    assert curve_time([(0, 700), (120, 580), (300, 400)], "--melts melts.csv --law paper") == 48


def test_a_cell_without_metal_is_mould() -> None:
    write_boxes({"solidification_s": [8, 1000], "metal_fraction": [1, 0]})
    answer = result("in.vtu")
    assert (answer["masked"], answer["rows"][0]["sdas_max_um"]) == (1, 2 * BASELINE)


def test_metal_that_never_froze_may_be_above_the_limit() -> None:
    write_boxes({"solidification_s": [8, -1, -1], "metal_fraction": [1, 1, 0]})
    row = result("in.vtu --limit 30")["rows"][0]
    assert (row["share_above"], row["share_above_high"]) == (0, pytest.approx(2 / 3, abs=1e-4))
    assert "66.7 % of the metal" in row["notes"]


def test_the_array_that_the_user_names_is_read_as_meant() -> None:
    write_boxes({"solidification_s": [8], "calibrated_time": [27], "R": [0.75]})
    for options, root in [("--array calibrated_time", 3), ("--map R=cooling_rate_K_s", 4)]:
        row = result(f"in.vtu --law paper {options}")["rows"][0]
        assert row["sdas_um"] == pytest.approx(root * BASELINE)
    assert "names no time" in remelt("sdas in.vtu --map R=rate_of_what", code=2).stderr


def test_a_map_of_strength_says_where_it_was_not_tested() -> None:
    tests = [f"7,{size**3},{size * BASELINE},{150 + 70 / size**0.5}\n" for size in range(2, 8)]
    Path("tests.csv").write_text("Si,solidification_s,SDAS,Rp02_MPa\n" + "".join(tests))
    remelt("train tests.csv -o own.remelt")
    write_boxes({"solidification_s": [27, 9000]})
    answer = result("in.vtu --model own.remelt -o out.vtu")
    assert list(np.isnan(meshio.read("out.vtu").cell_data["Rp02_pred"][0])) == [0, 1]
    low, value, high = (
        meshio.read("out.vtu").cell_data[f"Rp02_{part}"][0][0] for part in ("low", "pred", "high")
    )
    assert low < value < high
    assert "tested only at" in answer["rows"][0]["notes"]
    assert any("SDAS alone" in note for note in answer["notes"])
    other = result("in.vtu --model own.remelt --set Cu=3 -o out.vtu")
    assert "Rp02_pred" not in meshio.read("out.vtu").cell_data
    assert "no strength" in other["rows"][0]["notes"]


def test_a_table_says_which_of_time_and_rate_it_used() -> None:
    Path("in.csv").write_text("Si,Ti,solidification_s,cooling_rate_K_s\n7,0.1,8,6\n7,0.1,8,2\n")
    agreed, at_odds = result("in.csv --law paper")["rows"]
    assert not agreed["notes"]
    assert "the time means 6 K/s" in at_odds["notes"]
    assert "whole freezing range" in remelt("sdas melts.csv --set cooling_rate_K_s=2").stderr


def test_sections_with_an_unknown_header_get_the_remedy() -> None:
    Path("in.csv").write_text("zone,t_sol\nhub,8\nrim,27\n")
    assert "=solidification_s" in remelt("sdas in.csv", code=2).stderr


def test_columns_that_are_not_split_are_not_taken_for_a_curve() -> None:
    Path("in.txt").write_text("x y z tsol\n0 0 0 8\n")
    assert "separate the columns" in remelt("sdas in.txt", code=2).stderr


@pytest.mark.parametrize("name", ["in.vtu", "in.vti"])
def test_a_file_cut_anywhere_is_refused(name: str) -> None:
    write_boxes({"solidification_s": [8, 27]})
    Path("in.vti").write_bytes(image(raw=True, packed=True))
    whole = Path(name).read_bytes().rstrip()
    Path("out.vtu").write_text("earlier")
    for length in range(0, len(whole), len(whole) // 40):
        Path(name).write_bytes(whole[:length])
        assert "truncated" in remelt(f"sdas {name} -o out.vtu", code=2).stderr
    assert Path("out.vtu").read_text() == "earlier"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b'WholeExtent="0 2 0 1 0 1"', b'WholeExtent="0 9999 0 9999 0 9999"', "do not fill"),
        (b'Extent="1 2', b'Extent="0 1', "do not fill"),
        (b'Extent="1 2', b'Extent="1 3', "do not suit"),
        (b"_\4\0\0\0", b"_\0\0\0\xff", "end early"),
        (b'"ImageData"', b'"PolyData"', "ParaView"),
        (b"<VTKFile", b"# vtk DataFile", "legacy"),
    ],
)
def test_an_inconsistent_file_is_refused(old: bytes, new: bytes, message: str) -> None:
    Path("in.vti").write_bytes(image(raw=True, packed=False).replace(old, new))
    assert message in remelt("sdas in.vti", code=2).stderr


def test_meshes_in_pieces_are_joined() -> None:
    pieces = []
    for times in [[8.0], [27.0, 27.0]]:
        write_boxes({"solidification_s": times})
        head, piece = Path("in.vtu").read_text().split("</UnstructuredGrid>")[0].split("<Piece")
        pieces.append("<Piece" + piece)
    Path("in.vtu").write_text(head + "".join(pieces) + "</UnstructuredGrid></VTKFile>")
    assert result("in.vtu --limit 20 -o out.vtu")["rows"][0]["share_above"] == 0.75
    assert list(meshio.read("out.vtu").cells[0].data.flat) == list(range(24))


@pytest.mark.parametrize(
    "rows",
    [
        [["zone", "solidification_s"], ["hub", 8.125], ["hub", 27.5]],
        [["Time [s]", "TC1 [C]"], [0, 700.125], [10.125, 600.125], [60.125, 450.125]],
        [["x", "y", "z", "solidification_s"], [0, 0, 0, 8.125], [1, 0, 0, 27.5]],
    ],
)
def test_workbooks_give_what_text_gives(rows: list[list[Any]]) -> None:
    melts = [["Si", "Mg", "Ti"], [7.125, 0.35, 0.1], [9, 0.3, 0.02]]
    for name, cells in [("in", rows), ("melts", melts)]:
        Path(f"{name}.csv").write_text("".join(",".join(map(str, row)) + "\n" for row in cells))
        book = openpyxl.Workbook()
        for row in cells:
            book.worksheets[0].append(row)
        book.save(f"{name}.xlsx")
    assert (
        result("in.xlsx --melts melts.xlsx")["rows"] == result("in.csv --melts melts.csv")["rows"]
    )
