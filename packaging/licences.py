"""Copies the licences of the conda packages whose code is inside remelt's own packages."""

import json
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

# Headers, static code and the plotting script, of which no shared library gives a sign.
COMPILED_IN = (
    "ceres-solver",
    "cli11",
    "cpp-httplib",
    "eigen",
    "indicators",
    "libboost-headers",
    "nanobind",
    "nanoflann",
    "nlohmann_json",
    "plotly",
    "tomlplusplus",
)
PREFACE = """\
remelt contains code of these conda-forge packages, each under its own licence. A package's folder
holds that licence, and the recipe that names its source. A shared library may be replaced by
another build of the same name.

"""


def installed(prefix: Path) -> Iterator[dict[str, Any]]:
    for record in sorted(prefix.glob("conda-meta/*.json")):
        yield json.loads(record.read_text(encoding="utf-8"))


def copy_licences(prefix: Path, folder: Path, *linked: str) -> None:
    packages = {package["name"]: package for package in installed(prefix)}
    lines = []
    for name in sorted({*COMPILED_IN, *linked}):
        package = packages[name]
        info, own = Path(package["extracted_package_dir"], "info"), folder / name
        if "GCC-exception" in package["license"]:
            # GCC's runtimes install the exception alone; binutils has the licence that it modifies.
            gpl = Path(packages["binutils"]["extracted_package_dir"], "info/licenses/COPYING3")
            own.mkdir(parents=True)
            for text in (gpl, prefix / "share/licenses/gcc-libs/RUNTIME.LIBRARY.EXCEPTION"):
                shutil.copy(text, own)
        else:
            shutil.copytree(info / "licenses", own)
        shutil.copytree(info / "recipe", own / "recipe", ignore=not_of_source)
        lines.append(f"{name} {package['version']} {package['build']}: {package['license']}\n")
    (folder / "README.txt").write_text(PREFACE + "".join(lines), encoding="utf-8")


def not_of_source(_: str, names: list[str]) -> list[str]:
    kept = {"meta.yaml", "recipe.yaml", "parent", "patches"}
    return [name for name in names if name not in kept and not name.endswith(".patch")]


if __name__ == "__main__":
    copy_licences(Path(sys.argv[1]), Path(sys.argv[2]))
