"""Runs the built program, named by REMELT_PROGRAM, as a user does: each test in an empty folder."""

import csv
import json
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("REMELT_PROGRAM", ROOT / "build/release/remelt")).resolve()
HEATS = "heat,Mg,Si,ageing_C,ageing_h\n0417,0.47,0.43,185,5\n0418,0.65,1.0,175,8\n"
PREDICT = "predict heats.csv --method physics"


@pytest.fixture(autouse=True)
def folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    Path("heats.csv").write_text(HEATS)


def remelt(
    line: str, stdin: str = "", code: int = 0, program: Path = PROGRAM
) -> subprocess.CompletedProcess[str]:
    done = subprocess.run(
        [program, *shlex.split(line)], input=stdin, capture_output=True, text=True, timeout=300
    )
    assert done.returncode == code, f"{line}\n{done.stderr}"
    return done


def column(table: str, name: str, delimiter: str = ",") -> list[str]:
    return [row[name] for row in csv.DictReader(table.splitlines(), delimiter=delimiter)]


def test_a_pipe_gets_csv_and_notes_go_to_stderr() -> None:
    done = remelt(PREDICT)
    assert column(done.stdout, "heat") == ["0417", "0418"]
    assert all(float(value) > 0 for value in column(done.stdout, "Rp02_pred"))
    assert "Typical values are assumed" in done.stderr


def test_standard_input() -> None:
    assert remelt("predict - --method physics", HEATS).stdout == remelt(PREDICT).stdout


def test_a_bad_row_exits_1_and_keeps_its_place() -> None:
    done = remelt("predict - --method physics", HEATS.replace("185", "900"), code=1)
    assert [bool(value) for value in column(done.stdout, "Rp02_pred")] == [False, True]
    assert "line 2, column ageing_C" in column(done.stdout, "notes")[0]
    assert "line 2, column ageing_C" in done.stderr


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("", "predict"),
        ("predict absent.csv", "absent.csv"),
        ("predict heats.csv --fast", "--fast"),
        ("predict heats.csv --method guess", "physics"),
        ("predict heats.csv --model heats.csv", "not a remelt model"),
        ("predict heats.csv --set ageing_h", "no = sign"),
        ("predict heats.csv -o out.doc", ".csv"),
        ("predict heats.csv --json -o out.csv", "another extension"),
        ("parameters -o tests.csv", "another extension"),
        ("predict heats.csv --model ''", "--model: the value is empty"),
        ("predict heats.csv --threads -1", "positive"),
        ("predict - --history -", "only one file"),
        ("train heats.csv -o plant.remelt", "Rp02_MPa"),
    ],
)
def test_nothing_done_exits_2(line: str, message: str) -> None:
    done = remelt(line, code=2)
    assert message in done.stderr
    assert done.stdout == ""
    assert [path.name for path in Path().iterdir()] == ["heats.csv"]


def test_json() -> None:
    done = remelt("predict - --method physics --json", HEATS.replace("175", "hot"), code=1)
    result = json.loads(done.stdout)
    good, bad = result["rows"]
    assert good["heat"] == "0417"
    assert good["Rp02_pred"] == float(column(remelt(PREDICT).stdout, "Rp02_pred")[0])
    assert bad["Rp02_pred"] is None
    assert any("line 3" in note for note in result["notes"])
    assert result["version"] in remelt("--version").stdout
    assert result["model"] == "built-in physics"


def test_the_extension_chooses_the_format() -> None:
    expected = column(remelt(PREDICT).stdout, "Rm_pred")
    for extension in ("csv", "tsv", "json", "txt"):
        assert remelt(f"{PREDICT} -o out.{extension}").stdout == ""
    assert column(Path("out.csv").read_text(), "Rm_pred") == expected
    assert column(Path("out.tsv").read_text(), "Rm_pred", "\t") == expected
    assert json.loads(Path("out.json").read_text())["rows"][0]["Rm_pred"] == float(expected[0])
    assert expected[0] in Path("out.txt").read_text().split()


@pytest.mark.parametrize("command", ["predict", "curve", "train"])
def test_a_failed_run_leaves_the_output_whole(command: str) -> None:
    Path("out.txt").write_text("yesterday\n")
    remelt(f"{command} - -o out.txt", "Mg,Si,Rp02_MPa\n0.005,0.004,200\n", code=2)
    assert Path("out.txt").read_text() == "yesterday\n"


def test_the_output_never_replaces_an_input() -> None:
    remelt(f"{PREDICT} -o ./heats.csv", code=2)
    assert Path("heats.csv").read_text() == HEATS
    parameters = "[yield]\nintrinsic = 13\n"
    Path("mine.toml").write_text(parameters)
    remelt("train heats.csv --set Rp02_MPa=200 --parameters mine.toml -o mine.toml", code=2)
    assert Path("mine.toml").read_text() == parameters


def test_set_and_map() -> None:
    done = remelt(
        'predict - --method physics --map "Zone 2=ageing_C" --set ageing_h=5',
        "Mg,Si,Zone 2,ageing_h\n0.47,0.43,185,1\n",
    )
    assert column(done.stdout, "Rp02_pred") == column(remelt(PREDICT).stdout, "Rp02_pred")[:1]


def test_own_parameters_reach_the_physics_and_the_model() -> None:
    def physics(options: str) -> list[str]:
        return column(remelt(f"{PREDICT} {options}").stdout, "Rp02_physics")

    remelt("parameters -o copy.toml")
    assert physics("--parameters copy.toml") == physics("")
    Path("mine.toml").write_text("[diffusion]\nlattice_energy = 150000\n")
    remelt("train heats.csv --set Rp02_MPa=200 --parameters mine.toml -o m.remelt")
    assert physics("--model m.remelt") == physics("--parameters mine.toml") != physics("")


def test_every_example_in_the_help_runs() -> None:
    shutil.copytree(ROOT / "examples", "examples")
    shutil.copytree(ROOT / "data", "data")
    # A twentieth of the plant is enough to see that the commands run.
    plant = Path("examples/simulated_plant.csv")
    plant.write_text("".join(plant.read_text().splitlines(keepends=True)[::20]))
    usage, _, examples = remelt("--help").stdout.partition("Examples:")
    lines = re.findall(r"^  remelt (.+)$", examples, re.MULTILINE)
    commands = re.findall(r"^  (\w+)", usage.partition("SUBCOMMANDS:")[2], re.MULTILINE)
    assert "predict" in commands
    assert {line.split()[0] for line in lines} == set(commands)
    for line in lines:
        assert f"remelt {line}" in remelt(f"{line.split()[0]} --help").stdout
        if line == "serve --port 0":  # It runs until stopped; serving.py starts it just so.
            continue
        remelt(f"{line} {plant}" if line.startswith("study shift") else line)
    # A fit to the built-in measurements finds nothing better than the built-in parameters.
    refitted, built_in = (
        [float(value) for value in column(remelt(f"{PREDICT} {options}").stdout, "Rp02_pred")]
        for options in ("--parameters fitted.toml", "")
    )
    assert refitted == pytest.approx(built_in, abs=3)


def test_evaluate_scores_each_method_and_names_the_default() -> None:
    done = remelt("evaluate heats.csv --set Rp02_MPa=200")
    assert {"physics", "calibrated", "default"} <= set(column(done.stdout, "method"))
    assert "The default is" in done.stderr
    assert (
        "no column 'lot'"
        in remelt("evaluate heats.csv --set Rm_MPa=200 --group lot", code=2).stderr
    )


def test_simulated_tests_are_known_by_their_content_not_their_name() -> None:
    def label(name: str, rows: str) -> object:
        Path(name).write_text(rows)
        return json.loads(remelt(f"evaluate {name} --json").stdout).get("data")

    plant = (ROOT / "examples/simulated_plant.csv").read_text().splitlines()
    assert label("ours.csv", "\n".join(plant[:4])) == "simulated"
    real = "Mg,Si,ageing_C,ageing_h,Rp02_MPa,data\n0.5,0.5,185,5,200,"
    assert label("simulated_quench.csv", real + "measured") is None
    assert label("own.csv", real + "simulated") == "simulated"


def test_explain_adds_columns_and_keeps_the_interval() -> None:
    explained = remelt(f"{PREDICT} --explain").stdout
    assert column(explained, "Rp02_low") == column(remelt(PREDICT).stdout, "Rp02_low")
    assert all(float(value) > 0 for value in column(explained, "Rp02_precipitates"))


def test_demo_runs_from_another_folder() -> None:
    shown = remelt("demo").stdout
    assert "Published measurements" in shown
    assert "Simulated plant" in shown


def test_the_installed_program_works() -> None:
    prefix = Path("prefix").resolve()
    cmake = os.environ.get("REMELT_CMAKE", "cmake")
    subprocess.run([cmake, "--install", PROGRAM.parent, "--prefix", prefix], check=True)
    assert remelt(PREDICT, program=prefix / "bin/remelt").stdout == remelt(PREDICT).stdout
