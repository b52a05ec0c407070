"""The jobs of `import remelt`, against the program that REMELT_PROGRAM names."""

import csv
import inspect
import json
import os
import pickle
import re
import signal
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from decimal import Decimal
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
from test_pieces import BLOCK

import remelt

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("REMELT_PROGRAM", ROOT / "build/release/remelt")).resolve()
EXAMPLES = ROOT / "examples"
HEATS = EXAMPLES / "heats.csv"
HEAT = {"Mg": 0.5, "Si": 0.45, "ageing_C": 185, "ageing_h": 5}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def program(*arguments):
    return subprocess.run([PROGRAM, *map(str, arguments)], capture_output=True, text=True)


def frame_of(path):
    return pd.read_csv(path, comment="#", dtype={"heat": str}, float_precision="round_trip")


@pytest.fixture(scope="module")
def tests():
    return frame_of(EXAMPLES / "simulated_plant.csv")[::30]


@pytest.fixture(scope="module")
def model(tests):
    return remelt.train(tests)


def assert_rounds_to(table, text):
    rows = list(csv.DictReader(text.splitlines()))
    assert list(table) == list(rows[0])
    for name, cells in table.items():
        for ours, theirs in zip(cells, (row[name] for row in rows), strict=True):
            if isinstance(ours, str):
                assert ours == theirs or float(ours) == float(theirs)
            elif theirs == "":
                assert np.isnan(ours)
            else:
                # The zeros that end a large count are not significant.
                written = Decimal(theirs).normalize() if ours > 1e6 else Decimal(theirs)
                last_digit = 10.0 ** written.as_tuple().exponent
                assert abs(ours - float(theirs)) <= 0.5001 * last_digit, name


@pytest.mark.parametrize("as_frame", [False, True])
@pytest.mark.parametrize(
    ("command", "file", "options", "line"),
    [
        ("predict", "heats", {"spec": "6060-T66", "wall_mm": 4}, "--spec 6060-T66 --wall-mm 4"),
        ("predict", "heats", {"explain": True, "set": {"Cu": 0.1}}, "--explain --set Cu=0.1"),
        ("curve", "heats", {"points": 3}, "--points 3"),
        ("age", "heats", {"min_rp02": 120, "hours": (1, 9)}, "--min-rp02 120 --hours 1:9"),
        ("scheil", "melts", {}, ""),
        ("sdas", "timed_melts", {"law": "coarsening"}, "--law coarsening"),
        ("read", "heats", {}, ""),
        ("charge", "yard", {"order": EXAMPLES / "order.toml"}, str(EXAMPLES / "order.toml")),
    ],
)
def test_numbers_round_to_the_command_lines(command, file, options, line, as_frame):
    path = EXAMPLES / f"{file}.csv"
    result = getattr(remelt, command)(frame_of(path) if as_frame else path, **options)
    done = program(command, path, *line.split())
    assert_rounds_to(remelt.details(result), done.stdout)
    if not as_frame:
        assert result.notes == done.stderr.splitlines()


@pytest.mark.parametrize(
    "command",
    [
        "predict",
        "curve",
        "train",
        "evaluate",
        "calibrate",
        "age",
        "charge",
        "scheil",
        "sdas",
        "cast",
        "read",
        "study shift",
        "study sdas",
    ],
)
def test_every_option_of_a_command_is_a_keyword(command):
    function = getattr(remelt, command.replace(" ", "_"))
    keywords = inspect.signature(function).parameters
    shared = keywords["options"].annotation.removeprefix("Unpack[").removesuffix("]")
    known = {*keywords, *function.__globals__[shared].__annotations__, "json"}
    usage = program(*command.split(), "--help").stdout
    names = re.findall(r"^ {1,10}(?:-\w, *)?--([\w-]+)", usage, re.MULTILINE)
    offered = {name.replace("-", "_") for name in names} - {"help", "version"}
    assert "report" in offered
    assert offered <= known


def test_evaluate_rounds_to_the_command_lines(tests):
    tests.to_csv("tests.csv", index=False)
    assert_rounds_to(
        remelt.details(remelt.evaluate(tests)), program("evaluate", "tests.csv").stdout
    )


def test_cast_rounds_to_the_command_lines():
    case = BLOCK + '[[probe]]\nname = "centre"\nat_mm = [0, 0, 10]\n'
    Path("case.toml").write_text(case)
    table = remelt.cast(case)
    assert "centre" in table["name"]
    assert_rounds_to(table, program("cast", "case.toml").stdout)


def test_facts_and_sections_are_those_of_the_json():
    arguments = (EXAMPLES / "yard.csv", EXAMPLES / "order.toml")
    expected = json.loads(program("charge", *arguments, "--json").stdout)
    found = remelt.details(
        remelt.charge(pl.from_pandas(frame_of(arguments[0])), arguments[1].read_text())
    )
    assert found.facts["cost"] == pytest.approx(expected["cost"], abs=0.01)
    assert found.sections
    assert all(table.height == len(expected[key]) for key, table in found.sections.items())


def test_a_pandas_frame_keeps_its_index_rows_and_columns():
    given = pd.DataFrame(
        {
            "Charge": ["0417", "0417", "0418"],  # burns, which a file's reader would average
            "burn": [1, 2, 1],
            "Mg [ppm]": [4700, 4800, 6000],
            "si": np.float32([0.43, 0.44, 0.5]),
            "cast": pd.to_datetime(["2024-01-01", None, "2024-01-03"]),
            "notes": pd.Categorical(["a", "b", None]),
            7: pd.array([1, None, 3], dtype="Int64"),
        },
        index=[5, 5, 2],
    )
    before = given.copy()
    result = remelt.predict(given, set={"ageing_C": 185, "ageing_h": 5})
    pd.testing.assert_frame_equal(given, before)
    assert result["ageing_h"].tolist() == [5, 5, 5]
    pd.testing.assert_frame_equal(
        result.iloc[:, :7], given.rename(columns={"notes": "notes_input"})
    )
    plain = remelt.predict(HEAT | {"Mg": [0.47, 0.48, 0.6], "Si": [0.43, 0.44, 0.5]})
    np.testing.assert_allclose(result["Rp02_pred"], plain["Rp02_pred"], rtol=1e-6)


def test_editing_a_result_changes_nothing_else():
    given = pd.DataFrame([HEAT])
    result = remelt.predict(given)
    before = result.copy()
    result.loc[0, ["Mg", "Rp02_pred"]] = 0
    result.columns.name = "edited"
    assert remelt.details(result)["Rp02_pred"][0] == before["Rp02_pred"][0]
    pd.testing.assert_frame_equal(remelt.predict(given), before)


def test_one_row_is_what_it_is_among_others():
    heats = frame_of(HEATS).assign(cast=pd.Timestamp("2024-01-01"), checked=True)
    pd.testing.assert_frame_equal(remelt.predict(heats[1:2]), remelt.predict(heats)[1:2])


def test_a_polars_frame_gets_a_polars_frame_with_null_for_a_failed_row():
    given = pl.DataFrame(HEAT | {"Mg": [0.5, 50.0], "heat": [2**60 + 1, 2]})
    with pytest.warns(remelt.RowWarning, match="line 3, column Mg"):
        result = remelt.predict(given)
    assert result.select(given.columns).equals(given)
    assert result["Rp02_pred"].to_list() == [remelt.predict(HEAT)["Rp02_pred"][0], None]
    assert remelt.details(result)["heat"][0] == str(2**60 + 1)


@pytest.mark.parametrize("empty", range(3))
@pytest.mark.parametrize(
    ("job", "row", "column"),
    [
        (remelt.predict, HEAT, "Rp02_pred"),
        (remelt.sdas, {"Si": 7, "Mg": 0.3, "solidification_s": 30}, "sdas_um"),
    ],
)
def test_an_empty_row_keeps_its_place(job, row, column, empty):
    given = pd.DataFrame([row | {"Mg": mg} for mg in (0.4, 0.5, 0.6)], dtype=float)
    expected = job(given)[column].to_numpy(copy=True)
    given.iloc[empty] = expected[empty] = np.nan
    with pytest.warns(remelt.RowWarning):
        result = job(given)
    np.testing.assert_array_equal(result[column], expected)
    assert f"line {empty + 2}" in result["notes"][empty]


def test_a_row_that_names_a_summary_keeps_its_place():
    given = pd.DataFrame(HEAT | {"heat": ["A", "B", "Mean", "C"], "Mg": [0.5, 0.6, 0.55, 9]})
    with pytest.warns(remelt.RowWarning):
        result = remelt.predict(given)
    assert result["Rp02_pred"].notna().tolist() == [True, True, False, False]
    assert "summary" in result["notes"][2]
    assert "line 5, column Mg" in result["notes"][3]


@pytest.mark.parametrize(
    "fe",
    [
        [1.125, None],
        ["1.125", ""],
        pd.array([1.125, None], "Float32"),
        np.ma.array([1.125, 1], mask=[0, 1]),
    ],
)
def test_absent_values_of_every_kind(fe):
    given = HEAT | {"Si": 1.25, "Fe": fe}
    assert remelt.predict(given) == remelt.predict(given | {"Fe": [1.125, np.nan]})


@pytest.mark.parametrize("mg", [0.5, "0,5"])
@pytest.mark.parametrize(
    "times",
    [
        np.array([1.125, 5]),
        [1.125, 5],
        [1.125, "5"],
        [np.float32(1.125), 5.0],
        [Decimal("1.125"), Decimal(5)],
        pd.Series([1.125, 5], dtype=object),
    ],
)
def test_a_stored_number_is_never_thousands(times, mg):
    heats = remelt.predict(HEAT | {"Mg": mg, "ageing_h": times})
    melts = remelt.sdas({"Si": 7, "Mg": mg, "solidification_s": times})
    assert heats["ageing_h"].tolist() == melts["solidification_s"].tolist() == [1.125, 5]


@pytest.mark.parametrize(
    "mg",
    [
        np.float32([0.45, 0.45]),
        [np.float32(0.45), 0.45],
        np.ma.array([0.45, 0.45], dtype=np.float32),
        pd.Categorical(np.float32([0.45, 0.45])),
    ],
)
def test_a_float32_is_what_it_prints_as(mg):
    assert remelt.read(HEAT | {"Mg": mg})["Mg"].tolist() == [0.45, 0.45]


@pytest.mark.parametrize(
    "hold",
    [
        timedelta(hours=30),
        pd.Timedelta(hours=30),
        np.array([30 * 3600 * 10**9], "m8[ns]"),
        pl.Series([timedelta(hours=30)]),
    ],
)
def test_a_duration_is_a_time(hold):
    assert remelt.predict(HEAT | {"ageing_h": hold})["ageing_h"] == pytest.approx([30])


@pytest.mark.parametrize("column", [list, pl.Series, lambda cells: pd.array(cells, "Int64")])
def test_long_heat_numbers_stay_apart_beside_a_gap(column):
    table = remelt.predict(HEAT | {"heat": column([2**60 + 1, 2**60 + 2, None])})
    assert table["heat"].tolist() == [str(2**60 + 1), str(2**60 + 2), ""]


def test_series_pair_up_only_under_one_index():
    heats = frame_of(HEATS)
    given = HEAT | {"Mg": heats["Mg"], "Si": heats["Si"]}
    assert remelt.predict(given)["Si"].tolist() == heats["Si"].tolist()
    with pytest.raises(remelt.InputError, match="Mg and Si have different indexes"):
        remelt.predict(given | {"Si": heats["Si"].sort_values()})


def test_a_frame_shows_the_value_that_set_put_in_place_of_its_own():
    result = remelt.predict(pd.DataFrame([HEAT]), set={"ageing_h": 1})
    assert (result["ageing_h_input"][0], result["ageing_h"][0]) == (5, 1)
    assert result["Rp02_pred"][0] == remelt.predict(HEAT | {"ageing_h": 1})["Rp02_pred"][0]


def test_a_level_of_an_index_is_a_column():
    heats = frame_of(HEATS).rename(columns={"alloy": 1})
    result = remelt.predict(heats.set_index([1, "Mg", "heat"]))
    assert result.index.names == [1, "Mg", "heat"]
    assert remelt.details(result)["heat"][0] == "0417"
    np.testing.assert_array_equal(result["Rp02_pred"], remelt.predict(HEATS)["Rp02_pred"])


def test_threads_can_share_a_model(model):
    heats = [HEAT | {"Mg": np.linspace(0.4, 0.6, 1 + i % 3) + i / 100} for i in range(24)]
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda each: remelt.predict(each, model), heats))
    assert found == [remelt.predict(each, model) for each in heats]


def test_the_manuals_examples_run(capsys):
    Path("examples").symlink_to(EXAMPLES)
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL)
    exec("\n".join(blocks), {})
    assert "0417" in capsys.readouterr().out


def test_a_named_index_names_the_heats():
    heats, histories = frame_of(HEATS), EXAMPLES / "histories.csv"
    indexed = remelt.predict(heats.set_index("heat"), history=frame_of(histories))
    np.testing.assert_array_equal(
        indexed["Rm_pred"], remelt.predict(HEATS, history=histories)["Rm_pred"]
    )


def test_errors_have_the_command_lines_messages():
    Path("bad.csv").write_text("Mg,ageing_C\n0.5,185\n")
    for name in ("bad.csv", "absent.csv"):
        with pytest.raises(remelt.InputError) as raised:
            remelt.predict(name)
        assert f"remelt: {raised.value}\n" == program("predict", name).stderr
    assert pickle.loads(pickle.dumps(raised.value)).args == raised.value.args


@pytest.mark.parametrize(
    ("given", "options", "message"),
    [
        (HEAT | {"Mg": [0.5, 0.6], "Si": [0.4]}, {}, "column Si: its shape"),
        (HEAT | {"Mg": np.ones((2, 2))}, {}, "column Mg: its shape"),
        (HEAT | {"Mg": np.inf}, {}, "column Mg"),
        (HEAT | {"Mg": []}, {}, "no rows"),
        ({}, {}, "<heats>"),
        (pd.DataFrame([[0.5, 0.6]], columns=["Mg", "Mg"]), {}, "two columns are called Mg"),
        (HEAT, {"wall": 3}, "no option wall"),
        (HEAT, {"model": HEATS}, "not a remelt model"),
        (HEAT, {"model": "absent.remelt"}, "absent.remelt"),
    ],
)
def test_bad_input_is_named(given, options, message):
    with pytest.raises(remelt.InputError, match=message):
        remelt.predict(given, **options)


def test_a_model_is_the_command_lines_file_and_survives_a_pickle(tests, model):
    tests.to_csv("tests.csv", index=False)
    assert program("train", "tests.csv", "-o", "theirs.remelt").returncode == 0
    assert remelt.Model.load("theirs.remelt") == model
    model.save("ours.remelt")
    result = remelt.predict(HEATS, pickle.loads(pickle.dumps(model)), method="calibrated")
    assert_rounds_to(
        result, program("predict", HEATS, "--model", "ours.remelt", "--method", "calibrated").stdout
    )
    assert (result["Rp02_pred"] != result["Rp02_physics"]).all()


def test_a_model_file_is_read_again_when_it_changes(tests, model):
    model.save("plant.remelt")
    assert remelt.predict(HEAT, "plant.remelt") == remelt.predict(HEAT, model)
    other = remelt.train(tests[::2], output="plant.remelt")
    assert remelt.predict(HEAT, "plant.remelt") == remelt.predict(HEAT, other)
    assert remelt.predict(HEAT, model) != remelt.predict(HEAT, other)


def test_an_sdas_model_serves_sdas_only():
    model = remelt.train(EXAMPLES / "simulated_sections.csv")
    melts = EXAMPLES / "timed_melts.csv"
    model.save("sdas.remelt")
    assert_rounds_to(
        remelt.sdas(melts, model), program("sdas", melts, "--model", "sdas.remelt").stdout
    )
    with pytest.raises(remelt.InputError, match="not a strength model"):
        remelt.predict(HEAT, model)


def test_a_report_and_an_output_are_written():
    table = remelt.predict(HEAT | {"heat": "my-heat"}, report="page.html", output="rows.csv")
    assert "my-heat" in Path("page.html").read_text()
    assert_rounds_to(table, Path("rows.csv").read_text())


def test_ctrl_c_from_another_thread_stops_a_job_before_it_writes():
    """The timer runs only if the job frees the GIL."""
    heats = HEAT | {"Mg": np.linspace(0.4, 1, 20_000)}
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        remelt.predict(heats, converged=True, threads=1, output="rows.csv")
    assert not Path("rows.csv").exists()


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    home = tmp_path / "home"
    home.mkdir()
    monkeypatch.setenv("HOME", str(home))
    (home / "heats.csv").write_bytes(HEATS.read_bytes())
    model = remelt.train("~/heats.csv", set={"Rp02_MPa": 200}, output="~/first.remelt")
    model.save(Path("~/plant.remelt"))
    assert remelt.Model.load("~/plant.remelt") == model
    remelt.predict("~/heats.csv", "~/plant.remelt", output="~/run.1/", report="~/page.html")
    assert (home / "run.1/rows.csv").exists()
    assert (home / "page.html").exists()


def test_a_lone_surrogate_is_named_and_a_file_name_may_hold_any_bytes():
    with pytest.raises(remelt.InputError, match=r"line 3, column heat: .*true encoding"):
        remelt.predict(HEAT | {"heat": ["a", "G\udcfc"]})
    for given in ({"heat\ud800": "a"}, {}):
        with pytest.raises(remelt.InputError, match="lone surrogate"):
            remelt.predict(HEAT | given, set={} if given else {"heat": "\ud800"})
    name = os.fsdecode(b"G\xfcte.csv")
    with pytest.raises(remelt.InputError, match="cannot read G"):
        remelt.predict(name)
    Path(name).write_bytes(HEATS.read_bytes())
    assert list(remelt.predict(name)["Rp02_pred"]) == list(remelt.predict(HEATS)["Rp02_pred"])
