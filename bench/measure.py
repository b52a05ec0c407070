"""What the benchmarks share: running a program, timing it and printing figures."""

import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BUILD = ROOT / "build/release"
REPEATS = 3
INSTRUCTION_SETS = {"widest": dict(os.environ), "AVX2": {**os.environ, "REMELT_SIMD": "avx2"}}


@dataclass(frozen=True)
class Finished:
    output: str
    seconds: float  # on the wall clock
    peak_bytes: int  # resident; Linux gives no less than this script's own size


def show(label: str, figure: str) -> None:
    print(f"  {label:<38}{figure}", flush=True)


def show_machine() -> None:
    print(f"{len(os.sched_getaffinity(0))} cores; load {os.getloadavg()[0]:.2f}")


def run(*command: str | Path, environment: Mapping[str, str] | None = None) -> Finished:
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        Path("/proc/self/clear_refs").write_text("5")  # A child inherits this process's peak.
        start = time.perf_counter()
        with subprocess.Popen(command, stdout=output, stderr=errors, env=environment) as process:
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
        seconds = time.perf_counter() - start
        if process.returncode != 0:
            errors.seek(0)
            raise SystemExit(f"{command[0]} ended with {process.returncode}:\n{errors.read()}")
        output.seek(0)
        return Finished(output.read(), seconds, 1024 * usage.ru_maxrss)


def remelt(*arguments: str | Path, environment: Mapping[str, str] | None = None) -> Finished:
    return run(BUILD / "remelt", *arguments, environment=environment)


def wall_seconds(*arguments: str | Path, environment: Mapping[str, str] | None = None) -> float:
    """The best of a few runs of remelt."""
    return min(remelt(*arguments, environment=environment).seconds for _ in range(REPEATS))


def seconds_of(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start
