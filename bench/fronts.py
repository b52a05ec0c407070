"""One task through each front, in a new process: its seconds and the process's peak memory."""

import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

from measure import BUILD, remelt, run

type Cost = tuple[float, int]  # seconds, peak bytes
type Options = dict[str, Path | str | float | bool]

POSITIONAL = ("heats", "tests", "yard", "order", "case", "file", "melts")


@dataclass(frozen=True)
class Task:
    command: str
    options: Options  # under the workbench's names
    output: Path

    def parted(self) -> tuple[list[str], Options]:
        """The arguments without a name, and those with one."""
        first = [name for name in POSITIONAL if name in self.options]
        if "file" in first and "melts" in first:
            first.remove("melts")
        named = {name: value for name, value in self.options.items() if name not in first}
        return [str(self.options[name]) for name in first], named


def command_line(task: Task) -> Cost:
    """With the start of the process, and the writing of its output."""
    positional, named = task.parted()
    words = [*task.command.split(), *positional]
    for name, value in named.items():
        flag = "--" + name.replace("_", "-")
        words += [flag] if value is True else [flag, str(value)]
    done = remelt(*words, "-o", f"{task.output}{'' if task.output.suffix else '/'}")
    return done.seconds, done.peak_bytes


def python(task: Task) -> Cost:
    done = run(
        sys.executable,
        Path(__file__).with_name("python_call.py"),
        task.command.replace(" ", "_"),
        json.dumps(task.parted(), default=str),
        environment={**os.environ, "PYTHONPATH": str(BUILD / "python")},
    )
    return float(done.output), done.peak_bytes


def ask(port: int, path: str, content: bytes | Path | None = None) -> Any:
    with closing(HTTPConnection("127.0.0.1", port, blocksize=1 << 20)) as connection:
        if isinstance(content, Path):
            size = str(content.stat().st_size)
            headers = {"Content-Type": "application/octet-stream", "Content-Length": size}
            with content.open("rb") as file:
                connection.request("POST", path, file, headers)
        elif content:
            connection.request("POST", path, content, {"Content-Type": "application/json"})
        else:
            connection.request("GET", path)
        return json.load(connection.getresponse())


def run_job(port: int, task: Task) -> None:
    files, options = [], {}
    for name, value in task.options.items():
        if isinstance(value, Path):
            files.append(ask(port, f"/api/files?name={value.name}", value)["id"])
        options[name] = value.name if isinstance(value, Path) else json.dumps(value).strip('"')
    body = json.dumps({"command": task.command, "options": options, "files": files})
    job = ask(port, "/api/jobs", body.encode())["id"]
    start = time.perf_counter()
    while (outcome := ask(port, f"/api/jobs/{job}"))["state"] == "running":
        time.sleep((time.perf_counter() - start) / 50)
    if outcome["state"] != "done":
        raise SystemExit(f"{task.command} in the workbench: {outcome.get('error')}")


def workbench(task: Task) -> Cost:
    """From the upload to the reply that the page draws, with the data of its pictures."""
    command = [str(BUILD / "remelt"), "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            (port,) = re.findall(r":(\d+)/", server.stdout.readline())
            start = time.perf_counter()
            run_job(int(port), task)
            seconds = time.perf_counter() - start
            (peak,) = re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{server.pid}/status").read_text())
            return seconds, 1024 * int(peak)
        finally:
            server.terminate()


FRONTS: dict[str, Callable[[Task], Cost]] = {
    "Command line": command_line,
    "Python": python,
    "Workbench": workbench,
}
