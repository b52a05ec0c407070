"""Runs clang-tidy on all cores, skipping the files that passed and have not changed since.

A file counts as changed when its object file has: the build tracks its headers and flags.
"""

import argparse
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def object_files(build: Path) -> dict[Path, Path]:
    commands = json.loads((build / "compile_commands.json").read_text(encoding="utf-8"))
    return {Path(entry["file"]): Path(entry["directory"], entry["output"]) for entry in commands}


def fingerprint(source: Path, object_file: Path | None) -> str | None:
    """The times of all that the verdict depends on; None for a file outside the build."""
    if object_file is None or not object_file.exists():
        return None
    settings = [folder / ".clang-tidy" for folder in source.parents]
    inputs = [source, object_file, *filter(Path.exists, settings)]
    return " ".join(str(path.stat().st_mtime_ns) for path in inputs)


def lint(build: Path, source: Path, object_file: Path | None) -> str:
    stamp = build / "tidy" / f"{source}.passed"
    current = fingerprint(source, object_file)
    if stamp.exists() and stamp.read_text() == current:
        return "unchanged"
    result = subprocess.run(
        ["clang-tidy", "-p", build, "--quiet", source], capture_output=True, text=True, check=False
    )
    if result.returncode != 0:
        print(f"{source}:\n{result.stdout}{result.stderr}", flush=True)
        return "faulty"
    if current is not None:
        stamp.parent.mkdir(parents=True, exist_ok=True)
        stamp.write_text(current)
    return "clean"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("sources", type=Path, nargs="+", help="relative to the checkout")
    arguments = parser.parse_args()
    build = arguments.build
    objects = object_files(build)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        verdicts = list(
            pool.map(lambda path: lint(build, path, objects.get(path.resolve())), arguments.sources)
        )
    print(", ".join(f"{verdicts.count(kind)} {kind}" for kind in ("clean", "unchanged", "faulty")))
    return int("faulty" in verdicts)


if __name__ == "__main__":
    sys.exit(main())
