"""Installs conda-forge packages with py-rattler, where no conda tool is on the path."""

import argparse
import asyncio
import os
import sys
from pathlib import Path

from rattler import PrefixRecord, VirtualPackage, install, solve


async def install_specs(prefix: Path, specs: list[str]) -> None:
    installed = [PrefixRecord.from_path(path) for path in prefix.glob("conda-meta/*.json")]
    records = await solve(
        ["conda-forge"],
        specs,
        locked_packages=installed,  # kept wherever the specs allow
        virtual_packages=VirtualPackage.detect(),
    )
    await install(records, prefix, show_progress=sys.stderr.isatty())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefix", type=Path)
    parser.add_argument("specs", nargs="+")
    arguments = parser.parse_args()
    asyncio.run(install_specs(arguments.prefix, arguments.specs))
    # py-rattler 0.30 can crash while Python shuts down, which would mark a good install as failed.
    os._exit(0)


if __name__ == "__main__":
    main()
