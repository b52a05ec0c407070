"""A full disk, a kill or a stop leaves every old output whole, and no litter that grows.

A cap on the size of files stands for a full disk where SIGXFSZ is ignored. With the signal's
default action, it kills the program in the middle of a write.
"""

import os
import resource
import shlex
import signal
import subprocess
import time
from pathlib import Path
from typing import Any

import pytest
from test_program import HEATS, PROGRAM, folder, remelt  # noqa: F401
from test_server import BALL, INSULATED, MOULD, STL

OLD = b"yesterday\n"
FIELD = "x,y,z,solidification_s\n" + "".join(f"{x},{x % 3},{x % 2},{9 + x}\n" for x in range(20))
SDAS = "sdas field.csv --set Si=7"
REPORT_FAILS = 1_000_000  # bytes: room for all but the report

# A command, the files that it replaces, and the size at which writing fails.
RUNS = [
    *(
        (f"predict heats.csv -o out.{kind}", [f"out.{kind}"], 50)
        for kind in ("csv", "tsv", "txt", "json", "xlsx")
    ),
    ("train heats.csv --set Rp02_MPa=200 -o plant.remelt", ["plant.remelt"], 50),
    ("parameters -o mine.toml", ["mine.toml"], 50),
    ("read heats.csv --save-mapping map.toml", ["map.toml"], 5),
    ("predict heats.csv --report page.html", ["page.html"], 50),
    ("predict heats.csv --explain -o out", ["out/rows.csv", "out/differences.csv"], 50),
    ("cast case.toml -o out", ["out/casting.vtu", "out/rows.csv"], 500),
    (f"{SDAS} -o out.vtu", ["out.vtu"], 50),
    (f"{SDAS} -o out", ["out/sdas_001.csv", "out/rows.csv"], 50),
    *(
        (f"{line} --report page.html", [first, "page.html"], REPORT_FAILS)
        for line, first in [
            ("predict heats.csv -o out.csv", "out.csv"),
            ("predict heats.csv -o out", "out/rows.csv"),
            ("train heats.csv --set Rp02_MPa=200 -o plant.remelt", "plant.remelt"),
            ("read heats.csv --save-mapping map.toml", "map.toml"),
            ("cast case.toml -o out --frames 5", "out/frame_0000.vtu"),
            (f"{SDAS} -o out.vtu", "out.vtu"),
        ]
    ),
]


def run(line: str, **how: Any) -> subprocess.CompletedProcess[str]:
    how.setdefault("stdout", subprocess.PIPE)
    words = [PROGRAM, *shlex.split(line)]
    return subprocess.run(words, stderr=subprocess.PIPE, text=True, timeout=300, **how)


def capped(line: str, size: int, at_the_cap: signal.Handlers) -> subprocess.CompletedProcess[str]:
    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
        signal.signal(signal.SIGXFSZ, at_the_cap)

    return run(line, preexec_fn=cap)


def everything() -> dict[Path, bytes | None]:
    return {path: path.read_bytes() if path.is_file() else None for path in Path().rglob("*")}


def litter() -> list[Path]:
    return list(Path().rglob(".remelt-*"))


@pytest.mark.parametrize(("line", "outputs", "size"), RUNS, ids=[case[0] for case in RUNS])
def test_a_full_disk_or_a_kill_loses_nothing(line: str, outputs: list[str], size: int) -> None:
    Path("case.toml").write_text(BALL.format(cell=4, size=20))
    Path("field.csv").write_text(FIELD)
    for path in map(Path, outputs):
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(OLD)
    before = everything()

    full = capped(line, size, signal.SIG_IGN)
    assert full.returncode == 2
    assert any(f"cannot write {name}: File too large" in full.stderr for name in outputs)
    assert everything() == before

    left = []
    for _ in range(2):
        assert capped(line, size, signal.SIG_DFL).returncode == -signal.SIGXFSZ
        assert before.items() <= everything().items()
        left.append(len(litter()))
    assert left[0] == left[1] > 0

    remelt(line)
    assert all(Path(name).read_bytes() != OLD for name in outputs)
    assert litter() == []


def test_a_full_disk_leaves_no_new_folder() -> None:
    assert capped("predict heats.csv -o out/", 50, signal.SIG_IGN).returncode == 2
    assert list(everything()) == [Path("heats.csv")]


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_a_signal_in_mid_run_loses_nothing(ending: signal.Signals) -> None:
    Path("slow.toml").write_text(INSULATED)
    Path("case.toml").write_text(BALL.format(cell=4, size=20))
    remelt("cast case.toml -o out --frames 5")
    before = everything()
    with subprocess.Popen(
        [PROGRAM, "cast", "slow.toml", "-o", "out", "--frames", "1000"],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
    ) as running:
        while running.poll() is None and not list(Path("out").glob(".remelt-*/*")):
            time.sleep(0.01)
        running.send_signal(ending)
        message = running.communicate()[1]
    if ending == signal.SIGKILL:
        assert before.items() < everything().items()
        remelt("cast case.toml -o out")
        assert litter() == []
    else:
        assert (running.returncode, "stopped" in message) == (128 + ending, True)
        assert everything() == before


def test_a_job_that_waits_for_its_input_still_stops() -> None:
    os.mkfifo("pipe")
    with (
        subprocess.Popen([PROGRAM, "predict", "pipe"], stderr=subprocess.DEVNULL) as running,
        Path("pipe").open("w"),
    ):
        running.terminate()
        assert running.wait(60) == 128 + signal.SIGTERM


@pytest.mark.parametrize(
    "line", ["predict heats.csv", "parameters -o -", "--version", "--help", "predict --help"]
)
def test_a_full_or_closed_standard_output_is_an_error(line: str) -> None:
    with Path("/dev/full").open("w") as full:
        results = [run(line, stdout=full), run(line, preexec_fn=lambda: os.close(1))]
    for done in results:
        assert done.returncode == 2
        assert "cannot write to standard output" in done.stderr


def test_a_full_device_is_an_error() -> None:
    assert "No space left" in remelt("predict heats.csv --json -o /dev/full", code=2).stderr


@pytest.mark.parametrize(
    "line",
    [
        "predict heats.csv -o link.csv",
        "predict heats.csv -o hard.csv",
        "predict - -o heats.csv",
        "cast case.toml --json -o part.stl",
        "sdas field.csv --set Si=7 -o field.csv",
    ],
)
def test_no_name_for_an_input_gets_it_replaced(line: str) -> None:
    Path("link.csv").symlink_to("heats.csv")
    Path("hard.csv").hardlink_to("heats.csv")
    Path("case.toml").write_text(MOULD.format(cell=2) + 'stl = "part.stl"\nunit = "mm"\n')
    Path("part.stl").write_text(STL)
    Path("field.csv").write_text(FIELD)
    before = everything()
    with Path("heats.csv").open() as heats:
        done = run(line, stdin=heats)
    assert done.returncode == 2
    assert "would overwrite the input" in done.stderr
    assert everything() == before


def test_a_model_never_replaces_a_spreadsheet() -> None:
    Path("TESTS.CSV").write_text(HEATS)
    remelt("train heats.csv --set Rp02_MPa=200 -o TESTS.CSV", code=2)
    assert Path("TESTS.CSV").read_text() == HEATS


@pytest.mark.parametrize("line", ["cast case.toml", SDAS, "predict heats.csv"])
def test_a_report_can_go_into_the_new_folder(line: str) -> None:
    Path("case.toml").write_text(BALL.format(cell=4, size=20))
    Path("field.csv").write_text(FIELD)
    remelt(f"{line} -o out --report out/page.pdf", code=2)
    assert not Path("out").exists()
    remelt(f"{line} -o out --report out/page.html")
    assert {"page.html", "rows.csv"} <= {path.name for path in Path("out").iterdir()}


def test_a_field_follows_a_link() -> None:
    Path("field.csv").write_text(FIELD)
    Path("link.vtu").symlink_to("real.vtu")
    remelt(f"{SDAS} -o link.vtu")
    assert "sdas_um" in Path("real.vtu").read_text()
