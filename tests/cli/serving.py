"""Starts `remelt serve` on a free port of loopback, for the tests of the server and the pages."""

import os
import re
import signal
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pytest
from test_program import PROGRAM


@contextmanager
def serving(
    *options: str, scratch: Path | None = None
) -> Iterator[tuple[str, subprocess.Popen[str]]]:
    """Gives the address, with no final slash, and the process. Ctrl-C must then end it cleanly."""
    with subprocess.Popen(
        [PROGRAM, "serve", "--port", "0", *options],
        stdout=subprocess.PIPE,
        text=True,
        env=os.environ | ({"TMPDIR": str(scratch)} if scratch else {}),
    ) as process:
        try:
            assert process.stdout
            address = re.search(r"http://127\.0\.0\.1:\d+", process.stdout.readline())
            assert address, "the server printed no address"
            yield address[0], process
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == 0
        finally:
            process.kill()


@pytest.fixture(scope="session")
def server() -> Iterator[str]:
    """The base URL, such as http://127.0.0.1:40123."""
    with serving() as (address, _):
        yield address
